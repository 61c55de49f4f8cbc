use crate::{Error, Results};
use outflow_results::TrajectoryFormat;
use outflow_study::{
    At, Input, Monitor, Study,
    batch::{Job, Options, Precision, Runs},
    sweep::{Sweep, Variation},
};
use std::{fs, path::PathBuf, sync::Mutex};

/// How often a scenario is run, and what is kept. Without a [`Self::folder`], no file is written.
#[must_use]
pub struct Batch<'a> {
    options: Options,
    on_progress: Box<dyn FnMut(Progress) + Send + 'a>,
    is_cancelled: Box<dyn Fn() -> bool + Send + Sync + 'a>,
}

/// How far a batch has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The runs that were simulated, with the shares of those that are under way.
    pub done: f64,
    /// The runs that are to be simulated, as far as is known. Those that are resumed do not count.
    pub runs: u64,
}

/// How trajectories are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trajectories {
    /// Text as PedPy reads it.
    Text,
    /// JuPedSim's SQLite schema.
    Sqlite,
}

impl<'a> Batch<'a> {
    /// So many runs, from 1 to 1 million.
    pub fn new(runs: u64) -> Self {
        Self {
            options: Options {
                runs: Runs::Count(runs),
                ..Options::default()
            },
            on_progress: Box::new(drop),
            is_cancelled: Box::new(|| false),
        }
    }

    /// As many runs as bring the ends of the intervals of the mean and the 95th percentile within
    /// so many percent of them. If `max_runs` do not, the results have a warning.
    pub fn until_within(percent: f64, max_runs: u64) -> Self {
        let mut batch = Self::new(max_runs);
        (batch.options.runs, batch.options.max_runs) = (Runs::Auto, Some(max_runs));
        batch.options.precision = Some(Precision::Percent(percent));
        batch
    }

    /// Uses so many threads, in place of one for each core. The results are the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Writes a result folder, as `outflow run --out` does.
    pub fn folder(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.output.out = Some(path.into());
        self
    }

    /// Whether to replace earlier results in the folder, once the new ones are whole.
    pub fn overwrite(mut self, overwrite: bool) -> Self {
        self.options.output.overwrite = overwrite;
        self
    }

    /// Whether to go on with the runs that the folder holds, as `--resume` does.
    pub fn resume(mut self, resume: bool) -> Self {
        self.options.resume = resume;
        self
    }

    /// Whether the folder gets `report.html`, as it does by default.
    pub fn report(mut self, report: bool) -> Self {
        self.options.output.no_report = !report;
        self
    }

    /// Whether the folder gets `decisions.csv`.
    pub fn decisions(mut self, decisions: bool) -> Self {
        self.options.decisions = decisions;
        self
    }

    /// Writes trajectories into the folder, at 0.001 to 1000 frames a second.
    pub fn trajectories(mut self, format: Trajectories, fps: f64) -> Self {
        self.options.trajectories = Some((format.format(), fps));
        self
    }

    /// Calls `report` up to a hundred times a run, from any of the batch's threads.
    pub fn on_progress(mut self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        self.on_progress = Box::new(report);
        self
    }

    /// Asks `is_cancelled` at every step, from each of the batch's threads, whether to stop. A
    /// folder keeps the finished runs for the next attempt.
    pub fn cancel_when(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        self.is_cancelled = Box::new(is_cancelled);
        self
    }

    pub(crate) fn run(self, study: &Study) -> Result<Results, Error> {
        self.follow(|options, monitor| {
            let job = Job::new(study, options, monitor);
            match options.output.out {
                Some(_) => job.run().and_then(Results::stored),
                None => job.run_in_memory().map(|it| Results::in_memory(it, None)),
            }
        })
    }

    /// Gives the text of `sweep.csv`.
    pub(crate) fn sweep(
        self,
        input: &Input,
        variations: &[Variation],
        discount: Option<&[String]>,
    ) -> Result<String, Error> {
        if self.options.output.out.is_none() || variations.is_empty() && discount.is_none() {
            return Err(Error::input(
                "a sweep needs a folder, and something to vary or to discount",
            ));
        }
        self.follow(|options, monitor| {
            options.check()?;
            let sweep = Sweep::new(input, variations, discount, options)?.run(monitor)?;
            let table = sweep.folder.join("sweep.csv");
            fs::read_to_string(&table).at(&table)
        })
    }

    fn follow<T>(
        mut self,
        work: impl FnOnce(&Options, &dyn Monitor) -> outflow_study::Result<T>,
    ) -> Result<T, Error> {
        let (mut hundredths, mut planned, mut expected) = (0, 0, 0);
        let mut report = |news| {
            match news {
                outflow_study::Progress::Combination(_, _, later) => {
                    expected = later;
                    return;
                }
                outflow_study::Progress::Planned(more) => planned += more,
                outflow_study::Progress::Advanced(more) => hundredths += more,
                _ => return,
            }
            let (done, runs) = (hundredths as f64 / 100.0, planned + expected);
            (self.on_progress)(Progress { done, runs });
        };
        let callbacks = Callbacks(Mutex::new(&mut report), &self.is_cancelled);
        work(&self.options, &callbacks).map_err(Error)
    }
}

impl Trajectories {
    pub(crate) fn format(self) -> TrajectoryFormat {
        match self {
            Self::Text => TrajectoryFormat::Txt,
            Self::Sqlite => TrajectoryFormat::Sqlite,
        }
    }
}

struct Callbacks<'a>(
    Mutex<&'a mut (dyn FnMut(outflow_study::Progress) + Send)>,
    &'a (dyn Fn() -> bool + Sync),
);

impl Monitor for Callbacks<'_> {
    fn report(&self, progress: outflow_study::Progress) {
        if let Ok(mut report) = self.0.lock() {
            report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.1()
    }
}
