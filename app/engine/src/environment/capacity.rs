//! How many people a second get through doors, gaps and flights.

use crate::{
    setup::Movement,
    sfpe::{BOUNDARY_LAYER, LEVEL_FLOW, STAIR_FLOW},
};
use outflow_building::{Building, Gate, Passage, PassageKind, StairKind};

/// What people expect a metre of width to pass in a second: about four fifths of the most that it does.
fn expected_flow(movement: Movement, has_steps: bool) -> f64 {
    match movement {
        _ if has_steps => 0.85,
        Movement::Hurried => 2.0,
        Movement::Observed => 1.5,
        Movement::Drill | Movement::Design => 1.1,
    }
}

/// People a second through a doorway or a gap. Between furniture there is no boundary layer.
pub(super) fn design_flow_through(passage: &Passage) -> f64 {
    match passage.kind {
        PassageKind::Gap => LEVEL_FLOW * passage.line.length().max(0.1),
        _ => design_flow(passage.line.length(), false),
    }
}

pub(super) fn has_steps(building: &Building, gate: &Gate) -> bool {
    (building.stair(gate)).is_some_and(|stair| stair.kind != StairKind::Ramp)
}

/// The most people a second who board a gate, if it is an escalator that runs at the start.
pub(super) fn escalator_flow(building: &Building, gate: &Gate) -> Option<f64> {
    Some(building.stair(gate)?.drive?.flow(gate.width))
}

/// People a second through a door or a flight of this clear width in metres.
pub(super) fn design_flow(width: f64, has_steps: bool) -> f64 {
    let specific = if has_steps { STAIR_FLOW } else { LEVEL_FLOW };
    specific * (width - 2.0 * BOUNDARY_LAYER).max(0.1)
}

/// The people a second that each passage is expected to let through, flow limits included.
pub(crate) fn capacities(building: &Building, movement: Movement) -> Vec<f32> {
    let capacity = |passage: &Passage| {
        let gates = passage
            .gate
            .iter()
            .chain(&passage.doors)
            .map(|&gate| building.gate(gate));
        let steps = gates.clone().any(|gate| has_steps(building, gate));
        let doors = passage.doors.iter().map(|&door| building.gate(door).width);
        let width = doors
            .reduce(|a, b| a + b)
            .unwrap_or(f64::INFINITY)
            .min(passage.line.length());
        // A winding flight is narrower than its ends.
        let flights = gates
            .clone()
            .filter(|gate| (building.stair(gate)).is_some_and(|it| !it.through.is_empty()));
        let width = flights.fold(width, |width, flight| width.min(flight.width));
        let free = match (movement, passage.kind) {
            (Movement::Design, PassageKind::Gap | PassageKind::Section) => LEVEL_FLOW * width,
            (Movement::Design, _) => design_flow(width, steps),
            _ => expected_flow(movement, steps) * width,
        };
        let free = (gates
            .clone()
            .find_map(|gate| escalator_flow(building, gate)))
        .unwrap_or(free);
        gates.filter_map(|gate| gate.max_flow).fold(free, f64::min) as f32
    };
    building.passages().iter().map(capacity).collect()
}

/// The turn after one that was due at `due` and taken at `time`. Whoever comes a little late does not
/// delay those behind, or a wide door would pass less than its design flow.
pub(crate) fn next_design_turn(due: f64, time: f64, headway: f64) -> f64 {
    headway + if time < due + headway { due } else { time }
}
