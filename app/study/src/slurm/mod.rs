//! Sends the shards of a batch or a sweep to Slurm as a job array, with a merge that waits for it.
//!
//! The result folder's `slurm` subfolder holds the scenarios, the scripts and the logs, and the
//! shards until they are merged.

mod arguments;
mod sbatch;
mod scripts;
#[cfg(test)]
mod tests;

use crate::{
    At, Error, Result, Study,
    batch::{self, Earlier, Options, Runs},
    folder::{
        Request, claim,
        files::{self, SWEEP_MANIFEST, number_in},
        unfinished,
    },
    sweep::Sweep,
};
use arguments::Arguments;
use sbatch::{JobId, Sbatch};
use scripts::{ARRAY, Array, MERGE, PENDING};
use serde_json::json;
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

const SLURM: &str = "slurm";
const JOB: &str = "job.json";
const PART: &str = "job.part";
/// Tasks of the array, unless the user or a sweep asks for more.
const USUAL_TASKS: u64 = 16;

/// How work is sent to the cluster.
pub struct Slurm {
    /// How many shards each batch is cut into; by default, enough for 16 tasks.
    pub shards: Option<u64>,
    /// The user's own arguments for `sbatch`.
    pub arguments: Vec<String>,
    /// The `outflow` command that the jobs start; by default the running executable.
    pub program: Option<PathBuf>,
}

/// What became of work for the cluster.
pub enum Submission {
    /// `--resume` found its results in this folder.
    Finished(PathBuf),
    /// Its job array is in the queue.
    Queued(Box<Queued>),
}

/// A job array in the queue, whose merge is yet to be submitted.
pub struct Queued {
    /// How many tasks it has.
    pub tasks: u64,
    /// The result folder.
    pub folder: PathBuf,
    /// Where the logs go.
    pub logs: PathBuf,
    id: JobId,
    sbatch: Sbatch,
}

impl Slurm {
    /// Submits the shards of a batch.
    pub fn submit_batch(&self, study: &Study, options: &Options) -> Result<Submission> {
        study.start(1)?;
        let array = self.array(options, &study.plugins.paths, vec![String::new()])?;
        let root = options.output.out.as_deref();
        let mut request = batch::request(study, options, root.unwrap_or(Path::new("")));
        if let Some(root) = root {
            request.resume |= unfinished::recover(root)?;
            let earlier = request.resume.then(|| Earlier::find(study, options, root));
            match earlier.transpose()?.flatten() {
                Some(earlier) if earlier.is_enough(options) => {
                    return Ok(Submission::Finished(root.into()));
                }
                earlier => request.extends = earlier.is_some(),
            }
        }
        self.submit(&array, request, &|work| {
            files::write(&work.join(scripts::scenario(0)), &study.scenario.text)
        })
    }

    /// Submits the shards of each combination.
    pub fn submit_sweep(&self, sweep: &Sweep) -> Result<Submission> {
        let (combinations, options) = (&sweep.manifest.combinations, sweep.options);
        let folders = combinations.iter().map(|c| c.folder.clone()).collect();
        let array = self.array(options, &sweep.input.plugins.paths, folders)?;
        let root = options.output.out.as_deref();
        let resume = root.map_or(Ok(false), unfinished::recover)? || options.resume;
        let checked = sweep.check(resume, &|| Ok(()))?;
        let (request, is_finished) = (checked.request, checked.is_finished);
        if let Some(root) = root.filter(|_| is_finished) {
            return Ok(Submission::Finished(root.into()));
        }
        self.submit(&array, request, &|work| {
            for (index, combination) in combinations.iter().enumerate() {
                let text = sweep.study(combination)?.scenario.text;
                files::write(&work.join(scripts::scenario(index)), text)?;
            }
            for shard in (1..=array.shards).map(|index| work.join(scripts::shard(index))) {
                fs::create_dir_all(&shard).at(&shard)?;
                files::write_json(&shard.join(SWEEP_MANIFEST), &sweep.manifest)?;
            }
            Ok(())
        })
    }

    fn array<'a>(
        &self,
        options: &'a Options,
        plugins: &'a [PathBuf],
        batches: Vec<String>,
    ) -> Result<Array<'a>> {
        let Runs::Count(runs) = options.runs else {
            return Err(Error::input(
                "--slurm needs a number of --runs: with `auto` no task could know when to stop",
            ));
        };
        let shards = self
            .shards
            .unwrap_or(USUAL_TASKS.div_ceil(batches.len() as u64))
            .min(runs);
        Ok(Array {
            program: self.program.clone(),
            options,
            plugins,
            runs,
            shards,
            most_tasks: Arguments::sort(&self.arguments)?.most_tasks,
            batches,
        })
    }

    fn submit(
        &self,
        array: &Array,
        mut request: Request,
        write_inputs: &dyn Fn(&Path) -> Result,
    ) -> Result<Submission> {
        request.job["shards"] = json!(array.shards);
        let (folder, made) = claim::make(request.output, &request.name)?;
        let logs = folder.join(SLURM);
        let resumed = prepare(&folder, &request)?;
        let sbatch = Sbatch {
            work: logs.canonicalize().at(&logs)?,
            name: files::slug(&request.name, 40),
            arguments: Arguments::sort(&self.arguments)?,
        };
        let queued = write_inputs(&logs)
            .and_then(|()| array.write_scripts(&sbatch.work))
            .and_then(|()| sbatch.submit_array(array.tasks(), array.options.threads));
        let id = queued.inspect_err(|_| {
            if !resumed && clear(&logs).is_ok() {
                let _ = fs::remove_dir(&logs);
                claim::unmake(&made);
            }
        })?;
        let id = id.ok_or_else(|| unnamed(ARRAY, &logs))?;
        files::write(&logs.join(PENDING), format!("{id}\n"))?;
        let tasks = array.tasks();
        Ok(Submission::Queued(Box::new(Queued {
            tasks,
            folder,
            logs,
            id,
            sbatch,
        })))
    }
}

impl Queued {
    /// The array's job id.
    pub fn id(&self) -> u64 {
        self.id.number
    }

    /// Submits the merge, and gives its job id. With `wait`, the results are there on return.
    pub fn submit_merge(&self, wait: bool) -> Result<u64> {
        let merge = self.sbatch.submit_merge(&self.id, wait)?;
        let merge = merge.ok_or_else(|| unnamed(MERGE, &self.logs))?;
        // The merge may have succeeded already, and then the file must stay away.
        let Ok(mut pending) = fs::File::options()
            .append(true)
            .open(self.logs.join(PENDING))
        else {
            return Ok(merge.number);
        };
        if wait {
            return Err(Error::runtime(format!(
                "job {} could not merge the shards; see the logs in {}",
                merge.number,
                self.logs.display()
            )));
        }
        writeln!(pending, "{merge}").at(&self.logs)?;
        Ok(merge.number)
    }
}

fn unnamed(script: &str, logs: &Path) -> Error {
    Error::runtime(format!(
        "sbatch took {script} but gave no job id, so {0} is kept; once the queue is empty of it, \
         run {0}/{MERGE} with sh if the results are not there",
        logs.display()
    ))
}

/// Makes the `slurm` subfolder, or keeps it for `--resume`, and says whether it was kept.
fn prepare(root: &Path, request: &Request) -> Result<bool> {
    let work = root.join(SLURM);
    let earlier = unfinished::read_job(&work.join(JOB));
    if earlier.is_none()
        && (work.is_file() || files::names_in(&work).any(|name| is_ours(&name) && name != PART))
    {
        let why = "outflow did not write it, and would replace it; choose another --out";
        return Err(Error::in_file(&work, why));
    }
    let pending = fs::read_to_string(work.join(PENDING)).ok();
    let mut jobs = pending
        .iter()
        .flat_map(|ids| ids.lines())
        .filter_map(JobId::parse);
    if let Some(JobId { number, .. }) = jobs.find(JobId::is_queued) {
        let why =
            format!("job {number} is still in the queue to write there; wait for it, or cancel it");
        return Err(Error::in_file(root, why));
    }
    let difference = earlier.as_ref().map(|old| request.difference(old));
    let resumed = request.resume && pending.is_some() && difference == Some(None);
    let has_shards = files::names_in(&work).any(|name| number_in(&name, "shard-", "").is_some());
    if pending.is_some() && has_shards && !resumed && !request.output.overwrite {
        let what = difference
            .flatten()
            .map(|what| format!(" that differs in its {what}"));
        return Err(Error::input(format!(
            "{} holds unfinished work{}; repeat its command with --resume, or use --overwrite to \
             discard it",
            root.display(),
            what.unwrap_or_default()
        )));
    }
    request.check(root, SLURM, resumed)?;
    if !resumed {
        clear(&work)?;
    }
    fs::create_dir_all(&work).at(&work)?;
    let job = files::json(&request.job)?;
    files::write_whole(&work.join(JOB), &work.join(PART), job.as_bytes())?;
    files::write(&work.join(PENDING), "").map(|()| resumed)
}

/// Whether outflow or its jobs write a file of this name into the `slurm` subfolder.
fn is_ours(name: &str) -> bool {
    let numbered = [("shard-", ""), ("scenario-", ".toml"), ("task-", ".log")];
    [JOB, PART, PENDING, ARRAY, MERGE, "merge.log"].contains(&name)
        || (numbered.iter()).any(|(before, after)| number_in(name, before, after).is_some())
}

/// The job's description vouches for the rest, and so goes last.
fn clear(work: &Path) -> Result {
    let others = files::names_in(work).filter(|name| is_ours(name) && name != JOB);
    let mut names = [PENDING.into()]
        .into_iter()
        .chain(others)
        .chain([JOB.into()]);
    names.try_for_each(|name| files::remove(&work.join(name)))
}
