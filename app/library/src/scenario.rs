use crate::{Batch, Destinations, Error, Results, Run, View, layout, view::within};
use outflow_draw::{Film, record};
use outflow_sdk::BehaviourDefinition;
use outflow_study::{Input, Plugins, Study};
use serde::Serialize;
use std::{
    fmt::{self, Display},
    path::PathBuf,
    time::SystemTime,
};

/// Where a scenario comes from, and what is changed in it. Nothing is read until [`Self::load`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Source {
    path: Option<PathBuf>,
    text: Option<String>,
    overrides: Vec<String>,
    plugins: Vec<PathBuf>,
    behaviours: Behaviours,
}

#[derive(Clone, Default)]
struct Behaviours(Vec<BehaviourDefinition>);

impl fmt::Debug for Behaviours {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (out.debug_list().entries(self.0.iter().map(|it| &it.name))).finish()
    }
}

impl Source {
    /// A scenario file, or else the built-in scenario of that name.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            path: Some(path.into()),
            text: None,
            overrides: Vec::new(),
            plugins: Vec::new(),
            behaviours: Behaviours::default(),
        }
    }

    /// A scenario's TOML. The files that it names are looked for in the current folder.
    pub fn text(text: impl Into<String>) -> Self {
        Self {
            text: Some(text.into()),
            ..Self::file("scenario")
        }
    }

    /// A scenario that is built in code: anything that has the shape of the file's tables, such as
    /// a `serde_json::json!` object. Fails if TOML cannot hold it.
    pub fn tables(tables: &impl Serialize) -> Result<Self, Error> {
        let refuse = |error| Error::input(format!("a scenario's tables must fit TOML: {error}"));
        toml::to_string(tables).map(Self::text).map_err(refuse)
    }

    /// Gives a text the path that names it in errors, and beside which its files are looked for.
    pub fn named(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Overrides a value, as `--set KEY=VALUE` does. A list or a table is given as its TOML.
    pub fn set(mut self, key: &str, value: impl Display) -> Self {
        self.overrides.push(format!("{key}={value}"));
        self
    }

    /// Overrides the scenario's seed.
    pub fn seed(self, seed: u64) -> Self {
        self.set("simulation.seed", seed)
    }

    /// Adds the behaviours of a shared library, which runs with the program's rights and stays
    /// loaded. Only this scenario can name them.
    pub fn plugin(mut self, library: impl Into<PathBuf>) -> Self {
        self.plugins.push(library.into());
        self
    }

    /// Gives it behaviours of the program's own, in place of any that it was given before.
    #[doc(hidden)]
    pub fn behaviours(mut self, behaviours: Vec<BehaviourDefinition>) -> Self {
        self.behaviours = Behaviours(behaviours);
        self
    }

    /// Reads the scenario, checks it and finds its routes.
    pub fn load(&self) -> Result<Scenario, Error> {
        self.scenario(self.input()?.load())
    }

    /// The same although it names behaviours that there are not. It then cannot be run.
    #[doc(hidden)]
    pub fn load_with_stand_ins(&self) -> Result<Scenario, Error> {
        let mut input = self.input()?;
        input.plugins.open();
        let draft = input.draft(&[]).map_err(Error)?;
        input.plugins.stand_in(&draft.setup.types);
        self.scenario(input.build(draft))
    }

    /// Runs a batch for each combination of the keys' values, as `outflow sweep` does with `--vary`
    /// and `--discount`. It needs a [`Batch::folder`]. Gives the text of `sweep.csv`, whose column
    /// `folder` says where in that each combination's [`Results`] are.
    pub fn sweep(
        &self,
        vary: &[(String, Vec<String>)],
        discount: Option<&[String]>,
        batch: Batch,
    ) -> Result<String, Error> {
        let variation = |(key, values): &(String, Vec<String>)| {
            let text = format!("{key}={}", values.join(","));
            text.parse()
                .map_err(|why| Error::input(format!("--vary {text}: {why}")))
        };
        let variations: Vec<_> = vary.iter().map(variation).collect::<Result<_, _>>()?;
        batch.sweep(&self.input()?, &variations, discount)
    }

    fn input(&self) -> Result<Input, Error> {
        let mut plugins = Plugins::load(&self.plugins).map_err(Error)?;
        plugins.define(&self.behaviours.0).map_err(Error)?;
        Ok(Input {
            path: self.path.clone(),
            text: self.text.clone(),
            overrides: self.overrides.clone(),
            seed: None,
            plugins,
        })
    }

    fn scenario(&self, study: outflow_study::Result<Study>) -> Result<Scenario, Error> {
        let study = study.map_err(Error)?;
        Ok(Scenario {
            source: self.clone(),
            stamps: stamps(&study),
            study,
        })
    }
}

/// A building and its people, checked and ready to run. Threads may share it.
#[derive(Clone)]
pub struct Scenario {
    source: Source,
    study: Study,
    /// Of the files that it was read from.
    stamps: Vec<Stamp>,
}

/// A file's full path, its length and when it was last changed.
type Stamp = Option<(PathBuf, u64, SystemTime)>;

fn stamps(study: &Study) -> Vec<Stamp> {
    let stamp = |file: &PathBuf| {
        let (path, about) = (file.canonicalize().ok()?, file.metadata().ok()?);
        Some((path, about.len(), about.modified().ok()?))
    };
    study.scenario.files.iter().map(stamp).collect()
}

impl Scenario {
    /// Loads a scenario file, or else the built-in scenario of that name.
    pub fn load(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Source::file(path).load()
    }

    /// What it was loaded from, to change and load again.
    pub fn source(&self) -> Source {
        self.source.clone()
    }

    /// The same, unless its files have changed or gone since: then its own text stands for them.
    #[doc(hidden)]
    pub fn source_as_loaded(&self) -> Source {
        let mut source = self.source();
        if stamps(&self.study) != self.stamps {
            (source.text, source.overrides) = (Some(self.text().into()), Vec::new());
        }
        source
    }

    /// The same scenario with another seed. Nothing is read or worked out again.
    pub fn with_seed(&self, seed: u64) -> Self {
        let mut other = self.clone();
        other.study.scenario.reseed(seed);
        other.source = other.source.seed(seed);
        other
    }

    /// Its name; by default that of its file.
    pub fn name(&self) -> &str {
        &self.study.scenario.name
    }

    /// The scenario with its overrides, as TOML that names no other file.
    pub fn text(&self) -> &str {
        &self.study.scenario.text
    }

    /// What is doubtful about it.
    pub fn warnings(&self) -> &[String] {
        &self.study.scenario.warnings
    }

    /// Runs a batch. That someone does not get out is no error: see [`Results::incomplete_runs`].
    pub fn run(&self, batch: Batch) -> Result<Results, Error> {
        batch.run(&self.study)
    }

    /// Places the people of the run with this number, from 1. Left alone, it goes as that run of a
    /// batch does.
    pub fn start(&self, run: u64) -> Result<Run, Error> {
        Run::start(&self.study, run)
    }

    /// The names and shapes of what it has.
    #[doc(hidden)]
    pub fn layout(&self) -> serde_json::Value {
        layout::describe(&self.study.scenario.model)
    }

    #[doc(hidden)]
    pub fn destinations(&self) -> Destinations {
        Destinations::new(&self.study.scenario.model)
    }

    /// A run after `time` seconds, or at its end if that is sooner, as the bytes of a file.
    #[doc(hidden)]
    pub fn picture(&self, view: &View, run: u64, time: f64) -> Result<Vec<u8>, Error> {
        let (run, time) = (self.shown(view, run), within("time", time, 0.0..=86_400.0)?);
        let drawn = view.picture(&run)?.still(&run, time, view.format());
        Ok(drawn.map_err(|error| Error(self.study.explain(error)))?.0)
    }

    /// A run as a GIF, with the options of `outflow render`.
    #[doc(hidden)]
    pub fn film(
        &self,
        view: &View,
        run: u64,
        fps: f64,
        speed: Option<f64>,
        until: Option<f64>,
    ) -> Result<Vec<u8>, Error> {
        let film = Film {
            fps: within("fps", fps, 1.0..=50.0)?,
            speed: (speed.map(|it| within("speed", it, 0.01..=86_400.0))).transpose()?,
            until: (until.map(|it| within("until", it, 0.0..=86_400.0))).transpose()?,
        };
        let run = self.shown(view, run);
        let drawn = view.picture(&run)?.film(&run, film);
        Ok(drawn.map_err(|error| Error(self.study.explain(error)))?.0)
    }

    fn shown(&self, view: &View, run: u64) -> record::Run {
        record::Run {
            cancelled: view.cancelled.clone(),
            ..self.study.shown(run)
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Scenario").field(&self.name()).finish()
    }
}
