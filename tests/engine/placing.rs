//! Where people start, and how they come in.

use crate::scenes::{load, start};
use outflow_engine::{Simulation, Status};

/// An open part of 95 m², and east of x = 10 eleven rows of seats with 99 m² between them.
fn seat_rows(population: &str) -> String {
    let seats = (0..10).map(|row| {
        let [south, north] = [0.5, 0.9].map(|y| y + 0.9 * f64::from(row));
        [[10.0, south], [28.0, south], [28.0, north], [10.0, north]]
    });
    format!(
        "floor = [{{ name = 'f', walkable = [[0, 0], [28, 0], [28, 9.5], [0, 9.5]], obstacles = {:?} }}]
        exit = [{{ name = 'e', line = [[0, 3], [0, 6]] }}]
        population = [{{ name = 'p', {population} }}]",
        Vec::from_iter(seats)
    )
}

/// The share of all starts in ten runs that lie east of a line.
fn share_east(text: &str, x: f64) -> f64 {
    let model = load(text).model;
    let starts = (1..=10).flat_map(|run| {
        let simulation = Simulation::new(&model, 1, run).unwrap();
        Vec::from_iter(simulation.outcomes().map(|it| it.start.position.x))
    });
    let starts = Vec::from_iter(starts);
    starts.iter().filter(|&&at| at > x).count() as f64 / starts.len() as f64
}

#[test]
fn narrow_places_get_people_in_proportion_to_their_area() {
    for population in [
        "density = 1",
        "density = 3",
        "density = 4.2",
        "count = 200, radius = 0.22",
        "count = 400, group_size = 3",
        "count = 200, area = [[-1, -1], [29, -1], [29, 11], [-1, 11]]",
    ] {
        let share = share_east(&seat_rows(population), 10.0);
        assert!((share - 99.0 / 194.0).abs() < 0.04, "{population}: {share}");
    }
    let full = seat_rows("density = 4, area = [[10, 0], [28, 0], [28, 10], [10, 10]]");
    assert_eq!(start(&full).inside(), 396);
    let corridor =
        "floor = [{ name = 'f', walkable = [[0, 0], [60, 0], [60, 1], [10, 1], [10, 5], [0, 5]] }]
        exit = [{ name = 'e', line = [[0, 1], [0, 3]] }]
        population = [{ name = 'p', density = 2 }]";
    assert!((share_east(corridor, 10.0) - 0.5).abs() < 0.03);
}

#[test]
fn nobody_is_moved_out_of_their_area_or_through_a_wall() {
    let area = seat_rows("density = 3, area = [[0, 0], [5, 0], [5, 9], [0, 9]]");
    assert_eq!(share_east(&area, 5.0), 0.0);
    // Whoever is drawn in the sealed room must not crowd the wall on its other side.
    let sealed = "floor = [{ name = 'f', walkable = [[0, 0], [6, 0], [6, 40], [0, 40]], walls = [[[4, 0], [4, 40]]] }]
        exit = [{ name = 'e', line = [[0, 1], [0, 3]] }]
        population = [{ name = 'p', density = 1.5 }]";
    assert!((share_east(sealed, 2.0) - 0.5).abs() < 0.03);
}

/// How many of each population never come into a corridor that they only pass through.
fn absent(alarm: u32, populations: &[String]) -> Vec<usize> {
    let mut run = start(&format!(
        "simulation = {{ alarm = {alarm}, max_time = {} }}
        floor = [{{ name = 'f', walkable = [[0, 0], [4, 0], [4, 2], [0, 2]] }}]
        exit = [
            {{ name = 'in', line = [[0, 0], [0, 2]] }},
            {{ name = 'shut', line = [[1, 2], [2, 2]] }},
            {{ name = 'out', line = [[4, 0], [4, 2]] }},
        ]
        event = [{{ time = 0, close = 'shut' }}]
        place = [{{ name = 'p', area = [[2, 0], [3, 0], [3, 1]] }}]
        type = [{{ name = 't', collections.normal = ['path_creation', 'leave_building', 'no_new_behaviour'] }}]
        population = [{}]",
        alarm + 60,
        populations.join(", ")
    ));
    while !run.is_over() {
        run.step().unwrap();
    }
    let mut counts = vec![0; populations.len()];
    for person in run.outcomes().filter(|it| it.status == Status::Absent) {
        counts[person.population] += 1;
    }
    counts
}

fn coming(count: u32, by: &str, seconds: u32) -> String {
    format!(
        "{{ name = 'by {by}', type = 't', count = {count}, familiar_exits = ['{by}'], exits = ['out'], \
         arrival = {{ distribution = 'uniform', min = 0, max = {seconds} }} }}"
    )
}

#[test]
fn more_people_may_come_over_time_than_would_fit_at_once() {
    assert_eq!(absent(620, &[coming(400, "in", 600)]), [0]);
}

#[test]
fn those_who_wait_at_one_entrance_hold_up_no_other() {
    let populations = [coming(100, "shut", 1), coming(20, "in", 40)];
    assert_eq!(absent(60, &populations), [100, 0]);
}

/// On each of two floors a corridor, with rooms of 16 and 32 m² to its north.
fn offices(population: &str) -> String {
    let floor = |name, elevation| {
        format!(
            "{{ name = '{name}', elevation = {elevation}, walkable = [[0, 0], [12, 0], [12, 6], [0, 6]], \
             walls = [[[0, 2], [1, 2]], [[2, 2], [7, 2]], [[8, 2], [12, 2]], [[4, 2], [4, 6]]] }}"
        )
    };
    format!(
        "floor = [{}, {}]
        exit = [
            {{ name = 'a', floor = 'low', line = [[0, 0], [0, 2]] }},
            {{ name = 'b', floor = 'high', line = [[0, 0], [0, 2]] }},
        ]
        room = [
            {{ name = 'office 1', floor = 'low', at = [2, 4] }},
            {{ name = 'office 2', floor = 'low', at = [8, 4] }},
            {{ name = 'office 3', floor = 'high', at = [2, 4] }},
        ]
        population = [{{ name = 'p', {population} }}]",
        floor("low", 0),
        floor("high", 3)
    )
}

#[test]
fn people_start_in_the_rooms_that_are_named() {
    // How many are in each office; nobody may be anywhere else.
    let counts = |population: &str| {
        let mut counts = [0; 3];
        for person in start(&offices(population)).outcomes() {
            let (floor, at) = (person.start.surface, person.start.position);
            assert!(
                at.y > 2.0 && (floor == 0 || at.x < 4.0),
                "{population}: {at}"
            );
            counts[2 * floor + usize::from(at.x > 4.0)] += 1;
        }
        counts
    };
    assert_eq!(counts("rooms = ['office 2'], density = 2"), [0, 64, 0]);
    assert_eq!(
        counts("rooms = ['*3', 'office 3'], density = 4.5"),
        [0, 0, 72]
    );
    let [small, large, above] = counts("rooms = ['off*'], density = 2, group_size = 2");
    assert_eq!(small + large + above, 128);
    assert!(small > 16 && above > 16 && large > small.max(above));
    assert_eq!(
        counts("rooms = ['off*'], floor = 'high', count = 9"),
        [0, 0, 9]
    );
}

#[test]
fn rooms_that_are_not_there_are_refused() {
    for (keys, cause) in [
        (
            "rooms = ['office*', 'ofice 2']",
            "`ofice 2`, but no room has such a name; there are `office 1`",
        ),
        (
            "rooms = ['office 3'], floor = 'low'",
            "no room of floor `low`",
        ),
        ("rooms = []", "is empty"),
        (
            "rooms = ['*'], area = [[0, 0], [3, 0], [3, 3]]",
            "leave out `area`",
        ),
    ] {
        let text = format!("format = 1\n{}", offices(&format!("count = 5, {keys}")));
        let catalogue = outflow_behaviours::catalogue();
        let loaded = outflow_scenario::load_text(&text, "s.toml".as_ref(), &[], &catalogue);
        let error = loaded.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
