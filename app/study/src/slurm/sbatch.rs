//! Calls `sbatch`.

use super::scripts::{ARRAY, MERGE};
use crate::{Error, Result};
use std::{
    path::PathBuf,
    process::{Command, Stdio},
};

pub(super) struct Sbatch<'a> {
    /// The absolute path of the folder with the scripts.
    pub work: PathBuf,
    pub name: String,
    /// The user's own, which come last and so win.
    pub arguments: &'a [String],
}

impl Sbatch<'_> {
    /// Gives the job's id.
    pub(super) fn submit_array(&self, tasks: u64, threads: Option<usize>) -> Result<String> {
        let mut own = vec![format!("--array=1-{tasks}")];
        own.extend(threads.map(|threads| format!("--cpus-per-task={threads}")));
        self.submit(ARRAY, "task-%a.log", &own)
    }

    /// The merge runs however the array ends, so that it can say which shards are missing.
    pub(super) fn submit_merge(&self, array: &str, wait: bool) -> Result<String> {
        let mut own = vec![format!("--dependency=afterany:{array}")];
        own.extend(wait.then(|| "--wait".into()));
        self.submit(MERGE, "merge.log", &own).inspect_err(|_| {
            let _ = Command::new("scancel").arg(array).status();
        })
    }

    fn submit(&self, script: &str, log: &str, own: &[String]) -> Result<String> {
        let logs = self.work.display().to_string().replace('%', "%%");
        let output = Command::new("sbatch")
            .args([
                "--parsable",
                &format!("--job-name=outflow-{}", self.name),
                &format!("--output={logs}/{log}"),
            ])
            .args(own)
            .args(self.arguments)
            .arg(self.work.join(script))
            .stdin(Stdio::null())
            .output()
            .map_err(|error| {
                Error::runtime(format!(
                    "--slurm needs Slurm's sbatch, which did not start: {error}"
                ))
            })?;
        // With --wait the status is the job's, so only the id shows that it was taken.
        let answer = String::from_utf8_lossy(&output.stdout);
        let id = answer
            .lines()
            .filter_map(|line| line.trim().split(';').next())
            .find(|id| id.parse::<u64>().is_ok());
        id.map(String::from).ok_or_else(|| {
            Error::runtime(format!(
                "sbatch did not take {script}: {}",
                String::from_utf8_lossy(&output.stderr).trim()
            ))
        })
    }
}
