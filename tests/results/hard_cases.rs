//! Situations in which simulators are known to mislead.

use crate::{
    common::number,
    scenes::{ROOM, assert_has, with},
};
use serde_json::Value;

fn corridor(length: u32, rest: &str) -> String {
    format!(
        "format = 1\n[[floor]]\nname = 'corridor'\n\
         walkable = [[0, 0], [{length}, 0], [{length}, 2], [0, 2]]\n\
         [[exit]]\nname = 'east'\nline = [[{length}, 0], [{length}, 2]]\n{rest}"
    )
}

const NEAR: &str = "[simulation]\nmax_time = 60\n[[population]]\nname = 'near'\ncount = 10\n\
    speed = 1.3\narea = [[25, 0], [30, 0], [30, 2], [25, 2]]\n";
const LATE: &str = "[[population]]\nname = 'late'\npositions = [[2, 1]]\npre_movement = 500\n";

#[test]
fn never_finishes_says_who_where_and_why_and_claims_no_time() {
    let sandbox = with(&corridor(30, &format!("{NEAR}{LATE}")));
    let output = sandbox.line("run s.toml --out a").expect(3);
    assert_has(
        &output.stdout,
        &[
            "person 11 of late",
            "(2.0, 1.0) on corridor",
            "not yet set off",
        ],
    );
    assert!(!output.stdout.contains("Egress time") && output.stdout.lines().count() <= 24);

    assert_eq!(
        sandbox.read("a/runs.csv").lines().nth(1),
        Some("1,11,10,1,,0,")
    );
    let summary = sandbox.json("a/summary.json");
    assert_eq!(summary["incomplete_runs"], 1);
    assert!(
        summary["egress_time"]
            .as_object()
            .unwrap()
            .values()
            .all(Value::is_null)
    );
    let left = &sandbox.table("a/people.csv")[10];
    let columns = ["status", "exit", "egress_time", "end_floor", "end_x"];
    assert_eq!(
        columns.map(|column| left[column].as_str()),
        ["time_limit", "", "", "corridor", "2.0000"]
    );

    let quiet = sandbox.line("run s.toml --out b --quiet");
    assert_eq!(quiet.stdout, "");
    quiet.fails(3, &["person 11"]);
}

#[test]
fn a_run_stops_when_the_last_person_leaves() {
    let sandbox = with(&corridor(30, NEAR));
    sandbox.line("run s.toml --out a --trajectories").expect(0);
    let time = number(&sandbox.table("a/runs.csv")[0], "egress_time");
    let steps = sandbox.json("a/summary.json")["person_steps"]
        .as_f64()
        .unwrap();
    assert!(
        time < 10.0 && steps <= 10.0 * (time / 0.1 + 1.0),
        "{time} s, {steps} steps"
    );
}

const SQUARE: &str = r#"
format = 1
[[floor]]
name = "room"
walkable = [[0, 0], [10, 0], [10, 10], [0, 10]]
[[exit]]
name = "way"
line = [[0, 4], [0, 6]]
[[population]]
name = "all"
count = 100
pre_movement = { distribution = "uniform", min = 0, max = 5 }
"#;

#[test]
fn same_seed_gives_the_same_bytes_and_a_wider_exit_the_same_people() {
    let sandbox = with(SQUARE);
    for (out, threads) in [("a", 1), ("b", 1), ("c", 4), ("d", 4)] {
        sandbox
            .line(&format!(
                "run s.toml --seed 7 --trajectories --threads {threads} --out {out}"
            ))
            .expect(0);
        sandbox.assert_same("a", out);
    }
    assert_eq!(sandbox.json("a/summary.json")["seed"], 7);

    sandbox
        .line("run s.toml --seed 7 --set exit.way.width=3 --out wide")
        .expect(0);
    sandbox.line("run s.toml --seed 8 --out other").expect(0);
    let people = |folder: &str| -> Vec<_> {
        let rows = sandbox.table(&format!("{folder}/people.csv"));
        rows.iter()
            .map(|row| ["x", "y", "speed", "pre_movement"].map(|column| row[column].clone()))
            .collect()
    };
    assert_eq!(people("a"), people("wide"));
    assert_ne!(sandbox.read("a/runs.csv"), sandbox.read("wide/runs.csv"));
    assert_ne!(people("a"), people("other"));
}

#[test]
fn a_batch_gives_the_same_bytes_on_one_thread_and_on_four() {
    let sandbox = with(ROOM);
    sandbox
        .line("run s.toml --runs 7 --trajectories --threads 1 --out one")
        .expect(0);
    sandbox
        .line("run s.toml --runs 7 --trajectories --threads 4 --out four")
        .expect(0);
    sandbox.assert_same("one", "four");
}

#[test]
fn one_large_run_gives_the_same_bytes_on_one_thread_and_on_four() {
    let sandbox = with(
        &SQUARE
            .replace("10, ", "90, ")
            .replace("10]", "90]")
            .replace("100", "12000"),
    );
    for threads in [1, 4] {
        let options = "--set simulation.max_time=4 --trajectories --fps 0.5 --no-report";
        sandbox
            .line(&format!(
                "run s.toml {options} --threads {threads} --out {threads}"
            ))
            .expect(3);
    }
    sandbox.assert_same("1", "4");
}

const LINE: &str = "[[door]]\nname = 'line'\nline = [[5, 0], [5, 2]]\n\
    [[population]]\nname = 'one'\nspeed = 1\npositions = [[4, 1]]\n";

fn directions_at_the_line(scenario: &str) -> Vec<f64> {
    let sandbox = with(scenario);
    sandbox.line("run s.toml --out a").expect(0);
    assert_eq!(sandbox.json("a/summary.json")["doors"][0]["people"], 1.0);
    let crossings = sandbox.table("a/crossings.csv");
    crossings
        .iter()
        .filter(|row| row["line"] == "line")
        .map(|row| number(row, "direction"))
        .collect()
}

#[test]
fn line_count_is_one_for_someone_who_rests_at_the_line() {
    // Stops of half a second, early enough to end before the line and late enough to end past it.
    for tenth in 7..16 {
        let (close, open) = (f64::from(tenth) / 10.0, f64::from(tenth + 5) / 10.0);
        let pause = format!(
            "[[event]]\ntime = {close}\nclose = 'east'\n[[event]]\ntime = {open}\nopen = 'east'\n"
        );
        let net: f64 = directions_at_the_line(&corridor(10, &format!("{LINE}{pause}")))
            .iter()
            .sum();
        assert_eq!(net, 1.0, "closed at {close}");
    }
}

#[test]
fn line_count_is_one_for_someone_who_goes_back_and_crosses_again() {
    let turns = "[[exit]]\nname = 'west'\nline = [[0, 0], [0, 2]]\nopen = false\n\
        [[event]]\ntime = 3\nclose = 'east'\n[[event]]\ntime = 3\nopen = 'west'\n\
        [[event]]\ntime = 8\nclose = 'west'\n[[event]]\ntime = 8\nopen = 'east'\n";
    assert_eq!(
        directions_at_the_line(&corridor(10, &format!("{LINE}{turns}"))),
        [1.0, -1.0, 1.0]
    );
}

#[test]
fn line_counts_of_two_exits_sum_to_everyone() {
    let sandbox = with(&format!(
        "{SQUARE}[[exit]]\nname = 'back'\nline = [[10, 4], [10, 5]]"
    ));
    sandbox
        .line("run s.toml --set population.all.count=50 --out a")
        .expect(0);
    let summary = sandbox.json("a/summary.json");
    let [way, back] = [0, 1].map(|exit| summary["exits"][exit]["people"].as_f64().unwrap());
    assert!(way > 0.0 && back > 0.0 && way + back == 50.0);
    assert_eq!(sandbox.table("a/crossings.csv").len(), 50);
}

#[test]
fn an_inflow_faster_than_its_entrance_warns_of_how_many_never_came_in() {
    let inflow = "[simulation]\nalarm = 20
        [[place]]\nname = 'desk'\narea = [[1, 1], [2, 1], [2, 2]]
        [[population]]\nname = 'late'\ncount = 300\npre_movement = 0
        arrival = { distribution = 'uniform', min = 0, max = 10 }";
    let sandbox = with(&format!("{ROOM}\n{inflow}"));
    let output = sandbox.line("run s.toml --out a").expect(0);
    let people = sandbox.table("a/people.csv");
    let absent = people.iter().filter(|it| it["status"] == "absent").count();
    assert!((200..300).contains(&absent), "{absent}");
    let warning = format!("{absent} people never came in");
    let files = ["a/summary.json", "a/report.html"].map(|file| sandbox.read(file));
    for text in files.into_iter().chain([output.stdout + &output.stderr]) {
        assert!(text.contains(&warning), "{text}");
    }
}
