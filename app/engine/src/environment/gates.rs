//! The state of exits, doors and stairs in one run.

use crate::setup::{GateChange, Movement, Setup};
use outflow_building::{Building, StairKind};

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
    /// The changes to come, the next one last.
    changes: Vec<GateChange>,
}

impl Gates {
    pub fn new(setup: &Setup, building: &Building) -> Self {
        let gates = building.gates();
        let headway = gates.iter().map(|gate| {
            let has_steps =
                (building.stair(gate)).is_some_and(|stair| stair.kind != StairKind::Ramp);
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
        let mut changes = setup.events.clone();
        changes.retain(|change| change.time < setup.settings.max_time);
        changes.sort_by(|a, b| a.time.total_cmp(&b.time));
        changes.reverse();
        Self {
            open: gates.iter().map(|gate| gate.open).collect(),
            headway: headway.collect(),
            free_at: vec![0.0; gates.len()],
            changes,
        }
    }

    pub fn schedule(&mut self, change: GateChange) {
        let at = self
            .changes
            .partition_point(|later| later.time > change.time);
        self.changes.insert(at, change);
    }

    /// Applies the changes of the step from `start` to `end`, and says whether anything changed.
    /// A gate is open for a step only if it is open throughout.
    pub fn apply_changes(&mut self, start: f64, end: f64) -> bool {
        let is_due = |change: &mut GateChange| {
            change.time
                < if change.open {
                    start + INSTANT
                } else {
                    end - INSTANT
                }
        };
        let mut changed = false;
        while let Some(change) = self.changes.pop_if(is_due) {
            changed |= std::mem::replace(&mut self.open[change.gate], change.open) != change.open;
        }
        changed
    }

    pub fn may_yet_open(&self) -> bool {
        self.changes.iter().any(|change| change.open)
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
