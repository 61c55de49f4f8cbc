//! One batch from its first run to its published folder.

use super::{
    Finished, Study,
    assembly::Assembly,
    files::{self, At, MANIFEST, SUMMARY},
    folder::{self, Folder},
    manifest::Manifest,
    options::{Options, Runs},
    precision::{self, DEFAULT_MAX_RUNS, FIRST_LOOK},
    signals, spool, terminal,
    workers::Workers,
};
use crate::failure::Failure;
use outflow_results::{Grid, Summary, stats::Estimates, text::counted};
use serde_json::{Value, json};
use std::{fs, path::Path};

/// Runs a batch, or goes on with the one that was interrupted in the same folder.
pub(crate) fn run(study: &Study, options: &Options) -> Result<Finished, Failure> {
    if let Some(finished) = already_finished(study, options) {
        return Ok(finished);
    }
    signals::listen();
    let folder = Folder::claim(
        &options.output,
        &study.subject.name,
        &describe(study, options),
    )?;
    let grid = (!options.output.no_report).then(|| Grid::new(study.subject.model.building()));
    let job = Job {
        study,
        options,
        grid: grid.as_ref(),
        folder: &folder,
    };
    match job
        .simulate()
        .and_then(|(runs, warning)| job.assemble(runs, warning))
    {
        Ok(summary) => Ok(Finished {
            summary,
            folder: folder.publish()?,
        }),
        Err(failure) => Err(give_up(folder, failure, options)),
    }
}

/// What must be the same for unfinished work to be resumed; the keys appear in messages.
pub(crate) fn describe(study: &Study, options: &Options) -> Value {
    let manifest = Manifest::new(&study.subject, options, 0);
    let unfinished = options
        .output
        .out
        .as_deref()
        .and_then(folder::unfinished_job);
    let runs = match unfinished {
        // A run does not depend on how many others there are.
        Some(job) if options.resume => job["number of runs"].clone(),
        _ => json!(options.runs),
    };
    json!({
        "version of outflow": manifest.version,
        "seed": manifest.seed,
        "scenario": manifest.scenario,
        "trajectories": manifest.trajectories,
        "use of --decisions": manifest.decisions,
        "build of the plugins": manifest.plugins,
        "shard": manifest.shard,
        "use of --no-report": options.output.no_report,
        "number of runs": runs,
    })
}

/// The results that `--resume` finds, if they are those that were asked for.
pub(super) fn already_finished(study: &Study, options: &Options) -> Option<Finished> {
    let folder = options.output.out.clone().filter(|_| options.resume)?;
    let old: Manifest = files::read_json(&folder.join(MANIFEST)).ok()?;
    let runs = match options.runs {
        Runs::Count(runs) => runs,
        Runs::Auto => old.runs,
    };
    let new = Manifest::new(&study.subject, options, runs);
    let same = old.difference(&new).is_none() && old.shard == new.shard;
    let summary = files::read_json(&folder.join(SUMMARY)).ok()?;
    (same && folder::unfinished_job(&folder).is_none()).then_some(Finished { summary, folder })
}

/// Keeps the finished runs, if there are any, and says how to go on from them.
fn give_up(folder: Folder, failure: Failure, options: &Options) -> Failure {
    let _ = fs::remove_dir_all(folder.stage());
    let kept = spool::count(&folder.work());
    if kept == 0 {
        folder.discard();
        return failure;
    }
    if options.in_sweep {
        return failure;
    }
    folder.with_advice(
        failure,
        &counted(kept, "finished run is", "finished runs are"),
    )
}

struct Job<'a> {
    study: &'a Study,
    options: &'a Options,
    grid: Option<&'a Grid>,
    folder: &'a Folder,
}

impl Job<'_> {
    /// Fills the spool. Gives the number of runs in the batch, and a warning about it.
    fn simulate(&self) -> Result<(u64, Option<String>), Failure> {
        let work = self.folder.work();
        let kept = spool::count(&work);
        if kept > 0 && !self.options.output.quiet {
            terminal::note(&format!(
                "Resuming after {}",
                counted(kept, "finished run", "finished runs")
            ));
        }
        let mut workers = Workers::new(self.study, self.options, self.grid, &work);
        match self.options.runs {
            Runs::Count(runs) => {
                let own = Manifest::new(&self.study.subject, self.options, runs).own_runs();
                workers
                    .simulate(&missing(&work, own))
                    .map(|()| (runs, None))
            }
            Runs::Auto => self.simulate_until_precise(&mut workers, &work),
        }
    }

    fn simulate_until_precise(
        &self,
        workers: &mut Workers,
        work: &Path,
    ) -> Result<(u64, Option<String>), Failure> {
        let precision = self.options.precision.unwrap_or_default();
        let most = self.options.max_runs.unwrap_or(DEFAULT_MAX_RUNS);
        let (mut runs, mut times) = (FIRST_LOOK.min(most), Vec::new());
        loop {
            let new = times.len() as u64 + 1..=runs;
            workers.simulate(&missing(work, new.clone()))?;
            for run in new {
                let record = spool::Reader::open(work, run).and_then(|mut reader| reader.record());
                times.push(record.at(work)?.egress_time());
            }
            let why = if times.contains(&None) {
                "more runs cannot make up for an incomplete one"
            } else if precision.is_reached(&Estimates::of(&times)) {
                return Ok((runs, None));
            } else if runs == most {
                "--max-runs allows no more"
            } else {
                runs = precision::next_look(runs).min(most);
                continue;
            };
            return Ok((
                runs,
                Some(format!(
                    "The precision of {precision} was not reached in {runs} runs: {why}."
                )),
            ));
        }
    }

    fn assemble(&self, runs: u64, warning: Option<String>) -> Result<Summary, Failure> {
        let (work, stage) = (self.folder.work(), self.folder.stage());
        let manifest = Manifest::new(&self.study.subject, self.options, runs);
        let own = manifest.own_runs();
        let mut assembly = Assembly::new(&stage, manifest, self.grid)?;
        for run in own {
            let mut reader = spool::Reader::open(&work, run).at(&work)?;
            assembly.crossings.append(reader.crossings().at(&work)?)?;
            assembly.people.append(reader.people().at(&work)?)?;
            if let Some(decisions) = &mut assembly.decisions {
                let path = files::decisions_of(&work, run);
                decisions.append(fs::File::open(&path).at(&path)?)?;
            }
            assembly.add(reader.record().at(&work)?, &work)?;
        }
        assembly.finish(&self.study.subject, warning)
    }
}

fn missing(work: &Path, runs: impl Iterator<Item = u64>) -> Vec<u64> {
    let whole = |run| {
        spool::Reader::open(work, run)
            .and_then(|mut reader| reader.record())
            .is_ok()
    };
    runs.filter(|&run| !whole(run)).collect()
}
