//! What sources, journeys, gauges and behaviours' own records gave in one run.

use crate::{gauges::Reading, text::to_thousandth};
use outflow_engine::{Event, Simulation};
use serde::{Deserialize, Serialize};

/// A run's rows of the tables that only some scenarios have, without their first lines.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rows {
    /// Of `gauges.csv`.
    pub gauges: String,
    /// Of `records.csv`.
    pub records: String,
}

impl Rows {
    pub(super) fn is_empty(&self) -> bool {
        self.gauges.is_empty() && self.records.is_empty()
    }
}

/// How one population's source fared. People are summed over runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceUse {
    pub population: usize,
    pub due: u64,
    pub placed: u64,
    pub longest_wait: f64,
}

/// Of one run, or of several.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub sources: Vec<SourceUse>,
    /// Each gauge's, for one run after another.
    pub readings: Vec<Vec<Reading>>,
    /// A population's index, that of a stop of its journey, and how many left that out; rising.
    pub skipped: Vec<((usize, u32), u64)>,
}

impl Experiment {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn add_event(&mut self, event: &Event, simulation: &Simulation) {
        if let Event::SkippedStop { id, stop, .. } = *event {
            self.skip((simulation.population_of(id), stop), 1);
        }
    }

    fn skip(&mut self, stop: (usize, u32), people: u64) {
        match self.skipped.binary_search_by_key(&stop, |it| it.0) {
            Ok(at) => self.skipped[at].1 += people,
            Err(at) => self.skipped.insert(at, (stop, people)),
        }
    }

    pub fn add_sources(&mut self, simulation: &Simulation) {
        self.sources
            .extend(simulation.sources().map(|source| SourceUse {
                population: source.population,
                due: source.due as u64,
                placed: source.placed as u64,
                longest_wait: to_thousandth(source.longest_wait),
            }));
    }

    /// Adds the next run.
    pub fn add(&mut self, run: Self) {
        for (at, source) in run.sources.into_iter().enumerate() {
            let Some(sums) = self.sources.get_mut(at) else {
                self.sources.push(source);
                continue;
            };
            (sums.due, sums.placed) = (sums.due + source.due, sums.placed + source.placed);
            sums.longest_wait = sums.longest_wait.max(source.longest_wait);
        }
        self.readings.extend(run.readings);
        for (stop, people) in run.skipped {
            self.skip(stop, people);
        }
    }

    /// How many people the sources found no room for.
    pub fn unplaced(&self) -> u64 {
        (self
            .sources
            .iter()
            .map(|it| it.due.saturating_sub(it.placed)))
        .sum()
    }
}
