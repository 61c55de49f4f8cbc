//! Sets the runs' figures beside those of the hand calculation.

use super::Summary;
use crate::{hydraulic::HandCalculation, tally::Tally};
use outflow_engine::Model;

impl Summary {
    pub(super) fn calculate_by_hand(&self, model: &Model, tally: &Tally) -> HandCalculation {
        let mut hand = HandCalculation::new(model);
        for place in &mut hand.bottlenecks {
            place.simulated_people = place.gate.and_then(|it| tally.gates.get(it)?.people.get());
        }
        let is_counted =
            |name: &str| !(hand.left_out.iter()).any(|it| it.has_to_leave && it.population == name);
        let counted = self.populations.iter().filter(|it| is_counted(&it.name));
        hand.simulated = match counted.clone().count() == self.populations.len() {
            true => self.egress_time.mean,
            false => (counted.filter_map(|it| it.last_out).reduce(f64::max))
                .filter(|_| self.incomplete_runs == 0),
        };
        hand
    }

    /// Says so in a sentence or two if the simulation is far from the hand calculation.
    pub fn hand_flag(&self) -> Option<String> {
        let hand = self.hand_calculation.as_ref()?;
        (hand.flag(!self.lifts.is_empty(), self.tenability.is_some()))
            .or_else(|| hand.overlooks(self.egress_time.mean?))
    }
}
