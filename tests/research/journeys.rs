use crate::{common::number, scenes::*};

const SHOP: &str = "place = [{ name = 'shop', area = [[15, 7], [19, 7], [19, 10], [15, 10]] }]";

fn people(keys: &str) -> String {
    format!("population = [{{ name = 'p', {WEST}, {keys} }}]")
}

#[test]
fn a_crowd_passes_its_doors_in_order_and_leaves_by_its_exit() {
    for keys in [
        "count = 60",
        "count = 24, group_size = 3",
        "rate = 1, until = 30",
    ] {
        let keys = people(&format!(
            "{keys}, journey = ['south', 'shop', 'north', 'west']"
        ));
        let done = run(&[TWO_ROOMS, SHOP, &keys], &[]);
        for id in 1..=24 {
            assert_eq!(done.lines_of(id), ["south", "north", "west"], "{keys}");
        }
        assert!(
            done.summary()["egress_time"]["max"].as_f64().unwrap() < 100.0,
            "{keys}"
        );
    }
}

#[test]
fn a_walk_takes_its_length_and_its_waits() {
    let keys = "population = [{ positions = [[2, 1]], speed = 1, pre_movement = 3, journey = [[22, 1], { at = [12, 1], wait = 20 }] }]";
    let person = &run(&[CORRIDOR, "simulation.alarm = 50", keys], &[]).table("people")[0];
    // Each of the two turns comes half a metre early.
    assert!(
        (number(person, "distance") - 46.0).abs() < 1.0,
        "{person:?}"
    );
    assert!(
        (69.0..72.5).contains(&number(person, "egress_time")),
        "{person:?}"
    );
}

#[test]
fn a_crowd_cannot_keep_anyone_from_a_point_for_good() {
    let done = run(
        &[
            TWO_ROOMS,
            &people("count = 100, journey = [{ at = [6, 5], wait = 15 }]"),
        ],
        &[],
    );
    assert!(done.summary()["egress_time"]["max"].as_f64().unwrap() < 120.0);
}

#[test]
fn a_stop_without_a_way_is_left_out_with_a_warning() {
    let keys = people("count = 5, journey = ['south', 'east']");
    let done = run(&[TWO_ROOMS, &keys], &["--set", "door.south.open=false"]);
    assert_eq!(done.lines_of(1), ["north", "east"]);
    assert!(
        done.warnings()
            .contains("5 of population `p` left out stop 1")
    );
}

#[test]
fn mistakes_are_refused_at_their_line() {
    for (stops, words) in [
        ("'suoth'", "did you mean `south`?"),
        ("'west', 'south'", "can only be a journey's last stop"),
        ("[30, 5]", "outside the walkable area"),
        ("{ door = 'south', wait = 3 }", "is for a point or a place"),
        ("{ wait = 3 }", "exactly one of"),
    ] {
        refused(
            &[
                TWO_ROOMS,
                &people(&format!("count = 1, journey = [{stops}]")),
            ],
            words,
        );
    }
}
