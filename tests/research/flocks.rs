//! Groups of several types, and flocks without a group.

use crate::{
    common::{Row, number},
    scenes::*,
};

const CHAIR: &str =
    "{ name = 'chair', type = 'wheelchair', group = 'pair', floor = 'up', positions = [[3, 3]] }";
const FRIEND: &str =
    "{ name = 'friend', group = 'pair', floor = 'up', positions = [[3, 4]], speed = 1.4 }";

#[test]
fn a_companion_sees_a_wheelchair_into_its_refuge_and_then_leaves() {
    for (people, chair) in [([CHAIR, FRIEND], 0), ([FRIEND, CHAIR], 1)] {
        let done = run(
            &[TWO_FLOORS, &format!("population = [{}]", people.join(", "))],
            &[],
        );
        assert_eq!(done.table("people")[chair]["status"], "refuge");
        let safe = done.summary()["refuges"][0]["last"].as_f64().unwrap();
        let out = number(&done.table("people")[1 - chair], "egress_time");
        assert!((8.0..20.0).contains(&(out - safe)), "{out} after {safe}");
    }
}

#[test]
fn followers_of_one_type_keep_with_a_leader_of_another() {
    let people = "type = [
        { name = 'guide', collections.evacuation = ['path_creation', 'wait_for_followers', 'leave_building'] },
        { name = 'guest', collections.evacuation = ['follow_leader', 'leave_building', 'group_boids'] },
    ]
    population = [
        { name = 'a', type = 'guide', group = 'tour', positions = [[3, 5]], exits = ['east'], speed = 1.6 },
        { name = 'b', type = 'guest', group = 'tour', positions = [[2, 4], [2, 5], [2, 6]], speed = 0.7 },
    ]";
    let done = run(&[TWO_ROOMS, people], &[]);
    assert_eq!(done.leaving_by("east"), 4);
    let times = Vec::from_iter(
        done.table("people")
            .iter()
            .map(|it| number(it, "egress_time")),
    );
    assert!(times[0] > times[3] - 9.0, "{times:?}");
}

/// A hall of 40 m with a pillar, in which 20 people flock for a minute with nowhere to go.
fn flocking(sets: &[&str]) -> Vec<Row> {
    let hall = "simulation.max_time = 60
        floor = [{ name = 'f', walkable = [[0, 0], [40, 0], [40, 40], [0, 40]], obstacles = [[[26, 26], [29, 26], [29, 29], [26, 29]]] }]
        exit = [{ name = 'out', line = [[0, 1], [0, 2]], open = false }]
        type = [{ name = 'boid', collections.evacuation = ['flock'] }]
        population = [{ type = 'boid', count = 20, speed = 1.3, area = [[16, 16], [24, 16], [24, 24], [16, 24]] }]";
    ending(3, &[hall], sets).table("people")
}

#[test]
fn strangers_flock_and_keep_moving_among_walls() {
    let spacing = |people: &[crate::common::Row]| {
        let at = Vec::from_iter(
            people
                .iter()
                .map(|it| [number(it, "end_x"), number(it, "end_y")]),
        );
        let nearest = |a: &[f64; 2]| {
            let others = at
                .iter()
                .filter(|b| *b != a)
                .map(|b| (a[0] - b[0]).hypot(a[1] - b[1]));
            others.fold(f64::MAX, f64::min)
        };
        at.iter().map(nearest).sum::<f64>() / at.len() as f64
    };
    let (flock, alone) = (
        flocking(&[]),
        flocking(&["--set", "behaviour.flock.range=0"]),
    );
    assert!(
        spacing(&flock) < spacing(&alone) / 2.0,
        "{} against {}",
        spacing(&flock),
        spacing(&alone)
    );
    assert!(
        alone.iter().all(|it| number(it, "distance") > 0.8 * 78.0),
        "{alone:?}"
    );
    assert!(
        flock.iter().all(|it| number(it, "distance") > 0.5 * 78.0),
        "{flock:?}"
    );
}

#[test]
fn a_flock_with_a_path_gets_out() {
    let people = format!(
        "type = [{{ name = 'boid', collections.evacuation = ['path_creation', 'flock'] }}]
        population = [{{ type = 'boid', count = 40, exits = ['east'], {WEST} }}]"
    );
    assert_eq!(run(&[TWO_ROOMS, &people], &[]).leaving_by("east"), 40);
}
