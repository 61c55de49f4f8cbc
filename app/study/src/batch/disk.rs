//! A batch from the claim on its folder to its publication.

use super::{Job, Options, Runs, Store, run_file};
use crate::{
    At, Error, Progress, Result, Run, Study,
    folder::{Folder, Manifest, Stored, Writer, claim, files},
};
use outflow_engine::Simulation;
use outflow_results::{Decisions, Grid, Recorder, Trajectories, text::counted};
use serde_json::{Value, json};
use std::{fs, path::PathBuf};

impl Job<'_> {
    /// Runs the batch into its folder, or goes on with the one that was interrupted there.
    pub fn run(self) -> Result<Stored> {
        self.run_or_keep(|folder, error, kept| {
            folder.with_advice(
                error,
                &counted(kept, "finished run is", "finished runs are"),
            )
        })
    }

    /// After an error the finished runs are kept, if there are any, and `advise` is told how many.
    pub(crate) fn run_or_keep(self, advise: fn(&Folder, Error, u64) -> Error) -> Result<Stored> {
        let Self { study, options, .. } = self;
        options.check()?;
        if let Some(finished) = already_finished(study, options) {
            return Ok(finished);
        }
        let (scenario, output) = (&study.scenario, &options.output);
        let folder = Folder::claim(output, &scenario.name, &describe(study, options))?;
        let disk = Disk {
            job: self,
            grid: (!output.no_report).then(|| Grid::new(scenario.model.building())),
            work: folder.work(),
        };
        let kept = run_file::count(&disk.work);
        if kept > 0 {
            self.monitor.report(Progress::Resumed(kept));
        }
        let simulated = self.simulate(&disk);
        let Err(error) = simulated.and_then(|(runs, warning)| disk.write(&folder, runs, warning))
        else {
            return Stored::open(&folder.publish()?);
        };
        let _ = fs::remove_dir_all(folder.stage());
        match run_file::count(&disk.work) {
            0 => folder.discard(),
            kept => return Err(advise(&folder, error, kept)),
        }
        Err(error)
    }
}

/// What must be the same for unfinished work to be resumed; the keys appear in messages.
pub(crate) fn describe(study: &Study, options: &Options) -> Value {
    let manifest = Manifest::new(study, options, 0);
    let unfinished = options
        .output
        .out
        .as_deref()
        .and_then(claim::unfinished_job);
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
pub(crate) fn already_finished(study: &Study, options: &Options) -> Option<Stored> {
    let folder = options.output.out.as_deref().filter(|_| options.resume)?;
    let old = Stored::open(folder).ok()?;
    let runs = match options.runs {
        Runs::Count(runs) => runs,
        Runs::Auto => old.manifest.runs,
    };
    let new = Manifest::new(study, options, runs);
    let same = old.manifest.difference(&new).is_none() && old.manifest.shard == new.shard;
    (same && claim::unfinished_job(folder).is_none()).then_some(old)
}

/// Keeps finished runs in files.
struct Disk<'a> {
    job: Job<'a>,
    grid: Option<Grid>,
    work: PathBuf,
}

impl Store for Disk<'_> {
    fn add(&self, mut run: Run, see: &mut dyn FnMut(&Simulation) -> Result) -> Result {
        let (model, options) = (&self.job.study.scenario.model, self.job.options);
        let mut file = run_file::Writer::create(&self.work, run.number)?;
        let mut recorder = Recorder::new(model, run.number, self.grid.as_ref());
        let folder = files::trajectories_of(&self.work, run.number);
        let create = |(format, fps)| {
            files::fresh_folder(&folder)?;
            Trajectories::create(model, &folder, format, fps).at(&folder)
        };
        let mut trajectories = options.trajectories.map(create).transpose()?;
        let log = files::decisions_of(&self.work, run.number);
        let create = || Decisions::create(model, run.number, &mut run.simulation, &log);
        let mut decisions = options.decisions.then(create).transpose().at(&log)?;
        run.finish(|simulation| {
            recorder
                .observe(simulation, &mut file.rows)
                .at(&file.path)?;
            if let Some(trajectories) = &mut trajectories {
                trajectories.observe(simulation).at(&folder)?;
            }
            if let Some(decisions) = &mut decisions {
                decisions.observe(simulation).at(&log)?;
            }
            see(simulation)
        })?;
        (trajectories.map_or(Ok(()), Trajectories::finish)).at(&folder)?;
        decisions.map_or(Ok(()), Decisions::finish).at(&log)?;
        (file.end_section())
            .and_then(|()| recorder.finish(&run.simulation, &mut file.rows))
            .and_then(|record| file.finish(&record))
            .at(&file.path)
    }

    fn egress_time(&self, run: u64) -> Option<Option<f64>> {
        let record = run_file::Reader::open(&self.work, run).and_then(|mut file| file.record());
        Some(record.ok()?.egress_time())
    }
}

impl Disk<'_> {
    /// Puts the runs together on the folder's stage.
    fn write(&self, folder: &Folder, runs: u64, warning: Option<String>) -> Result {
        let (work, stage) = (&self.work, folder.stage());
        let manifest = Manifest::new(self.job.study, self.job.options, runs);
        let own = manifest.own_runs();
        let mut writer = Writer::new(&stage, manifest, self.grid.as_ref())?;
        for run in own {
            let mut file = run_file::Reader::open(work, run).at(work)?;
            writer.crossings.append(file.crossings().at(work)?)?;
            writer.people.append(file.people().at(work)?)?;
            if let Some(decisions) = &mut writer.decisions {
                let path = files::decisions_of(work, run);
                decisions.append(fs::File::open(&path).at(&path)?)?;
            }
            writer.add(file.record().at(work)?, work)?;
        }
        writer.finish(self.job.study.subject(), warning)
    }
}
