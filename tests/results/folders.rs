//! Earlier results are never lost, and only finished work looks finished.

use crate::{
    common::Sandbox,
    scenes::{ROOM, assert_has, with},
};
use std::{
    fs,
    process::{Child, Stdio},
    time::Duration,
};

#[test]
fn each_run_gets_a_new_folder_that_can_be_run_again() {
    let sandbox = with(ROOM);
    let output = sandbox
        .line("run s.toml --seed 5 --set population.staff.count=7")
        .expect(0);
    assert_has(
        &output.stdout,
        &["7 people", "Egress time", "east", "room-1"],
    );
    fs::remove_file(sandbox.path("s.toml")).unwrap();
    let again = sandbox
        .line("run results/room-1/scenario.toml --quiet")
        .expect(0);
    assert_eq!(again.stdout + &again.stderr, "");
    sandbox.assert_same("results/room-1", "results/room-2");
}

#[test]
fn a_folder_that_holds_anything_is_refused() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --out a").expect(0);
    sandbox.write("b/notes.txt", "mine");
    for folder in ["a", "b"] {
        let before = sandbox.tree(folder);
        sandbox
            .line(&format!("run s.toml --seed 2 --out {folder}"))
            .fails(2, &["--overwrite"]);
        assert_eq!(sandbox.tree(folder), before);
    }
}

#[test]
fn overwrite_replaces_all_of_the_results_and_nothing_else() {
    let sandbox = with(ROOM);
    sandbox
        .line("run s.toml --runs 3 --trajectories --out a")
        .expect(0);
    let foreign = ["notes.txt", "trajectories/run-2/notes.txt"];
    for name in foreign {
        sandbox
            .write(&format!("a/{name}"), "mine")
            .write(&format!("b/{name}"), "mine");
    }
    for folder in ["a", "b"] {
        sandbox
            .line(&format!(
                "run s.toml --seed 2 --no-report --overwrite --out {folder}"
            ))
            .expect(0);
    }
    sandbox.assert_same("a", "b");
    assert!(
        foreign
            .iter()
            .all(|name| sandbox.read(&format!("a/{name}")) == "mine")
    );
}

#[test]
fn overwrite_spares_the_users_own_files_of_the_same_names() {
    for name in ["scenario.toml", "people.csv", "report.html"] {
        let sandbox = with(ROOM);
        sandbox.write(name, "mine");
        sandbox
            .line("run s.toml --out . --overwrite")
            .fails(2, &[name]);
        assert_eq!(sandbox.read(name), "mine");
    }
}

#[test]
fn bad_input_leaves_no_folder() {
    let sandbox = with(ROOM);
    for (options, word) in [
        ("--set population.staff.count=900", "staff"),
        ("--runs 0", "--runs"),
        ("--runs 1000001", "limit"),
        ("--runs 2 --shard 1/3", "--runs"),
        ("--runs 9 --shard 4/3", "I/N"),
        ("--runs auto --shard 1/3", "auto"),
        ("--runs auto --precision 2", "unit"),
        ("--trajectories --fps 0", "--fps"),
        ("--threads 0", "--threads"),
    ] {
        sandbox
            .line(&format!("run s.toml --out deep/a {options}"))
            .fails(2, &[word]);
        assert!(!sandbox.path("deep").exists(), "{options}");
    }
}

#[cfg(unix)] // for the test with signals
const LONG: &str = "run s.toml --runs 40 --trajectories --fps 1 --threads 2";

/// Starts a command and waits until it has written `file`.
pub fn start_until(sandbox: &Sandbox, line: &str, file: &str) -> Child {
    let mut command = sandbox.command();
    command
        .args(line.split_whitespace())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !sandbox.path(file).exists() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "it ended without {file}"
        );
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[cfg(unix)] // sends a signal with sh
pub fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[cfg(unix)] // sends signals
fn an_interrupted_batch_does_not_look_finished_and_resumes_to_the_same_bytes() {
    let sandbox = with(ROOM);
    sandbox.line(&format!("{LONG} --out plain")).expect(0);
    for name in ["KILL", "INT"] {
        let line = format!("{LONG} --out {name}");
        let child = start_until(&sandbox, &line, &format!("{name}/unfinished/work/run-3"));
        signal(&child, name);
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success());
        assert_eq!(
            name == "INT",
            String::from_utf8_lossy(&output.stderr).contains("repeat the command")
        );
        assert!(
            sandbox
                .tree(name)
                .keys()
                .all(|file| file.starts_with("unfinished") && !file.contains("summary"))
        );

        let written = |folder: &str| {
            let path = sandbox.path(&format!("{name}/{folder}/run-3/ground.txt"));
            path.metadata().unwrap().modified().unwrap()
        };
        let before = written("unfinished/work/trajectories");
        sandbox
            .line(&format!("{line} --seed 2"))
            .fails(2, &["unfinished", "seed"]);
        assert_has(&sandbox.line(&line).expect(0).stderr, &["Resuming"]);
        assert_eq!(written("trajectories"), before, "run 3 was done again");
        sandbox.assert_same("plain", name);
        sandbox.line(&format!("{line} --resume")).expect(0);
    }
}

#[test]
fn earlier_results_stay_while_new_ones_are_made_and_a_second_writer_is_refused() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --out a").expect(0);
    let before = sandbox.tree("a");
    let line = "run s.toml --runs 100000 --threads 1 --out a --overwrite";
    let mut child = start_until(&sandbox, line, "a/unfinished/work/run-1");
    let second = sandbox.line("run s.toml --out a --overwrite");
    child.kill().unwrap();
    child.wait().unwrap();
    second.fails(2, &["another outflow"]);
    let mut after = sandbox.tree("a");
    after.retain(|name, _| !name.starts_with("unfinished"));
    assert_eq!(before, after);
}

/// A limit on the size of files makes writes fail as a full disk does.
#[cfg(unix)] // needs sh's ulimit
pub fn with_little_room(sandbox: &Sandbox, blocks: u32, line: &str) -> Option<i32> {
    let script = format!("ulimit -f {blocks}; exec \"$0\" {line}");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_outflow")])
        .current_dir(sandbox.path(""));
    shell.output().unwrap().status.code()
}

#[test]
#[cfg(unix)] // needs sh's ulimit
fn a_failed_write_gives_status_1_and_loses_nothing() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --out old").expect(0);
    let before = sandbox.tree("old");
    let cases = [
        (0, ""),
        (1, ""),
        (20, "--trajectories"),
        (60, "--trajectories=sqlite"),
        (20, ""),
        (20, "--runs 12 --no-report"),
    ];
    for (case, (blocks, options)) in cases.into_iter().enumerate() {
        for out in [format!("{case}"), "old --overwrite".into()] {
            assert_eq!(
                with_little_room(
                    &sandbox,
                    blocks,
                    &format!("run s.toml {options} --out {out}")
                ),
                Some(1),
                "case {case}"
            );
        }
        assert!(!sandbox.path(&format!("{case}/summary.json")).exists());
        assert!(
            before
                .iter()
                .all(|(name, bytes)| fs::read(sandbox.path("old").join(name)).unwrap() == *bytes)
        );
    }
    assert_has(
        &sandbox
            .line("run s.toml --runs 12 --no-report --out 5")
            .expect(0)
            .stderr,
        &["12 finished runs"],
    );
}

#[test]
fn a_closed_standard_output_is_no_failure() {
    let sandbox = with(ROOM);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        sandbox
            .command()
            .args(["run", "s.toml"])
            .stdout(writer)
            .status()
            .unwrap()
            .success()
    );
}
