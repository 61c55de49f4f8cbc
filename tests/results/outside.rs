//! The programs that results are made for: PedPy, a browser and Slurm.

use crate::{
    common::Sandbox,
    designs::SWEEP,
    names::awkward_room,
    scenes::{ROOM, STOREYS, assert_has, with},
};
use std::process::Command;

/// Runs a script of this folder in the sandbox, and gives what it printed.
#[track_caller]
fn script(sandbox: &Sandbox, interpreter: &str, name: &str, args: &[&str]) -> String {
    let path = format!("{}/tests/results/{name}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(interpreter)
        .arg(path)
        .args(args)
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    printed
}

/// The ground floor is three rooms: two apart, and one that touches another at a corner. An exit
/// slants, and a pillar's corner touches a wall.
const PIECES: &str = r#"format = 1
[[floor]]
name = "ground"
walkable = """MULTIPOLYGON (((0 0, 8 0, 8 5, 0 5, 0 0)), ((12 0, 17 0, 18 5, 12 5, 12 0)),
    ((-4 5, 0 5, 0 9, -4 9, -4 5)))"""
obstacles = [[[14, 0], [14.5, 0.5], [14, 1], [13.5, 0.5]]]
walls = [[[5, 0], [5, 2]], [[5, 3], [5, 5]]]
[[floor]]
name = "first"
elevation = 3
walkable = [[0, 10], [8, 10], [8, 14], [0, 14]]
[[stair]]
name = "main"
bottom = { floor = "ground", line = [[1, 5], [2.2, 5]] }
top = { floor = "first", line = [[1, 10], [2.2, 10]] }
[[exit]]
name = "east"
floor = "ground"
line = [[8, 1], [8, 2]]
[[exit]]
name = "slanting"
floor = "ground"
line = [[17.4, 2], [17.6, 3]]
[[exit]]
name = "corner"
floor = "ground"
line = [[-4, 6], [-4, 7]]
[[door]]
name = "inner"
floor = "ground"
line = [[5, 2], [5, 3]]
[[population]]
name = "everywhere"
count = 70
pre_movement = 0
"#;

#[test]
#[ignore = "needs PedPy"]
fn pedpy_loads_a_floor_in_pieces_and_counts_what_crossings_csv_has() {
    let sandbox = with(PIECES);
    for options in [
        "--trajectories --out txt",
        "--trajectories=sqlite --fps 25 --out sqlite",
        "--trajectories=sqlite --fps 4 --out slow",
    ] {
        sandbox.line(&format!("run s.toml {options}")).expect(0);
    }
    let folders = ["txt", "sqlite", "slow"];
    let printed = script(&sandbox, "python3", "count_with_pedpy.py", &folders);
    assert_has(&printed, &["ground.sqlite: 83 m2", "first.sqlite: 32 m2"]);
    assert_eq!(printed.matches(" people at ").count(), 15);
    assert!(!printed.contains(": 0 people"), "{printed}");
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_opens_in_chromium_with_no_error_and_no_request() {
    let sandbox = with(&awkward_room());
    sandbox.write("storeys.toml", STOREYS);
    sandbox.line("run --out office").expect(0);
    sandbox.line("run s.toml --runs 60 --out names").expect(0);
    sandbox
        .line("run storeys.toml --runs 2 --set simulation.max_time=9 --out cut")
        .expect(3);
    sandbox.line("compare names cut --out both").expect(0);
    sandbox
        .line("sweep s.toml --vary simulation.time_step=0.1,0.2 --runs 2 --out sweep")
        .expect(0);
    let printed = script(
        &sandbox,
        "python3",
        "open_in_chromium.py",
        &["office", "names", "cut", "both", "sweep"],
    );
    assert_eq!(printed.matches("clean").count(), 5);
}

#[test]
#[ignore = "needs Chromium and Poppler"]
fn the_towers_report_prints_to_at_most_12_sheets_of_a4_before_its_appendix() {
    let sandbox = Sandbox::new();
    let line = "run tower --runs 2 --set report.project=Harbour --out tower";
    sandbox.line(line).expect(0);
    script(&sandbox, "python3", "open_in_chromium.py", &["tower"]);
    let read = |program: &str, more: &[&str]| {
        let mut command = Command::new(program);
        let output = command
            .arg(sandbox.path("tower/report.pdf"))
            .args(more)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_has(&read("pdfinfo", &[]), &["(A4)"]);
    let text = read("pdftotext", &["-"]);
    let sheets = Vec::from_iter(text.split('\u{c}'));
    assert_has(
        sheets[0],
        &["Harbour", "What governs", "Contents", "Page 1 of"],
    );
    assert_has(
        sheets[1].lines().find(|it| it.len() > 2).unwrap(),
        &["Inputs and assumptions"],
    );
    let before = sheets.iter().position(|it| it.starts_with("Appendix\n"));
    assert!(before.is_some_and(|sheets| sheets <= 12), "{before:?}");
    assert_eq!(
        sandbox.table("tower/first.csv").last().unwrap()["series"],
        "Available time, 900.0 s"
    );
}

#[test]
#[ignore = "needs Slurm"]
fn a_slurm_array_gives_the_bytes_of_one_batch_and_runs_no_name() {
    let sandbox = with(ROOM);
    sandbox.write("names.toml", awkward_room());
    let (batch, folder) = (
        "run names.toml --runs 5 --seed 3 --trajectories",
        "it's $(touch hit) 100%a é",
    );
    sandbox.line(&format!("{batch} --out plain")).expect(0);
    let sweep = SWEEP.replace("4,8", "4");
    sandbox
        .line(&format!("{sweep} --out plain-sweep"))
        .expect(0);

    let commands = format!(
        r#"first=$(sbatch --parsable --output=/dev/null --wrap="sleep 5") &&
           "$0" {batch} --slurm --shards 2 --out "$1" --sbatch=--dependency=afterok:$first --sbatch=--quiet &&
           ! "$0" {batch} --slurm --out "$1" --overwrite &&
           "$0" {sweep} --slurm --shards 2 --wait --sbatch=--array=1-3%2 --out sweep &&
           until [ -z "$(squeue --noheader)" ]; do sleep 0.2; done"#
    );
    let printed = script(
        &sandbox,
        "bash",
        "with-slurm.sh",
        &["sh", "-c", &commands, env!("CARGO_BIN_EXE_outflow"), folder],
    );
    assert_has(
        &printed,
        &[
            "of 2 tasks",
            "still in the queue",
            "of 3 tasks",
            "Change in the mean",
        ],
    );
    sandbox.assert_same("plain", folder);
    sandbox.assert_same("plain-sweep", "sweep");
    assert!(sandbox.path(folder).join("slurm/task-2.log").exists());
    assert!(
        !sandbox
            .tree("")
            .keys()
            .any(|name| name.ends_with("hit") || name.contains("shard-"))
    );
}

#[test]
fn without_slurm_the_error_says_so_and_leaves_nothing() {
    let sandbox = with(ROOM);
    let output = sandbox
        .command()
        .args(["run", "s.toml", "--slurm"])
        .env("PATH", "")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["sbatch"]);
    assert!(!sandbox.path("results").exists());
}
