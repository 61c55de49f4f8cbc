//! Sends the shards of a batch or a sweep to Slurm as a job array, with a merge that waits for it.
//!
//! The result folder's `slurm` subfolder holds the scenarios, the scripts and the logs, and the
//! shards until they are merged.

mod sbatch;
mod scripts;

use crate::{
    At, Error, Plugins, Result, Study,
    batch::{self, Options, Runs},
    folder::{
        claim,
        files::{self, SUMMARY, SWEEP_MANIFEST, SWEEP_TABLE},
    },
    sweep::Sweep,
};
use sbatch::Sbatch;
use scripts::Array;
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
};

const SLURM: &str = "slurm";
const JOB: &str = "job.json";
/// Tasks of the array, unless the user or a sweep asks for more.
const USUAL_TASKS: u64 = 16;

/// How work is sent to the cluster.
pub struct Slurm {
    /// How many shards each batch is cut into; by default, enough for 16 tasks.
    pub shards: Option<u64>,
    /// The user's own arguments for `sbatch`.
    pub arguments: Vec<String>,
}

/// A job array in the queue, whose merge is yet to be submitted.
pub struct Queued<'a> {
    /// The array's job id.
    pub id: String,
    /// How many tasks it has.
    pub tasks: u64,
    /// The result folder.
    pub folder: PathBuf,
    /// Where the logs go.
    pub logs: PathBuf,
    sbatch: Sbatch<'a>,
}

impl Slurm {
    /// Submits a task for each shard of a batch.
    pub fn submit_batch(&self, study: &Study, options: &Options) -> Result<Queued<'_>> {
        study.start(1)?;
        let array = self.array(options, &study.plugins, vec![String::new()])?;
        let (scenario, job) = (&study.scenario, batch::describe(study, options));
        self.submit(&array, &scenario.name, job, &|work| {
            files::write(&work.join(scripts::scenario(0)), &scenario.text)
        })
    }

    /// Submits a task for each shard of each combination.
    pub fn submit_sweep(&self, sweep: &Sweep) -> Result<Queued<'_>> {
        let combinations = &sweep.manifest.combinations;
        let folders = combinations.iter().map(|c| c.folder.clone()).collect();
        let array = self.array(sweep.options, &sweep.input.plugins, folders)?;
        let (name, job) = sweep.check(&|| Ok(()))?;
        self.submit(&array, &name, job, &|work| {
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
        plugins: &'a Plugins,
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
            options,
            plugins: &plugins.paths,
            runs,
            shards,
            batches,
        })
    }

    fn submit(
        &self,
        array: &Array,
        name: &str,
        mut job: Value,
        write_inputs: &dyn Fn(&Path) -> Result,
    ) -> Result<Queued<'_>> {
        let output = &array.options.output;
        job["shards"] = json!(array.shards);
        job["number of runs"] = json!(array.runs);
        let (root, made) = claim::make(output, name)?;
        let work = root.join(SLURM);
        let resumed = prepare(&root, &job, array.options)?;
        let sbatch = Sbatch {
            work: work.canonicalize().at(&work)?,
            name: files::slug(name, 40),
            arguments: &self.arguments,
        };
        let queued = write_inputs(&work)
            .and_then(|()| array.write_scripts(&sbatch.work))
            .and_then(|()| sbatch.submit_array(array.tasks(), array.options.threads));
        let id = queued.inspect_err(|_| {
            if !resumed {
                let _ = fs::remove_dir_all(&work);
                claim::unmake(&made);
            }
        })?;
        Ok(Queued {
            id,
            tasks: array.tasks(),
            folder: root,
            logs: work,
            sbatch,
        })
    }
}

impl Queued<'_> {
    /// Submits the merge, and gives its job id. With `wait`, the results are there on return.
    pub fn submit_merge(&self, wait: bool) -> Result<String> {
        let merge = self.sbatch.submit_merge(&self.id, wait)?;
        let is_there = |mark: &&str| self.folder.join(mark).exists();
        let is_merged = !self.logs.join(scripts::shard(1)).exists()
            && [SUMMARY, SWEEP_TABLE].iter().any(is_there);
        if wait && !is_merged {
            return Err(Error::runtime(format!(
                "job {merge} could not merge the shards; see the logs in {}",
                self.logs.display()
            )));
        }
        Ok(merge)
    }
}

/// Makes the `slurm` subfolder, or keeps it for `--resume`, and says whether it was kept.
fn prepare(root: &Path, job: &Value, options: &Options) -> Result<bool> {
    let work = root.join(SLURM);
    let earlier = files::read_json::<Value>(&work.join(JOB)).ok();
    if earlier.is_none() && work.exists() {
        return Err(Error::in_file(
            &work,
            "outflow did not write it, and would replace it; choose another --out",
        ));
    }
    let resumed = options.resume && earlier.as_ref() == Some(job);
    let alone = fs::read_dir(root).at(root)?.count() == 1;
    claim::check_free(root, options.output.overwrite || (resumed && alone))?;
    if !resumed {
        files::fresh_folder(&work)?;
        files::write_json(&work.join(JOB), job)?;
    }
    Ok(resumed)
}
