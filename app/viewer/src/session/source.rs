//! Loads the run that is shown, and saves the user's changes to it.

use outflow_draw::record::{Playback, Run};
use outflow_engine::GateChange;
use outflow_study::{
    At, Input, Result, Study,
    folder::{StoredRun, create_file},
};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Where runs come from.
pub struct Source {
    /// The scenario, which is read again whenever its files change.
    pub input: Input,
    /// What is being edited, which is shown in place of that.
    pub study: Option<Study>,
    /// Which run of the batch, from 1.
    pub number: u64,
    /// What a result folder says of that run, if it is shown from one.
    pub stored: Option<StoredRun>,
    /// Keeps a line of what happened.
    pub log: fn(&str),
}

/// A run whose people have been placed.
pub struct Loaded {
    /// The run.
    pub run: Run,
    /// Its start.
    pub playback: Playback,
    /// Its scenario as one text.
    pub text: String,
    /// For a run that this version stored, its egress time in seconds, or none if someone remained.
    pub recorded: Option<Option<f64>>,
}

impl Source {
    /// Reads the scenario, with another seed than its own if one is given.
    pub fn load(&self, seed: Option<u64>) -> Result<Loaded> {
        let mut input = self.input.clone();
        input.seed = seed.or(input.seed);
        let mut study = self.study.clone().map_or_else(|| input.load(), Ok)?;
        study.scenario.seed = seed.unwrap_or(study.scenario.seed);
        let run = match &self.stored {
            Some(stored) => stored.shown(&study, &input)?,
            None => study.shown(self.number),
        };
        Ok(Loaded {
            playback: Playback::new(&run).map_err(|error| study.explain(error))?,
            recorded: (self.stored.as_ref())
                .filter(|it| it.is_current() && it.seed == run.seed && input.overrides.is_empty())
                .map(|it| it.egress_time),
            text: study.scenario.text,
            run,
        })
    }

    pub(super) fn log(&self, line: &str) {
        (self.log)(line);
    }

    /// Writes the scenario of this `text` with the run's seed and more events; says where.
    pub(super) fn save(&self, text: &str, run: &Run, events: &[GateChange]) -> Result<String> {
        let input = Input::of_text(&run.name, text.into(), &self.input.plugins);
        let mut text = input
            .draft(&[format!("simulation.seed={}", run.seed)])?
            .text;
        for event in events {
            let verb = if event.open { "open" } else { "close" };
            let name = toml::Value::from(run.drawing.gates[event.gate].name.as_str());
            text += &format!("\n[[event]]\ntime = {}\n{verb} = {name}\n", event.time);
        }
        Ok(format!("Saved {}", self.write_beside(&text)?.display()))
    }

    /// Writes a new file beside the scenario, or here for a result folder. None is ever replaced.
    fn write_beside(&self, text: &str) -> Result<PathBuf> {
        let scenario = self.input.path();
        let folder = scenario.parent().filter(|_| self.stored.is_none());
        let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
        let mut count = 0;
        loop {
            count += 1;
            let path =
                (folder.unwrap_or(Path::new(""))).join(format!("{stem}-events-{count}.toml"));
            match create_file(&path, text) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).at(&path),
            }
        }
    }
}
