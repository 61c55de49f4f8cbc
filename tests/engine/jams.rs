//! Ordinary situations in which a way exists, and so nobody may be held up for long.

use crate::scenes::load;
use outflow_engine::{PersonOutcome, Simulation, Status};

fn runs(text: &str, count: u64) -> Vec<Vec<PersonOutcome>> {
    let scenario = load(text);
    let finish = |run| {
        let mut simulation = Simulation::new(&scenario.model, scenario.seed, run).unwrap();
        while !simulation.is_over() {
            simulation.step().unwrap();
        }
        simulation.outcomes().collect()
    };
    (1..=count).map(finish).collect()
}

/// The exit and the time of someone who must be out.
fn out(person: &PersonOutcome) -> (usize, f64) {
    match person.status {
        Status::Out { exit, egress_time } => (exit, egress_time),
        status => panic!("person {} is {status:?}", person.id),
    }
}

#[test]
fn nobody_plugs_an_exit_that_is_not_theirs() {
    let cases = [
        (include_str!("jams/crossing-crowds.toml"), [0, 1]),
        (include_str!("jams/plugged-exit.toml"), [1, 0]),
    ];
    for (text, exits) in cases {
        for people in runs(text, 12) {
            let mut times = [Vec::new(), Vec::new()];
            for person in &people {
                let (exit, time) = out(person);
                assert!(
                    exit == exits[person.population] && time < 50.0,
                    "{person:?}"
                );
                times[exit].push(time);
            }
            // The last few are stragglers, and no queue.
            for times in &mut times {
                times.sort_by(f64::total_cmp);
                let mut queued = times[..times.len().saturating_sub(5)].windows(2);
                assert!(queued.all(|pair| pair[1] - pair[0] < 5.0), "{times:?}");
            }
        }
    }
}

/// Those who are ready are out within `seconds`, and the rest neither go early nor count as queueing.
fn assert_way_is_made(text: &str, seconds: f64) {
    for person in runs(text, 3).iter().flatten() {
        let (_, time) = out(person);
        if person.pre_movement == 0.0 {
            assert!(time < seconds, "{person:?}");
        } else {
            let set_off = person.set_off.unwrap();
            assert!(
                set_off >= person.pre_movement && time > set_off,
                "{person:?}"
            );
            assert!(
                f64::from(person.queueing) <= time - set_off + 0.1,
                "{person:?}"
            );
        }
    }
}

#[test]
fn someone_who_waits_in_a_doorway_or_an_exit_makes_way() {
    let doorway = include_str!("jams/waiting-in-doorway.toml");
    assert_way_is_made(doorway, 45.0);
    assert_way_is_made(
        &doorway
            .replace("[[10,1.45]]", "[[15.7,1.5]]")
            .replace("[[16,0.5],[16,2.5]]", "[[16,1.1],[16,1.9]]"),
        55.0,
    );
}

#[test]
fn someone_who_waits_in_a_seat_row_lets_the_others_out() {
    let row = r#"
[[floor]]
name = "hall"
walkable = [[0, 2], [6, 2], [6, 0], [8, 0], [8, 5], [6, 5], [6, 2.5], [0, 2.5]]
[[exit]]
name = "out"
line = [[6.5, 5], [7.5, 5]]
[[population]]
name = "late"
positions = [[3, 2.25], [5, 2.25]]
pre_movement = 120
[[population]]
name = "ready"
positions = [[0.5, 2.25], [1.1, 2.25], [1.7, 2.25], [4, 2.25]]
pre_movement = 0
"#;
    assert_way_is_made(row, 30.0);
}

#[test]
fn a_small_body_gets_round_the_post_of_a_slanting_exit() {
    for radius in ["0.05", "0.056", "0.08", "0.1"] {
        let text = include_str!("jams/exit-post.toml").replace("0.056", radius);
        assert!(out(&runs(&text, 1)[0][0]).1 < 2.0, "radius {radius}");
    }
}

#[test]
fn crowds_that_meet_in_a_seat_row_get_out() {
    for person in runs(include_str!("jams/seat-row-counterflow.toml"), 2)
        .iter()
        .flatten()
    {
        assert_eq!(out(person).0, person.population % 2);
    }
}

#[test]
fn small_bodies_do_not_wedge_a_large_one_in_a_gap_that_narrows() {
    for radius in ["0.2", "0.2105", "0.219"] {
        let text = include_str!("jams/narrowing-gap.toml").replace("0.2105", radius);
        for person in runs(&text, 5).iter().flatten() {
            assert!(out(person).1 < 300.0, "{person:?}");
        }
    }
}

#[test]
fn riders_get_past_someone_who_stands_at_the_foot_of_an_escalator() {
    assert_way_is_made(include_str!("jams/escalator-foot.toml"), 100.0);
}

#[test]
fn staff_on_a_flight_are_at_hand_for_a_patient_on_its_landing() {
    for person in runs(include_str!("jams/patient-on-landing.toml"), 1)
        .iter()
        .flatten()
    {
        assert!(out(person).1 < 400.0, "{person:?}");
    }
}

#[test]
fn groups_do_not_wait_for_each_other_at_the_end_of_an_escalator() {
    for person in runs(include_str!("jams/escalator-groups.toml"), 1)
        .iter()
        .flatten()
    {
        assert!(out(person).1 < 200.0, "{person:?}");
    }
}
