//! Sends the shards of a batch or a sweep to Slurm as a job array, with a merge that waits for it.
//!
//! The result folder's `slurm` subfolder holds the scenarios, the scripts and the logs, and the
//! shards until they are merged.

mod sbatch;
mod scripts;

use super::{
    Finished, Study,
    files::{self, At, SUMMARY, SWEEP_MANIFEST, SWEEP_TABLE},
    folder, job,
    options::{Options, Runs, run_count},
    sweep::{self, Sweep},
    terminal,
};
use crate::failure::Failure;
use outflow_results::text::counted;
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

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
pub(crate) struct Slurm {
    /// Send the runs to Slurm as a job array, with a merge that waits for it
    #[arg(long, conflicts_with = "shard")]
    slurm: bool,
    /// How many shards each batch is cut into [default: enough for 16 tasks]
    #[arg(long, value_name = "N", requires = "slurm", value_parser = run_count)]
    shards: Option<u64>,
    /// An argument for sbatch, such as --sbatch=--time=30; may repeat
    #[arg(
        long,
        value_name = "ARG",
        requires = "slurm",
        allow_hyphen_values = true
    )]
    sbatch: Vec<String>,
    /// Wait for the merge, and print the summary
    #[arg(long, requires = "slurm")]
    wait: bool,
}

impl Slurm {
    pub(crate) fn is_wanted(&self) -> bool {
        self.slurm
    }

    pub(crate) fn submit_batch(&self, study: &Study, options: &Options) -> Result<(), Failure> {
        study.start(1)?;
        let array = self.array(options, vec![String::new()])?;
        let write_inputs =
            |work: &Path| files::write(&work.join(scripts::scenario(0)), &study.subject.source);
        let job = job::describe(study, options);
        let Some(folder) = self.submit(&array, &study.subject.name, job, &write_inputs)? else {
            return Ok(());
        };
        let summary = files::read_json(&folder.join(SUMMARY))?;
        Finished { summary, folder }.announce(options.output.quiet)
    }

    pub(crate) fn submit_sweep(&self, sweep: &Sweep) -> Result<(), Failure> {
        let combinations = &sweep.manifest.combinations;
        let array = self.array(
            sweep.options,
            combinations.iter().map(|c| c.folder.clone()).collect(),
        )?;
        let (name, job) = sweep.rehearse()?;
        let write_inputs = |work: &Path| {
            for (index, combination) in combinations.iter().enumerate() {
                files::write(
                    &work.join(scripts::scenario(index)),
                    sweep.study(combination)?.subject.source,
                )?;
            }
            for shard in (1..=array.shards).map(|index| work.join(scripts::shard(index))) {
                fs::create_dir_all(&shard).at(&shard)?;
                files::write_json(&shard.join(SWEEP_MANIFEST), &sweep.manifest)?;
            }
            Ok(())
        };
        let Some(folder) = self.submit(&array, &format!("{name} sweep"), job, &write_inputs)?
        else {
            return Ok(());
        };
        sweep::announce(
            &sweep::read(&folder, &sweep.manifest, false)?,
            &folder,
            sweep.options.output.quiet,
        )
    }

    fn array<'a>(&self, options: &'a Options, batches: Vec<String>) -> Result<Array<'a>, Failure> {
        let Runs::Count(runs) = options.runs else {
            return Err(Failure::input(
                "--slurm needs a number of --runs: with `auto` no task could know when to stop",
            ));
        };
        let shards = self
            .shards
            .unwrap_or(USUAL_TASKS.div_ceil(batches.len() as u64))
            .min(runs);
        Ok(Array {
            options,
            runs,
            shards,
            batches,
        })
    }

    /// Gives the result folder, if the merge was waited for.
    fn submit(
        &self,
        array: &Array,
        name: &str,
        mut job: Value,
        write_inputs: &dyn Fn(&Path) -> Result<(), Failure>,
    ) -> Result<Option<PathBuf>, Failure> {
        let output = &array.options.output;
        job["shards"] = json!(array.shards);
        job["number of runs"] = json!(array.runs);
        let (root, made) = folder::make(output, name)?;
        let work = root.join(SLURM);
        let resumed = prepare(&root, &job, array.options)?;
        let sbatch = Sbatch {
            work: work.canonicalize().at(&work)?,
            name: files::slug(name, 40),
            arguments: &self.sbatch,
        };
        let queued = write_inputs(&work)
            .and_then(|()| array.write_scripts(&sbatch.work))
            .and_then(|()| sbatch.submit_array(array.tasks(), array.options.threads));
        let id = queued.inspect_err(|_| {
            if !resumed {
                let _ = fs::remove_dir_all(&work);
                folder::unmake(&made);
            }
        })?;
        let say = |text: String| terminal::print(&Vec::from_iter((!output.quiet).then_some(text)));
        say(format!(
            "Submitted job array {id} of {}",
            counted(array.tasks(), "task", "tasks")
        ))?;
        let merge = sbatch.submit_merge(&id, self.wait)?;
        if !self.wait {
            say(format!(
                "Job {merge} will merge them into {}; the logs are in {}",
                root.display(),
                work.display()
            ))?;
        } else if work.join(scripts::shard(1)).exists()
            || ![SUMMARY, SWEEP_TABLE]
                .iter()
                .any(|mark| root.join(mark).exists())
        {
            return Err(Failure::runtime(format!(
                "job {merge} could not merge the shards; see the logs in {}",
                work.display()
            )));
        }
        Ok(self.wait.then_some(root))
    }
}

/// Makes the `slurm` subfolder, or keeps it for `--resume`, and says whether it was kept.
fn prepare(root: &Path, job: &Value, options: &Options) -> Result<bool, Failure> {
    let work = root.join(SLURM);
    let earlier = files::read_json::<Value>(&work.join(JOB)).ok();
    if earlier.is_none() && work.exists() {
        return Err(files::unreadable(
            &work,
            "outflow did not write it, and would replace it; choose another --out",
        ));
    }
    let resumed = options.resume && earlier.as_ref() == Some(job);
    let alone = fs::read_dir(root).at(root)?.count() == 1;
    folder::check_free(root, options.output.overwrite || (resumed && alone))?;
    if !resumed {
        files::fresh_folder(&work)?;
        files::write_json(&work.join(JOB), job)?;
    }
    Ok(resumed)
}
