//! The progress bar, and signals that ask a batch to stop in good order.

use crate::terminal;
use indicatif::{ProgressBar, ProgressStyle};
use outflow_results::text::counted;
use outflow_study::{Monitor, Progress};
use signal_hook::{consts, flag, low_level};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering},
};

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Shows progress on standard error, and cancels on a signal.
pub(crate) struct Bar {
    bar: ProgressBar,
    quiet: bool,
    /// The runs of a sweep's later combinations, which the bar's length includes.
    expected: AtomicU64,
}

impl Bar {
    /// From now on the first signal only asks us to stop; a second ends the process at once.
    pub(crate) fn new(quiet: bool) -> Self {
        let again = Arc::<AtomicBool>::default();
        // Without these handlers a signal ends the process at once, which loses nothing either.
        for signal in [consts::SIGINT, consts::SIGTERM] {
            let _ = flag::register_conditional_default(signal, Arc::clone(&again));
            let _ = flag::register(signal, Arc::clone(&again));
            let _ = flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
        let bar = ProgressBar::new(0);
        let template = "{prefix}{msg} {wide_bar} {percent:>3}%, {eta} left";
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style()));
        Self {
            bar,
            quiet,
            expected: AtomicU64::new(0),
        }
    }
}

impl Monitor for Bar {
    fn report(&self, progress: Progress) {
        let bar = &self.bar;
        match progress {
            _ if self.quiet => {}
            Progress::Combination(number, of, later) => {
                bar.inc_length(later * 100);
                bar.dec_length(self.expected.swap(later, Ordering::Relaxed) * 100);
                bar.set_prefix(format!("combination {number} of {of}, "));
            }
            Progress::Value(value) => {
                bar.update(|state| state.set_len(0));
                bar.reset();
                bar.set_prefix(format!("trying {value}, "));
            }
            Progress::Resumed(runs) => {
                let runs = counted(runs, "finished run", "finished runs");
                bar.suspend(|| terminal::note(&format!("Resuming after {runs}")));
            }
            Progress::Planned(runs) => bar.inc_length(runs * 100),
            Progress::Started(run) => bar.set_message(format!("run {run}")),
            Progress::Advanced(hundredths) => bar.inc(hundredths),
            Progress::Stopped => bar.finish_and_clear(),
        }
    }

    fn is_cancelled(&self) -> bool {
        SIGNAL.load(Ordering::Relaxed) != 0
    }
}

/// Dies of the signal that cancelled the work, so that the calling shell stops too.
pub(crate) fn die_of_signal() {
    let _ = low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as i32);
}
