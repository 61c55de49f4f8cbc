//! Where someone who waits can stand without being in the way.

use super::parameters::aside::*;
use crate::environment::Spot;
use glam::Vec2;
use outflow_building::{Building, Edge, EdgeKind};

/// Offsets in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    /// Up or down the passage, to where it is wide enough.
    Along(Vec2),
    /// Across it, and that is all.
    Aside(Vec2),
}

pub(super) struct Buffers {
    pub near: Vec<u32>,
    /// The edges beside one line, each with the least and the most metres along it that it has.
    beside: Vec<([f32; 2], Edge)>,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            near: Vec::with_capacity(1024),
            beside: Vec::with_capacity(256),
        }
    }
}

/// The way to the nearest place beside a flow that leaves it room.
pub(super) fn next_move(
    building: &Building,
    Spot { sheet, at }: Spot,
    radius: f32,
    flow: Vec2,
    Buffers { near, beside }: &mut Buffers,
) -> Option<Move> {
    let sheet = &building.sheets()[sheet as usize];
    // Nobody steps aside through an exit or onto a stair.
    let bounds = |edge: &Edge| matches!(edge.kind, EdgeKind::Wall | EdgeKind::Portal { .. });
    let free = |from: Vec2, direction: Vec2, most: f32| {
        (sheet.first_met(from, direction * most, bounds)).unwrap_or(1.0) * most
    };
    let exit_near = |point: Vec2, near: &mut Vec<u32>| {
        sheet.edges_near(point - CLEAR_OF_EXIT, point + CLEAR_OF_EXIT, near);
        (near.iter().map(|&edge| &sheet.edges()[edge as usize]))
            .find(|edge| exit_at(building, edge).is_some() && edge.distance(point) < CLEAR_OF_EXIT)
    };
    if let Some(exit) = exit_near(at, near) {
        let inward = (exit.b - exit.a).perp().normalize_or_zero();
        if free(at, inward, STEP) > radius + SPACING && inward.dot(at - exit.a) > 0.0 {
            return Some(Move::Along(inward * STEP));
        }
    }
    let mut best = (f32::INFINITY, None);
    for (turn, against) in TURNS
        .into_iter()
        .flat_map(|turn| [(turn, false), (turn, true)])
    {
        if turn[1].abs() >= best.0 {
            break;
        }
        let along = Vec2::from(turn).rotate(if against { -flow } else { flow });
        let (across, length) = (along.perp(), free(at, along, REACH) - radius);
        let (widest, furthest) = (AMPLE + 2.0 * radius, length.max(0.0).min(best.0 + radius));
        let ends = [-radius, furthest].map(|metres| at + along * metres);
        let corner = across.abs() * widest + 1e-3;
        sheet.edges_near(
            ends[0].min(ends[1]) - corner,
            ends[0].max(ends[1]) + corner,
            near,
        );
        beside.clear();
        let edges = near.iter().map(|&edge| &sheet.edges()[edge as usize]);
        beside.extend(edges.filter(|edge| bounds(edge)).filter_map(|edge| {
            let span = |axis: Vec2| {
                let [a, b] = [edge.a, edge.b].map(|end| axis.dot(end - at));
                [a.min(b) - 1e-3, a.max(b) + 1e-3]
            };
            let [right, left] = span(across);
            (right < widest && left > -widest).then(|| (span(along), *edge))
        }));
        for metres in (0..=(length / SPACING) as u32).map(|step| step as f32 * SPACING) {
            let effort = metres * if against { AGAINST } else { 1.0 } + turn[1].abs();
            if effort >= best.0 {
                break;
            }
            // The body is as deep as it is wide, and must clear the posts of a doorway.
            let [mut left, mut right] = [widest; 2];
            for depth in [-radius, 0.0, radius] {
                let metres = (metres + depth).min(length.max(0.0));
                let (from, mut shares) = (at + along * metres, [1.0_f32; 2]);
                for (_, edge) in beside
                    .iter()
                    .filter(|it| (it.0[0]..it.0[1]).contains(&metres))
                {
                    for (share, ray) in shares.iter_mut().zip([across * left, -across * right]) {
                        *share = share.min(edge.meets(from, ray).unwrap_or(1.0));
                    }
                }
                (left, right) = (shares[0] * left, shares[1] * right);
            }
            let passage = left + right - 2.0 * radius;
            let cost = effort + (AMPLE - passage).max(0.0) * NARROWNESS;
            if passage >= LEAST && cost < best.0 && exit_near(at + along * metres, near).is_none() {
                // Between walls they go to the nearer one, and in the open to where there is more room.
                let [left, right] = [left, right].map(|room| (room - radius).min(STEP));
                let to_left = if passage < AMPLE + STEP {
                    left < right
                } else {
                    left > right
                };
                let step = across * if to_left { left } else { -right };
                let next = if metres > 0.0 {
                    Move::Along(along * metres)
                } else {
                    Move::Aside(step)
                };
                best = (cost, Some(next));
            }
        }
    }
    // With none in sight they go back, since the flow may end at an exit.
    best.1.or_else(|| {
        let back = TURNS
            .map(|turn| Vec2::from(turn).rotate(-flow))
            .map(|back| back * free(at, back, REACH));
        let furthest = back
            .into_iter()
            .max_by(|a, b| a.length().total_cmp(&b.length()))?;
        Some(Move::Along(furthest.clamp_length_max(STEP)))
    })
}

/// The index of the exit that an edge is the line of.
pub(super) fn exit_at(building: &Building, edge: &Edge) -> Option<u32> {
    match edge.kind {
        EdgeKind::Portal { portal } => building.exit_of(building.portal(portal)),
        _ => None,
    }
}
