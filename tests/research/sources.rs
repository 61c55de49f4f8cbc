use crate::{common::number, scenes::*};

fn source(keys: &str) -> String {
    format!("population = [{{ name = 'stream', {START}, {keys} }}]")
}

#[test]
fn two_a_second_for_ten_minutes_pass_a_gauge_at_two_a_second() {
    let gauge = "gauge = [{ name = 'g', line = [[15, 0], [15, 2]] }]";
    let done = run(&[CORRIDOR, gauge, &source("rate = 2, until = 600")], &[]);
    assert!((done.figure(0, "flow") - 2.0).abs() < 0.1);
    assert_eq!(done.leaving_by("out"), 1200);
    assert_eq!(done.table("gauges").last().unwrap()["count"], "1200");
    assert!(!done.warnings().contains("source"), "{}", done.warnings());
}

#[test]
fn people_appear_on_time_in_their_area_and_wait_from_then() {
    let keys = "rate = 0.1, from = 200, until = 240, pre_movement = 2";
    let people = run(&[CORRIDOR, &source(keys)], &[]).table("people");
    let column = |name| Vec::from_iter(people.iter().map(|it| number(it, name)));
    assert_eq!(column("alarm"), [200.0, 210.0, 220.0, 230.0]);
    assert_eq!(column("set_off"), [202.0, 212.0, 222.0, 232.0]);
    assert!(column("x").iter().all(|x| (0.2..=3.0).contains(x)));
}

#[test]
fn before_the_alarm_they_pass_through_and_the_source_runs_on_after_it() {
    let keys = source("rate = 1, until = 80, speed = 1.5");
    let done = run(&[CORRIDOR, "simulation.alarm = 60", &keys], &[]);
    let count = &done.summary()["head_count"];
    assert!(
        (40.0..=43.0).contains(&count["left"].as_f64().unwrap()),
        "{count}"
    );
    assert_eq!(done.leaving_by("out"), 80);
}

#[test]
fn a_source_without_room_says_how_many_and_gives_no_pass() {
    let keys = source("rate = 20, until = 20");
    let done = run(&[CORRIDOR, "simulation.available_time = 500", &keys], &[]);
    let absent = 400 - done.leaving_by("out");
    assert!(absent > 200);
    assert!(
        done.warnings()
            .contains(&format!("`stream` could not place {absent} of its 400"))
    );
    assert_eq!(done.summary()["available_time"]["passed"], false);
}

#[test]
fn groups_come_together() {
    let people = run(
        &[CORRIDOR, &source("rate = 0.3, until = 20, group_size = 3")],
        &[],
    )
    .table("people");
    let times = Vec::from_iter(people.iter().map(|it| number(it, "alarm")));
    assert_eq!(times, [0.1, 0.1, 0.1, 10.0, 10.0, 10.0]);
}

#[test]
fn mistakes_are_refused_at_their_line() {
    for (keys, words) in [
        ("rate = 1, count = 5", "`count` does not go with a source"),
        ("count = 5, until = 9", "`until` is for a source"),
        ("rate = 1, from = 9, until = 9", "must be after `from`"),
        (
            "rate = 1, from = 4000",
            "must be before `simulation.max_time`",
        ),
        ("rate = 0", "people a second"),
        ("rate = 9000", "too many people"),
        ("rate = 1, type = 'wheelchair'", "is for walkers"),
    ] {
        refused(&[CORRIDOR, &source(keys)], words);
    }
}
