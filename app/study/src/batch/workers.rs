//! Simulates runs side by side, each on its own share of the threads.

use super::{Job, Store};
use crate::{Error, Progress, Result};
use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

/// Larger runs take turns, with more threads each, so that memory does not grow with the cores.
const PEOPLE_AT_ONCE: usize = 1_000_000;

/// Leaves each of the runs in the store.
pub(super) fn simulate(job: &Job, store: &dyn Store, runs: &[u64]) -> Result {
    let people: usize = job.study.scenario.model.head_counts().iter().sum();
    let threads = job.options.threads();
    let most = (PEOPLE_AT_ONCE / people.max(1)).max(1);
    let workers = threads.min(runs.len()).min(most);
    job.monitor.report(Progress::Planned(runs.len() as u64));
    // The first thing that goes wrong stops the others.
    let (next, first_error) = (AtomicUsize::new(0), OnceLock::new());
    let work = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(Error::runtime)?.install(|| {
            while let Some(&run) = runs.get(next.fetch_add(1, Ordering::Relaxed)) {
                simulate_one(job, store, run, &first_error)?;
            }
            Ok(())
        })
    };
    let fail = |error| drop(first_error.set(error));
    thread::scope(|scope| {
        for share in (0..workers).map(|worker| (threads + worker) / workers) {
            let worker = move || work(share).unwrap_or_else(fail);
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, worker) {
                fail(Error::runtime(format!("cannot start a thread: {error}")));
            }
        }
    });
    first_error.into_inner().map_or(Ok(()), Err)
}

fn simulate_one(job: &Job, store: &dyn Store, number: u64, stop: &OnceLock<Error>) -> Result {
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
        stop.get().cloned().map_or(Ok(()), Err)
    })
}
