//! What a plugin can sense and do, across the C boundary.

use crate::{
    common::{number, plugin},
    scenes::*,
};
use std::sync::LazyLock;

static FIXTURE: LazyLock<String> = LazyLock::new(|| plugin("outflow-fixture"));

/// A type `t` with these strategies above the adult's, and its people.
fn probing(strategies: &str, populations: &str) -> String {
    format!(
        "type = [{{ name = 't', collections.evacuation = [{strategies}, 'inherited'] }}]
        population = [{populations}]"
    )
}

#[track_caller]
fn probe(status: i32, parts: &[&str], sets: &[&str]) -> Done {
    let sets = sets.iter().flat_map(|set| ["--set", set]);
    ending(
        status,
        parts,
        &Vec::from_iter(["--plugin", &FIXTURE].into_iter().chain(sets)),
    )
}

/// The times and the values that someone recorded under a name.
fn recorded(done: &Done, id: u32, name: &str) -> Vec<(f64, f64)> {
    let rows = done.table("records").into_iter();
    let own = rows.filter(|row| row["id"] == id.to_string() && row["name"] == name);
    own.map(|row| (number(&row, "time"), number(&row, "value")))
        .collect()
}

#[test]
#[ignore = "builds a plugin"]
fn an_observer_records_what_it_senses_once_a_decision_and_changes_nothing() {
    let people = "{ type = 't', positions = [[9.5, 5], [8.5, 5], [11, 5]], values.courage = { distribution = 'uniform', min = 1, max = 2 } }";
    let scene = probing("{ behaviour = 'look', at = [1, 1] }", people);
    let done = probe(0, &[TWO_ROOMS, &scene], &["door.south.values.weight=0.25"]);
    let first = |id, name| recorded(&done, id, name)[0].1;
    assert_eq!([first(1, "sees"), first(3, "sees")], [1.0, 0.0]);
    assert_eq!(
        [
            first(2, "door in sight"),
            first(1, "letters"),
            first(1, "door's")
        ],
        [1.0, 1.0, 0.25]
    );
    // Two people, on a disc of 2 m less what lies behind a wall half a metre off: 8.26 m².
    assert!((first(1, "density") - 2.0 / 8.26).abs() < 0.01);
    assert!((1.0..2.0).contains(&first(1, "own")) && first(1, "own") != first(2, "own"));
    assert!(
        recorded(&done, 1, "own")
            .iter()
            .zip(0..)
            .all(|(it, n)| it.0 == f64::from(n) / 2.0)
    );
    let plain = probe(0, &[TWO_ROOMS, &scene], &["behaviour.look.chance=0"]);
    assert_eq!(plain.table("people"), done.table("people"));
    assert!(plain.table("records").is_empty());
}

#[test]
#[ignore = "builds a plugin"]
fn an_exit_goes_by_its_name_which_one_override_changes() {
    let scene = probing(
        "{ behaviour = 'act', exit = 'east' }",
        &format!("{{ type = 't', count = 3, {WEST} }}"),
    );
    assert_eq!(probe(0, &[TWO_ROOMS, &scene], &[]).leaving_by("east"), 3);
    for set in ["type.t.parameters.act.exit=west", "behaviour.act.exit=west"] {
        assert_eq!(probe(0, &[TWO_ROOMS, &scene], &[set]).leaving_by("west"), 3);
    }
    for (set, words) in [
        (
            "behaviour.act.exit=wset",
            "there is no exit `wset`; there are `west`, `east`",
        ),
        ("behaviour.act.exti=west", "did you mean `exit`?"),
        (
            "type.t.parameters.look.at=[1,1]",
            "type `t` has no behaviour `look`",
        ),
        (
            "type.t.collections.evacuation.act.exit=west",
            "type.NAME.parameters.BEHAVIOUR.KEY",
        ),
    ] {
        let check = ["check", "s.toml", "--plugin", &FIXTURE, "--set", set];
        let errors = written(&[TWO_ROOMS, &scene])
            .outflow(&check)
            .expect(2)
            .stderr;
        assert!(errors.contains(words), "{errors}");
    }
}

#[test]
#[ignore = "builds a plugin"]
fn someone_walks_up_to_a_closed_door_and_opens_it() {
    let scene = probing(
        "{ behaviour = 'act', door = 'north', exit = 'east' }",
        "{ type = 't', positions = [[2, 2]] }",
    );
    let done = probe(0, &[TWO_ROOMS, &scene], &["door.*.open=false"]);
    assert_eq!(done.lines_of(1), ["north", "east"]);
}

#[test]
#[ignore = "builds a plugin"]
fn one_person_is_alerted_and_told_on_another_floor() {
    let people = "{ type = 't', floor = 'up', positions = [[1, 1]], pre_movement = 8 },
        { type = 't', floor = 'down', positions = [[27, 5], [28, 5]], pre_movement = 30 }";
    let done = probe(
        0,
        &[
            TWO_FLOORS,
            &probing("'look', { behaviour = 'act', rouse = 2 }", people),
        ],
        &[],
    );
    let set_off = Vec::from_iter(done.table("people").iter().map(|it| number(it, "set_off")));
    assert_eq!(set_off, [8.0, 5.1, 30.0]);
    assert_eq!(recorded(&done, 2, "own")[0], (5.1, 9.0));
    assert_eq!(recorded(&done, 1, "floor of 2")[0].1, 1.0);
}

#[test]
#[ignore = "builds a plugin"]
fn a_point_on_a_stair_is_reached_and_one_off_the_plan_is_named() {
    let scene = probing(
        "{ behaviour = 'act', floor = 's', at = [23, 1.8] }",
        "{ type = 't', floor = 'up', positions = [[15, 4]] }",
    );
    let parts = [TWO_FLOORS, "simulation.max_time = 20", &scene];
    let person = &probe(3, &parts, &[]).table("people")[0];
    assert_eq!(person["end_floor"], "s");
    assert!(
        (number(person, "end_x") - 23.0).hypot(number(person, "end_y") - 1.8) < 0.15,
        "{person:?}"
    );
    let summary = probe(3, &parts, &["behaviour.act.floor=down"]).summary();
    assert!(
        summary["left_inside"]
            .to_string()
            .contains("outside the walkable area"),
        "{summary}"
    );
}

#[test]
#[ignore = "builds a plugin"]
fn a_shipped_type_moves_at_just_its_velocity_and_through_no_wall() {
    let people = "population = [{ type = 'hasty', positions = [[3, 1]], speed = 1 }]";
    let time = number(
        &probe(0, &[CORRIDOR, people], &[]).table("people")[0],
        "egress_time",
    );
    assert!((time - 9.0).abs() < 0.002, "{time}");
    let sliding = probe(0, &[CORRIDOR, people], &["behaviour.act.velocity=[3,15]"]);
    let person = &sliding.table("people")[0];
    assert!(
        (number(person, "egress_time") - 9.0).abs() < 0.1 && number(person, "end_y") < 1.9,
        "{person:?}"
    );
    let shut = ["exit.out.open=false", "simulation.max_time=15"];
    assert!(
        number(
            &probe(3, &[CORRIDOR, people], &shut).table("people")[0],
            "end_x"
        ) < 29.9
    );
}

#[test]
#[ignore = "builds a plugin"]
fn the_end_of_a_run_is_heard_once_and_shards_merge_without_the_plugin() {
    let scene = probing(
        "'count'",
        "{ type = 't', positions = [[20, 1], [2, 1]], speed = 1 }, { type = 'hasty', positions = [[28, 1]] }",
    );
    let done = run(&[CORRIDOR, &scene], &["--plugin", &FIXTURE, "--runs", "2"]);
    let (left, last) = (
        recorded(&done, 1, "left"),
        number(&done.table("people")[1], "egress_time"),
    );
    assert!(
        left.len() == 2 && (left[0].1 - 10.0).abs() < 1.0 && (left[0].0 - last).abs() <= 0.1,
        "{left:?}"
    );
    for (shard, out) in [("1/2", "a"), ("2/2", "b")] {
        let options = ["--runs", "2", "--shard", shard, "--out", out];
        done.0
            .outflow(&[&["run", "s.toml", "--plugin", &FIXTURE], &options[..]].concat())
            .expect(0);
    }
    done.0.outflow(&["merge", "a", "b", "--out", "m"]).expect(0);
    assert_eq!(done.0.read("m/records.csv"), done.0.read("r/records.csv"));
}

#[test]
#[ignore = "builds a plugin"]
fn an_unsound_record_is_the_fault_of_its_own_behaviour() {
    let scene = probing(
        "{ behaviour = 'faulty', how = 'record' }",
        &format!("{{ type = 't', count = 2, {START} }}"),
    );
    let output = written(&[CORRIDOR, &scene]).outflow(&["run", "s.toml", "--plugin", &FIXTURE]);
    assert!(output.expect(1).stderr.contains("`faulty` of person 2"));
}
