//! Clearing times, and the limits at doorways.

use crate::{
    common::{Sandbox, number},
    scenes::{assert_has, assert_near, with},
};

const UNMARKED: &str = include_str!("cases/unmarked-doorway.toml");
const BOAT: &str = include_str!("cases/thirty-places.toml");

/// An office and a hall below, a loft above, and people who walk straight at 1 m/s.
const HOUSE: &str = "
    simulation = { alarm = 3 }
    floor = [
        { name = 'ground', walkable = [[0, 0], [20, 0], [20, 6], [0, 6]], walls = [[[10, 0], [10, 2.4]], [[10, 3.6], [10, 6]]] },
        { name = 'loft', elevation = 3, walkable = [[10, 11], [20, 11], [20, 20], [10, 20]] },
    ]
    stair = [{ bottom = { floor = 'ground', line = [[14, 6], [16, 6]] }, top = { floor = 'loft', line = [[14, 11], [16, 11]] } }]
    exit = [{ name = 'door', floor = 'ground', line = [[20, 2], [20, 4]] }]
    room = [
        { name = '=office', floor = 'ground', at = [5, 3] },
        { name = 'hall', floor = 'ground', at = [15, 3] },
        { name = 'gallery', floor = 'loft', area = [[10, 16], [20, 16], [20, 20], [10, 20]] },
    ]
    population = [
        { name = 'clerk', floor = 'ground', positions = [[2, 3]], speed = 1, pre_movement = 5 },
        { name = 'guest', floor = 'loft', positions = [[15, 19]], speed = 1, pre_movement = 20 },
    ]
";

fn egress_time(sandbox: &Sandbox, options: &str) -> f64 {
    sandbox
        .line(&format!(
            "run s.toml --no-report --out a --overwrite {options}"
        ))
        .expect(0);
    sandbox.json("a/summary.json")["egress_time"]["mean"]
        .as_f64()
        .unwrap()
}

#[test]
fn floors_and_rooms_are_clear_when_their_last_person_leaves() {
    let sandbox = with(HOUSE);
    sandbox.line("run s.toml --runs 2 --out a").expect(0);
    let rows = sandbox.table("a/clearing.csv");
    let row = |kind: &str, name: &str| {
        let row = rows
            .iter()
            .find(|row| row["kind"] == kind && row["name"] == name)
            .unwrap();
        (number(row, "people"), number(row, "clear"))
    };
    // Pre-movement, and the metres to the doorway, the gallery's edge and the stair.
    for (kind, name, by_hand) in [
        ("room", "'=office", 13.0),
        ("room", "gallery", 23.0),
        ("floor", "loft", 28.0),
    ] {
        let (people, clear) = row(kind, name);
        assert!(
            people == 1.0 && (by_hand..by_hand + 0.7).contains(&clear),
            "{name}: {clear}"
        );
    }
    let last = number(&sandbox.table("a/runs.csv")[0], "egress_time");
    assert_eq!(
        [row("room", "hall"), row("floor", "ground")],
        [(0.0, last), (1.0, last)]
    );

    let summary = sandbox.json("a/summary.json");
    assert_eq!(summary["floors"][0]["clear"], summary["egress_time"]);
    assert_near(&summary["floors"][1]["clear"]["p95"], 28.3, 0.4);
    assert_eq!(
        rows.len(),
        2 * (2 + summary["rooms"].as_array().unwrap().len())
    );
    assert_has(
        &sandbox.read("a/report.html"),
        &["Clearing times", "gallery"],
    );
}

#[test]
fn what_someone_never_leaves_is_never_clear_unless_they_are_in_a_refuge() {
    let sandbox = with(HOUSE);
    sandbox
        .line("run s.toml --set simulation.max_time=22 --no-report --out a")
        .expect(3);
    for row in sandbox.table("a/clearing.csv") {
        let is_held = ["ground", "hall", "loft", "gallery"].contains(&&*row["name"]);
        assert_eq!(row["clear"].is_empty(), is_held, "{row:?}");
    }

    let sandbox = with(include_str!("cases/late-to-refuge.toml"));
    sandbox.line("run s.toml --no-report --out a").expect(0);
    let summary = sandbox.json("a/summary.json");
    assert_eq!(summary["floors"][1]["people"], 21.0);
    assert_eq!(
        summary["floors"][1]["clear"]["max"],
        summary["refuges"][0]["last"]
    );
}

#[test]
fn design_flows_hold_at_a_doorway_that_nobody_marked() {
    let marked = format!("{UNMARKED}[[door]]\nline = [[10, 4.6], [10, 5.41]]");
    let thick = UNMARKED.replace(
        "walls = [[[10,0],[10,4.6]],[[10,5.41],[10,10]]]",
        "obstacles = [[[10,0],[10.3,0],[10.3,4.6],[10,4.6]],[[10,5.41],[10.3,5.41],[10.3,10],[10,10]]]",
    );
    // 99 headways at 1.3 × 0.51 a second, and then 10 m.
    let by_hand = 99.0 / (1.3 * 0.51) + 10.0;
    for scenario in [UNMARKED, &marked, &thick] {
        let time = egress_time(&with(scenario), "");
        assert!((by_hand - 3.0..1.05 * by_hand).contains(&time), "{time}");
    }
    assert!(egress_time(&with(UNMARKED), "--set simulation.movement=observed") < 100.0);
}

#[test]
fn a_gap_between_desks_has_no_boundary_layer() {
    let scenario = "
        simulation = { movement = 'design' }
        floor = [{ walkable = [[0, 0], [18, 0], [18, 4], [0, 4]], obstacles = [
            [[8, 0.1], [9, 0.1], [9, 1.7], [8, 1.7]], [[8, 2.3], [9, 2.3], [9, 3.9], [8, 3.9]],
            [[10, 0.1], [11, 0.1], [11, 1.7], [10, 1.7]], [[10, 2.3], [11, 2.3], [11, 3.9], [10, 3.9]]] }]
        exit = [{ line = [[18, 0.5], [18, 3.5]] }]
        population = [{ count = 30, area = [[0, 0], [7, 0], [7, 4], [0, 4]], pre_movement = 0 }]";
    let time = egress_time(&with(scenario), "");
    assert!(
        (29.0 / (1.3 * 0.6)..29.0 / (1.3 * 0.3)).contains(&time),
        "{time}"
    );
}

#[test]
fn an_exit_or_a_door_closes_after_so_many() {
    let door = "
        floor = [{ walkable = [[-5, 0], [20, 0], [20, 10], [-5, 10]], walls = [[[0, 0], [0, 3]], [[0, 6], [0, 10]]] }]
        door = [{ line = [[0, 3], [0, 6]], max_people = 30 }]
        exit = [{ name = 'boat', line = [[-5, 3], [-5, 6]] }, { name = 'far', line = [[20, 4], [20, 5]] }]
        population = [{ count = 100, area = [[0, 0], [7, 0], [7, 10], [0, 10]], pre_movement = 0 }]";
    let second_boat = format!(
        "{BOAT}[[event]]\ntime = 100\nopen = 'boat'
        [[population]]\ncount = 50\narea = [[0, 6], [8, 6], [8, 10], [0, 10]]\npre_movement = 101"
    );
    for (scenario, expected) in [
        (BOAT, [30.0, 70.0]),
        (door, [30.0, 70.0]),
        (&second_boat, [60.0, 90.0]),
    ] {
        let sandbox = with(scenario);
        egress_time(&sandbox, "--runs 3");
        let summary = sandbox.json("a/summary.json");
        assert_eq!(
            [0, 1].map(|exit| summary["exits"][exit]["people"].as_f64().unwrap()),
            expected
        );
    }
    with(BOAT)
        .line("run s.toml --set exit.boat.max_people=0")
        .fails(2, &["max_people"]);
}

#[test]
fn those_who_keep_to_the_stair_do_not_hold_a_floor_up() {
    let sandbox = with("");
    sandbox.line("run office --no-report --out a").expect(0);
    let (people, crossings) = (
        sandbox.table("a/people.csv"),
        sandbox.table("a/crossings.csv"),
    );
    let is_from_first = |id: &str| people[id.parse::<usize>().unwrap() - 1]["floor"] == "first";
    let last_off_flight = |counts: &dyn Fn(&str) -> bool| {
        (crossings.iter())
            .filter(|row| row["line"].ends_with("upper flight 1") && counts(&row["id"]))
            .fold(0.0, |last, row| number(row, "time").max(last))
    };
    let (own, anyone) = (last_off_flight(&is_from_first), last_off_flight(&|_| true));
    assert!(own + 10.0 < anyone, "{own} {anyone}");
    let summary = sandbox.json("a/summary.json");
    // A flight counts people at its foot, some seconds after they have stepped onto it.
    assert_near(&summary["floors"][1]["clear"]["max"], own - 6.0, 4.0);
}
