//! Which levels the flights join.

use super::{
    STEP,
    flights::{Flight, NARROWEST},
    levels::Level,
};
use crate::geometry::{Area, Face, Segment, direction, length, shifted, sides, strip};
use outflow_building::StairKind;

/// The most metres from a floor to the tread next to it.
const RISER: f64 = 0.4;
/// Metres of height within which a tread is a part of the floor.
const FLUSH: f64 = 0.08;
/// The most metres by which a flight may stop short of its floor.
pub(super) const GAP: f64 = 0.35;

/// A flight, and the levels at its foot and its head.
pub(super) struct Joint<'a> {
    pub(super) flight: Flight<'a>,
    pub(super) levels: [Option<usize>; 2],
}

/// Flights that stay on one level become its floor, and so do treads that are level with it.
pub(super) fn join<'a>(mut flights: Vec<Flight<'a>>, levels: &mut [Level]) -> Vec<Joint<'a>> {
    flights.extend(steps(levels));
    let (mut joints, mut more) = (Vec::new(), vec![Vec::new(); levels.len()]);
    for mut flight in flights {
        let ends = [0, 1].map(|end| level_at(&flight, end, levels));
        match ends {
            [Some(foot), Some(head)] if foot == head => {
                more[foot].push(flight.footprint.grown(0.05))
            }
            [Some(foot), Some(head)] if foot > head => {}
            [None, _] | [_, None] if flight.is_guess => {}
            _ => {
                for (end, level) in ends.into_iter().enumerate() {
                    if let Some(level) = level {
                        more[level].extend(shed_flush_treads(&mut flight, end, levels[level].z));
                    }
                }
                joints.push(Joint {
                    flight,
                    levels: ends,
                });
            }
        }
    }
    for (level, more) in levels
        .iter_mut()
        .zip(more)
        .filter(|(_, more)| !more.is_empty())
    {
        level.extend(&Area::union(more));
    }
    joints
}

/// The level that one steps on to from a flight's foot, which is end 0, or from its head.
fn level_at(flight: &Flight, end: usize, levels: &[Level]) -> Option<usize> {
    let (line, z) = (flight.ends()[end], flight.heights[end]);
    let ahead = direction(line).perp();
    let spots = [0.1, GAP]
        .map(|gap| [0.2, 0.5, 0.8].map(|share| line[0].lerp(line[1], share) + ahead * gap));
    let beyond = |z_there: f64| if end == 0 { z - z_there } else { z_there - z };
    let rank = |level: &Level| {
        let held = Vec::from_iter(
            spots
                .as_flattened()
                .iter()
                .filter(|&&spot| level.holds(spot)),
        );
        // A level's faces differ a little in height, and a doorway is on none of them.
        let faces = level
            .faces
            .iter()
            .filter(|face| held.iter().any(|&&spot| face.area.contains(spot)));
        let beyond = beyond(faces.map(|face| face.z).reduce(f64::max).unwrap_or(level.z));
        let rank = (beyond > -FLUSH, held.len(), -(beyond.abs() * 1e3) as i64);
        (!held.is_empty() && (-STEP..RISER).contains(&beyond)).then_some(rank)
    };
    let near = levels
        .iter()
        .enumerate()
        .filter(|(_, level)| (level.z - z).abs() < RISER + STEP);
    Some(
        near.filter_map(|(at, level)| Some((rank(level)?, at)))
            .max()?
            .1,
    )
}

/// Takes the treads off one end that are level with its floor, and gives them as floor.
fn shed_flush_treads(flight: &mut Flight, end: usize, z: f64) -> Vec<Area> {
    let (mut shed, last) = (
        Vec::new(),
        |count: usize| if end == 0 { 0 } else { count - 1 },
    );
    let is_flush = |tread: &Face| {
        if end == 0 {
            tread.z < z + 0.02
        } else {
            tread.z > z - 0.02
        }
    };
    while flight.treads.len() > 1 && is_flush(&flight.treads[last(flight.treads.len())]) {
        let [a, b] = flight.lines.remove(last(flight.lines.len()));
        let joint = Area::ring(strip([a, b], -0.1, 0.1));
        shed.extend([flight.treads.remove(last(flight.treads.len())).area, joint]);
    }
    shed
}

/// Single steps between levels, as between the tiers of a lecture theatre.
fn steps<'a>(levels: &[Level]) -> Vec<Flight<'a>> {
    let mut steps = Vec::new();
    for (at, lower) in levels.iter().enumerate() {
        let higher = levels[at + 1..]
            .iter()
            .take_while(|own| own.z - lower.z <= 3.0 * STEP);
        for upper in higher.flat_map(|level| &level.faces) {
            for face in lower
                .faces
                .iter()
                .filter(|own| (0.0..=STEP).contains(&(upper.z - own.z)))
            {
                let is_step = |&edge: &Segment| {
                    length(edge) >= NARROWEST && face.area.contains(sides(edge, 0.05)[1])
                };
                steps.extend(upper.area.edges().filter(is_step).map(|edge| {
                    Flight {
                        element: None,
                        kind: StairKind::Stair,
                        lines: [-0.15, 0.15]
                            .map(|left| shifted(edge, direction(edge).perp() * left))
                            .into(),
                        heights: [face.z, upper.z],
                        treads: Vec::new(),
                        footprint: Area::default(),
                        is_guess: true,
                    }
                }));
            }
        }
    }
    steps
}
