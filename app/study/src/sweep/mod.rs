//! Runs a batch for each combination of varied values, and tabulates them.

mod discount;
mod table;
#[cfg(test)]
mod tests;
mod variation;

pub use variation::Variation;

pub(crate) use variation::{Combination, SweepManifest};

use crate::{
    Error, Input, Monitor, Progress, Result, Study,
    batch::{self, Earlier, Job, MAX_RUNS, Options, Runs},
    folder::{
        Folder, Request,
        files::{self, REPORT, SWEEP_MANIFEST, SWEEP_TABLE},
        fingerprint, unfinished,
    },
};
use outflow_report::pages::Design;
use outflow_results::text::thousands;
use serde_json::json;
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
    /// Every combination of the variations, with the last changing fastest. With `discount`, each
    /// is also run without each of the exits and stair cores of those names, or of all.
    pub fn new(
        input: &'a Input,
        variations: &[Variation],
        discount: Option<&[String]>,
        options: &'a Options,
    ) -> Result<Self> {
        let manifest = variation::combine(input, variations, discount)?;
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
        let root = self.options.output.out.as_deref();
        let resume = root.map_or(Ok(false), unfinished::recover)? || self.options.resume;
        let (request, is_finished) = self.request(resume, &|| monitor.check())?;
        if let Some(root) = root.filter(|_| is_finished) {
            batch::drop_leftovers(root, &request)?;
            return self.open(root);
        }
        let folder = Folder::claim(&request)?;
        let earlier = root.filter(|_| request.extends);
        match self.fill(&folder.stage(), earlier, monitor) {
            Ok(designs) => Ok(SweepResults {
                folder: folder.publish()?,
                designs,
            }),
            Err(error) if files::names_in(&folder.stage()).next().is_none() => {
                Err(folder.discard(error))
            }
            Err(error) => Err(folder.with_advice(error, "The finished runs are")),
        }
    }

    /// Reads the results from the folder that they were written to.
    pub fn open(&self, folder: &Path) -> Result<SweepResults> {
        Ok(SweepResults {
            folder: folder.into(),
            designs: self.manifest.designs(folder, false)?,
        })
    }

    /// Loads every combination and places its people, so that a bad one is found before hours
    /// are spent on the others. Also says whether resuming finds the sweep finished.
    pub(crate) fn request(
        &self,
        resume: bool,
        go_on: &dyn Fn() -> Result,
    ) -> Result<(Request<'a>, bool)> {
        let (options, output) = (self.options, &self.options.output);
        let root = output.out.as_deref().unwrap_or(Path::new(""));
        let mut sweep = Request::of_command(output, "sweep", &[]);
        sweep.files = [SWEEP_MANIFEST, SWEEP_TABLE].map(String::from).into();
        sweep
            .files
            .extend(options.has_report().then(|| REPORT.into()));
        sweep.resume = resume;
        sweep.extends = resume
            && root.join(SWEEP_TABLE).exists()
            && SweepManifest::read(root).is_ok_and(|old| old.varies_as(&self.manifest));
        let (mut scenarios, mut is_finished) = (String::new(), true);
        for combination in &self.manifest.combinations {
            go_on()?;
            let (study, folder) = (self.study(combination)?, root.join(&combination.folder));
            study.start(1)?;
            scenarios += &(fingerprint(&study.scenario.text) + &combination.folder);
            let batch = batch::request(&study, options, &folder);
            let within = |name| format!("{}/{name}", combination.folder);
            sweep.files.extend(batch.files.iter().map(within));
            sweep.inputs.extend(batch.inputs);
            (sweep.name, sweep.job) = (batch.name + " sweep", batch.job);
            let earlier = sweep
                .extends
                .then(|| Earlier::find(&study, options, &folder));
            let earlier = earlier.transpose()?.flatten();
            sweep.extends &= earlier.is_some();
            is_finished &= earlier.is_some_and(|earlier| earlier.is_enough(options));
        }
        sweep.inputs.sort();
        sweep.inputs.dedup();
        sweep.job["scenario or --vary"] = json!(fingerprint(&scenarios));
        Ok((sweep, is_finished))
    }

    pub(crate) fn study(&self, combination: &Combination) -> Result<Study> {
        let overrides = self.manifest.overrides(combination);
        self.input.build(self.input.draft(&overrides)?)
    }

    /// `earlier` is the folder of the same sweep with fewer runs.
    fn fill(
        &self,
        stage: &Path,
        earlier: Option<&Path>,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Design>> {
        let (combinations, mut options) = (&self.manifest.combinations, self.options.clone());
        (options.output.overwrite, options.resume) = (true, true);
        for (combination, number) in combinations.iter().zip(1..) {
            monitor.report(Progress::Combination(number, combinations.len()));
            options.output.out = Some(stage.join(&combination.folder));
            let earlier = earlier.map(|root| root.join(&combination.folder));
            Job::new(&self.study(combination)?, &options, monitor)
                .run_or_keep(earlier.as_deref(), |_, error, _| error)?;
        }
        self.manifest.tabulate(stage, options.has_report())
    }
}
