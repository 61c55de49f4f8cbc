//! Runs batches and keeps their result folders.

mod assembly;
pub(crate) mod designs;
mod files;
mod folder;
mod job;
mod manifest;
mod merge;
mod options;
mod precision;
mod replace;
mod reread;
mod shards;
mod signals;
mod slurm;
mod spool;
mod sweep;
pub(crate) mod terminal;
mod variation;
mod workers;

pub(crate) use folder::publish_page;
pub(crate) use job::run;
pub(crate) use manifest::fingerprint;
pub(crate) use merge::merge;
pub(crate) use options::{Options, Output};
pub(crate) use signals::die_if_interrupted;
pub(crate) use slurm::Slurm;
pub(crate) use sweep::Sweep;
pub(crate) use variation::{Variation, combine};

use crate::failure::Failure;
use outflow_engine::Simulation;
use outflow_results::{Subject, Summary};
use outflow_scenario::Scenario;
use std::path::PathBuf;

/// A scenario that is to be run many times.
pub(crate) struct Study {
    scenario: Scenario,
    subject: Subject,
    /// Goes before the progress bar.
    label: String,
}

impl Study {
    pub(crate) fn new(scenario: Scenario) -> Self {
        let subject = Subject {
            name: scenario.name.clone(),
            model: scenario.model.clone(),
            seed: scenario.seed,
            source: scenario.text.clone(),
            available_time: scenario.available_time,
            warnings: scenario.warnings.clone(),
        };
        Self {
            scenario,
            subject,
            label: String::new(),
        }
    }

    fn start(&self, run: u64) -> Result<Simulation, Failure> {
        Simulation::new(&self.subject.model, self.subject.seed, run)
            .map_err(|problem| self.scenario.locate(&problem).into())
    }
}

/// A published batch.
pub(crate) struct Finished {
    summary: Summary,
    folder: PathBuf,
}

impl Finished {
    /// Prints the summary, and fails if someone did not get out.
    pub(crate) fn announce(&self, quiet: bool) -> Result<(), Failure> {
        if !quiet {
            terminal::print(&terminal::summary(self))?;
        }
        if self.summary.incomplete_runs == 0 {
            return Ok(());
        }
        if quiet {
            terminal::note(&terminal::left_inside(&self.summary).join("\n"));
        }
        Err(Failure::Incomplete)
    }
}
