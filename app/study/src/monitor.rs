//! How long work tells of its progress, and is stopped.

use crate::{Error, Result};

/// Follows long work. It is called from several threads, and often.
pub trait Monitor: Sync {
    /// Takes news of the work.
    fn report(&self, progress: Progress);
    /// Whether to stop. Finished runs are then kept, if the work has a folder.
    fn is_cancelled(&self) -> bool;
}

impl dyn Monitor + '_ {
    pub(crate) fn check(&self) -> Result {
        match self.is_cancelled() {
            true => Err(Error::Cancelled("interrupted".into())),
            false => Ok(()),
        }
    }
}

/// News of a batch or a sweep.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A sweep has begun so many combinations, of so many, and expects so many runs of the rest.
    Combination(usize, usize, u64),
    /// A search for the value that just passes turns to this one.
    Value(f64),
    /// The batch has so many runs from an earlier attempt.
    Resumed(u64),
    /// So many more runs are to be simulated.
    Planned(u64),
    /// The run with this number starts.
    Started(u64),
    /// So many more hundredths of a run are done.
    Advanced(u64),
    /// The batch, or the whole sweep, simulates no more.
    Stopped,
}
