//! Where the centre of a body can be: a sheet less a margin round every wall.

use crate::Access;
use geo::{Area, BooleanOps, MultiPolygon, Orient, Polygon, orient::Direction, unary_union};
use glam::DVec2;
use outflow_building::{
    Building, Edge, EdgeKind, GateKind, Sheet,
    geometry::{Segment, SegmentIndex, coord},
};
use std::f64::consts::TAU;

/// Metres by which a body may brush into a wall. The network's margin is a little wider than
/// this everywhere, so that a body fits through every gap that a route uses.
pub const WALL_GIVE: f32 = 0.009;
/// Metres taken off the margin, so that a gap of exactly a body's width is a way.
const SLACK: f64 = 0.0015;
/// Metres by which the chords that round a corner may fall inside the true arc.
const SAG: f64 = 0.007;
/// Half the thickness given to an exit that has floor on both sides.
const SLIT: f64 = 0.001;
/// Metres below which a wall's margin lies mostly over its neighbours'.
const SHORT: f64 = 0.1;
/// How many such margins are joined at a time.
const HANDFUL: usize = 4;

pub(crate) fn free_space(building: &Building, sheet: &Sheet, access: &Access) -> MultiPolygon {
    let margin = access.radius() - SLACK;
    let directions = directions(margin);
    let portals = sheet.edges().iter().filter_map(|edge| match edge.kind {
        EdgeKind::Portal { portal } => Some((edge.segment(), portal.index())),
        _ => None,
    });
    let portals = SegmentIndex::numbered(portals);
    let (mut blocked, mut fine) = (Vec::new(), Vec::new());
    for edge in sheet.edges() {
        let (segment, reach) = match edge.kind {
            EdgeKind::Wall => (edge.segment(), margin),
            EdgeKind::Door {
                gate,
                forward: true,
            } if !access.is_open(gate) => (edge.segment(), margin),
            EdgeKind::Portal { portal } => {
                let portal = building.portal(portal);
                if building.gate(portal.gate).kind != GateKind::Exit {
                    continue;
                }
                (
                    portal.segment,
                    if access.is_open(portal.gate) {
                        SLIT
                    } else {
                        margin
                    },
                )
            }
            _ => continue,
        };
        if edge.kind == EdgeKind::Wall
            && let Some(spared) = spared(building, edge, margin, &portals)
        {
            blocked.extend(
                capsule(segment, reach, &directions)
                    .difference(&spared)
                    .orient(Direction::Default),
            );
        } else if segment.length() >= SHORT {
            blocked.append(&mut condensed(std::mem::take(&mut fine)));
            blocked.push(capsule(segment, reach, &directions));
        } else {
            fine.push(capsule(segment, reach, &directions));
        }
    }
    blocked.append(&mut condensed(fine));
    let mut free = sheet.outline.difference(&unary_union(&blocked));
    free.0.retain(|piece| piece.unsigned_area() > 1e-5);
    free
}

/// The ground before the portals that hide a wall.
fn spared(
    building: &Building,
    wall: &Edge,
    margin: f64,
    portals: &SegmentIndex,
) -> Option<MultiPolygon> {
    let before = |Segment { a, b }| {
        let depth = (b - a).normalize().perp() * margin;
        let corners = [a - depth * 0.001, b - depth * 0.001, b + depth, a + depth];
        Polygon::new(corners.map(coord).to_vec().into(), Vec::new())
    };
    let near = portals.near(wall.segment(), margin);
    let hiding = near.filter(|&(_, index)| building.portals()[index].hides(wall));
    let strips = Vec::from_iter(hiding.map(|(line, _)| before(line)));
    (!strips.is_empty()).then(|| unary_union(&strips))
}

/// The same ground as a row of margins covers, joined neighbour to neighbour. One union of them
/// all would cut each by every other that it overlaps, in quadratic time on a finely drawn wall.
fn condensed(mut row: Vec<Polygon>) -> Vec<Polygon> {
    if row.len() <= HANDFUL {
        return row;
    }
    let later = condensed(row.split_off(row.len() / 2));
    let joined = unary_union(condensed(row).iter().chain(&later));
    joined.orient(Direction::Default).0
}

/// Unit vectors round the circle, anticlockwise from east. All corners share them, so that
/// capsules which meet have the same vertices.
fn directions(radius: f64) -> Vec<DVec2> {
    let step = 2.0 * libm::acos(1.0 - SAG / radius.max(SAG));
    let count = 4 * (TAU / step / 4.0).ceil().max(1.0) as usize;
    (0..count)
        .map(|at| DVec2::from_angle(TAU * at as f64 / count as f64))
        .collect()
}

fn capsule(segment: Segment, radius: f64, directions: &[DVec2]) -> Polygon {
    let mut ring = Vec::with_capacity(directions.len() + 5);
    for (end, outward) in [
        (segment.b, segment.direction()),
        (segment.a, -segment.direction()),
    ] {
        let ahead = |at: usize| directions[at % directions.len()].dot(outward) > 0.01;
        let first = (1..=directions.len())
            .find(|&at| ahead(at) && !ahead(at - 1))
            .unwrap_or(0);
        let cap = (first..)
            .take_while(|&at| ahead(at))
            .map(|at| directions[at % directions.len()]);
        let turn = std::iter::once(-outward.perp())
            .chain(cap)
            .chain([outward.perp()]);
        ring.extend(turn.map(|direction| coord(end + direction * radius)));
    }
    Polygon::new(ring.into(), Vec::new())
}
