//! Shortest ways all meet at a corner. People in company go round it side by side instead.

use super::{Body, Scene, Walker, parameters::bend};
use glam::Vec2;
use outflow_building::EdgeKind;

/// Metres by which the corner of a route may lie further from its wall than a body's radius.
const SLACK: f32 = 0.06;

/// Takes a new aim from the route, and a lane in which to pass it.
pub(super) fn look_ahead(scene: &Scene, body: &Body, walker: &mut Walker, edges: &mut Vec<u32>) {
    let corner = scene.navigator.look_at_route(body, walker);
    walker.lane = corner.map_or(0.0, |corner| {
        round_corner(scene, body, walker, corner, edges)
    });
}

/// The [`Walker::lane`] of someone whose way is straight as far as `corner`. The further they
/// are from the wall that makes the corner, the further out they pass it.
fn round_corner(
    scene: &Scene,
    body: &Body,
    walker: &Walker,
    corner: Vec2,
    edges: &mut Vec<u32>,
) -> f32 {
    let at = body.position();
    if walker.density == 0 || at.distance(corner) > bend::REACH {
        return 0.0;
    }
    let (sheet, radius) = (
        &scene.building.sheets()[body.sheet as usize],
        walker.condition().radius,
    );
    let reach = radius + SLACK;
    sheet.edges_near(corner - reach, corner + reach, edges);
    let walls = (edges.iter().map(|&index| &sheet.edges()[index as usize]))
        .filter(|edge| matches!(edge.kind, EdgeKind::Wall | EdgeKind::WallBehind { .. }));
    let (mut nearest, mut lane) = (Vec2::splat(reach), 0.0_f32);
    for wall in walls.map(|edge| edge.segment()) {
        let offset = wall.nearest(corner.as_dvec2()).as_vec2() - corner;
        if offset.length() < reach {
            let from_wall = wall.offset(at.as_dvec2()) as f32 - radius;
            lane = lane.max((from_wall + bend::LEAST_LANE) * bend::WIDENING);
            nearest = std::cmp::min_by(nearest, offset, |a, b| a.length().total_cmp(&b.length()));
        }
    }
    lane.min(bend::WIDEST_LANE)
        .copysign(nearest.perp_dot(corner - at))
}
