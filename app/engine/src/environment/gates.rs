//! The state of exits, doors and stairs in one run.

mod leaves;

use super::capacity::{design_flow, escalator_flow, has_steps, next_design_turn};
use crate::setup::{GateChange, Movement, Setup};
use outflow_building::{Building, Gate, GateKind};

/// Times closer than this many seconds are the same.
pub(crate) const INSTANT: f64 = 1e-9;

pub(crate) struct Gates {
    pub open: Vec<bool>,
    /// Whether routes lead through each: it is open, or people wait for it to open.
    pub usable: Vec<bool>,
    /// The gates at which people do.
    queued_at: Vec<usize>,
    /// Seconds that must pass between two people; 0 where there is no limit.
    headway: Vec<f64>,
    /// Whether that is a design flow, which is a mean and no strict limit.
    is_mean: Vec<bool>,
    /// When the next person may pass.
    free_at: Vec<f64>,
    /// For each gate that closes after so many people.
    quotas: Vec<Option<Quota>>,
    /// The changes to come, the next one last.
    changes: Vec<GateChange>,
}

struct Quota {
    most: usize,
    /// Who has passed, sorted. Someone who is jostled back and forth counts once.
    passed: Vec<u32>,
}

impl Gates {
    pub fn new(setup: &Setup, building: &Building) -> Self {
        let gates = building.gates();
        let headway = gates.iter().map(|gate| {
            let boarding = escalator_flow(building, gate);
            boarding.map_or_else(|| walking_headway(setup, building, gate), f64::recip)
        });
        let mut changes = setup.events.clone();
        changes.retain(|change| change.time < setup.settings.max_time);
        changes.sort_by(|a, b| a.time.total_cmp(&b.time));
        changes.reverse();
        let openings = setup.plan.exits.iter().chain(&setup.plan.doors);
        let quota = |most: u32| Quota {
            most: most as usize,
            passed: Vec::with_capacity(most as usize),
        };
        let quotas: Vec<_> = openings
            .map(|opening| opening.max_people.map(quota))
            .collect();
        changes.reserve(quotas.iter().flatten().count());
        let queues = |gate: &Gate| match gate.kind {
            GateKind::Exit => setup.plan.exits[gate.index].queue_when_closed,
            GateKind::Door => setup.plan.doors[gate.index].queue_when_closed,
            GateKind::Stair => false,
        };
        Self {
            usable: gates.iter().map(|gate| gate.open).collect(),
            queued_at: (0..gates.len())
                .filter(|&gate| queues(&gates[gate]))
                .collect(),
            quotas,
            open: gates.iter().map(|gate| gate.open).collect(),
            headway: headway.collect(),
            is_mean: (gates.iter())
                .map(|gate| gate.max_flow.is_none() && escalator_flow(building, gate).is_none())
                .collect(),
            free_at: vec![f64::NEG_INFINITY; gates.len()],
            changes,
        }
    }

    /// From now on it passes as many as a stair does.
    pub fn stop_escalator(&mut self, setup: &Setup, building: &Building, gate: usize) {
        self.headway[gate] = walking_headway(setup, building, &building.gates()[gate]);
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
            if let Some(Some(quota)) = self.quotas.get_mut(change.gate)
                && change.open
                && quota.passed.len() >= quota.most
            {
                quota.passed.clear();
            }
            changed |= std::mem::replace(&mut self.open[change.gate], change.open) != change.open;
            self.usable[change.gate] = change.open;
        }
        for &gate in &self.queued_at {
            let is_awaited =
                || (self.changes.iter().rev()).any(|later| later.open && later.gate == gate);
            let is_usable = self.open[gate] || is_awaited();
            changed |= std::mem::replace(&mut self.usable[gate], is_usable) != is_usable;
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

    /// Whether as many have passed as may.
    pub fn is_full(&self, gate: usize) -> bool {
        matches!(self.quotas.get(gate), Some(Some(quota)) if quota.passed.len() >= quota.most)
    }

    /// The person of this index passes. A gate that is then full closes with the next step.
    pub fn pass(&mut self, gate: usize, person: u32, time: f64) {
        if let Some(Some(quota)) = self.quotas.get_mut(gate)
            && let Err(at) = quota.passed.binary_search(&person)
        {
            quota.passed.insert(at, person);
            if self.is_full(gate) {
                self.schedule(GateChange {
                    time,
                    gate,
                    open: false,
                });
            }
        }
        if self.headway[gate] > 0.0 {
            self.free_at[gate] = match self.is_mean[gate] {
                true => next_design_turn(self.free_at[gate], time, self.headway[gate]),
                false => time + self.headway[gate],
            };
        }
    }

    pub fn longest_headway(&self) -> f64 {
        self.headway.iter().copied().fold(0.0, f64::max)
    }
}

/// Seconds that must pass between two people who walk through a gate.
fn walking_headway(setup: &Setup, building: &Building, gate: &Gate) -> f64 {
    let pace = (building.stair(gate)).map_or(1.0, |_| setup.plan.pace_on(gate.index));
    let design = (setup.settings.movement == Movement::Design)
        .then(|| pace * design_flow(gate.width, has_steps(building, gate)));
    (gate.max_flow.into_iter().chain(design)).fold(0.0, |longest, flow| flow.recip().max(longest))
}
