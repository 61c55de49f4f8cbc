//! `compare` and `sweep`.

use crate::{
    common::{Sandbox, number},
    scenes::{ROOM, assert_has, assert_near, with},
};
use serde_json::Value;

fn differences(sandbox: &Sandbox, folders: &str) -> Value {
    let output = sandbox.line(&format!("compare {folders} --json")).expect(0);
    serde_json::from_str::<Value>(&output.stdout).unwrap()["differences"].take()
}

#[test]
fn compare_pairs_the_runs_and_says_what_is_noise() {
    let sandbox = with(ROOM);
    for options in [
        "--out base",
        "--set exit.west.open=true --out two",
        "--seed 2 --out reseeded",
    ] {
        sandbox
            .line(&format!("run s.toml --runs 10 --no-report {options}"))
            .expect(0);
    }
    let [base, two] = ["base", "two"].map(|folder| sandbox.table(&format!("{folder}/runs.csv")));
    let changes: Vec<f64> = base
        .iter()
        .zip(&two)
        .map(|(a, b)| number(b, "egress_time") - number(a, "egress_time"))
        .collect();
    let mean = changes.iter().sum::<f64>() / 10.0;
    let half = 2.262_157_16
        * (changes
            .iter()
            .map(|change| (change - mean).powi(2))
            .sum::<f64>()
            / 90.0)
            .sqrt();

    let found = differences(&sandbox, "base two base reseeded");
    assert_near(&found[0]["mean"], mean, 1e-8);
    assert_near(&found[0]["mean_ci"][0], mean - half, 1e-7);
    assert_near(&found[0]["mean_ci"][1], mean + half, 1e-7);
    assert!(found[1]["mean"] == 0.0 && found[1]["distinguishable"] == false);
    assert!(found[0]["pairs"] == 10 && found[2]["pairs"] == 0);
    assert!(!sandbox.path("results").exists());

    let words = sandbox
        .line("compare base two reseeded --out page")
        .expect(0)
        .stdout;
    assert_has(
        &words,
        &[
            "faster on average, distinguishable from noise",
            "not paired",
        ],
    );
    assert_has(
        &sandbox.read("page/report.html"),
        &["faster on average", "Evacuation curves"],
    );
    sandbox
        .line("compare base two --out base --overwrite")
        .fails(2, &["base"]);
}

#[test]
fn compare_claims_nothing_that_it_cannot_know() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --out one").expect(0);
    sandbox
        .line("run s.toml --set simulation.max_time=3 --out cut")
        .expect(3);
    sandbox
        .line("run s.toml --runs 2 --shard 1/2 --out part")
        .expect(0);
    let found = differences(&sandbox, "one cut one");
    assert!(found[0]["mean"].is_null() && found[1]["mean_ci"].is_null());
    sandbox
        .line("compare one part")
        .fails(2, &["part", "shard 1/2"]);
    sandbox.line("compare one nowhere").fails(2, &["nowhere"]);
}

#[test]
fn compare_reads_a_table_that_a_spreadsheet_saved_but_not_one_that_was_changed() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --runs 3 --out a").expect(0);
    sandbox
        .line("run s.toml --runs 3 --set exit.west.open=true --out b")
        .expect(0);
    let (clean, table) = (differences(&sandbox, "a b"), sandbox.read("b/runs.csv"));
    let saved = table
        .replace(',', ";")
        .replace('.', ",")
        .replace('\n', "\r\n");
    sandbox.write("b/runs.csv", format!("\u{feff}{saved};;;;\r\n"));
    assert_eq!(differences(&sandbox, "a b"), clean);
    sandbox.write("b/runs.csv", table.replace("2,12,12,0,", "2,12,12,0,1"));
    sandbox
        .line("compare a b")
        .fails(2, &["runs.csv", "changed"]);
}

pub const SWEEP: &str =
    "sweep s.toml --vary exit.west.open=false,true --vary population.staff.count=4,8 --runs 3";

#[test]
fn sweep_gives_each_combination_a_row_and_the_folder_that_run_would() {
    let sandbox = with(ROOM);
    sandbox.line(&format!("{SWEEP} --out sweep")).expect(0);
    let rows = sandbox.table("sweep/sweep.csv");
    let values: Vec<_> = rows
        .iter()
        .map(|row| {
            format!(
                "{} {}",
                row["exit.west.open"], row["population.staff.count"]
            )
        })
        .collect();
    assert_eq!(values, ["false 4", "false 8", "true 4", "true 8"]);

    sandbox
        .line(
            "run s.toml --set exit.west.open=true --set population.staff.count=4 --runs 3 --out a",
        )
        .expect(0);
    sandbox.assert_same("a", &format!("sweep/{}", rows[2]["folder"]));
    assert_near(
        &sandbox.json("a/summary.json")["egress_time"]["mean"],
        number(&rows[2], "mean"),
        0.001,
    );
    assert_has(
        &sandbox.read("sweep/report.html"),
        &["west.open=true, staff.count=8"],
    );

    sandbox.write("sweep/notes.txt", "mine");
    sandbox
        .line("sweep s.toml --vary simulation.max_time=2,60 --out sweep --overwrite")
        .expect(3);
    assert_eq!(sandbox.table("sweep/sweep.csv")[0]["mean"], "");
    assert!(
        sandbox.path("sweep/notes.txt").exists()
            && !sandbox.path("sweep").join(&rows[0]["folder"]).exists()
    );
}

#[test]
fn sweep_refuses_a_bad_combination_before_it_runs_any() {
    let sandbox = with(ROOM);
    for (vary, word) in [
        ("population.staff.count=4,900", "staff"),
        ("exit.west.opne=true", "opne"),
        ("exit.west.width=1,,2", "empty"),
        ("width", "KEY="),
    ] {
        sandbox
            .line(&format!("sweep s.toml --runs 100000 --vary {vary} --out a"))
            .fails(2, &[word]);
        assert!(!sandbox.path("a").exists());
    }
}

#[test]
#[cfg(unix)] // sends a signal
fn an_interrupted_sweep_resumes_to_the_same_bytes() {
    use crate::folders::{signal, start_until};
    let sandbox = with(ROOM);
    let line = "sweep s.toml --vary population.staff.count=3,12 --runs 20 --threads 1 --out";
    sandbox.line(&format!("{line} plain")).expect(0);
    let second = "cut/unfinished/work/results/2-staff.count=12/unfinished/work/run-1";
    let child = start_until(&sandbox, &format!("{line} cut"), second);
    signal(&child, "TERM");
    assert_has(
        &String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr),
        &["--out cut\n"],
    );
    assert!(!sandbox.path("cut/sweep.csv").exists());
    sandbox.line(&format!("{line} cut")).expect(0);
    sandbox.assert_same("plain", "cut");
}

#[test]
fn compare_lists_the_inputs_that_differ_under_the_names_of_the_designs() {
    let sandbox = with(ROOM);
    sandbox.write(
        "t.toml",
        format!("{ROOM}[[exit]]\nname = 'side'\nline = [[1, 0], [2, 0]]\n"),
    );
    for line in [
        "s.toml --set exit.east.width=1 --out a",
        "t.toml --set exit.east.width=1.0 --set name=Wider --set population.staff.count=9 --out b",
        "s.toml --set exit.east.width=1 --set simulation.movement=observed --out c",
        "s.toml --set exit.east.width=1 --set simulation.movement=drill --out d",
    ] {
        sandbox.line(&format!("run {line} --no-report")).expect(0);
    }
    let compare = |folders: &str| sandbox.line(&format!("compare {folders}")).expect(0).stdout;
    let found: Value = serde_json::from_str(&compare("a b --json")).unwrap();
    let inputs = serde_json::json!([
        { "key": "exit.side", "values": ["absent", "present"] },
        { "key": "population.staff.count", "values": ["12", "9"] },
    ]);
    assert!(
        found["inputs"] == inputs && found["warnings"] == serde_json::json!([]),
        "{found}"
    );
    let words = ["Room (a)", "Wider (b)", "population.staff.count"];
    assert_has(&compare("a b --out page"), &words);
    assert_has(&sandbox.read("page/report.html"), &words);
    assert!(!compare("a c").contains("the movement of"));
    assert_has(
        &compare("a d"),
        &["the movement of d is drill and that of a is observed"],
    );
    std::fs::remove_file(sandbox.path("d/scenario.toml")).unwrap();
    assert_has(&compare("a d"), &["scenario.toml of d is missing"]);
}

#[test]
fn compare_sees_one_changed_copy_and_another_version() {
    let sandbox = crate::scenes::with_release(
        "[[floor]]\nname = 'L{n}'\nrepeat = { first = 1, last = 3, height = 3 }\n\
         walkable = [[0, 0], [4, 0], [4, 4], [0, 4]]\n\
         [[exit]]\nname = 'out'\nfloor = 'L*'\nline = [[0, 1], [0, 2]]\n\
         [[population]]\nfloor = 'L*'\ncount = 1\n",
    );
    sandbox.line("run s.toml --out a").expect(0);
    (sandbox.line("run s.toml --set floor.L2.speed_factor=0.5 --out b")).expect(0);
    let printed = sandbox.line("compare a b --json").expect(0).stdout;
    let inputs =
        serde_json::json!([{ "key": "floor.L2.speed_factor", "values": ["not set", "0.5"] }]);
    assert_eq!(
        serde_json::from_str::<Value>(&printed).unwrap()["inputs"],
        inputs
    );
    let printed = sandbox.line("compare a batch").expect(0).stdout;
    assert_has(&printed, &["comes from version 0.1.0"]);
}
