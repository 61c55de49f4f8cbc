//! Flights from stairs' footprints, which say neither where they start nor which way they go.
//!
//! Footprints that overlap on two floors make a stair. On each floor the part of the footprint by
//! its doors stays as a landing; the rest is cut out, and the flights start from the cut. Where only
//! treads are drawn, the flights start from the end of them that has more floor before it.

mod wells;

use crate::{
    drawing::Drawing,
    geometry::{Segment, direction, length, middle},
    map::Map,
    notes::{Notes, decimal, place},
};
use outflow_building::StairKind;
use outflow_engine::sfpe::{BOUNDARY_LAYER, STAIR_FLOW};
use std::f64::consts::FRAC_PI_2;
use wells::{Well, cut_wells, wells};

/// Metres along the slope for a metre of rise, with risers of 175 mm and goings of 280 mm.
const SLOPE: f64 = 1.887;

/// With `exits`, the stairs of the lowest floor lead out.
pub(super) fn connect(drawings: &[Drawing], exits: bool, map: &mut Map, notes: &mut Notes) {
    let are_needed = exits || drawings.len() > 1;
    let mut wells = Vec::from_iter(
        drawings
            .iter()
            .map(|drawing| wells(drawing, are_needed, notes)),
    );
    for well in wells[0].iter_mut().filter(|_| exits) {
        well.flights += 1;
    }
    let (mut pairs, mut stairwells) = (Vec::new(), 0);
    for upper in 1..wells.len() {
        for (low, high) in overlapping(&wells[upper - 1], &wells[upper]) {
            if wells[upper - 1][low].number == 0 {
                stairwells += 1;
                wells[upper - 1][low].number = stairwells;
            }
            wells[upper][high].number = wells[upper - 1][low].number;
            wells[upper - 1][low].flights += 1;
            wells[upper][high].flights += 1;
            pairs.push([(upper - 1, low), (upper, high)]);
        }
    }
    for (floor, wells) in map.floors.iter_mut().zip(&mut wells) {
        cut_wells(floor, wells);
    }
    for pair in pairs {
        let [lower, upper] = pair.map(|(floor, well)| &wells[floor][well]);
        let turns = lower.turns() || upper.turns();
        let (number, at) = (lower.number, middle(lower.oblong.axis));
        let ends = pair.map(|(floor, well)| Some((floor, wells[floor][well].lines.pop()?)));
        if let [Some(bottom), Some(top)] = ends {
            add_stair([bottom, top], number, turns, map);
        } else {
            let text = format!(
                "found no room for a flight up from the stair at {}",
                place(at)
            );
            notes.turn_to(pair[0].0, map.floor_name(pair[0].0));
            notes.warn_at(at, text + ": add a [[stair]]");
        }
    }
    if exits {
        add_exits(&mut wells[0], map, notes);
    }
    if !map.stairs.is_empty() {
        let text = "stairs are only footprints: each flight is taken as wide as its treads, or else half as wide as a broad stairwell, \
                    with risers of 175 mm, goings of 280 mm and a half landing. Check every `line` and `length`";
        notes.warn(text);
    }
    for (floor, wells) in wells.iter().enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let idle = wells.iter().filter(|well| well.flights == 0);
        let idle = idle.map(|well| middle(well.oblong.axis));
        let text = |at| format!("the stair at {at} joins no other floor, and is level floor");
        notes.warn_each("stairs join no other floor", idle, text);
    }
}

fn add_exits(wells: &mut [Well], map: &mut Map, notes: &mut Notes) {
    notes.turn_to(0, map.floor_name(0));
    let (before, mut lost) = (map.exits.len(), Vec::new());
    for (well, number) in wells.iter_mut().zip(1..) {
        if let Some(line) = well.lines.pop() {
            let mut exit = map.opening(&format!("stair{number}"), 0, line);
            exit.max_flow = Some(decimal(
                STAIR_FLOW * (length(line) - 2.0 * BOUNDARY_LAYER),
                2,
            ));
            map.exits.push(exit);
        } else {
            lost.push(middle(well.oblong.axis));
        }
    }
    notes.warn_each("stairs are no exits", lost, |at| {
        format!("found no way on to the stair at {at}: give it an --exit")
    });
    notes.warn(match map.exits.len() > before {
        true => "the stairs are exits that pass a stair's design flow: times end at their first step, and nobody from other floors is on them",
        false => "found no stair to make an exit of: name their layer with --stairs",
    });
}

/// Pairs each footprint with the one above that it shares most with.
fn overlapping(lower: &[Well], upper: &[Well]) -> Vec<(usize, usize)> {
    let mut shares = Vec::new();
    for (low, below) in lower.iter().enumerate() {
        let near = |above: &Well| {
            middle(above.oblong.axis).distance(middle(below.oblong.axis))
                < length(below.oblong.axis) + length(above.oblong.axis)
        };
        for (high, above) in upper.iter().enumerate().filter(|(_, above)| near(above)) {
            let shared = below.area.within(&above.area).size();
            if shared > 0.25 * below.area.size().min(above.area.size()) {
                shares.push((shared, low, high));
            }
        }
    }
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs = Vec::<(usize, usize)>::new();
    for (_, low, high) in shares {
        if pairs.iter().all(|pair| pair.0 != low && pair.1 != high) {
            pairs.push((low, high));
        }
    }
    pairs.sort_unstable();
    pairs
}

fn add_stair(ends: [(usize, Segment); 2], stairwell: usize, turns: bool, map: &mut Map) {
    let width = length(ends[0].1).min(length(ends[1].1));
    let ends = ends.map(|(floor, line)| (floor, [line[0], line[0] + direction(line) * width]));
    let [lower, upper] = ends.map(|(floor, _)| &map.floors[floor]);
    let half_landing = if turns { FRAC_PI_2 * width } else { 0.0 };
    let length = (upper.elevation - lower.elevation) * SLOPE + half_landing;
    let name = format!("stair{stairwell}-{}-to-{}", lower.name, upper.name);
    map.add_stair(&name, StairKind::Stair, ends, decimal(length, 2));
}
