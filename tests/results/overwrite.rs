//! Every command replaces only what outflow can show that it wrote, and never its own input.

use crate::{
    common::Sandbox,
    designs::SWEEP,
    scenes::{ROOM, with, with_release},
};
use std::fs;

/// The command is refused by that name, and no file is any different.
#[track_caller]
fn assert_spares(sandbox: &Sandbox, line: &str, name: &str) {
    let before = sandbox.tree("");
    sandbox.line(line).fails(2, &[name]);
    assert!(before == sandbox.tree(""), "{line}");
}

#[test]
fn a_file_of_the_users_is_spared_whatever_lies_beside_it() {
    let made = with(ROOM);
    made.line("run s.toml --out a").expect(0);
    let run = "run s.toml --decisions --trajectories --out mine --overwrite";
    for manifest in [None, Some("{}".into()), Some(made.read("a/manifest.json"))] {
        for name in [
            "people.csv",
            "report.html",
            "summary.json",
            "decisions.csv",
            "records.jsonl",
            "trajectories",
            "trajectories/run-1/ground.txt",
        ] {
            let sandbox = with(ROOM);
            sandbox.write(&format!("mine/{name}"), "run,id,mine\n");
            let mut blamed = name;
            if let Some(text) = &manifest {
                sandbox.write("mine/manifest.json", text);
                blamed = "mine";
            }
            assert_spares(&sandbox, run, blamed);
        }
    }
}

#[test]
fn a_file_that_is_not_in_the_way_stays_beside_the_results() {
    let sandbox = with(ROOM);
    let mine = ["decisions.csv", "report.html", "sweep.csv", "sweep.json"];
    for seed in 1..=2 {
        mine.iter().for_each(|name| _ = sandbox.write(name, "mine"));
        let line = format!("run s.toml --seed {seed} --no-report --out . --overwrite");
        assert!(!sandbox.line(&line).expect(0).stdout.contains("report.html"));
        assert!(mine.iter().all(|name| sandbox.read(name) == "mine"));
    }
}

#[test]
fn an_edited_result_is_spared_and_one_that_was_only_saved_again_is_not() {
    let sandbox = with(ROOM);
    let run = "run s.toml --trajectories --out a --overwrite";
    sandbox.line(run).expect(0);
    for (name, bytes) in sandbox.tree("a") {
        let (path, text) = (format!("a/{name}"), String::from_utf8_lossy(&bytes));
        let noted = match name.rsplit('.').next() {
            Some("csv") => text.replace('\n', ",note\n"),
            _ => format!("{text}my note"),
        };
        sandbox.write(&path, noted);
        let blamed = if name == "manifest.json" {
            "did not write"
        } else {
            "was changed"
        };
        assert_spares(&sandbox, run, blamed);
        sandbox.write(&path, bytes);
    }
    for path in ["a/people.csv", "a/summary.json"] {
        sandbox.write(
            path,
            format!("\u{feff}{}", sandbox.read(path).replace('\n', "\r\n")),
        );
    }
    sandbox.line(run).expect(0);
}

#[test]
fn no_input_is_replaced_even_if_outflow_wrote_it() {
    let sandbox = with(&ROOM.replace("area = ", "# "));
    sandbox.line("run s.toml --out a").expect(0);
    // The people start where those of the earlier run did.
    let positions = "population.staff.positions={file='a/people.csv'}";
    for command in ["run s.toml", "sweep s.toml --vary simulation.alarm=0,1"] {
        let line = format!("{command} --set {positions} --out a --overwrite");
        assert_spares(&sandbox, &line, "is an input");
    }
    assert_spares(
        &sandbox,
        "run a/scenario.toml --seed 2 --out a --overwrite",
        "is an input",
    );
    let kept = sandbox.read("a/scenario.toml");
    sandbox
        .line("run a/scenario.toml --runs 2 --out a --overwrite")
        .expect(0);
    assert_eq!(sandbox.read("a/scenario.toml"), kept);

    sandbox.write("b/scenario.toml", kept);
    assert_spares(
        &sandbox,
        "run b/scenario.toml --out b --overwrite",
        "scenario.toml",
    );
}

#[test]
fn a_folder_of_the_first_release_is_replaced_on_the_word_of_its_fingerprint() {
    let sandbox = with_release(ROOM);
    sandbox.line("run s.toml --out new").expect(0);
    for folder in ["batch", "traced", "shard-1", "sweep", "text-2", "verified"] {
        let line = format!("run s.toml --out {folder} --overwrite");
        sandbox.line(&line).expect(0);
        sandbox.assert_same("new", folder);
    }
    let run = "run s.toml --decisions --out fuller --overwrite";
    for name in ["report.html", "decisions.csv", "records.jsonl"] {
        sandbox.write(&format!("fuller/{name}"), "mine");
        assert_spares(&sandbox, run, name);
        fs::remove_file(sandbox.path("fuller").join(name)).unwrap();
    }
    let scenario = sandbox.read("fuller/scenario.toml");
    sandbox.write("fuller/scenario.toml", scenario + "# mine");
    assert_spares(&sandbox, run, "did not write");
}

#[test]
fn sweep_merge_compare_and_verify_spare_the_users_files() {
    for (line, names) in [
        (
            SWEEP,
            &[
                "sweep.csv",
                "sweep.json",
                "1-west.open=false-staff.count=4/people.csv",
            ][..],
        ),
        ("merge part", &["summary.json", "manifest.json", "runs.csv"]),
        ("compare a a", &["summary.json"]),
        (
            "verify --only rimea-01",
            &[
                "verify.json",
                "checksums.json",
                "scenarios/rimea-01-1.0.toml",
            ],
        ),
    ] {
        for name in names.iter().chain(&["report.html"]) {
            let sandbox = with(ROOM);
            sandbox.line("run s.toml --out a").expect(0);
            sandbox.line("run s.toml --shard 1/1 --out part").expect(0);
            sandbox.write(&format!("mine/{name}"), "{}");
            assert_spares(&sandbox, &format!("{line} --out mine --overwrite"), "mine");
        }
    }
    let sandbox = with_release(ROOM);
    sandbox.write("verified/scenarios/rimea-01-mine.toml", ROOM);
    for test in ["imo-12", "rimea-01"] {
        let line = format!("verify --only {test} --out verified --overwrite");
        sandbox.line(&line).expect(0);
        let kept = sandbox.tree("verified/scenarios").into_keys();
        let others =
            Vec::from_iter(kept.filter(|name| !name.starts_with(test) || name.contains("mine")));
        assert_eq!(others, ["rimea-01-mine.toml"]);
    }
}

#[test]
fn a_merge_replaces_none_of_its_shards() {
    let sandbox = with(ROOM);
    let sweep = "sweep s.toml --vary simulation.alarm=1 --shard 1/1 --out a";
    sandbox.line(sweep).expect(0);
    assert_spares(
        &sandbox,
        "merge a/1-alarm=1 --out a --overwrite",
        "is an input",
    );
    assert_spares(
        &sandbox,
        "merge a --out new/../a --overwrite",
        "is an input",
    );
}

#[test]
fn import_render_and_plugin_new_replace_no_input_by_any_path() {
    let sandbox = with(&ROOM.replace("[[0, 0], [8, 0], [8, 5], [0, 5]]", "{ file = 'plan.svg' }"));
    let plan = "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))";
    for name in [
        "plan.svg",
        "floors/0.wkt",
        "mine.import.svg",
        "old/Cargo.toml",
    ] {
        sandbox.write(name, plan);
    }
    for (line, name) in [
        ("render s.toml --out plan.svg", "is an input"),
        (
            "import floors --out floors/0.wkt --overwrite",
            "is an input",
        ),
        (
            "import floors/0.wkt --out a/../floors/0.wkt --overwrite",
            "is an input",
        ),
        ("import floors --out b/../s.toml", "--overwrite"),
        (
            "import floors --out mine.toml --overwrite",
            "mine.import.svg",
        ),
        ("plugin new c/../old", "not an empty folder"),
    ] {
        assert_spares(&sandbox, line, name);
    }
}

#[test]
#[cfg(unix)] // needs sh's ulimit
fn a_full_disk_costs_no_earlier_picture_or_map_and_leaves_no_half_file() {
    let sandbox = with(ROOM);
    sandbox.write("plan.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))");
    let lines = [
        "render s.toml --out a.png",
        "import plan.wkt --out a.toml --overwrite",
    ];
    lines
        .iter()
        .for_each(|line| _ = sandbox.line(line).expect(0));
    let before = sandbox.tree("");
    for line in lines.iter().chain(&["example office"]) {
        assert_eq!(
            crate::folders::with_little_room(&sandbox, 0, line),
            Some(1),
            "{line}"
        );
        assert!(before == sandbox.tree(""), "{line}");
    }
}
