//! A batch from the claim on its folder to its publication.

use super::{Earlier, Job, MAX_RUNS, Options, Runs, Store, run_file};
use crate::{
    At, Error, Progress, Result, Run, Study,
    folder::{
        Folder, Manifest, Request, Stored, Writer,
        claim::NUMBER_OF_RUNS,
        files::{self, *},
        unfinished,
    },
};
use outflow_engine::Simulation;
use outflow_results::{Decisions, Grid, Recorder, Trajectories, text::counted};
use serde_json::json;
use std::{
    fs,
    path::{Path, PathBuf},
};

impl Job<'_> {
    /// Runs the batch into its folder, or goes on with the one that was interrupted there.
    pub fn run(self) -> Result<Stored> {
        self.run_or_keep(None, |folder, error, kept| {
            folder.with_advice(
                error,
                &counted(kept, "finished run is", "finished runs are"),
            )
        })
    }

    /// After an error the finished runs are kept, if there are any, and `advise` is told how many.
    /// `elsewhere` is another folder that may hold the first runs.
    pub(crate) fn run_or_keep(
        self,
        elsewhere: Option<&Path>,
        advise: fn(&Folder, Error, u64) -> Error,
    ) -> Result<Stored> {
        let Self { study, options, .. } = self;
        options.check()?;
        let root = options.output.out.as_deref();
        let mut request = request(study, options, root.unwrap_or(Path::new("")));
        request.resume |= root.map_or(Ok(false), unfinished::recover)?;
        let find = |folder: Option<&Path>| match folder.filter(|_| request.resume) {
            Some(folder) => Earlier::find(study, options, folder),
            None => Ok(None),
        };
        let earlier = match find(root)? {
            Some(earlier) if earlier.is_enough(options) => {
                return drop_leftovers(&earlier.batch.folder, &request).map(|()| earlier.batch);
            }
            None => find(elsewhere)?,
            earlier => earlier,
        };
        request.extends = earlier.is_some();
        let folder = Folder::claim(&request)?;
        let least = earlier.as_ref().map_or(0, |it| it.batch.manifest.runs);
        let disk = Disk {
            job: self,
            grid: (!options.output.no_report).then(|| Grid::new(study.scenario.model.building())),
            work: folder.work(),
            earlier: earlier.and_then(|it| Some((it.maps_to_go_on(options)?, it))),
        };
        let kept = run_file::count(&disk.work) + disk.earlier.as_ref().map_or(0, |_| least);
        if kept > 0 {
            self.monitor.report(Progress::Resumed(kept));
        }
        let simulated = self.simulate(&disk, least);
        let Err(error) = simulated.and_then(|(runs, warning)| disk.write(&folder, runs, warning))
        else {
            return Stored::open(&folder.publish()?);
        };
        let _ = fs::remove_dir_all(folder.stage());
        Err(match run_file::count(&disk.work) {
            0 => folder.discard(error),
            kept => advise(&folder, error, kept),
        })
    }
}

/// What a batch asks of its folder.
pub(crate) fn request<'a>(study: &Study, options: &'a Options, folder: &Path) -> Request<'a> {
    let manifest = match options.runs {
        Runs::Count(runs) => Manifest::new(study, options, runs),
        Runs::Auto => Manifest::new(study, options, MAX_RUNS),
    };
    let mut files = manifest.file_names(folder);
    files.extend(options.has_report().then(|| REPORT.into()));
    let mut inputs = study.files();
    // A kept scenario that is run again as it stands is replaced by the same bytes.
    if manifest.source(folder).is_ok() {
        let kept = folder.join(SCENARIO).canonicalize().ok();
        inputs.retain(|input| input.canonicalize().ok() != kept);
    }
    Request {
        output: &options.output,
        name: study.scenario.name.clone(),
        job: json!({
            "version of outflow": manifest.version,
            "seed": manifest.seed,
            "scenario": manifest.scenario,
            "result of FDS": manifest.fire,
            "trajectories": manifest.trajectories,
            "use of --decisions": manifest.decisions,
            "build of the plugins": manifest.plugins,
            "shard": manifest.shard,
            "use of --no-report": options.output.no_report,
            NUMBER_OF_RUNS: options.runs,
        }),
        files,
        inputs,
        resume: options.resume,
        extends: false,
    }
}

/// Clears unfinished work from a folder that already holds just what that work would give.
pub(crate) fn drop_leftovers(root: &Path, request: &Request) -> Result {
    match unfinished::job(root) {
        Some(job) if job == request.job => unfinished::discard(root),
        _ => Ok(()),
    }
}

/// Keeps finished runs in files.
struct Disk<'a> {
    job: Job<'a>,
    grid: Option<Grid>,
    work: PathBuf,
    /// The sums behind the maps of a finished batch that has the first runs, and that batch.
    earlier: Option<(String, Earlier)>,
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
        if let Some(time) = (self.earlier.as_ref()).and_then(|it| it.1.times.get(run as usize - 1))
        {
            return Some(*time);
        }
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
        let mut writer = Writer::new(
            &stage,
            &self.job.study.scenario.model,
            manifest,
            self.grid.as_ref(),
        )?;
        let mut known = 0;
        if let Some((maps, earlier)) = &self.earlier {
            writer.add_stored(&earlier.batch)?;
            let damaged = || Error::in_file(&earlier.batch.folder.join(REPORT), "it is damaged");
            writer.tally.restore_maps(maps).ok_or_else(damaged)?;
            known = earlier.times.len();
        }
        for run in own.skip(known) {
            let mut file = run_file::Reader::open(work, run).at(work)?;
            writer.append(CROSSINGS, file.crossings().at(work)?)?;
            writer.append(PEOPLE, file.people().at(work)?)?;
            if self.job.options.decisions {
                let path = files::decisions_of(work, run);
                writer.append(DECISIONS, fs::File::open(&path).at(&path)?)?;
            }
            writer.add(file.record().at(work)?, work)?;
        }
        writer.finish(self.job.study.subject(), warning)
    }
}
