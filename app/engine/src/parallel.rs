//! How a step is spread over threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// People in one piece of parallel work. It is fixed, so that threads cannot change a result.
pub(crate) const CHUNK: usize = 256;

/// Whether this many people are worth more than one thread.
pub(crate) fn in_parallel(people: usize) -> bool {
    people > 4 * CHUNK && rayon::current_num_threads() > 1
}

/// Buffers for each thread that works on a run.
pub(crate) struct PerThread<T>(Vec<Mutex<T>>);

impl<T> PerThread<T> {
    pub fn new(people: usize, make: impl Fn() -> T) -> Self {
        let threads = if in_parallel(people) {
            rayon::current_num_threads()
        } else {
            1
        };
        Self((0..threads).map(|_| Mutex::new(make())).collect())
    }

    pub fn get(&self) -> MutexGuard<'_, T> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.0.len();
        self.0[thread]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
