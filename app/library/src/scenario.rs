use crate::{Batch, Error, Results, Run};
use outflow_study::{Input, Plugins, Study};
use serde::Serialize;
use std::{
    fmt::{self, Display},
    path::PathBuf,
};

/// Where a scenario comes from, and what is changed in it. Nothing is read until [`Self::load`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Source {
    path: Option<PathBuf>,
    text: Option<String>,
    overrides: Vec<String>,
    plugins: Vec<PathBuf>,
}

impl Source {
    /// A scenario file, or else the built-in scenario of that name.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            path: Some(path.into()),
            text: None,
            overrides: Vec::new(),
            plugins: Vec::new(),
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

    /// Reads the scenario, checks it and finds its routes.
    pub fn load(&self) -> Result<Scenario, Error> {
        let input = Input {
            path: self.path.clone(),
            text: self.text.clone(),
            overrides: self.overrides.clone(),
            seed: None,
            plugins: Plugins::load(&self.plugins).map_err(Error)?,
        };
        Ok(Scenario {
            study: input.load().map_err(Error)?,
            source: self.clone(),
        })
    }
}

/// A building and its people, checked and ready to run. Threads may share it.
#[derive(Clone)]
pub struct Scenario {
    source: Source,
    study: Study,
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
}

impl fmt::Debug for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Scenario").field(&self.name()).finish()
    }
}
