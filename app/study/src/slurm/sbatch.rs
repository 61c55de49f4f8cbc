//! Calls Slurm's commands.

use super::{
    arguments::Arguments,
    scripts::{ARRAY, MERGE},
};
use crate::{Error, Result};
use std::{
    fmt,
    path::PathBuf,
    process::{Command, Stdio},
};

pub(super) struct Sbatch {
    /// The absolute path of the folder with the scripts.
    pub work: PathBuf,
    pub name: String,
    pub arguments: Arguments,
}

/// A job as `sbatch --parsable` names it.
pub(super) struct JobId {
    pub number: u64,
    cluster: Option<String>,
}

impl JobId {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';');
        Some(Self {
            number: parts.next()?.parse().ok()?,
            cluster: parts.next().map(String::from),
        })
    }

    fn on_cluster(&self) -> Option<String> {
        (self.cluster.as_ref()).map(|name| format!("--clusters={name}"))
    }

    /// Whether it waits or runs; not if the queue cannot be asked.
    pub(super) fn is_queued(&self) -> bool {
        let (mut squeue, number) = (Command::new("squeue"), self.number.to_string());
        squeue.args(["--noheader", "--format=%F", &format!("--jobs={number}")]);
        let answer = squeue.args(self.on_cluster()).stdin(Stdio::null()).output();
        answer.is_ok_and(|it| {
            String::from_utf8_lossy(&it.stdout)
                .lines()
                .any(|id| id.trim() == number)
        })
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.number)?;
        (self.cluster.iter()).try_for_each(|name| write!(out, ";{name}"))
    }
}

impl Sbatch {
    /// Gives nothing if `sbatch` succeeded without naming the job.
    pub(super) fn submit_array(&self, tasks: u64, threads: Option<usize>) -> Result<Option<JobId>> {
        let mut arguments = Vec::from_iter(threads.map(|it| format!("--cpus-per-task={it}")));
        arguments.extend_from_slice(&self.arguments.array);
        arguments.push(format!("--array=1-{tasks}{}", self.arguments.throttle));
        self.submit(ARRAY, "task-%a.log", &arguments)
    }

    /// The merge runs however the array ends, so that it can say which shards are missing.
    pub(super) fn submit_merge(&self, array: &JobId, wait: bool) -> Result<Option<JobId>> {
        let mut arguments = self.arguments.merge.clone();
        arguments.push(format!("--dependency=afterany:{}", array.number));
        arguments.extend(
            array
                .on_cluster()
                .into_iter()
                .chain(wait.then(|| "--wait".into())),
        );
        self.submit(MERGE, "merge.log", &arguments)
            .inspect_err(|_| {
                let mut scancel = Command::new("scancel");
                let _ = scancel
                    .args(array.on_cluster())
                    .arg(array.number.to_string())
                    .status();
            })
    }

    /// Of the same option, the later wins.
    fn submit(&self, script: &str, log: &str, arguments: &[String]) -> Result<Option<JobId>> {
        let logs = self.work.display().to_string().replace('%', "%%");
        let output = Command::new("sbatch")
            .arg("--parsable")
            .arg(format!("--job-name=outflow-{}", self.name))
            .arg(format!("--output={logs}/{log}"))
            .args(arguments)
            .arg(self.work.join(script))
            // These would make the merge an array, or have it submitted only after the array's end.
            .env_remove("SBATCH_ARRAY_INX")
            .env_remove("SBATCH_WAIT")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| {
                Error::runtime(format!(
                    "--slurm needs Slurm's sbatch, which did not start: {error}"
                ))
            })?;
        // With --wait the status is the job's, so an id counts for more than the status.
        let id = String::from_utf8_lossy(&output.stdout)
            .lines()
            .find_map(JobId::parse);
        if id.is_some() || output.status.success() && !self.arguments.is_trial {
            return Ok(id);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        Err(Error::runtime(format!(
            "sbatch did not take {script}: {}",
            said.trim()
        )))
    }
}
