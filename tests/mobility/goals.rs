//! Goals and rigid types in ordinary scenarios.

use crate::{audit, common::Sandbox};

const ROOM: &str =
    "[[floor]]\nwalkable = [[0, 0], [20, 0], [20, 20], [0, 20]]\nwalls = [[[16, 0], [16, 17]]]\n";

#[test]
fn everyone_finds_the_way_to_a_goal_behind_a_wall() {
    for (kind, count) in [("adult", 12), ("wheelchair", 2), ("bed", 1)] {
        let area = "[[0, 0], [9, 0], [9, 9], [0, 9]]";
        let text = format!(
            "{ROOM}[[population]]\ntype = '{kind}'\ncount = {count}\narea = {area}\ngoal = [18, 3]"
        );
        let run = audit::run(&audit::load("test.toml", &text, &[]), 1).assert_all_arrived();
        for end in run.people.iter().map(|person| person.end.position) {
            assert!(end.x > 16.0 && end.y < 7.0, "{kind} at {end}");
        }
    }
}

#[test]
fn walkers_swap_across_a_circle_and_are_reported_as_arrived() {
    let sandbox = Sandbox::new();
    let people =
        "[[population]]\ncount = 16\ncircle = { centre = [8, 8], radius = 6 }\ngoal = 'opposite'";
    sandbox.write("s.toml", format!("{ROOM}{people}"));
    sandbox.outflow(&["run", "s.toml", "--out", "r"]).expect(0);
    for person in sandbox.table("r/people.csv") {
        let number = |column: &str| person[column].parse::<f64>().unwrap();
        assert_eq!(person["status"], "arrived");
        assert!(
            (number("x") + number("end_x") - 16.0).abs() <= 0.201 && number("egress_time") > 5.0
        );
    }
    assert_eq!(sandbox.table("r/runs.csv")[0]["evacuated"], "16");
}

#[test]
fn mistakes_are_named_before_the_run() {
    let one = "[[population]]\ncount = 1\ngoal = [5, 5]\ntype = 'own'\n[[type]]\nname = 'own'\n";
    let cases = [
        (
            format!("{one}extends = 'bed'\ncollections.evacuation = ['rvo']"),
            "`acker`, and behaviour `rvo`",
        ),
        (format!("{one}width = 1"), "`width` is for rigid bodies"),
        (
            format!("{one}kinematics = 'diff'\nlength = 2"),
            "no use with `diff`",
        ),
        (
            format!("{one}extends = 'bed'\nturning_radius = -1"),
            "`turning_radius` must be",
        ),
        (
            "[[population]]\ncount = 1\ngoal = [50, 5]".into(),
            "(50, 5), outside",
        ),
        (
            "[[population]]\ncount = 3\ngoal = [[5, 5], [6, 6]]".into(),
            "each of the 3",
        ),
        (
            "[[population]]\ncount = 3\ngoal = 'opposite'".into(),
            "needs a `circle`",
        ),
        (
            "[[population]]\ncount = 3\ngoal = 'random'\ncolour = 'rde'".into(),
            "`rde` is no colour",
        ),
        (
            "[[population]]\ntype = 'bed'\npositions = [[0.6, 0.6]]\ngoal = [5, 5]".into(),
            "does not fit there",
        ),
    ];
    for (text, words) in cases {
        let sandbox = Sandbox::new();
        let output = sandbox
            .write("s.toml", format!("{ROOM}{text}"))
            .outflow(&["run", "s.toml"])
            .expect(2);
        assert!(
            output.stderr.contains(words) && output.stderr.contains("s.toml:"),
            "{}",
            output.stderr
        );
    }
}
