//! Simulates runs side by side, each on its own share of the threads.

use super::{
    Study,
    files::{self, At},
    options::Options,
    signals, spool,
};
use crate::failure::Failure;
use indicatif::{ProgressBar, ProgressStyle};
use outflow_engine::Simulation;
use outflow_results::{Decisions, Grid, Recorder, Trajectories};
use std::{
    path::Path,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

/// Larger runs take turns, with more threads each, so that memory does not grow with the cores.
const PEOPLE_AT_ONCE: usize = 1_000_000;
/// Steps of the progress bar in one run.
const TICKS: u64 = 100;

pub(super) struct Workers<'a> {
    study: &'a Study,
    options: &'a Options,
    grid: Option<&'a Grid>,
    work: &'a Path,
    progress: ProgressBar,
    /// The first thing that went wrong; it stops the others.
    failure: OnceLock<Failure>,
}

impl<'a> Workers<'a> {
    pub(super) fn new(
        study: &'a Study,
        options: &'a Options,
        grid: Option<&'a Grid>,
        work: &'a Path,
    ) -> Self {
        let progress = if options.output.quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(0)
        };
        if let Ok(style) =
            ProgressStyle::with_template("{prefix}{msg} {wide_bar} {percent:>3}%, {eta} left")
        {
            progress.set_style(style);
        }
        progress.set_prefix(study.label.clone());
        Self {
            study,
            options,
            grid,
            work,
            progress,
            failure: OnceLock::new(),
        }
    }

    /// Leaves each of the runs in the spool.
    pub(super) fn simulate(&mut self, runs: &[u64]) -> Result<(), Failure> {
        let people: usize = self.study.subject.model.head_counts().iter().sum();
        let threads = self.options.threads();
        let workers = threads
            .min(runs.len())
            .min((PEOPLE_AT_ONCE / people.max(1)).max(1));
        self.progress.inc_length(runs.len() as u64 * TICKS);
        let (this, next) = (&*self, &AtomicUsize::new(0));
        std::thread::scope(|scope| {
            for worker in 0..workers {
                let share = (threads + worker) / workers;
                let started = std::thread::Builder::new().spawn_scoped(scope, move || {
                    this.work_through(runs, next, share)
                        .unwrap_or_else(|failure| this.fail(failure));
                });
                if let Err(error) = started {
                    this.fail(Failure::runtime(format!("cannot start a thread: {error}")));
                }
            }
        });
        self.failure.take().map_or(Ok(()), Err)
    }

    fn fail(&self, failure: Failure) {
        self.failure.get_or_init(|| failure);
    }

    fn work_through(
        &self,
        runs: &[u64],
        next: &AtomicUsize,
        threads: usize,
    ) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(Failure::runtime)?.install(|| {
            while let Some(&run) = runs.get(next.fetch_add(1, Ordering::Relaxed)) {
                self.progress.set_message(format!("run {run}"));
                self.simulate_one(run)?;
            }
            Ok(())
        })
    }

    fn simulate_one(&self, run: u64) -> Result<(), Failure> {
        let model = &self.study.subject.model;
        let mut simulation = self.study.start(run)?;
        let mut spooled = spool::Writer::create(self.work, run)?;
        let mut recorder = Recorder::new(model, run, self.grid);
        let folder = files::trajectories_of(self.work, run);
        let mut trajectories = self.trajectories(&folder)?;
        let log = files::decisions_of(self.work, run);
        let create = || Decisions::create(model, run, &mut simulation, &log);
        let mut decisions = self.options.decisions.then(create).transpose().at(&log)?;
        let (people, mut ticks) = (simulation.inside(), 0);
        loop {
            recorder
                .observe(&simulation, &mut spooled.rows)
                .at(&spooled.path)?;
            if let Some(trajectories) = &mut trajectories {
                trajectories.observe(&simulation).at(&folder)?;
            }
            if let Some(decisions) = &mut decisions {
                decisions.observe(&simulation).at(&log)?;
            }
            if signals::interrupted() || self.failure.get().is_some() {
                return Err(Failure::runtime("interrupted"));
            }
            self.show_progress(&simulation, people, &mut ticks);
            if simulation.is_over() {
                break;
            }
            simulation
                .step()
                .map_err(|fault| Failure::runtime(format!("run {run}: {fault}")))?;
        }
        trajectories
            .map_or(Ok(()), Trajectories::finish)
            .at(&folder)?;
        decisions.map_or(Ok(()), Decisions::finish).at(&log)?;
        (spooled.end_section())
            .and_then(|()| recorder.finish(&simulation, &mut spooled.rows))
            .and_then(|record| spooled.finish(&record))
            .at(&spooled.path)
    }

    fn trajectories(&self, folder: &Path) -> Result<Option<Trajectories<'a>>, Failure> {
        let create = |format| {
            files::fresh_folder(folder)?;
            Trajectories::create(&self.study.subject.model, folder, format, self.options.fps)
                .at(folder)
        };
        self.options.trajectories.map(create).transpose()
    }

    fn show_progress(&self, simulation: &Simulation, people: usize, ticks: &mut u64) {
        let out = 1.0 - simulation.inside() as f64 / people.max(1) as f64;
        let elapsed = simulation.time() / self.study.subject.model.setup().settings.max_time;
        let share = if simulation.is_over() {
            1.0
        } else {
            out.max(elapsed).min(1.0)
        };
        let reached = (share * TICKS as f64) as u64;
        if reached > *ticks {
            self.progress.inc(reached - *ticks);
            *ticks = reached;
        }
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
