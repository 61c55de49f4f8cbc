//! Wheelchairs and beds in buildings.

use crate::{
    audit::{self, Run},
    common::Sandbox,
};
use outflow_engine::Status;
use std::ops::Range;

pub fn runs(text: &str, seeds: Range<u64>) -> impl Iterator<Item = Run> {
    let model = audit::load("test.toml", text, &[]);
    seeds.map(move |seed| audit::run(&model, seed).assert_all_out())
}

#[test]
fn a_wheelchair_and_a_bed_get_round_a_corner_among_walkers() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [15, 0], [15, 15], [12, 15], [12, 3], [0, 3]] }]
        exit = [{ line = [[12, 15], [15, 15]] }]
        population = [
          { type = "bed", count = 1, area = [[0, 0], [10, 0], [10, 3], [0, 3]] },
          { type = "wheelchair", count = 1, area = [[0, 0], [10, 0], [10, 3], [0, 3]] },
          { count = 30, area = [[0, 0], [12, 0], [12, 3], [0, 3]] },
        ]"#;
    runs(text, 0..10).for_each(|run| assert!(run.time < 70.0, "{} s", run.time));
}

#[test]
fn beds_wheelchairs_and_a_crowd_share_one_door() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [12, 0], [12, 10], [0, 10]] }]
        exit = [{ line = [[12, 4], [12, 5.3]] }]
        population = [{ type = "bed", count = 4 }, { type = "wheelchair", count = 6 }, { count = 60 }]"#;
    runs(text, 0..3).for_each(|run| assert!(run.time < 240.0, "{} s", run.time));
}

#[test]
fn the_hospital_ward_empties() {
    let text = outflow_maps::find("hospital").unwrap().text;
    // Four teams make four trips each, of 30 s to prepare, about 65 s out and 35 s back.
    runs(text, 0..1).for_each(|run| assert!((450.0..900.0).contains(&run.time), "{} s", run.time));
}

#[test]
fn wheels_pass_by_a_narrow_exit_that_walkers_take() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [20, 0], [20, 6], [0, 6]] }]
        exit = [{ line = [[0, 2.7], [0, 3.3]] }, { line = [[20, 2], [20, 4]] }]
        population = [
          { type = "bed", positions = [[3, 1.5]] },
          { type = "wheelchair", positions = [[2, 3]] },
          { positions = [[3, 5]] },
        ]"#;
    for run in runs(text, 0..1) {
        for (person, wanted) in run.people.iter().zip([1, 1, 0]) {
            assert!(matches!(person.status, Status::Out { exit, .. } if exit == wanted));
        }
    }
}

/// From anywhere in a room, through a door in a thick wall, and along a corridor at right angles.
fn through_a_door(kind: &str, width: f64) -> String {
    let (from, to) = (4.0 - width / 2.0, 4.0 + width / 2.0);
    format!(
        r#"
        exit = [{{ line = [[8.2, 0], [10.6, 0]] }}]
        population = [{{ type = "{kind}", count = 1, area = [[0, 0], [8, 0], [8, 8], [0, 8]] }}]
        [[floor]]
        walkable = [[0, 0], [10.6, 0], [10.6, 8], [0, 8]]
        obstacles = [[[8, 0], [8.2, 0], [8.2, {from}], [8, {from}]], [[8, {to}], [8.2, {to}], [8.2, 8], [8, 8]]]"#
    )
}

#[test]
fn a_bed_passes_a_door_of_1_3_m_and_a_wheelchair_one_of_0_8_m() {
    for (kind, width) in [("bed", 1.3), ("wheelchair", 0.8)] {
        runs(&through_a_door(kind, width), 0..20)
            .for_each(|run| assert!(run.time < 50.0, "{} s", run.time));
    }
}

#[test]
fn a_bed_that_cannot_turn_a_corner_has_no_route() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [8, 0], [8, 8], [6.85, 8], [6.85, 1.15], [0, 1.15]] }]
        exit = [{ line = [[6.85, 8], [8, 8]] }]
        population = [{ type = "bed", positions = [[2, 0.575]] }]"#;
    audit::run(&audit::load("test.toml", text, &[]), 1)
        .assert_all(|status| status == Status::NoRoute);
}

const UPSTAIRS: &str = r#"
    floor = [
      { name = "ground", walkable = [[0, 0], [10, 0], [10, 8], [0, 8]] },
      { name = "first", elevation = 1, walkable = [[20, 0], [32, 0], [32, 8], [20, 8]] },
    ]
    exit = [{ floor = "ground", line = [[0, 1], [0, 3]] }]
    population = [
      { name = "chair", type = "wheelchair", floor = "first", positions = [[22, 2]] },
      { name = "bed", type = "bed", floor = "first", positions = [[25, 2]] },
      { name = "walker", floor = "first", positions = [[22, 0.6]] },
    ]
    [[stair]]
    name = "steps"
    bottom = { floor = "ground", line = [[10, 1], [10, 3]] }
    top = { floor = "first", line = [[20, 1], [20, 3]] }
    [[stair]]
    name = "ramp"
    kind = "ramp"
    bottom = { floor = "ground", line = [[10, 6], [10, 7.6]] }
    top = { floor = "first", line = [[20, 6], [20, 7.6]] }
"#;
const REFUGE: &str = r#"
    [[place]]
    name = "lobby"
    kind = "refuge"
    floor = "first"
    area = [[28, 4], [32, 4], [32, 8], [28, 8]]
"#;

fn upstairs(more: &str, options: &[&str], status: i32) -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("{UPSTAIRS}{more}"));
    sandbox
        .outflow(&[&["run", "s.toml", "--out", "r"], options].concat())
        .expect(status);
    let people = sandbox.table("r/people.csv");
    (
        sandbox,
        people.iter().map(|row| row["status"].clone()).collect(),
    )
}

#[test]
fn wheels_take_the_ramp_and_not_the_nearer_steps() {
    runs(UPSTAIRS, 0..1).for_each(drop);
    let (sandbox, statuses) = upstairs(REFUGE, &[], 0);
    assert_eq!(statuses, ["out"; 3]);
    let crossings = sandbox.table("r/crossings.csv");
    let first = |id| &crossings.iter().find(|row| row["id"] == id).unwrap()["line"];
    assert_eq!(["1", "2", "3"].map(first), ["ramp", "ramp", "steps"]);
}

#[test]
fn without_a_ramp_they_take_refuge_and_are_reported_apart() {
    let (sandbox, statuses) = upstairs(REFUGE, &["--set", "stair.ramp.open=false"], 0);
    assert_eq!(statuses, ["refuge", "refuge", "out"]);
    let (run, people) = (
        &sandbox.table("r/runs.csv")[0],
        sandbox.table("r/people.csv"),
    );
    assert_eq!(
        ["people", "evacuated", "in_refuge"].map(|column| &run[column]),
        ["3", "1", "2"]
    );
    assert_eq!(run["egress_time"], people[2]["egress_time"]);
    for person in &people[..2] {
        let [x, y] = ["end_x", "end_y"].map(|column| person[column].parse::<f64>().unwrap());
        assert!(x > 28.0 && y > 4.0 && person["egress_time"].is_empty());
    }
    let summary = sandbox.json("r/summary.json");
    assert_eq!(summary["refuges"][0]["people"], 2.0);
    assert!(
        summary["warnings"][0]
            .as_str()
            .unwrap()
            .contains("not in the egress time")
    );
}

#[test]
fn they_leave_the_refuge_when_the_ramp_opens() {
    let event = "[[event]]\ntime = 60\nopen = \"ramp\"";
    let (_, statuses) = upstairs(
        &format!("{REFUGE}{event}"),
        &["--set", "stair.ramp.open=false"],
        0,
    );
    assert_eq!(statuses, ["out"; 3]);
}

#[test]
fn with_neither_ramp_nor_refuge_they_are_cut_off() {
    let (sandbox, statuses) = upstairs("", &["--set", "stair.ramp.kind=stair"], 3);
    assert_eq!(statuses, ["no_route", "no_route", "out"]);
    assert!(
        sandbox
            .read("r/summary.json")
            .contains("`bed` has no way without steps")
    );
}

#[test]
fn threads_change_nothing() {
    let sandbox = Sandbox::new();
    let text = r#"
        simulation = { max_time = 15 }
        floor = [{ walkable = [[0, 0], [40, 0], [40, 40], [0, 40]] }]
        exit = [{ line = [[40, 18], [40, 22]] }]
        population = [{ type = "bed", count = 3 }, { type = "wheelchair", count = 20 }, { count = 1300 }]"#;
    sandbox.write("s.toml", text);
    let people = ["1", "4"].map(|threads| {
        sandbox
            .outflow(&[
                "run",
                "s.toml",
                "--no-report",
                "--threads",
                threads,
                "--out",
                threads,
            ])
            .expect(3);
        sandbox.read(&format!("{threads}/people.csv"))
    });
    assert!(people[0] == people[1]);
}
