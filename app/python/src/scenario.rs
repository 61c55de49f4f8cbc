//! A loaded scenario, and all that starts from one.

use crate::{
    behaviour::{Description, Shared},
    errors::raise,
    results::Results,
    run::Run,
    work::{Stop, Threads},
};
use outflow::{Batch, Error, Progress, Source, Trajectories, View};
use pyo3::prelude::*;
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, atomic::Ordering},
};

#[pyclass(frozen, module = "pyoutflow._native")]
pub(crate) struct Scenario {
    scenario: outflow::Scenario,
    /// Why it cannot be run yet: it names a behaviour that has not been given.
    lack: Option<Error>,
    shared: Arc<Shared>,
}

/// How often a scenario is run, and what is kept.
#[derive(FromPyObject)]
struct Options {
    /// None for as many as `precision` needs.
    runs: Option<u64>,
    precision: f64,
    max_runs: u64,
    threads: Option<usize>,
    folder: Option<PathBuf>,
    overwrite: bool,
    resume: bool,
    report: bool,
    decisions: bool,
    trajectories: Option<String>,
    fps: f64,
}

impl Options {
    fn batch<'a>(&self) -> Batch<'a> {
        let until_precise = || Batch::until_within(self.precision, self.max_runs);
        let mut batch = (self.runs.map_or_else(until_precise, Batch::new))
            .overwrite(self.overwrite)
            .resume(self.resume)
            .report(self.report)
            .decisions(self.decisions);
        if let Some(threads) = self.threads {
            batch = batch.threads(threads);
        }
        if let Some(folder) = &self.folder {
            batch = batch.folder(folder);
        }
        match &self.trajectories {
            Some(name) => batch.trajectories(format(name), self.fps),
            None => batch,
        }
    }
}

fn format(name: &str) -> Trajectories {
    match name {
        "sqlite" => Trajectories::Sqlite,
        _ => Trajectories::Text,
    }
}

/// What a picture shows.
#[derive(FromPyObject)]
pub(crate) struct Look {
    size: [u32; 2],
    floor: Option<String>,
    colour: Option<String>,
    overlays: Vec<String>,
    svg: bool,
}

impl Look {
    pub(crate) fn view(&self, stop: &Stop) -> View {
        let view = View::new(self.size).svg(self.svg).cancel_by(stop.clone());
        let view = (self.floor.iter()).fold(view, |view, name| view.floor(name));
        let view = (self.colour.iter()).fold(view, |view, name| view.colour(name));
        (self.overlays.iter()).fold(view, |view, name| view.overlay(name))
    }
}

impl Scenario {
    fn load(py: Python<'_>, source: Source, behaviours: Vec<Description>) -> PyResult<Self> {
        let shared = Arc::<Shared>::default();
        let definitions = behaviours.into_iter().map(|it| it.define(&shared));
        let source = source.behaviours(definitions.collect::<PyResult<_>>()?);
        let load = |_: &Stop| match source.load() {
            Ok(scenario) => Ok((scenario, None)),
            Err(lack) => Ok((source.load_with_stand_ins()?, Some(lack))),
        };
        let (scenario, lack) = Threads::new(None)?.run(py, load)?.map_err(raise)?;
        shared.destinations.get_or_init(|| scenario.destinations());
        Ok(Self {
            scenario,
            lack,
            shared,
        })
    }

    fn whole(&self) -> PyResult<&outflow::Scenario> {
        (self.lack.clone()).map_or(Ok(&self.scenario), |lack| Err(raise(lack)))
    }

    /// Does a batch's work, and tells `progress` how many runs are done, of how many.
    fn follow<T: Send>(
        &self,
        options: &Options,
        progress: &Bound<'_, PyAny>,
        work: impl FnOnce(Batch) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (py, latest) = (progress.py(), Mutex::new(Progress::default()));
        let tell = || {
            let now = latest.lock().map(|it| *it).unwrap_or_default();
            progress.call1((now.done, now.runs)).map(drop)
        };
        let result = Threads::new(options.threads)?.watch(py, tell, |stop| {
            let batch = options.batch().cancel_when(|| stop.load(Ordering::Relaxed));
            work(batch.on_progress(|now| drop(latest.lock().map(|mut it| *it = now))))
        })?;
        let result = result.map_err(|error| self.shared.explain(py, error))?;
        tell().map(|()| result)
    }
}

#[pymethods]
impl Scenario {
    /// With a `text`, `path` only names it and places the files that it names.
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        text: Option<String>,
        plugins: Vec<PathBuf>,
        behaviours: Vec<Description>,
    ) -> PyResult<Self> {
        let source = match text {
            Some(text) => Source::text(text).named(path),
            None => Source::file(path),
        };
        let source = plugins.into_iter().fold(source, Source::plugin);
        Self::load(py, source, behaviours)
    }

    /// The same with other values, and with these behaviours in place of its own.
    fn changed(
        &self,
        py: Python<'_>,
        values: Vec<(String, String)>,
        behaviours: Vec<Description>,
    ) -> PyResult<Self> {
        let source = self.scenario.source_as_loaded();
        let source = (values.iter()).fold(source, |source, (key, value)| source.set(key, value));
        Self::load(py, source, behaviours)
    }

    fn with_seed(&self, seed: u64) -> Self {
        Self {
            scenario: self.scenario.with_seed(seed),
            lack: self.lack.clone(),
            shared: self.shared.clone(),
        }
    }

    fn name(&self) -> &str {
        self.scenario.name()
    }

    fn text(&self) -> &str {
        self.scenario.text()
    }

    fn warnings(&self) -> Vec<String> {
        self.scenario.warnings().to_vec()
    }

    fn layout(&self) -> String {
        self.scenario.layout().to_string()
    }

    fn run(&self, options: Options, progress: &Bound<'_, PyAny>) -> PyResult<Results> {
        let scenario = self.whole()?;
        (self.follow(&options, progress, |batch| scenario.run(batch))).map(Results)
    }

    /// Gives the text of `sweep.csv`.
    fn sweep(
        &self,
        vary: Vec<(String, Vec<String>)>,
        discount: Option<Vec<String>>,
        options: Options,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<String> {
        let source = self.whole()?.source_as_loaded();
        self.follow(&options, progress, |batch| {
            source.sweep(&vary, discount.as_deref(), batch)
        })
    }

    /// `trajectories` is an empty folder, a format and the frames a second.
    fn start(
        &self,
        py: Python<'_>,
        number: u64,
        threads: Option<usize>,
        trajectories: Option<(PathBuf, String, f64)>,
    ) -> PyResult<Run> {
        let (scenario, threads) = (self.whole()?, Threads::new(threads)?);
        let run = threads.run(py, |_| {
            let mut run = scenario.start(number)?;
            if let Some((folder, name, fps)) = trajectories {
                run.write_trajectories(folder, format(&name), fps)?;
            }
            Ok(run)
        })?;
        Ok(Run::new(run.map_err(raise)?, threads, self.shared.clone()))
    }

    fn picture(&self, py: Python<'_>, look: Look, run: u64, time: f64) -> PyResult<Vec<u8>> {
        // Nobody has decided anything at the start.
        let scenario = match time > 0.0 {
            true => self.whole()?,
            false => &self.scenario,
        };
        let draw = |stop: &Stop| scenario.picture(&look.view(stop), run, time);
        (Threads::new(None)?.run(py, draw)?).map_err(|error| self.shared.explain(py, error))
    }

    fn film(
        &self,
        py: Python<'_>,
        look: Look,
        run: u64,
        fps: f64,
        speed: Option<f64>,
        until: Option<f64>,
    ) -> PyResult<Vec<u8>> {
        let scenario = self.whole()?;
        let draw = |stop: &Stop| scenario.film(&look.view(stop), run, fps, speed, until);
        (Threads::new(None)?.run(py, draw)?).map_err(|error| self.shared.explain(py, error))
    }
}
