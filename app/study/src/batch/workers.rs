//! Simulates runs side by side, each on its own share of the threads.

use super::{Job, Store};
use crate::{Error, Progress, Result, threads::Task};

/// Larger runs take turns, with more threads each, so that memory does not grow with the cores.
pub(crate) const PEOPLE_AT_ONCE: usize = 1_000_000;

/// Leaves each of the runs in the store.
pub(super) fn simulate(job: &Job, store: &dyn Store, runs: &[u64]) -> Result {
    let people: usize = job.study.scenario.model.head_counts().iter().sum();
    let at_once = PEOPLE_AT_ONCE / people.max(1);
    job.monitor.report(Progress::Planned(runs.len() as u64));
    let simulate = |task: &Task| simulate_one(job, store, runs[task.index], task);
    job.threads.map(runs.len(), at_once, &simulate).map(drop)
}

fn simulate_one(job: &Job, store: &dyn Store, number: u64, task: &Task) -> Result {
    job.monitor.report(Progress::Started(number));
    let run = job.study.start(number)?;
    let max_time = job.study.scenario.model.setup().settings.max_time;
    let (people, mut reported) = (run.simulation.inside().max(1), 0);
    store.add(run, &mut |simulation| {
        job.monitor.check()?;
        let out = 1.0 - simulation.inside() as f64 / people as f64;
        let done = match simulation.is_over() {
            true => 100,
            false => (100.0 * out.max(simulation.time() / max_time).min(1.0)) as u64,
        };
        if done > reported {
            job.monitor.report(Progress::Advanced(done - reported));
            reported = done;
        }
        match task.is_needless() {
            true => Err(Error::Cancelled("an earlier run failed".into())),
            false => Ok(()),
        }
    })
}
