//! How many a refuge holds, and what becomes of the rest.

use crate::{audit, common::Sandbox};
use outflow_engine::Status;

const SMALL_REFUGE: &str = include_str!("cases/small-refuge.toml");

/// How many end in each of two places, and how many find none with room. Everyone else gets out.
fn count(text: &str, overrides: &[&str]) -> [usize; 3] {
    let mut counts = [0; 3];
    for person in audit::run(&audit::load("test.toml", text, overrides), 1).people {
        match person.status {
            Status::InRefuge { place, .. } => counts[place] += 1,
            Status::RefugeFull => counts[2] += 1,
            status => assert!(matches!(status, Status::Out { .. }), "{status:?}"),
        }
    }
    counts
}

#[test]
fn two_wheelchairs_take_one_small_refuge_each() {
    assert_eq!(count(SMALL_REFUGE, &[]), [1, 1, 0]);
}

#[test]
fn a_capacity_overrules_what_fits() {
    assert_eq!(
        count(SMALL_REFUGE, &["place.east refuge.capacity=2"]),
        [2, 0, 0]
    );
    assert_eq!(
        count(SMALL_REFUGE, &["place.east refuge.capacity=0"]),
        [0, 1, 1]
    );
}

/// A room whose only exit is too narrow for wheels, with a refuge in a corner.
fn corner([length, width]: [f64; 2], people: &str) -> String {
    format!(
        r#"
        floor = [{{ walkable = [[0, 0], [16, 0], [16, 8], [0, 8]] }}]
        exit = [{{ line = [[16, 6], [16, 6.6]] }}]
        place = [{{ name = "bay", kind = "refuge", area = [[0, 0], [{length}, 0], [{length}, {width}], [0, {width}]] }}]
        population = [{{ {people}, area = [[8, 0], [16, 0], [16, 8], [8, 8]] }}]"#
    )
}

#[test]
fn a_refuge_holds_as_many_as_stand_in_it_in_rows() {
    for (size, kind, fit) in [
        ([0.76, 1.2], "wheelchair", 1),
        ([1.8, 1.4], "wheelchair", 2),
        ([2.7, 1.4], "wheelchair", 3),
        ([0.7, 3.0], "wheelchair", 0),
        ([0.9, 1.4], "bed", 0),
        ([3.0, 1.6], "bed", 1),
    ] {
        let text = corner(size, &format!("type = \"{kind}\", count = 4"));
        assert_eq!(count(&text, &[]), [fit, 0, 4 - fit], "{kind} in {size:?}");
    }
}

#[test]
fn a_capacity_that_does_not_fit_leaves_the_rest_without_a_place() {
    let text = corner([0.9, 1.4], "type = \"wheelchair\", count = 6");
    let [inside, _, outside] = count(&text, &["place.bay.capacity=6"]);
    assert!(
        (1..=3).contains(&inside) && inside + outside == 6,
        "{inside} are in"
    );
}

#[test]
fn whoever_finds_no_room_is_named_in_the_results_and_the_message() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", SMALL_REFUGE.replace("[14,4]]", "[14,4],[9,2]]"));
    let output = sandbox.outflow(&["run", "s.toml", "--out", "r"]).expect(3);
    let said = output.stdout + &output.stderr;
    assert!(said.contains("found no refuge with room"), "{said}");
    let people = sandbox.table("r/people.csv");
    let with = |status| people.iter().filter(|row| row["status"] == status).count();
    assert_eq!(["out", "refuge", "refuge_full"].map(with), [20, 2, 1]);
    assert_eq!(
        sandbox.json("r/summary.json")["available_time"]["passed"],
        false
    );
}

#[test]
fn only_a_refuge_has_a_capacity() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        SMALL_REFUGE.replace("kind = \"refuge\"", "capacity = 2"),
    );
    let output = sandbox.outflow(&["check", "s.toml"]).expect(2);
    assert!(
        output
            .stderr
            .contains("only a place of kind \"refuge\" has a capacity")
    );
}
