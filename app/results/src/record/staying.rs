//! Those who neither got out nor failed to: people in refuges, and wanderers without an end.
//! They are in no egress time, and are reported beside it.

use crate::text::{counted, to_thousandth};
use outflow_engine::{Model, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Sums over one run or over several.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Staying {
    /// By the place's index: how many waited there, and when the last came, from the alarm.
    refuges: BTreeMap<usize, (u64, f64)>,
    pub roaming: u64,
}

/// The use of a refuge.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RefugeSummary {
    /// Its name.
    pub name: String,
    /// How many were waiting in it at the end, as a mean over runs.
    pub people: f64,
    /// The latest that anyone came to it in any run, in seconds from the alarm.
    pub last: f64,
}

impl Staying {
    /// Counts someone if they belong here, and says whether they do.
    pub fn count(&mut self, status: Status) -> bool {
        match status {
            Status::InRefuge { place, time } => self.shelter(place, (1, to_thousandth(time))),
            Status::Roaming => self.roaming += 1,
            _ => return false,
        }
        true
    }

    fn shelter(&mut self, place: usize, (people, last): (u64, f64)) {
        let sums = self.refuges.entry(place).or_default();
        *sums = (sums.0 + people, sums.1.max(last));
    }

    pub fn add(&mut self, other: &Self) {
        self.roaming += other.roaming;
        for (&place, &sums) in &other.refuges {
            self.shelter(place, sums);
        }
    }

    pub fn in_refuge(&self) -> u64 {
        self.refuges.values().map(|sums| sums.0).sum()
    }

    /// When the last came to a refuge; 0 if nobody did.
    pub fn last_in_refuge(&self) -> f64 {
        self.refuges
            .values()
            .fold(0.0, |last, sums| sums.1.max(last))
    }

    pub fn refuges(&self, model: &Model, runs: usize) -> Vec<RefugeSummary> {
        let used = self.refuges.iter().filter_map(|(&place, &(people, last))| {
            Some(RefugeSummary {
                name: model.setup().places.get(place)?.name.clone(),
                people: to_thousandth(people as f64 / runs as f64),
                last,
            })
        });
        used.collect()
    }

    pub fn warnings(&self, runs: usize) -> impl Iterator<Item = String> {
        let each = |total: u64| counted(total.div_ceil(runs.max(1) as u64), "person", "people");
        let last = self.last_in_refuge();
        let sheltered = (self.in_refuge() > 0).then(|| {
            format!(
                "{} had no way out without steps and took refuge, the last at {last:.1} s. \
                 They are still inside, and are not in the egress time.",
                each(self.in_refuge())
            )
        });
        let roaming = (self.roaming > 0).then(|| {
            format!(
                "{} wandered until max_time, so there is no egress time.",
                each(self.roaming)
            )
        });
        sheltered.into_iter().chain(roaming)
    }
}
