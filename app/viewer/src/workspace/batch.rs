//! A batch of what is being edited, on a thread of its own.

use outflow_study::{
    Error, Monitor, Progress, Result, Study,
    batch::{Job, Options, Runs},
    folder::{Output, Stored},
};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::JoinHandle,
};

/// In hundredths of a run.
#[derive(Default)]
struct Tally {
    planned: AtomicU64,
    done: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Monitor for Tally {
    fn report(&self, progress: Progress) {
        match progress {
            Progress::Planned(runs) => self.planned.fetch_add(100 * runs, Relaxed),
            Progress::Advanced(hundredths) => self.done.fetch_add(hundredths, Relaxed),
            _ => 0,
        };
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

pub(crate) struct Batch {
    /// That of the document when it began, and the whole of its scenario.
    pub revision: u64,
    pub text: String,
    pub folder: PathBuf,
    /// How it ended, once it has.
    pub outcome: Option<Result<Stored>>,
    tally: Arc<Tally>,
    thread: Option<JoinHandle<Result<Stored>>>,
}

impl Batch {
    /// Its results go to a new folder in the `results` beside the scenario's `file`.
    pub fn start(study: Study, revision: u64, runs: Runs, file: &Path) -> Self {
        let numbered = |number: u64| {
            let mut name = file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            file.with_file_name("results").join(name)
        };
        let is_free = |folder: &PathBuf| folder.symlink_metadata().is_err();
        let folder = (1..).map(numbered).find(is_free).unwrap_or_default();
        let options = Options {
            runs,
            output: Output {
                out: Some(folder.clone()),
                ..Output::default()
            },
            ..Options::default()
        };
        let tally = Arc::<Tally>::default();
        let monitor = tally.clone();
        let text = study.scenario.text.clone();
        let run = move || Job::new(&study, &options, &*monitor).run();
        Self {
            revision,
            text,
            folder,
            outcome: None,
            tally,
            thread: Some(std::thread::spawn(run)),
        }
    }

    /// Gives the outcome once, when it has just ended.
    pub fn update(&mut self) -> Option<&Result<Stored>> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?.join();
        let outcome = ended.unwrap_or_else(|_| Err(Error::runtime("the batch broke off")));
        Some(self.outcome.insert(outcome.map_err(|error| match error {
            Error::Cancelled(_) if self.folder.exists() => Error::Cancelled(format!(
                "Cancelled. The runs that had finished are in {}, with no figures or report.",
                self.folder.display()
            )),
            Error::Cancelled(_) => Error::Cancelled("Cancelled. No run had finished.".into()),
            error => error,
        })))
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    /// How many runs are done, in parts too, and how many are planned so far.
    pub fn progress(&self) -> (f32, u64) {
        let done = self.tally.done.load(Relaxed) as f32 / 100.0;
        (done, self.tally.planned.load(Relaxed) / 100)
    }

    pub fn cancel(&self) {
        self.tally.is_cancelled.store(true, Relaxed);
    }
}

/// Its folder is left in good order.
impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
