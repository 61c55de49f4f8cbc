//! Runs a batch for each combination of varied values, and tabulates them.

mod table;
#[cfg(test)]
mod tests;
mod variation;

pub use variation::Variation;

pub(crate) use variation::{Combination, SweepManifest};

use crate::{
    Error, Input, Monitor, Progress, Result, Study,
    batch::{self, Job, MAX_RUNS, Options, Runs},
    folder::{
        Folder,
        files::{self, SWEEP_TABLE},
        fingerprint,
    },
};
use outflow_report::pages::Design;
use outflow_results::text::thousands;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// A scenario and the values that it is to be run with.
pub struct Sweep<'a> {
    pub(crate) input: &'a Input,
    pub(crate) manifest: SweepManifest,
    pub(crate) options: &'a Options,
}

/// A finished sweep.
pub struct SweepResults {
    /// Where it is.
    pub folder: PathBuf,
    /// Each combination, with its difference from the first.
    pub designs: Vec<Design>,
}

impl<'a> Sweep<'a> {
    /// Every combination of the variations, with the last changing fastest.
    pub fn new(input: &'a Input, variations: &[Variation], options: &'a Options) -> Result<Self> {
        let manifest = variation::combine(variations)?;
        let batches = manifest.combinations.len() as u64;
        if matches!(options.runs, Runs::Count(runs) if runs * batches > MAX_RUNS) {
            return Err(Error::input(format!(
                "the sweep passes the limit of {} (1 million) runs",
                thousands(MAX_RUNS)
            )));
        }
        Ok(Self {
            input,
            manifest,
            options,
        })
    }

    /// Runs the sweep, or goes on with it.
    pub fn run(&self, monitor: &dyn Monitor) -> Result<SweepResults> {
        let output = &self.options.output;
        let (name, job) = self.check(&|| monitor.check())?;
        if let Some(root) = (output.out.as_deref()).filter(|root| self.is_finished_in(root)) {
            return self.open(root);
        }
        let folder = Folder::claim(output, &name, &job)?;
        match self.fill(&folder.stage(), monitor) {
            Ok(designs) => Ok(SweepResults {
                folder: folder.publish()?,
                designs,
            }),
            Err(error) if !files::holds_anything(&folder.stage()) => {
                folder.discard();
                Err(error)
            }
            Err(error) => Err(folder.with_advice(error, "The finished runs are")),
        }
    }

    /// Reads the results from the folder that they were written to.
    pub fn open(&self, folder: &Path) -> Result<SweepResults> {
        Ok(SweepResults {
            folder: folder.into(),
            designs: self.manifest.read(folder, false)?,
        })
    }

    /// Loads every combination and places its people, so that a bad one is found before hours
    /// are spent on the others. Gives the sweep's name, and a description of the work.
    pub(crate) fn check(&self, go_on: &dyn Fn() -> Result) -> Result<(String, Value)> {
        let (mut name, mut job, mut scenarios) = (String::new(), Value::Null, String::new());
        for combination in &self.manifest.combinations {
            go_on()?;
            let study = self.study(combination)?;
            study.start(1)?;
            scenarios += &(fingerprint(&study.scenario.text) + &combination.folder);
            job = batch::describe(&study, self.options);
            name = study.scenario.name;
        }
        job["scenario or --vary"] = json!(fingerprint(&scenarios));
        Ok((name + " sweep", job))
    }

    pub(crate) fn study(&self, combination: &Combination) -> Result<Study> {
        let overrides = self.manifest.overrides(combination);
        self.input.build(self.input.draft(&overrides)?)
    }

    fn options_in(&self, parent: &Path, combination: &Combination) -> Options {
        let mut options = self.options.clone();
        options.output.out = Some(parent.join(&combination.folder));
        (options.output.overwrite, options.resume) = (true, true);
        options
    }

    fn is_finished_in(&self, root: &Path) -> bool {
        let finished = |combination: &Combination| {
            let options = self.options_in(root, combination);
            self.study(combination)
                .is_ok_and(|study| batch::already_finished(&study, &options).is_some())
        };
        self.options.resume
            && root.join(SWEEP_TABLE).exists()
            && self.manifest.combinations.iter().all(finished)
    }

    fn fill(&self, stage: &Path, monitor: &dyn Monitor) -> Result<Vec<Design>> {
        let combinations = &self.manifest.combinations;
        for (combination, number) in combinations.iter().zip(1..) {
            monitor.report(Progress::Combination(number, combinations.len()));
            let (study, options) = (
                self.study(combination)?,
                self.options_in(stage, combination),
            );
            Job::new(&study, &options, monitor).run_or_keep(|_, error, _| error)?;
        }
        let report = !self.options.output.no_report && self.options.shard.is_none();
        self.manifest.tabulate(stage, report)
    }
}
