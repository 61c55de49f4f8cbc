//! Where the centre of a body can be: a space less a margin round every wall.

use geo::{
    Area, BooleanOps, MultiPolygon, Orient, Polygon, bool_ops::FillRule, orient::Direction,
    unary_union,
};
use glam::DVec2;
use outflow_building::{
    Building, Edge, EdgeKind, GateId, Portal, Space,
    geometry::{Segment, coord},
};
use std::f64::consts::TAU;

/// Metres by which a body may brush into a wall. The network's margin is a little wider than
/// this everywhere, so that a body fits through every gap that a route uses.
pub const WALL_GIVE: f32 = 0.009;
/// Metres taken off the margin, so that a gap of exactly a body's width is a way.
const SLACK: f64 = 0.0015;
/// Metres by which the chords that round a corner may fall inside the true arc.
const SAG: f64 = 0.007;
/// Metres below which a wall's margin lies mostly over its neighbours'.
const SHORT: f64 = 0.1;
/// How many such margins are joined at a time.
const HANDFUL: usize = 4;

/// `shut` are the doors that count as walls.
pub(crate) fn free_space(
    building: &Building,
    space: &Space,
    radius: f64,
    shut: &[GateId],
) -> MultiPolygon {
    let (sheet, margin) = (&building.sheets()[space.sheet], radius - SLACK);
    let (mut near, mut found) = (Vec::new(), Vec::new());
    for side in Segment::sides(&space.shape) {
        let [low, high] =
            [side.a.min(side.b) - radius, side.a.max(side.b) + radius].map(|at| at.as_vec2());
        sheet.edges_near(low, high, &mut found);
        near.extend(found.iter().filter(|&&index| {
            let edge = &sheet.edges()[index as usize];
            edge.a.min(edge.b).cmple(high).all() && edge.a.max(edge.b).cmpge(low).all()
        }));
    }
    near.sort_unstable();
    near.dedup();
    let edges = near
        .iter()
        .map(|&index: &u32| &sheet.edges()[index as usize]);
    let portal = |edge: &Edge| match edge.kind {
        EdgeKind::Portal { portal } => Some(building.portal(portal)),
        _ => None,
    };
    let portals: Vec<_> = edges.clone().filter_map(portal).collect();
    let is_solid = |edge: &&Edge| match edge.kind {
        EdgeKind::Door { gate, .. } => shut.contains(&gate),
        kind => kind == EdgeKind::Wall,
    };
    let (directions, mut blocked, mut walls) = (directions(margin), Vec::new(), Vec::new());
    for edge in edges.filter(is_solid) {
        let wall = edge.segment();
        if let Some(spared) = spared(edge, margin, &portals) {
            blocked.extend(
                capsule(wall, margin, &directions)
                    .difference(&spared)
                    .orient(Direction::Default),
            );
        } else if walls.last() != Some(&wall.reversed()) {
            walls.push(wall);
        }
    }
    for row in walls.chunk_by(|a, b| a.length().max(b.length()) < SHORT) {
        let margins = row.iter().map(|&wall| capsule(wall, margin, &directions));
        blocked.extend(condensed(margins.collect()));
    }
    let mut free = space
        .shape
        .difference_with_fill_rule(&MultiPolygon(blocked), FillRule::NonZero);
    free.0.retain(|piece| piece.unsigned_area() > 1e-5);
    free
}

/// The ground before the portals that hide a wall.
fn spared(wall: &Edge, margin: f64, portals: &[&Portal]) -> Option<MultiPolygon> {
    let [low, high] = [
        wall.a.min(wall.b) - margin as f32,
        wall.a.max(wall.b) + margin as f32,
    ];
    let hides = |portal: &&&Portal| {
        let [a, b] = portal.line;
        low.cmple(a.max(b)).all() && high.cmpge(a.min(b)).all() && portal.hides(wall)
    };
    let before = |Segment { a, b }| {
        let depth = (b - a).normalize().perp() * margin;
        let corners = [a - depth * 0.001, b - depth * 0.001, b + depth, a + depth];
        Polygon::new(corners.map(coord).to_vec().into(), Vec::new())
    };
    let strips = Vec::from_iter(
        portals
            .iter()
            .filter(hides)
            .map(|portal| before(portal.segment)),
    );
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
