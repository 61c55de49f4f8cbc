//! Jams that giving way to a neighbour does not undo.

use crate::{audit, wheels::runs};
use outflow_engine::Status;

const BEHIND_WHEELCHAIRS: &str = include_str!("cases/behind-wheelchairs.toml");

fn is_out_within(status: Status, seconds: f64) -> bool {
    matches!(status, Status::Out { egress_time, .. } if egress_time < seconds)
}

#[test]
fn a_hall_of_wheelchairs_empties_along_its_walls() {
    let text = include_str!("cases/wheelchairs.toml");
    runs(text, 0..4).for_each(|run| assert!(run.time < 200.0, "{} s", run.time));
}

#[test]
fn wheelchairs_in_a_refuge_let_out_a_walker_behind_them_and_go_back() {
    for (capacity, sheltered) in [(&[][..], 1), (&["place.refuge.capacity=2"], 2)] {
        let run = audit::run(&audit::load("test.toml", BEHIND_WHEELCHAIRS, capacity), 1);
        let statuses: Vec<_> = run.people.iter().map(|person| person.status).collect();
        let in_refuge = statuses
            .iter()
            .filter(|it| matches!(it, Status::InRefuge { .. }));
        assert!(is_out_within(statuses[0], 100.0), "{statuses:?}");
        assert_eq!(in_refuge.count(), sheltered, "{statuses:?}");
    }
}

#[test]
fn a_vehicle_that_waits_in_a_doorway_makes_way() {
    for (kind, width) in [("wheelchair", 0.9), ("bed", 1.3)] {
        let (from, to) = (4.0 - width / 2.0, 4.0 + width / 2.0);
        let text = format!(
            r#"
            floor = [{{ walkable = [[0, 0], [14, 0], [14, 8], [0, 8]], walls = [[[6, 0], [6, {from}]], [[6, {to}], [6, 8]]] }}]
            exit = [{{ line = [[14, 3], [14, 5]] }}]
            population = [
              {{ type = "{kind}", positions = [[6, 4]], heading = 0, pre_movement = 200 }},
              {{ count = 15, area = [[0, 0], [4, 0], [4, 8], [0, 8]] }},
            ]"#
        );
        for run in runs(&text, 0..2) {
            for person in &run.people[1..] {
                assert!(
                    is_out_within(person.status, 70.0),
                    "{kind}: {:?}",
                    person.status
                );
            }
            assert!(!is_out_within(run.people[0].status, 200.0));
        }
    }
}

#[test]
fn a_wheelchair_with_nowhere_to_go_leaves_the_foot_of_a_stair() {
    let text = r#"
        floor = [
          { name = "low", walkable = [[0, 0], [5, 0], [5, 4], [0, 4]] },
          { name = "high", elevation = 3, walkable = [[10, 0], [15, 0], [15, 4], [10, 4]] },
        ]
        stair = [{ bottom = { floor = "low", line = [[5, 1], [5, 2]] }, top = { floor = "high", line = [[10, 1], [10, 2]] } }]
        exit = [{ floor = "low", line = [[0, 1], [0, 1.7]] }]
        population = [{ floor = "high", count = 10 }, { type = "wheelchair", floor = "low", positions = [[4.6, 1.5]] }]"#;
    let run = audit::run(&audit::load("test.toml", text, &[]), 1);
    let out = run
        .people
        .iter()
        .filter(|it| is_out_within(it.status, 60.0));
    assert_eq!(out.count(), 10);
}

#[test]
fn where_two_cannot_pass_one_side_backs_all_the_way_out() {
    for (kind, width, count, most) in [("wheelchair", 1.0, 2, 150.0), ("bed", 1.5, 1, 200.0)] {
        let text = format!(
            r#"
            floor = [{{ walkable = [[-6, -3], [0, -3], [0, 0], [16, 0], [16, -3], [22, -3], [22, 4], [16, 4], [16, {width}], [0, {width}], [0, 4], [-6, 4]] }}]
            exit = [{{ name = "west", line = [[-6, 0], [-6, 2]] }}, {{ name = "east", line = [[22, 0], [22, 2]] }}]
            population = [
              {{ type = "{kind}", count = {count}, exits = ["east"], area = [[-6, -3], [0, -3], [0, 4], [-6, 4]] }},
              {{ type = "{kind}", count = {count}, exits = ["west"], area = [[16, -3], [22, -3], [22, 4], [16, 4]] }},
            ]"#
        );
        runs(&text, 0..4).for_each(|run| assert!(run.time < most, "{kind}: {} s", run.time));
    }
}
