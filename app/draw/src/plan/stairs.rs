//! Stairwells, each of which is shown and switched as one thing, and the names of escalators.

use super::{Drawing, Label, labels::Labeller};
use crate::theme;
use outflow_building::{Plan, StairwellGates};

pub(super) struct Stairwell {
    name: String,
    gates: StairwellGates,
}

impl Stairwell {
    fn is_open(&self, open: &[bool]) -> bool {
        self.gates.entrances().any(|door| open[door])
    }
}

impl Drawing {
    /// Once every gate is drawn. A flight takes its stairwell's name.
    pub(super) fn add_stairwells(&mut self, plan: &Plan) {
        for (index, stairwell) in plan.stairwells.iter().enumerate() {
            let (name, gates) = (&stairwell.entry.name, StairwellGates::new(plan, stairwell));
            for gate in gates.doors.clone().chain(gates.flights.clone()) {
                self.gates[gate].stairwell = Some(index);
            }
            for flight in &mut self.gates[gates.flights.clone()] {
                flight.name.clone_from(name);
            }
            let name = name.clone();
            self.stairwells.push(Stairwell { name, gates });
        }
    }

    fn stairwell_of_flight(&self, gate: usize) -> Option<&Stairwell> {
        let stairwell = &self.stairwells[self.gates[gate].stairwell?];
        stairwell.gates.flights.contains(&gate).then_some(stairwell)
    }

    /// The gates that change when one is opened or closed. A flight stands for its stairwell.
    pub fn switched_with(&self, gate: usize, opens: bool) -> Vec<usize> {
        (self.stairwell_of_flight(gate)).map_or(vec![gate], |it| it.gates.changed(opens))
    }

    /// Whether a gate is among the `open` ones. A flight stands for its stairwell.
    pub fn is_open(&self, gate: usize, open: &[bool]) -> bool {
        (self.stairwell_of_flight(gate)).map_or(open[gate], |it| it.is_open(open))
    }

    /// Whether a flight is closed with all its stairwell, which the doors show well enough.
    pub(crate) fn is_shut_in(&self, gate: usize, open: &[bool]) -> bool {
        self.stairwell_of_flight(gate).is_some_and(|it| {
            !it.is_open(open) && it.gates.flights.clone().all(|flight| !open[flight])
        })
    }

    /// Whether the label of its stairwell says all about a gate.
    pub(super) fn is_named_by_stairwell(&self, gate: usize, open: &[bool]) -> bool {
        let stairwell = self.gates[gate].stairwell.map(|it| &self.stairwells[it]);
        self.is_shut_in(gate, open)
            || stairwell.is_some_and(|it| it.gates.doors.contains(&gate) && !it.is_open(open))
    }

    /// The name of each stairwell, on the highest of its floors that is shown.
    pub(super) fn stairwell_labels(&self, labeller: Labeller, open: &[bool]) -> Vec<Label> {
        let label = |it: &Stairwell| {
            let name = theme::SMALL.fit(&it.name, 150.0);
            let (text, colour) = match it.is_open(open) {
                true => (name, theme::WALL),
                false => (format!("{name}, closed"), theme::CLOSED),
            };
            let mut gates = it.gates.doors.clone().chain(it.gates.flights.clone()).rev();
            gates.find_map(|gate| labeller(gate, text.clone(), colour))
        };
        self.stairwells.iter().filter_map(label).collect()
    }

    /// The name of each `open` escalator that has a drive. `stopped` are indices of stairs.
    pub(super) fn escalator_labels(
        &self,
        labeller: Labeller,
        open: &[bool],
        stopped: &[usize],
    ) -> Vec<Label> {
        let label = |&(gate, stair): &(usize, usize)| {
            let name = theme::SMALL.fit(&self.gates[gate].name, 150.0);
            let (text, colour) = match stopped.contains(&stair) {
                true => (format!("{name}, stopped"), theme::NOTE),
                false => (name, theme::LIFT),
            };
            labeller(gate, text, colour)
        };
        let escalators = self.escalators.iter().filter(|it| open[it.0]);
        escalators.filter_map(label).collect()
    }
}
