//! The shell scripts of the array and of the merge. Nothing that a user wrote is in them unquoted.

use crate::{At, Error, Result, batch::Options, folder::files};
use std::path::{Path, PathBuf};

pub(super) const ARRAY: &str = "array.sh";
pub(super) const MERGE: &str = "merge.sh";

/// The ids of the jobs, there until the merge has succeeded.
pub(super) const PENDING: &str = "pending";

pub(super) fn scenario(batch: usize) -> String {
    format!("scenario-{}.toml", batch + 1)
}

pub(super) fn shard(index: u64) -> String {
    format!("shard-{index}")
}

/// A task for each shard of each batch, or for several if there would be too many.
pub(super) struct Array<'a> {
    pub program: Option<PathBuf>,
    pub options: &'a Options,
    pub plugins: &'a [PathBuf],
    pub runs: u64,
    pub shards: u64,
    pub most_tasks: u64,
    /// Each batch's folder within a shard's; empty for a batch by itself.
    pub batches: Vec<String>,
}

impl Array<'_> {
    pub(super) fn tasks(&self) -> u64 {
        self.parts().min(self.most_tasks)
    }

    fn parts(&self) -> u64 {
        self.shards * self.batches.len() as u64
    }

    /// `work` is an absolute path.
    pub(super) fn write_scripts(&self, work: &Path) -> Result {
        let program = self.program.clone().map_or_else(std::env::current_exe, Ok);
        let program = program.at(Path::new("the path of outflow"))?;
        let start = format!(
            "#!/bin/sh\noutflow={}\ncd {} || exit 1\n",
            quoted_path(&program)?,
            quoted_path(work)?
        );
        files::write(&work.join(ARRAY), start.clone() + &self.task()?)?;
        files::write(&work.join(MERGE), start + &self.merge())
    }

    fn task(&self) -> Result<String> {
        let (Self { runs, shards, .. }, parts, tasks) = (self, self.parts(), self.tasks());
        let case = |(index, folder): (usize, &String)| {
            format!(
                "{index}) scenario={} folder={} ;;\n",
                scenario(index),
                quoted(folder)
            )
        };
        let cases: String = self.batches.iter().enumerate().map(case).collect();
        let mut more = (self.options.trajectories).map_or(String::new(), |(format, fps)| {
            format!(" --trajectories={} --fps {fps}", format.extension())
        });
        more += self.report_flag();
        more.extend(self.options.decisions.then_some(" --decisions"));
        for plugin in self.plugins {
            more += &format!(" --plugin {}", quoted_path(plugin)?);
        }
        Ok(format!(
            r#"part=$((SLURM_ARRAY_TASK_ID - 1))
failed=0
while [ "$part" -lt {parts} ]; do
shard=$((part % {shards} + 1))
case $((part / {shards})) in
{cases}esac
"$outflow" run "$scenario" --runs {runs} --shard "$shard/{shards}" --out "shard-$shard/$folder" \
    --threads "${{SLURM_CPUS_PER_TASK:-1}}" --resume --overwrite{more}
status=$?
# That someone did not get out is a result, which the merge reports.
case $status in 0 | 3) ;; 1 | 2) failed=$status ;; *) exit "$status" ;; esac
part=$((part + {tasks}))
done
exit "$failed"
"#
        ))
    }

    fn merge(&self) -> String {
        let shards = (1..=self.shards).map(shard).collect::<Vec<_>>().join(" ");
        let report = self.report_flag();
        format!(
            r#"set -- {shards}
"$outflow" merge "$@" --out .. --overwrite{report}
status=$?
case $status in 0 | 3) rm -r {PENDING} "$@" ;; esac
exit "$status"
"#
        )
    }

    fn report_flag(&self) -> &'static str {
        if self.options.output.no_report {
            " --no-report"
        } else {
            ""
        }
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn quoted_path(path: &Path) -> Result<String> {
    // Slurm drops the backslashes of a log's path, and reads directives from a script's lines.
    let text = path
        .to_str()
        .filter(|text| !text.contains(['\\', '\n', '\r']));
    text.map(quoted).ok_or_else(|| {
        Error::in_file(
            path,
            "Slurm needs a path in UTF-8 without backslashes or line breaks",
        )
    })
}
