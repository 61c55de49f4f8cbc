//! Shortest ways all meet at a corner. People in company go round it side by side instead.

use super::{Body, Scene, Walker, parameters::bend};
use glam::Vec2;
use outflow_building::{EdgeKind, geometry::Segment};

/// Metres by which the corner of a route may lie further from its wall than a body's radius.
const SLACK: f32 = 0.06;

/// Takes a new aim from the route, and a lane in which to pass it.
pub(super) fn look_ahead(scene: &Scene, body: &Body, walker: &mut Walker, edges: &mut Vec<u32>) {
    let corner = scene.navigator.look_at_route(body, walker);
    walker.lane = 0;
    let Some(corner) = corner.filter(|_| walker.density > 0) else {
        return;
    };
    let (radius, distance) = (walker.condition().radius, length(body.position() - corner));
    let (lane, bend_length) = match round_broad_bend(scene, body, radius, corner) {
        Some(lane) => (lane, distance.min(lane.abs()) * bend::WEARING_OFF),
        None if distance > bend::REACH => return,
        None => (round_corner(scene, body, radius, corner, edges), 0.0),
    };
    if lane != 0.0 {
        (walker.lane, walker.bend_length) = ((lane * 100.0) as i16, (bend_length * 100.0) as u16);
    }
}

/// The lane, in metres, of someone too far out for those of an ordinary corner, if there is room for it.
fn round_broad_bend(scene: &Scene, body: &Body, radius: f32, corner: Vec2) -> Option<f32> {
    let at = body.position();
    let mut bends = (scene.navigator.bends).near(body.sheet, corner, radius + SLACK);
    bends.find_map(|broad| {
        let lane = lane_by(broad.wall, at, radius).min(broad.room * bend::OF_ROOM);
        let side = towards(broad.wall, corner).perp_dot(corner - at);
        (lane > bend::WIDEST_LANE).then(|| lane.copysign(side))
    })
}

/// The lane, in metres, of someone whose way is straight as far as `corner`. The further they
/// are from the wall that makes the corner, the further out they pass it.
fn round_corner(
    scene: &Scene,
    body: &Body,
    radius: f32,
    corner: Vec2,
    edges: &mut Vec<u32>,
) -> f32 {
    let (at, reach) = (body.position(), radius + SLACK);
    let sheet = &scene.building.sheets()[body.sheet as usize];
    sheet.edges_near(corner - reach, corner + reach, edges);
    let walls = (edges.iter().map(|&index| &sheet.edges()[index as usize])).filter(|edge| {
        let (low, high) = (edge.a.min(edge.b), edge.a.max(edge.b));
        let is_near = (corner.clamp(low, high) - corner).abs().max_element() < reach + 1e-3;
        match edge.kind {
            // A post has no side to be on.
            _ if !is_near || edge.a == edge.b => false,
            // A sheet knows the next one's walls only near the portal.
            EdgeKind::WallBehind { portal } => {
                let line = scene.building.portal(portal).segment;
                line.distance(corner.as_dvec2()) < f64::from(2.0 * reach)
            }
            kind => kind == EdgeKind::Wall,
        }
    });
    let (mut nearest, mut lane) = (Vec2::splat(reach), 0.0_f32);
    for wall in walls.map(|edge| edge.segment()) {
        let offset = towards(wall, corner);
        if length(offset) < reach {
            lane = lane.max(lane_by(wall, at, radius));
            if length(offset) < length(nearest) {
                nearest = offset;
            }
        }
    }
    lane.min(bend::WIDEST_LANE)
        .copysign(nearest.perp_dot(corner - at))
}

/// glam's own would call `libm` for the root.
fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

fn towards(wall: Segment, from: Vec2) -> Vec2 {
    wall.nearest(from.as_dvec2()).as_vec2() - from
}

fn lane_by(wall: Segment, at: Vec2, radius: f32) -> f32 {
    (wall.offset(at.as_dvec2()) as f32 - radius + bend::LEAST_LANE) * bend::WIDENING
}
