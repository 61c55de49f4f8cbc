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

/// The way to the nearest place beside a flow that leaves it room.
pub(super) fn next_move(
    building: &Building,
    Spot { sheet, at }: Spot,
    radius: f32,
    flow: Vec2,
    near: &mut Vec<u32>,
) -> Option<Move> {
    let sheet = &building.sheets()[sheet as usize];
    // Nobody steps aside through an exit or onto a stair.
    let bounds = |edge: &&Edge| matches!(edge.kind, EdgeKind::Wall | EdgeKind::Portal { .. });
    let free = |from: Vec2, direction: Vec2, most: f32| {
        let ray = direction * most;
        let edges = sheet.edges_along(from, from + ray).filter(bounds);
        (edges.filter_map(|edge| edge.meets(from, ray))).fold(1.0, f32::min) * most
    };
    let mut exit_near = |point: Vec2| {
        sheet.edges_near(point - CLEAR_OF_EXIT, point + CLEAR_OF_EXIT, near);
        (near.iter().map(|&edge| &sheet.edges()[edge as usize]))
            .find(|edge| exit_at(building, edge).is_some() && edge.distance(point) < CLEAR_OF_EXIT)
    };
    if let Some(exit) = exit_near(at) {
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
        for metres in (0..=(length / SPACING) as u32).map(|step| step as f32 * SPACING) {
            let effort = metres * if against { AGAINST } else { 1.0 } + turn[1].abs();
            if effort >= best.0 {
                break;
            }
            // The body is as deep as it is wide, and must clear the posts of a doorway.
            let [left, right] = [across, -across].map(|side| {
                let from = [-radius, 0.0, radius]
                    .map(|depth| at + along * (metres + depth).min(length.max(0.0)));
                from.into_iter()
                    .fold(AMPLE + 2.0 * radius, |room, from| free(from, side, room))
            });
            let passage = left + right - 2.0 * radius;
            let cost = effort + (AMPLE - passage).max(0.0) * NARROWNESS;
            if passage >= LEAST && cost < best.0 && exit_near(at + along * metres).is_none() {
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
