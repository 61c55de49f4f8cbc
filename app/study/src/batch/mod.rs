//! Many runs of one scenario, into a folder or into memory.

mod disk;
mod memory;
mod options;
mod precision;
mod run_file;
mod workers;

pub use memory::{InMemory, Recording};
pub use options::{Options, Runs, Shard, frame_rate, run_count};
pub use precision::Precision;

pub(crate) use disk::{already_finished, describe};
pub(crate) use options::MAX_RUNS;

use crate::{Error, Monitor, Progress, Result, Run, Study};
use outflow_engine::Simulation;
use outflow_results::stats::Estimates;
use precision::{DEFAULT_MAX_RUNS, FIRST_LOOK};
use std::ops::RangeInclusive;

/// A batch that is to be run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    study: &'a Study,
    options: &'a Options,
    monitor: &'a dyn Monitor,
}

/// Where finished runs wait until their batch is put together.
trait Store: Sync {
    /// Takes a run to its end and keeps it. `see` is to be shown every step.
    fn add(&self, run: Run, see: &mut dyn FnMut(&Simulation) -> Result) -> Result;
    /// Nothing if the run is not kept; else its egress time, if it has one.
    fn egress_time(&self, run: u64) -> Option<Option<f64>>;
}

impl<'a> Job<'a> {
    /// Nothing is done until it is run.
    pub fn new(study: &'a Study, options: &'a Options, monitor: &'a dyn Monitor) -> Self {
        Self {
            study,
            options,
            monitor,
        }
    }

    /// Fills the store. Gives the number of runs in the whole batch, and a warning about it.
    fn simulate(&self, store: &dyn Store) -> Result<(u64, Option<String>)> {
        let result = match self.options.runs {
            Runs::Count(runs) => {
                let own = self.options.shard.unwrap_or(Shard::WHOLE).runs(runs);
                self.simulate_missing(store, own).map(|()| (runs, None))
            }
            Runs::Auto => self.simulate_until_precise(store),
        };
        self.monitor.report(Progress::Stopped);
        result
    }

    fn simulate_missing(&self, store: &dyn Store, runs: RangeInclusive<u64>) -> Result {
        let missing = Vec::from_iter(runs.filter(|&run| store.egress_time(run).is_none()));
        workers::simulate(self, store, &missing)
    }

    fn simulate_until_precise(&self, store: &dyn Store) -> Result<(u64, Option<String>)> {
        let precision = self.options.precision.unwrap_or_default();
        let most = self.options.max_runs.unwrap_or(DEFAULT_MAX_RUNS);
        let (mut runs, mut times) = (FIRST_LOOK.min(most), Vec::new());
        loop {
            let new = times.len() as u64 + 1..=runs;
            self.simulate_missing(store, new.clone())?;
            for run in new {
                let lost = || Error::runtime(format!("run {run} cannot be read back"));
                times.push(store.egress_time(run).ok_or_else(lost)?);
            }
            let why = if times.contains(&None) {
                "more runs cannot make up for an incomplete one"
            } else if precision.is_reached(&Estimates::of(&times)) {
                return Ok((runs, None));
            } else if runs == most {
                "--max-runs allows no more"
            } else {
                runs = precision::next_look(runs).min(most);
                continue;
            };
            let missed = format!("The precision of {precision} was not reached in {runs} runs");
            return Ok((runs, Some(format!("{missed}: {why}."))));
        }
    }
}
