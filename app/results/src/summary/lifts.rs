//! What each lift did.

use crate::{tally::Tally, text::to_thousandth};
use outflow_engine::Model;
use serde::{Deserialize, Serialize};

/// The use of a lift, as means over runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LiftSummary {
    /// Its name.
    pub name: String,
    /// How many loads it carried, those of staff who rode to a patient included.
    pub trips: f64,
    /// How many people those were.
    pub people: f64,
    /// The most people in one load, in any run.
    pub most_people: u32,
    /// When the last load arrived, in seconds from the alarm.
    pub last: Option<f64>,
}

impl LiftSummary {
    pub(super) fn of_all(model: &Model, tally: &Tally) -> Vec<Self> {
        let (setup, runs) = (model.setup(), tally.runs().max(1) as f64);
        let lifts = setup.plan.lifts.iter().enumerate().map(|(index, lift)| {
            let totals = tally.lifts.get(index).copied().unwrap_or_default();
            let last = || totals.last / f64::from(totals.runs) - setup.settings.alarm;
            Self {
                name: lift.name.clone(),
                trips: totals.trips as f64 / runs,
                people: totals.people as f64 / runs,
                most_people: totals.most,
                last: (totals.runs > 0).then(|| to_thousandth(last())),
            }
        });
        lifts.collect()
    }
}
