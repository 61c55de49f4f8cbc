//! One run of a scenario.

use crate::{Error, Plugins, Result};
use outflow_draw::{plan::Drawing, record};
use outflow_engine::Simulation;
use outflow_results::Subject;
use outflow_scenario::Scenario;
use std::{path::PathBuf, sync::Arc};

/// A scenario that is ready to run.
#[derive(Clone)]
pub struct Study {
    /// The building and its people.
    pub scenario: Scenario,
    /// What it was loaded with.
    pub plugins: Plugins,
}

impl Study {
    /// Places the people of the run with this number, from 1. Fails if they do not fit.
    pub fn start(&self, number: u64) -> Result<Run> {
        let scenario = &self.scenario;
        let simulation = Simulation::new(&scenario.model, scenario.seed, number)
            .map_err(|problem| scenario.locate(&problem))?;
        Ok(Run { number, simulation })
    }

    /// The run with this number, as pictures and the window take it.
    pub fn shown(&self, number: u64) -> record::Run {
        let scenario = &self.scenario;
        record::Run {
            name: scenario.name.clone(),
            model: scenario.model.clone(),
            appearances: scenario.appearances.clone(),
            drawing: Arc::new(Drawing::new(scenario.model.building())),
            seed: scenario.seed,
            number,
            available_time: scenario.available_time,
            recording: None,
            note: None,
            cancelled: Arc::default(),
        }
    }

    /// Why a run cannot be shown, with the place in the scenario if the fault is there.
    pub fn explain(&self, error: outflow_draw::Error) -> Error {
        use outflow_draw::Error::{Cancelled, Placing, Recording, TooLong};
        match error {
            Placing(problem) => self.scenario.locate(&problem).into(),
            TooLong(_) | Recording(_) => Error::input(error),
            Cancelled => Error::Cancelled(error.to_string()),
            _ => Error::runtime(error),
        }
    }

    /// Every file that it was loaded from.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.scenario.files[..], &self.plugins.paths].concat()
    }

    pub(crate) fn subject(&self) -> Subject {
        let scenario = &self.scenario;
        Subject {
            name: scenario.name.clone(),
            model: scenario.model.clone(),
            seed: scenario.seed,
            source: scenario.text.clone(),
            available_time: scenario.available_time,
            warnings: scenario.warnings.clone(),
            title_block: scenario.report.title_block.clone(),
            notes: scenario.report.notes.clone(),
            sources: scenario.report.sources.clone(),
        }
    }
}

/// A run that has started.
pub struct Run {
    /// Which of its batch it is, from 1.
    pub number: u64,
    /// The engine's state.
    pub simulation: Simulation,
}

impl Run {
    /// Advances by one time step.
    pub fn step(&mut self) -> Result {
        (self.simulation.step())
            .map_err(|fault| Error::runtime(format!("run {}: {fault}", self.number)))
    }

    /// Steps to the end, showing `see` the present state and then every step.
    pub fn finish(&mut self, mut see: impl FnMut(&Simulation) -> Result) -> Result {
        see(&self.simulation)?;
        while !self.simulation.is_over() {
            self.step()?;
            see(&self.simulation)?;
        }
        Ok(())
    }
}
