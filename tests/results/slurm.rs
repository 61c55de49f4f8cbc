//! `--slurm`, against stand-ins for Slurm's commands that keep to their manuals. `outside` has the
//! tests with the real ones.

use crate::{
    common::{Output, Sandbox},
    scenes::{ROOM, assert_has, with},
};
use std::{fs, os::unix::fs::PermissionsExt, process::Command};

/// Writes down each call as `job-N`, and runs nothing. The later of an option wins.
const SBATCH: &str = r#"
id=$(($(ls "$QUEUE" | grep -c '^job-') + 1))
array=$SBATCH_ARRAY_INX
for word; do
    case $word in
    --array=*) array=${word#*=} ;;
    --dependency=*) dependency=${word#*=} ;;
    --quiet | -Q) quiet=1 ;;
    --test-only) echo "sbatch: Job $id to start at noon" >&2 && exit ;;
    esac
done
last=${array%\%*}
[ -z "$array" ] || [ "${last#*-}" -le 1000 ] || { echo "Invalid job array specification" >&2 && exit 1; }
echo "array=$array dependency=$dependency" >"$QUEUE/job-$id"
[ -n "$quiet$MUTE" ] || echo "$id"
"#;
const SQUEUE: &str = r#"cat "$QUEUE/waiting" 2>/dev/null"#;

struct Cluster(Sandbox);

impl Cluster {
    fn new() -> Self {
        let sandbox = with(&ROOM.replace("count = 12", "count = 2"));
        for (name, script) in [
            ("bin/sbatch", SBATCH),
            ("bin/squeue", SQUEUE),
            ("bin/scancel", ""),
        ] {
            sandbox.write(name, format!("#!/bin/sh\n{script}"));
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self(sandbox)
    }

    fn submit(&self, line: &str, environment: &[(&str, &str)]) -> Output {
        let mut command = self.0.command();
        let bin = self.0.path("bin");
        command
            .env("PATH", format!("{}:/usr/bin:/bin", bin.display()))
            .env("QUEUE", bin);
        command
            .args(line.split_whitespace())
            .arg("--slurm")
            .envs(environment.iter().copied());
        let output = command.output().unwrap();
        Output {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn job(&self, id: u32) -> String {
        self.0.read(&format!("bin/job-{id}")).trim().into()
    }

    /// Runs these tasks and then the merge, and says whether that succeeded.
    fn work(&self, folder: &str, tasks: impl IntoIterator<Item = u32>) -> bool {
        let run = |script: &str, task: u32| {
            let mut shell = Command::new("sh");
            shell.arg(self.0.path(&format!("{folder}/slurm/{script}")));
            shell
                .env("SLURM_ARRAY_TASK_ID", task.to_string())
                .output()
                .unwrap()
                .status
                .success()
        };
        tasks
            .into_iter()
            .for_each(|task| assert!(run("array.sh", task)));
        run("merge.sh", 0)
    }
}

#[test]
fn the_users_options_leave_the_merge_one_job_that_waits_for_the_array() {
    let cluster = Cluster::new();
    let options = "--sbatch=--dependency=afterok:77 --sbatch=--array=1-16%4 --sbatch=--quiet";
    let line = format!("run s.toml --runs 3 {options} --out a");
    let said = cluster
        .submit(&line, &[("SBATCH_ARRAY_INX", "1-2")])
        .expect(0);
    assert_has(&said.stdout, &["array 1 of 3 tasks", "Job 2"]);
    assert_eq!(cluster.job(1), "array=1-3%4 dependency=afterok:77");
    assert_eq!(cluster.job(2), "array= dependency=afterany:1");
    assert!(cluster.work("a", 1..=3));
    cluster.0.line("run s.toml --runs 3 --out plain").expect(0);
    cluster.0.assert_same("plain", "a");
}

#[test]
fn an_array_stays_within_the_highest_index_and_its_tasks_share_all_the_work() {
    let cluster = Cluster::new();
    let sweep = "sweep s.toml --vary simulation.alarm=0,1,2";
    cluster
        .submit(&format!("{sweep} --runs 400 --shards 400 --out large"), &[])
        .expect(0);
    assert_eq!(cluster.job(1), "array=1-1000 dependency=");

    let line = format!("{sweep} --runs 3 --sbatch=--array=1-4 --out a");
    cluster.submit(&line, &[]).expect(0);
    assert_eq!(cluster.job(3), "array=1-4 dependency=");
    assert!(cluster.work("a", 1..=4));
    cluster
        .0
        .line(&format!("{sweep} --runs 3 --out plain"))
        .expect(0);
    cluster.0.assert_same("plain", "a");
}

#[test]
fn the_folder_of_a_job_that_may_be_queued_is_never_deleted() {
    let cluster = Cluster::new();
    let line = "run s.toml --runs 2 --out a";
    cluster
        .submit(line, &[("MUTE", "1")])
        .fails(1, &["no job id", "merge.sh"]);
    assert!(cluster.work("a", 1..=2));

    let line = "run s.toml --runs 2 --out b";
    cluster.submit(line, &[]).expect(0);
    let before = cluster.0.write("bin/waiting", "3\n").tree("b");
    for option in ["--seed 2 --overwrite", "--resume"] {
        cluster
            .submit(&format!("{line} {option}"), &[])
            .fails(2, &["job 3", "queue"]);
        assert!(before == cluster.0.tree("b"));
    }
    cluster
        .submit("run s.toml --sbatch=--test-only --out c", &[])
        .fails(1, &["noon"]);
    assert!(!cluster.0.path("c").exists());
}

#[test]
fn a_job_is_resumed_and_lengthened_and_older_results_never_pass_for_its_own() {
    let cluster = Cluster::new();
    let sandbox = &cluster.0;
    sandbox.line("run s.toml --seed 2 --out a").expect(0);
    sandbox.write("a/slurm/mine.sh", "mine");
    let line = "run s.toml --out a --runs";
    // The stand-in returns from --wait with nothing done, as if every task had failed.
    cluster
        .submit(&format!("{line} 2 --overwrite --wait"), &[])
        .fails(1, &["could not merge"]);
    assert!(!cluster.work("a", [2]));
    cluster.submit(&format!("{line} 2 --resume"), &[]).expect(0);
    assert!(cluster.work("a", [1]));
    let said = cluster.submit(&format!("{line} 2 --resume"), &[]).expect(0);
    assert!(said.stdout.contains("2 runs") && !sandbox.path("bin/job-5").exists());
    cluster
        .submit(&format!("{line} 1 --resume"), &[])
        .fails(2, &["--overwrite"]);
    cluster.submit(&format!("{line} 3 --resume"), &[]).expect(0);
    assert!(cluster.work("a", 1..=3));
    sandbox.line("run s.toml --runs 3 --out plain").expect(0);
    sandbox.assert_same("plain", "a");
    assert_eq!(sandbox.read("a/slurm/mine.sh"), "mine");

    sandbox.write("b/slurm/job.json", "{}");
    cluster
        .submit("run s.toml --out b --overwrite", &[])
        .fails(2, &["did not write"]);
    assert_eq!(sandbox.read("b/slurm/job.json"), "{}");
}
