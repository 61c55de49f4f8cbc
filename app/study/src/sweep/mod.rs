//! Runs a batch for each combination of varied values, and tabulates them.

mod check;
mod discount;
mod progress;
mod table;
#[cfg(test)]
mod tests;
mod variation;

pub use variation::Variation;

pub(crate) use variation::{Combination, SweepManifest};

use crate::{
    At, Error, Input, Monitor, Progress, Result, Study,
    batch::{self, Job, MAX_RUNS, Options, Runs},
    folder::{Folder, files, unfinished},
    threads::{Task, Threads},
};
use outflow_report::pages::Design;
use outflow_results::text::thousands;
use progress::SweepProgress;
use std::{
    fs,
    path::{Path, PathBuf},
};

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
        let manifest =
            variation::combine(input, variations, discount, Threads::new(options.threads()))?;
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
        let checked = self.check(resume, &|| monitor.check())?;
        let request = &checked.request;
        if let Some(root) = root.filter(|_| checked.is_finished) {
            batch::drop_leftovers(root, request)?;
            return self.open(root);
        }
        let folder = Folder::claim(request)?;
        let earlier = root.filter(|_| request.extends);
        match self.fill(&folder.stage(), earlier, &checked.are_small, monitor) {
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

    pub(crate) fn study(&self, combination: &Combination) -> Result<Study> {
        let overrides = self.manifest.overrides(combination);
        self.input.build(self.input.draft(&overrides)?)
    }

    /// `earlier` is the folder of the same sweep with fewer runs.
    fn fill(
        &self,
        stage: &Path,
        earlier: Option<&Path>,
        are_small: &[bool],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Design>> {
        // Else the batch that made it might take it away from under the others.
        fs::create_dir_all(stage).at(stage)?;
        let progress = SweepProgress::new(monitor, are_small.len(), self.options.least_runs());
        let run = |index: usize, task: &Task| {
            monitor.check()?;
            let (combination, part) = (
                &self.manifest.combinations[index],
                progress.part(index, task),
            );
            let mut options = self.options.clone();
            (options.output.overwrite, options.resume) = (true, true);
            options.output.out = Some(stage.join(&combination.folder));
            let earlier = earlier.map(|root| root.join(&combination.folder));
            (Job::new(&self.study(combination)?, &options, &part).on(task.threads))
                .run_or_keep(earlier.as_deref(), |_, error, _| error)
                .map(|_| part.finish())
        };
        // Small ones go side by side. A large one has all the threads, and the memory, to itself.
        let (threads, mut first) = (Threads::new(self.options.threads()), 0);
        let result = (are_small.chunk_by(|a, b| *a && *b)).try_for_each(|together| {
            let result = threads.map(together.len(), usize::MAX, &|task| {
                run(first + task.index, task)
            });
            first += together.len();
            result.map(drop)
        });
        monitor.report(Progress::Stopped);
        result?;
        self.manifest.tabulate(stage, self.options.has_report())
    }
}
