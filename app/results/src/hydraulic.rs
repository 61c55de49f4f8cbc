//! A first-order hand calculation by the SFPE hydraulic method, to set beside the simulation.
//!
//! It takes from the runs only who used which way and how far they walked; speeds and flows are
//! the handbook's.

use crate::tally::Tally;
use outflow_building::{GateId, GateKind, StairKind, SurfaceKind};
use outflow_engine::{
    Model,
    sfpe::{BOUNDARY_LAYER, LEVEL_FLOW, STAIR_FLOW},
};

/// What one exit, door or stair allows.
pub struct Bottleneck {
    /// Its index among the gates.
    pub gate: usize,
    /// How many use it in a run.
    pub people: f64,
    /// Metres, less the boundary layers.
    pub effective_width: f64,
    /// People a second.
    pub capacity: f64,
    /// The earliest that any of its users could be out, in seconds.
    pub lead: f64,
}

impl Bottleneck {
    /// Seconds for all its users to pass.
    pub fn passage(&self) -> f64 {
        self.people / self.capacity
    }

    /// Seconds from the alarm until the last of them is out.
    pub fn time(&self) -> f64 {
        self.lead + self.passage()
    }
}

/// The longest of the pre-movement times plus walks, in seconds, as a mean over runs.
pub fn longest_walk(tally: &Tally) -> f64 {
    tally.longest_walk.get().unwrap_or(0.0)
}

/// Those that were used, slowest first. One no wider than its boundary layers is left out.
pub fn bottlenecks(model: &Model, tally: &Tally) -> Vec<Bottleneck> {
    let building = model.building();
    let mut flights = building
        .surfaces()
        .iter()
        .filter(|s| s.kind != SurfaceKind::Floor);
    let mut found = Vec::new();
    for (index, (gate, totals)) in building.gates().iter().zip(&tally.gates).enumerate() {
        let flight = (gate.kind == GateKind::Stair)
            .then(|| flights.next())
            .flatten();
        let steps = flight.is_some_and(|flight| flight.kind != SurfaceKind::Stair(StairKind::Ramp));
        let effective_width = gate.width - 2.0 * BOUNDARY_LAYER;
        let capacity = effective_width * if steps { STAIR_FLOW } else { LEVEL_FLOW };
        // An escalator that is stopped is taken for a stair throughout.
        let is_stopped = (model.setup().escalator_stops.iter()).any(|it| it.stair == gate.index);
        let drive = (building.stair(gate)).and_then(|stair| stair.drive.filter(|_| !is_stopped));
        let capacity = drive.map_or(capacity, |drive| drive.flow(gate.width));
        if let Some((people, lead)) = totals.people.get().zip(totals.shortest_walk.get())
            && capacity > 0.0
        {
            let capacity = gate.max_flow.map_or(capacity, |most| most.min(capacity));
            found.push(Bottleneck {
                gate: index,
                people,
                effective_width,
                capacity,
                lead,
            });
        }
    }
    found.sort_by(|a, b| b.time().total_cmp(&a.time()));
    // Its slowest flight stands for a stairwell.
    let mut listed = vec![false; building.plan().stairwells.len()];
    found.retain(|it| {
        let is_flight = building.gates()[it.gate].kind == GateKind::Stair;
        let stairwell = building
            .stairwell_of(GateId::new(it.gate))
            .filter(|_| is_flight);
        stairwell.is_none_or(|index| !std::mem::replace(&mut listed[index], true))
    });
    found
}
