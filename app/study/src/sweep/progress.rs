//! Joins the progress of batches that run side by side into that of their sweep.

use crate::{Monitor, Progress, threads::Task};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct SweepProgress<'a> {
    monitor: &'a dyn Monitor,
    /// The runs that a combination is sure to need.
    runs_each: u64,
    state: Mutex<State>,
}

struct State {
    /// Of each combination that has begun, how many runs it has from an earlier attempt.
    resumed: Vec<Option<u64>>,
    begun: usize,
    /// For how many combinations that has been told, which is done in their order.
    told: usize,
}

/// The monitor of one combination's batch.
pub(super) struct Part<'a> {
    sweep: &'a SweepProgress<'a>,
    index: usize,
    task: &'a Task<'a>,
}

impl<'a> SweepProgress<'a> {
    pub(super) fn new(monitor: &'a dyn Monitor, combinations: usize, runs_each: u64) -> Self {
        let state = Mutex::new(State {
            resumed: vec![None; combinations],
            begun: 0,
            told: 0,
        });
        Self {
            monitor,
            runs_each,
            state,
        }
    }

    pub(super) fn part(&'a self, index: usize, task: &'a Task) -> Part<'a> {
        Part {
            sweep: self,
            index,
            task,
        }
    }
}

impl Part<'_> {
    /// A batch that was finished already reports nothing, and counts all the same.
    pub(super) fn finish(self) {
        drop(self.begin(0));
    }

    /// Counts the combination, once. Others report nothing while the guard is held, so the runs
    /// that are expected never dip between a `Combination` and its `Planned`.
    fn begin(&self, resumed: u64) -> MutexGuard<'_, State> {
        let monitor = self.sweep.monitor;
        let mut state = (self.sweep.state.lock()).unwrap_or_else(PoisonError::into_inner);
        if state.resumed[self.index].is_none() {
            state.resumed[self.index] = Some(resumed);
            state.begun += 1;
            let (number, of) = (state.begun, state.resumed.len());
            let later = (of - number) as u64 * self.sweep.runs_each;
            monitor.report(Progress::Combination(number, of, later));
            while let Some(&Some(runs)) = state.resumed.get(state.told) {
                state.told += 1;
                if runs > 0 {
                    monitor.report(Progress::Resumed(runs));
                }
            }
        }
        state
    }
}

impl Monitor for Part<'_> {
    fn report(&self, progress: Progress) {
        match progress {
            Progress::Resumed(runs) => drop(self.begin(runs)),
            Progress::Stopped => {}
            _ => {
                let _alone = self.begin(0);
                self.sweep.monitor.report(progress);
            }
        }
    }

    fn is_cancelled(&self) -> bool {
        self.task.is_needless() || self.sweep.monitor.is_cancelled()
    }
}
