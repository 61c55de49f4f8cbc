//! Everyone who was in the building is in the headline, and the verdict judges them all.

use crate::{
    common::number,
    scenes::{assert_has, assert_near, with},
};
use serde_json::json;

const FLED: &str = include_str!("cases/fled-before-alarm.toml");
const LATE: &str = include_str!("cases/late-to-refuge.toml");
const SHUT_OFF: &str = include_str!("cases/assigned-exit-shut-off.toml");

/// A shop whose visitors come in during the first ten seconds.
const SHOP: &str = "
    simulation = { alarm = 300, available_time = 60 }
    floor = [{ name = 'shop', walkable = [[0, 0], [20, 0], [20, 8], [0, 8]] }]
    exit = [{ name = 'door', line = [[20, 3], [20, 5]] }]
    place = [{ area = [[2, 2], [8, 2], [8, 6], [2, 6]], dwell = 1 }]
    [[population]]
    name = 'visitors'
    count = 6
    arrival = { distribution = 'uniform', min = 0, max = 10 }
    pre_movement = 100
";

#[test]
fn whoever_flees_before_the_alarm_had_to_escape() {
    let sandbox = with(FLED);
    for alarm in [60, 200] {
        let options = format!("--set simulation.available_time=30 --set simulation.alarm={alarm}");
        let printed = sandbox
            .line(&format!("run s.toml {options} --out {alarm}"))
            .expect(0);
        assert_has(
            &printed.stdout,
            &["3 people", "3 people fled before the alarm", "Pass"],
        );
        assert_has(
            &sandbox.read(&format!("{alarm}/report.html")),
            &["fled before the alarm"],
        );
        let people = sandbox.table(&format!("{alarm}/people.csv"));
        assert!(people.iter().all(|person| person["status"] == "out"));
        assert_eq!(number(&people[0], "egress_time"), 0.0);
        let summary = sandbox.json(&format!("{alarm}/summary.json"));
        assert_eq!(
            [&summary["people"], &summary["exits"][0]["people"]],
            [&json!(3), &json!(3.0)]
        );
        assert_eq!(
            sandbox.table(&format!("{alarm}/runs.csv"))[0]["evacuated"],
            "3"
        );
    }
}

#[test]
fn so_had_those_who_follow_a_fleeing_leader() {
    let scenario = "
        simulation = { alarm = 200 }
        floor = [{ name = 'hall', walkable = [[0, 0], [30, 0], [30, 6], [0, 6]] }]
        exit = [{ name = 'door', line = [[30, 2], [30, 4]] }]
        hazard = [{ area = [[0, 0], [1, 0], [1, 6], [0, 6]], spread = 0 }]
        [[population]]
        name = 'family'
        positions = [[5, 3], [7, 3], [8, 3]]
        group_size = 3
        pre_movement = 100";
    let sandbox = with(scenario);
    sandbox.line("run s.toml --no-report --out a").expect(0);
    let summary = sandbox.json("a/summary.json");
    assert_eq!(summary["people"], 3);
    assert_eq!(summary["head_count"]["fled_before_alarm"], 3.0);
}

#[test]
fn there_is_no_verdict_when_everyone_went_home_in_peace() {
    let sandbox = with(SHOP);
    let printed = sandbox.line("run s.toml --out a").expect(0).stdout;
    assert_has(
        &printed,
        &[
            "6 gone home before the alarm",
            "No verdict",
            "no egress time",
        ],
    );
    assert!(!printed.contains("Pass") && !sandbox.read("a/report.html").contains("Pass"));
    assert_eq!(
        sandbox.json("a/summary.json")["available_time"]["passed"],
        json!(null)
    );
    assert!(
        sandbox
            .table("a/people.csv")
            .iter()
            .all(|person| person["status"] == "left")
    );

    sandbox
        .line("sweep s.toml --vary simulation.alarm=12,300 --out b")
        .expect(0);
    let rows = sandbox.table("b/sweep.csv");
    assert_eq!([&rows[0]["passed"], &rows[1]["passed"]], ["false", ""]);
}

#[test]
fn a_refuge_must_be_reached_in_time() {
    let sandbox = with(LATE);
    let printed = sandbox
        .line("run s.toml --runs 2 --out late")
        .expect(0)
        .stdout;
    assert_has(&printed, &["Fail", "20 out, 1 inside in a refuge (refuge;"]);
    let page = sandbox.read("late/report.html");
    assert_has(&page, &["Fail", "everyone but 1 in a refuge"]);
    assert!(!page.contains("in which everyone got out<"));
    let summary = sandbox.json("late/summary.json");
    assert_eq!(summary["available_time"]["passed"], false);
    assert_eq!(summary["available_time"]["runs_over"], 2);
    // 200 s of waiting, and 16 m at 0.7 m/s.
    assert_near(&summary["safe_time"]["max"], 223.0, 3.0);
    assert!(number(&sandbox.table("late/runs.csv")[0], "safe_time") > 220.0);

    let vary = "--vary population.wheelchairs.pre_movement=10,200";
    let printed = sandbox
        .line(&format!("sweep s.toml {vary} --out sweep"))
        .expect(0)
        .stdout;
    assert_eq!(printed.matches("(1 in a refuge)").count(), 2, "{printed}");
    let rows = sandbox.table("sweep/sweep.csv");
    assert_eq!([&rows[0]["passed"], &rows[1]["passed"]], ["true", "false"]);
    let printed = sandbox
        .line("compare late late --out page")
        .expect(0)
        .stdout;
    assert_has(&printed, &["(1 in a refuge)"]);
}

#[test]
fn those_who_all_reach_a_refuge_in_time_pass_without_an_egress_time() {
    let sandbox = with(
        &LATE
            .replace("count = 20", "count = 0")
            .replace("= 200", "= 20"),
    );
    sandbox.line("run s.toml --no-report --out a").expect(0);
    let summary = sandbox.json("a/summary.json");
    assert_eq!(summary["egress_time"]["max"], json!(null));
    assert_eq!(summary["available_time"]["passed"], true);
}

#[test]
fn whoever_is_cut_off_is_told_by_what() {
    let narrow = SHUT_OFF
        .replace("[[12, 2], [12, 4]]", "[[12, 2], [12, 2.6]]")
        .replace("count = 30", "count = 1\nradius = 0.35");
    let cases = [
        (
            SHUT_OFF.to_owned(),
            "their population's exits, though another exit can be reached",
        ),
        (
            SHUT_OFF.replace("name = \"y\"", "name = \"y\"\nopen = false"),
            "every open exit",
        ),
        (
            SHUT_OFF.replace("exits = [\"x\"]", "goal = [1, 1]"),
            "their goal",
        ),
        (narrow, "too narrow"),
        (
            LATE.replace("kind = \"refuge\"", "kind = \"work\""),
            "every way out has steps",
        ),
    ];
    for (scenario, cause) in cases {
        let sandbox = with(&scenario);
        assert_has(
            &sandbox.line("run s.toml --out a").expect(3).stdout,
            &[cause],
        );
        assert_eq!(
            sandbox.json("a/summary.json")["left_inside"][0]["status"],
            "no_route"
        );
    }
}

#[test]
fn nobody_queues_for_longer_than_they_are_under_way() {
    let sandbox = with(include_str!("cases/queueing-too-long.toml"));
    sandbox
        .line("run s.toml --seed 1 --runs 8 --no-report --out a")
        .expect(0);
    let people = sandbox.table("a/people.csv");
    for person in &people {
        let [out, set_off, queueing] =
            ["egress_time", "set_off", "queueing"].map(|column| number(person, column));
        assert!(queueing <= out - set_off + 0.002, "{person:?}");
    }
    assert!(people.iter().any(|person| number(person, "queueing") > 5.0));
}

#[test]
fn the_report_prints_numbers_as_they_are_written() {
    let sandbox = with(LATE);
    sandbox.line("run s.toml --out a").expect(0);
    let page = sandbox.read("a/report.html");
    let page = page.split_once("<!-- outflow").unwrap().0;
    assert!(page.contains(">0.7\u{a0}[") && !page.contains("99999") && !page.contains("00000"));
}
