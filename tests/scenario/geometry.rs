//! Mistakes that only the geometry shows are traced to their line too.

use crate::{Sandbox, assert_refused, assert_says, changed};

const SEALED: &str = "[0, 6]]\nwalls = [[[5, 0], [5, 6]]]";

#[test]
fn a_self_crossing_outline_is_refused() {
    let text = changed("[10, 6], [0, 6]", "[4, 6], [10, 6], [0, 4]");
    assert_refused(&text, "walkable", &["ground", "cross"]);
}

#[test]
fn an_exit_off_the_plan_is_refused() {
    assert_refused(
        &changed("[[0, 2], [0, 3.2]]", "[[-3, 2], [-3, 3]]"),
        "line",
        &["west"],
    );
}

#[test]
fn a_person_outside_the_plan_is_refused() {
    let text = changed("count = 10", "positions = [\n[1, 1],\n[12, 3],\n[2, 2]]");
    assert_refused(&text, "[12, 3]", &["staff"]);
}

#[test]
fn a_person_in_a_table_is_traced_to_their_row() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        changed("count = 10", "positions = { file = 'p.csv' }"),
    );
    let output = sandbox
        .write("p.csv", "x,y\n1,1\n\n12,3\n")
        .outflow(&["check", "s.toml"]);
    assert_says(&output.expect(2).stderr, &["p.csv:4:", "12,3", "staff"]);
}

#[test]
fn no_route_a_listed_person_without_a_way_out_is_refused() {
    let text = changed("[0, 6]]", SEALED).replace("count = 10", "positions = [\n[1, 1],\n[8, 3]]");
    assert_refused(&text, "[8, 3]", &["staff"]);
}

#[test]
fn no_route_a_sealed_room_is_named_and_nobody_is_placed_in_it() {
    let sandbox = Sandbox::new();
    let text = changed("[0, 6]]", SEALED);
    let output = sandbox.write("s.toml", &text).outflow(&["check", "s.toml"]);
    assert_says(&output.expect(0).stdout, &["warning", "ground"]);
    sandbox
        .outflow(&["run", "s.toml", "--out", "r", "--no-report"])
        .expect(0);
    let people = sandbox.table("r/people.csv");
    assert_eq!(people.len(), 10);
    assert!(
        people
            .iter()
            .all(|person| person["x"].parse::<f64>().unwrap() < 5.0)
    );

    let shut_in = "[[population]]\nname = 'shut in'\ncount = 10\narea = [[6, 0], [10, 0], [10, 6]]";
    let output = sandbox
        .write("s.toml", text + shut_in)
        .outflow(&["check", "s.toml"]);
    assert_says(&output.expect(2).stderr, &["s.toml:", "shut in"]);
}

fn square(population: &str) -> String {
    let text = changed("[10, 0], [10, 6], [0, 6]", "[4, 0], [4, 4], [0, 4]");
    text.replace("count = 10", population)
}

#[test]
fn spawn_overlap_bodies_start_clear_of_each_other_and_of_walls() {
    let sandbox = Sandbox::new();
    let mixed = "count = 30\nradius = { distribution = 'uniform', min = 0.15, max = 0.28 }";
    sandbox.write("s.toml", square(mixed));
    sandbox
        .outflow(&["run", "s.toml", "--out", "r", "--no-report"])
        .expect(0);
    let body = |row: &crate::common::Row| ["x", "y", "radius"].map(|key| row[key].parse().unwrap());
    let bodies: Vec<[f64; 3]> = sandbox.table("r/people.csv").iter().map(body).collect();
    assert_eq!(bodies.len(), 30);
    let rounding = 2e-3;
    for (index, &[x, y, radius]) in bodies.iter().enumerate() {
        assert!(x.min(y).min(4.0 - x).min(4.0 - y) > radius - rounding);
        for other in &bodies[..index] {
            assert!((x - other[0]).hypot(y - other[1]) > radius + other[2] - rounding);
        }
    }
}

#[test]
fn spawn_overlap_more_people_than_fit_are_refused() {
    assert_refused(&square("count = 200"), "count = 200", &["staff", "200"]);
}

#[test]
fn spawn_overlap_two_people_on_one_point_are_refused() {
    assert_refused(
        &square("positions = [[2, 2], [2, 2]]"),
        "positions",
        &["staff"],
    );
}

#[test]
fn a_crowd_that_would_start_on_both_sides_of_an_exit_is_warned_of() {
    let check = |text: &str| {
        let sandbox = Sandbox::new();
        let output = sandbox.write("s.toml", text).outflow(&["check", "s.toml"]);
        output.expect(0).stdout.clone()
    };
    let with_yard = changed("[[0, 2], [0, 3.2]]", "[[4, 0], [4, 6]]");
    assert_says(
        &check(&with_yard),
        &["`staff`", "both sides of exit `west`"],
    );
    let indoors = format!("{with_yard}area = [[4, 0], [10, 0], [10, 6], [4, 6]]");
    assert!(!check(&indoors).contains("warning"));
}
