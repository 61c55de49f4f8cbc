//! `size`.

use crate::{
    common::Sandbox,
    scenes::{ROOM, assert_has, assert_near, with},
};
use serde_json::Value;

fn answer(sandbox: &Sandbox, options: &str) -> Value {
    let output = sandbox.line(&format!("size s.toml --json {options}"));
    serde_json::from_str(&output.expect(0).stdout).unwrap()
}

#[test]
fn the_door_of_a_room_of_200_is_that_of_the_hand_formula() {
    let sandbox = with(
        "[simulation]\nmovement = 'design'\navailable_time = 150\n\
         [[floor]]\nwalkable = [[0, 0], [15, 0], [15, 12], [0, 12]]\n\
         [[exit]]\nname = 'door'\nline = [[0, 5.5], [0, 6.5]]\n\
         [[population]]\ncount = 200\npre_movement = 0\n",
    );
    let sooner = "--set simulation.available_time=100 --out sooner --no-report";
    let found = answer(
        &sandbox,
        &format!("{sooner} --vary exit.door.width=0.8..3 --step 0.1 --runs 20"),
    );
    assert_near(&found["value"], 200.0 / (1.3 * 100.0) + 0.3, 0.1);
    let found = answer(
        &sandbox,
        "--vary exit.door.width=0.8..2 --step 0.05 --runs 20 --no-report",
    );
    assert_near(&found["value"], 200.0 / (1.3 * 150.0) + 0.3, 0.1);
    let (runs, sweep) = (found["runs"].as_u64().unwrap(), 25 * 20);
    assert!(runs <= sweep / 3, "{runs}");
    assert_eq!(found["certain"], false);
    assert_has(
        found["confidence"].as_str().unwrap(),
        &["20 of 20", "59 runs"],
    );
}

const SLOW: &str = "--set exit.east.max_flow=0.2 --set simulation.available_time=40";
const CROWD: &str = "--vary population.staff.count=1..20 --most";

#[test]
fn the_most_people_are_those_of_a_full_sweep_and_it_is_sure_of_them() {
    let sandbox = with(ROOM);
    let found = answer(&sandbox, &format!("{SLOW} {CROWD} --out a"));
    // One every 5 s, after some 4 s for the first.
    assert!(found["value"] == 7 || found["value"] == 8, "{found}");
    let most = found["value"].as_u64().unwrap();
    let counts = format!("population.staff.count={most},{}", most + 1);
    let sweep = format!("sweep s.toml {SLOW} --vary {counts} --runs 60 --no-report --out b");
    sandbox.line(&sweep).expect(0);
    let rows = sandbox.table("b/sweep.csv");
    assert_eq!([&rows[0]["passed"], &rows[1]["passed"]], ["true", "false"]);
    assert_eq!(found["certain"], true, "{found}");
    assert_has(
        &sandbox.read("a/report.html"),
        &["The greatest population.staff.count", "95% level"],
    );
}

#[test]
fn resuming_adds_runs_and_gives_what_a_plain_search_does() {
    let sandbox = with(ROOM);
    let size = format!("size s.toml {SLOW} {CROWD}");
    for options in [
        "--runs 8 --threads 1 --out plain",
        "--runs 4 --out more",
        "--runs 8 --resume --out more",
        "--runs 8 --resume --out more",
    ] {
        sandbox.line(&format!("{size} {options}")).expect(0);
    }
    sandbox.assert_same("plain", "more");
    (sandbox.line(&format!("{size} --seed 2 --resume --out more"))).fails(2, &["already holds"]);
}

#[test]
fn it_says_when_nothing_passes_and_when_passing_lies_the_other_way() {
    let sandbox = with(ROOM);
    let size = |range| {
        answer(
            &sandbox,
            &format!("{SLOW} --runs 1 --vary population.staff.count={range}"),
        )
    };
    let none = size("12..20");
    assert!(none["value"].is_null() && none["tried"][0]["value"] == 12);
    let wrong = size("1..30");
    assert_eq!(wrong["value"], 1);
    assert_has(&wrong["warnings"].to_string(), &["add --most"]);
}

#[test]
fn it_refuses_what_it_cannot_do_before_it_runs_anything() {
    let sandbox = with(ROOM);
    (sandbox.line("size s.toml --vary exit.east.width=1..2 --out a")).fails(2, &["available_time"]);
    for (options, word) in [
        ("exit.east.width=1,2", "KEY=LOW..HIGH"),
        ("exit.east.width=2..1", "--most"),
        ("exit.east.widht=1..2", "widht"),
        ("exit.east.width=1..2 --step 0", "positive"),
        ("exit.east.width=1..2 --slurm", "--slurm"),
        ("exit.east.width=1..2 --runs 4 --shard 1/2", "--shard"),
        ("population.staff.count=1..9 --step 0.5", "whole"),
        ("population.staff.count=1..900 --most", "do not fit"),
    ] {
        (sandbox.line(&format!("size s.toml {SLOW} --out a --vary {options}"))).fails(2, &[word]);
    }
    assert!(!sandbox.path("a").exists());
}
