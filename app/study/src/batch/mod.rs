//! Many runs of one scenario, into a folder or into memory.

mod disk;
mod earlier;
mod memory;
mod options;
mod precision;
mod run_file;
mod workers;

pub use memory::{InMemory, Recording};
pub use options::{Options, Runs, Shard, frame_rate, run_count};
pub use precision::Precision;

pub(crate) use disk::{drop_leftovers, request};
pub(crate) use earlier::Earlier;
pub(crate) use options::MAX_RUNS;
pub(crate) use workers::PEOPLE_AT_ONCE;

use crate::{Error, Monitor, Progress, Result, Run, Study, threads::Threads};
use outflow_engine::Simulation;
use precision::Next;
use std::ops::RangeInclusive;

/// A batch that is to be run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    study: &'a Study,
    options: &'a Options,
    monitor: &'a dyn Monitor,
    threads: Threads<'a>,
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
            threads: Threads::new(options.threads()),
        }
    }

    /// The same on a share of the threads.
    pub(crate) fn on(self, threads: Threads<'a>) -> Self {
        Self { threads, ..self }
    }

    /// Fills the store, with no fewer than `least` runs. Gives the number of runs in the whole batch,
    /// and a warning about it.
    fn simulate(&self, store: &dyn Store, least: u64) -> Result<(u64, Option<String>)> {
        let result = match self.options.runs {
            Runs::Count(runs) => {
                let own = self.options.shard.unwrap_or(Shard::WHOLE).runs(runs);
                self.simulate_missing(store, own).map(|()| (runs, None))
            }
            Runs::Auto => self.simulate_until_precise(store, least),
        };
        self.monitor.report(Progress::Stopped);
        result
    }

    fn simulate_missing(&self, store: &dyn Store, runs: RangeInclusive<u64>) -> Result {
        let missing = Vec::from_iter(runs.filter(|&run| store.egress_time(run).is_none()));
        workers::simulate(self, store, &missing)
    }

    fn simulate_until_precise(
        &self,
        store: &dyn Store,
        mut runs: u64,
    ) -> Result<(u64, Option<String>)> {
        let mut times = Vec::new();
        loop {
            let new = times.len() as u64 + 1..=runs;
            self.simulate_missing(store, new.clone())?;
            for run in new {
                let lost = || Error::runtime(format!("run {run} cannot be read back"));
                times.push(store.egress_time(run).ok_or_else(lost)?);
            }
            match precision::next(self.options, &times) {
                Next::Look(more) => runs = more,
                Next::Stop(warning) => return Ok((runs, warning)),
            }
        }
    }
}
