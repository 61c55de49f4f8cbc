//! `--resume` after a kill, and with more runs.

use crate::{
    designs::SWEEP,
    scenes::{ROOM, STOREYS, assert_has, with},
};
use std::fs;

#[test]
fn more_runs_are_added_to_a_finished_batch_and_give_the_bytes_of_one_batch() {
    for (line, status) in [
        ("run s.toml --trajectories --fps 1 --decisions", 0),
        ("run s.toml --no-report --set simulation.max_time=5", 3),
        ("sweep s.toml --vary population.upstairs.count=3,6", 0),
    ] {
        let sandbox = with(STOREYS);
        let run = |rest: &str| sandbox.line(&format!("{line} {rest}"));
        run("--runs 5 --out plain").expect(status);
        run("--runs 2 --out a").expect(status);
        for (runs, kept) in [(3, "after 2 finished"), (5, "after 3 finished")] {
            let output = run(&format!("--runs {runs} --out a --resume")).expect(status);
            assert_has(&output.stderr, &[kept]);
        }
        sandbox.assert_same("plain", "a");
        assert!(
            !run("--runs 5 --out a --resume")
                .expect(status)
                .stderr
                .contains("Resuming")
        );
        for other in ["--runs 4", "--runs 9 --seed 2"] {
            run(&format!("{other} --out a --resume")).fails(2, &["--overwrite"]);
        }
        sandbox.assert_same("plain", "a");
    }
}

#[test]
fn runs_that_cannot_be_taken_over_are_done_again() {
    let sandbox = with(ROOM);
    for (first, then) in [("--no-report", ""), ("--shard 2/2", "--shard 2/2")] {
        for line in [
            format!("--runs 6 {then} --out plain --overwrite"),
            format!("--runs 2 {first} --out a --overwrite"),
            format!("--runs 6 {then} --out a --resume"),
        ] {
            sandbox.line(&format!("run s.toml {line}")).expect(0);
        }
        sandbox.assert_same("plain", "a");
    }
}

#[test]
fn resuming_is_no_success_where_the_results_are_not_those_asked_for() {
    let sandbox = with(&ROOM.replace("count = 12", "count = 2"));
    let auto = "run s.toml --runs auto --max-runs 70 --precision 0.01s --no-report --out";
    sandbox.line(&format!("{auto} plain")).expect(0);
    sandbox
        .line("run s.toml --runs 3 --no-report --out a")
        .expect(0);
    sandbox.line(&format!("{auto} a --resume")).expect(0);
    sandbox.assert_same("plain", "a");
    sandbox.write("a/people.csv", &sandbox.read("a/people.csv")[..400]);
    sandbox
        .line(&format!("{auto} a --resume"))
        .fails(2, &["people.csv"]);

    sandbox.line(&format!("{SWEEP} --out sweep")).expect(0);
    let fewer = SWEEP.replace("false,true", "false");
    sandbox
        .line(&format!("{fewer} --out sweep --resume"))
        .fails(2, &["--overwrite"]);
}

#[test]
fn a_clean_up_that_was_cut_short_in_any_order_is_finished() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --out plain").expect(0);
    for option in ["--resume", "--overwrite"] {
        for left in ["work/run-1", "work/results/people.csv", "outflow.lock"] {
            sandbox.line("run s.toml --out a --overwrite").expect(0);
            sandbox.write(&format!("a/unfinished/{left}"), "");
            sandbox
                .line(&format!("run s.toml --out a {option}"))
                .expect(0);
            assert!(!sandbox.path("a/unfinished").exists());
            sandbox.assert_same("plain", "a");
        }
        sandbox.write("a/unfinished/work/thesis.txt", "mine");
        sandbox
            .line(&format!("run s.toml --out a {option}"))
            .fails(2, &["unfinished"]);
        assert_eq!(sandbox.read("a/unfinished/work/thesis.txt"), "mine");
        fs::remove_dir_all(sandbox.path("a")).unwrap();
    }
}

#[test]
#[cfg(target_os = "linux")] // needs LD_PRELOAD
#[ignore = "needs cc, and starts a thousand processes"]
fn a_kill_before_any_change_to_a_folder_leaves_one_that_both_options_accept() {
    let sandbox = with(&ROOM.replace("count = 12", "count = 2"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/results/kill_at.c");
    let mut cc = std::process::Command::new("cc");
    cc.args(["-shared", "-fPIC", source, "-ldl", "-o"])
        .arg(sandbox.path("kill_at.so"));
    assert!(cc.status().unwrap().success());
    let (batch, sweep) = (
        "run s.toml --trajectories --fps 1",
        "sweep s.toml --vary simulation.alarm=1",
    );
    for (before, line, option) in [
        (None, batch, ""),
        (
            Some("run s.toml --seed 2 --decisions".to_owned()),
            batch,
            "--overwrite",
        ),
        (Some(format!("{batch} --runs 1")), batch, "--resume"),
        (Some(format!("{sweep},2 --runs 1")), sweep, "--overwrite"),
    ] {
        let line = format!("{line} --runs 2 --threads 1 --quiet --out");
        sandbox.line(&format!("{line} plain --overwrite")).expect(0);
        let _ = fs::remove_dir_all(sandbox.path("old"));
        fs::create_dir(sandbox.path("old")).unwrap();
        before.inspect(|before| _ = sandbox.line(&format!("{before} --out old")).expect(0));
        let old = sandbox.tree("old");
        for moment in 1.. {
            sandbox.copy("old", "a");
            let mut command = sandbox.command();
            command.args(format!("{line} a {option}").split_whitespace());
            command
                .env("LD_PRELOAD", sandbox.path("kill_at.so"))
                .env("KILL_AT", moment.to_string());
            if let Some(status) = command.status().unwrap().code() {
                assert!(status == 0 && moment > 15, "{line}: {status} at {moment}");
                break;
            }
            println!("{line} a {option}, killed at {moment}");
            let mut left = sandbox.tree("a");
            let has_begun = left.contains_key("unfinished/job.json");
            left.retain(|name, _| !name.starts_with("unfinished"));
            if left.contains_key("summary.json") || left.contains_key("sweep.csv") {
                assert!(
                    left == old || left == sandbox.tree("plain"),
                    "it looks finished"
                );
            }
            // Until the command has begun, nothing says that the old results may go.
            let is_untouched = option == "--overwrite" && left == old && !has_begun;
            for again in ["--overwrite", "--resume"]
                .iter()
                .take(if is_untouched { 1 } else { 2 })
            {
                sandbox.copy("a", "b");
                sandbox.line(&format!("{line} b {again}")).expect(0);
                sandbox.assert_same("plain", "b");
            }
        }
    }
}
