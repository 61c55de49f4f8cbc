//! Long work runs on other threads without the GIL, while the caller's listens for Ctrl+C.

use crate::errors::RunError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// Bytes, as for the command's main thread.
const STACK: usize = 8 << 20;

/// Set once the work is to stop.
pub(crate) type Stop = Arc<AtomicBool>;

/// Threads of one job's own. Rayon's global pool is never used: a process that `multiprocessing`
/// forks would inherit it without its threads, and wait for them for ever.
pub(crate) struct Threads(ThreadPool);

impl Threads {
    /// By default one for each core.
    pub(crate) fn new(count: Option<usize>) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0));
        let pool = pool.stack_size(STACK).build();
        let failed = |error| RunError::new_err(format!("cannot start a thread: {error}"));
        pool.map(Self).map_err(failed)
    }

    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Stop) -> T + Send,
    ) -> PyResult<T> {
        self.watch(py, || Ok(()), work)
    }

    /// Calls `look` now and then. If that or a signal's handler raises, the work is stopped first.
    pub(crate) fn watch<T: Send>(
        &self,
        py: Python<'_>,
        mut look: impl FnMut() -> PyResult<()>,
        work: impl FnOnce(&Stop) -> T + Send,
    ) -> PyResult<T> {
        let (stop, (sender, mut receiver)) = (&Stop::default(), mpsc::channel());
        self.0.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(stop))));
            let mut raised = None;
            loop {
                let receiver = &mut receiver;
                match py.detach(move || receiver.recv_timeout(BETWEEN_LOOKS)) {
                    Ok(result) => return raised.map_or(Ok(result), Err),
                    Err(RecvTimeoutError::Timeout) if raised.is_some() => {}
                    Err(RecvTimeoutError::Timeout) => {
                        raised = py.check_signals().and_then(|()| look()).err();
                        stop.store(raised.is_some(), Ordering::Relaxed);
                    }
                    // The scope passes on the panic behind this.
                    Err(RecvTimeoutError::Disconnected) => return Err(RunError::new_err("")),
                }
            }
        })
    }
}
