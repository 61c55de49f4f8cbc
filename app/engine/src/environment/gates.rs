//! The state of exits, doors and stairs in one run.

use crate::setup::{GateChange, Movement, Setup};
use outflow_building::{Building, GateKind};

/// SFPE's design flows, in people a second and a metre of effective width.
const DESIGN_FLOW_LEVEL: f64 = 1.3;
const DESIGN_FLOW_STAIR: f64 = 1.01;
/// Metres of an opening's width that SFPE counts as unused: 0.15 on each side.
const BOUNDARY_LAYERS: f64 = 0.3;
/// Times closer than this many seconds are the same.
pub(crate) const INSTANT: f64 = 1e-9;

pub(crate) struct Gates {
    pub open: Vec<bool>,
    /// Seconds that must pass between two people; 0 where there is no limit.
    headway: Vec<f64>,
    /// When the next person may pass.
    free_at: Vec<f64>,
    /// The events to come, the next one last.
    events: Vec<GateChange>,
}

impl Gates {
    pub fn new(setup: &Setup, building: &Building) -> Self {
        let gates = building.gates();
        let first_stair = setup.plan.exits.len() + setup.plan.doors.len();
        let headway = gates.iter().enumerate().map(|(index, gate)| {
            let has_steps = gate.kind == GateKind::Stair
                && setup.plan.stairs[index - first_stair].kind != outflow_building::StairKind::Ramp;
            let specific = if has_steps {
                DESIGN_FLOW_STAIR
            } else {
                DESIGN_FLOW_LEVEL
            };
            let design = (setup.settings.movement == Movement::Design)
                .then(|| specific * (gate.width - BOUNDARY_LAYERS).max(0.1));
            gate.max_flow
                .into_iter()
                .chain(design)
                .fold(0.0, |longest, flow| flow.recip().max(longest))
        });
        let mut events = setup.events.clone();
        events.retain(|event| event.time < setup.settings.max_time);
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        events.reverse();
        Self {
            open: gates.iter().map(|gate| gate.open).collect(),
            headway: headway.collect(),
            free_at: vec![0.0; gates.len()],
            events,
        }
    }

    pub fn schedule(&mut self, event: GateChange) {
        let at = self.events.partition_point(|later| later.time > event.time);
        self.events.insert(at, event);
    }

    /// Applies the events of the step from `start` to `end`, and says whether anything changed.
    /// A gate is open for a step only if it is open throughout.
    pub fn apply_events(&mut self, start: f64, end: f64) -> bool {
        let is_due = |event: &mut GateChange| {
            event.time
                < if event.open {
                    start + INSTANT
                } else {
                    end - INSTANT
                }
        };
        let mut changed = false;
        while let Some(event) = self.events.pop_if(is_due) {
            changed |= std::mem::replace(&mut self.open[event.gate], event.open) != event.open;
        }
        changed
    }

    pub fn may_yet_open(&self) -> bool {
        self.events.iter().any(|event| event.open)
    }

    /// The earliest time from `time` at which someone may pass.
    pub fn next_turn(&self, gate: usize, time: f64) -> f64 {
        time.max(self.free_at[gate])
    }

    pub fn pass(&mut self, gate: usize, time: f64) {
        if self.headway[gate] > 0.0 {
            self.free_at[gate] = time + self.headway[gate];
        }
    }

    pub fn longest_headway(&self) -> f64 {
        self.headway.iter().copied().fold(0.0, f64::max)
    }
}
