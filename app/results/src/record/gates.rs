//! The use of each exit, door and stair in one run.

use crate::{record::GateUse, text::to_thousandth};
use outflow_building::{Building, GateId, GateKind};
use outflow_engine::Crossing;

/// With fewer people a flow says nothing about the opening.
const FEWEST_FOR_FLOW: usize = 10;

/// For each gate, who crossed it and how long after the alarm, in the order of time.
pub(super) struct Passages {
    gates: Vec<Vec<(u32, f64)>>,
    /// For each flight of a stairwell, that stairwell's place after the gates.
    stairwells: Vec<Option<usize>>,
    early: Vec<usize>,
    alarm: f64,
}

impl Passages {
    pub(super) fn new(gates: usize, alarm: f64) -> Self {
        Self {
            gates: vec![Vec::new(); gates],
            stairwells: vec![None; gates],
            early: Vec::new(),
            alarm,
        }
    }

    /// For the gates of a building, and then its stairwells.
    pub(super) fn of(building: &Building, alarm: f64) -> Self {
        let gates = building.gates();
        let place = |(index, gate): (usize, &outflow_building::Gate)| {
            let stairwell = building.stairwell_of(GateId::new(index))?;
            (gate.kind == GateKind::Stair).then_some(gates.len() + stairwell)
        };
        Self {
            stairwells: gates.iter().enumerate().map(place).collect(),
            ..Self::new(gates.len() + building.plan().stairwells.len(), alarm)
        }
    }

    pub(super) fn add(&mut self, crossing: &Crossing) {
        if crossing.time >= self.alarm {
            for gate in std::iter::once(crossing.gate).chain(self.stairwells[crossing.gate]) {
                self.gates[gate].push((crossing.id, crossing.time - self.alarm));
            }
        }
    }

    /// Someone who fled, and was out by the alarm.
    pub(super) fn add_early(&mut self, exit: usize) {
        self.early.push(exit);
    }

    /// `people` is the highest id.
    pub(super) fn finish(self, people: usize) -> Vec<GateUse> {
        let mut has_passed = vec![false; people];
        let summarise = |(mut passed, gate): (Vec<(u32, f64)>, u32)| {
            // A stairwell is passed at the end of someone's last flight.
            let is_stairwell = gate as usize >= self.stairwells.len();
            let turn = |passed: &mut Vec<_>| is_stairwell.then(|| passed.reverse());
            turn(&mut passed);
            passed.retain(|&(id, _)| !std::mem::replace(&mut has_passed[id as usize - 1], true));
            for &(id, _) in &passed {
                has_passed[id as usize - 1] = false;
            }
            turn(&mut passed);
            GateUse {
                people: passed.len() as u64,
                first: passed.first().map(|&(_, time)| to_thousandth(time)),
                last: passed.last().map(|&(_, time)| to_thousandth(time)),
                flow: flow(&passed),
            }
        };
        let mut gates: Vec<GateUse> = self.gates.into_iter().zip(0..).map(summarise).collect();
        // They count at their exit, but not in its flow.
        for exit in self.early {
            let used = &mut gates[exit];
            (used.people, used.first) = (used.people + 1, Some(0.0));
            used.last.get_or_insert(0.0);
        }
        gates
    }
}

fn flow(passed: &[(u32, f64)]) -> Option<f64> {
    let n = passed.len();
    if n < FEWEST_FOR_FLOW {
        return None;
    }
    let (from, to) = (n / 10, n - 1 - n / 10);
    let span = passed[to].1 - passed[from].1;
    (span > 0.0).then(|| (to - from) as f64 / span)
}
