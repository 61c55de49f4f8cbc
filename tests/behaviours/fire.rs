//! Dose and tenability.

use crate::{
    common::{Row, Sandbox, assert_near, number},
    scenes::ROOM,
};
use serde_json::Value;

/// A type that stays where it is until its pre-movement is over, whatever it sees.
pub const CALM: &str = "type = [{ name = 'calm', collections.evacuation = \
    ['pre_movement', 'path_creation', 'leave_building'] }]\n";
const EVERYWHERE: &str = "area = [[0, 0], [30, 0], [30, 12], [0, 12]]";

pub struct Batch {
    pub printed: String,
    pub summary: Value,
    pub people: Vec<Row>,
    pub sandbox: Sandbox,
}

pub fn run_in(sandbox: Sandbox, scenario: &str, status: i32, options: &[&str]) -> Batch {
    sandbox.write("s.toml", scenario);
    let output = sandbox.outflow(&[&["run", "s.toml", "--out", "out"], options].concat());
    Batch {
        printed: output.expect(status).stdout,
        summary: sandbox.json("out/summary.json"),
        people: sandbox.table("out/people.csv"),
        sandbox,
    }
}

pub fn run(scenario: &str, status: i32) -> Batch {
    run_in(Sandbox::new(), scenario, status, &[])
}

#[test]
fn a_room_full_of_smoke_fails_in_any_time_and_says_what_it_did_to_pre_movement() {
    let batch = run(
        &format!(
            "simulation.available_time = 300\n{ROOM}hazard = [{{ name = 'sofa', {EVERYWHERE}, extinction = 8 }}]
            population = [{{ count = 10, pre_movement = 60 }}]"
        ),
        0,
    );
    let air = &batch.summary["tenability"];
    assert_eq!(
        [&air["passed"], &batch.summary["available_time"]["passed"]],
        [false; 2]
    );
    assert_eq!(air["people_over"], 10.0);
    assert_eq!(air["pre_movement_cut"]["drawn"], 60.0);
    assert!(batch.printed.contains("Fail:") && !batch.printed.contains("Pass"));
    assert_eq!(number(&batch.people[0], "least_visibility"), 0.375);
    let report = batch.sandbox.read("out/report.html");
    for part in [
        "sofa",
        "from a mean of 60.0 s to 0.1 s",
        "ASET, until",
        "RSET, until",
        "W1",
    ] {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn the_margin_is_from_passing_a_place_until_it_is_untenable_by_its_rooms_limit() {
    let scenario = |room: &str| {
        format!(
            "{ROOM}{CALM}room = [{{ at = [1, 1] {room} }}]
            hazard = [{{ {EVERYWHERE}, start = 50, extinction = 0.25 }}, {{ {EVERYWHERE}, start = 70, extinction = 0.25 }},
                {{ {EVERYWHERE}, start = 90, extinction = 0, temperature = 61 }}]
            population = [{{ type = 'calm', positions = [[10, 6]], speed = 1, pre_movement = 5 }}]"
        )
    };
    for (room, untenable) in [
        ("", 70.0),
        (", visibility = 20", 50.0),
        (", visibility = 5", 90.0),
    ] {
        let batch = run(&scenario(room), 0);
        let margin = batch.summary["tenability"]["least_margin"]
            .as_f64()
            .unwrap();
        assert_near(
            margin,
            untenable - number(&batch.people[0], "egress_time"),
            0.002,
        );
        assert_eq!(batch.summary["tenability"]["passed"], true);
    }
}

#[test]
fn a_margin_counts_from_a_dose_only_once_that_is_over_its_limit() {
    // They leave the smoke 12 s after setting off, and the room 140 s later. The dose is over at 193 s.
    let margin = |pre_movement: f64| {
        let scenario = format!(
            "{ROOM}{CALM}fire.incapacitation = false
            hazard = [{{ area = [[14, 5], [16, 5], [16, 7], [14, 7]], temperature = 100, start = 50 }},
                {{ area = [[14, 5], [16, 5], [16, 7], [14, 7]] }}]
            population = [{{ type = 'calm', positions = [[15, 6]], speed = 0.1, pre_movement = {pre_movement} }}]"
        );
        number(&run(&scenario, 0).people[0], "margin")
    };
    assert_near(margin(100.0), -112.0, 1.0);
    assert_near(margin(200.0), -212.0, 1.0);
}

#[test]
fn people_fall_at_their_own_dose_and_a_ninth_of_them_before_the_limit() {
    // 0.3 of a dose takes 60 s.
    let co = (0.3_f64 / 2.764_166_7e-5).powf(1.0 / 1.036) / 1e6;
    let batch = run(
        &format!(
            "simulation.max_time = 60\n{ROOM}hazard = [{{ {EVERYWHERE}, extinction = 0, co = {co} }}]
            population = [{{ count = 800, pre_movement = 100 }}]"
        ),
        3,
    );
    let fallen = Vec::from_iter(
        batch
            .people
            .iter()
            .filter(|it| it["status"] == "incapacitated"),
    );
    assert_near(fallen.len() as f64 / 800.0, 0.114, 0.035);
    for person in fallen {
        assert_near(number(person, "fed"), number(person, "fell") / 200.0, 1e-4);
        assert_eq!(
            [&person["x"], &person["y"]],
            [&person["end_x"], &person["end_y"]]
        );
    }
}

#[test]
fn the_fallen_block_no_door_and_leave_no_group_or_vehicle_waiting() {
    let batch = run(
            "fire.incapacitation = { distribution = 'uniform', min = 0.01, max = 1.5 }
            floor = [{ walkable = [[0, 0], [12, 0], [12, 8], [0, 8]] }]
            exit = [{ line = [[0, 3.5], [0, 4.5]] }]
            hazard = [{ area = [[0, 0], [2, 0], [2, 8], [0, 8]], extinction = 1, temperature = 300 }]
            population = [{ count = 40, group_size = 3 }, { type = 'wheelchair', count = 6 }]",
        3,
    );
    let count = |status: &str| {
        batch
            .people
            .iter()
            .filter(|it| it["status"] == status)
            .count()
    };
    assert!(count("incapacitated") > 5 && count("out") > 5);
    assert_eq!(count("incapacitated") + count("out"), 46);
}

#[test]
fn whoever_stays_put_is_held_to_the_limits_after_the_rest_are_out() {
    let scenario = |stairwell: &str| {
        format!(
            "simulation = {{ available_time = 100, max_time = 900 }}
            floor = [{{ name = 'L{{n}}', walkable = [[0, 0], [10, 0], [10, 6], [0, 6]], repeat = {{ first = 0, last = 1, height = 3 }} }}]
            stairwell = [{{ name = 'core', floors = ['L*'], line = [[10, 2], [10, 3]], width = 1.1 {stairwell} }}]
            exit = [{{ floor = 'L0', line = [[0, 2], [0, 3]] }}]
            alarm = [{{ floors = ['L0'], time = 0 }}, {{ floors = ['L1'], time = false }}]
            hazard = [{{ floor = 'L0', area = [[8, 0], [10, 0], [10, 6], [8, 6]], start = 200, spread = 0.5 }}]
            population = [{{ floor = 'L*', count = 3 }}]"
        )
    };
    let sealed = run(&scenario(""), 0).summary;
    assert_eq!(
        [
            &sealed["tenability"]["passed"],
            &sealed["available_time"]["passed"]
        ],
        [true; 2]
    );
    let open = run(&scenario(", stops_smoke = false"), 0).summary;
    assert_eq!(open["tenability"]["people_over"], 3.0);
    assert_eq!(open["available_time"]["passed"], false);
}

#[test]
fn passengers_and_patients_breathe_and_staff_who_fall_are_replaced_or_missed() {
    let batch = run(
        "simulation.max_time = 900
        fire.incapacitation = { distribution = 'uniform', min = 0.02, max = 0.6 }
        floor = [{ name = 'L{n}', walkable = [[0, 0], [12, 0], [12, 8], [0, 8]], repeat = { first = 0, last = 1, height = 3 } }]
        lift = [{ floors = ['L*'], line = [[12, 3], [12, 4.2]], speed = 0.2 }]
        exit = [{ floor = 'L0', line = [[0, 3], [0, 4.5]] }]
        hazard = [{ floor = 'L0', area = [[0, 0], [12, 0], [12, 8], [0, 8]], extinction = 0, temperature = 100 },
            { floor = 'L1', area = [[0, 0], [12, 0], [12, 8], [0, 8]], extinction = 0, temperature = 100 }]
        population = [{ floor = 'L1', count = 20, lift_share = 1 },
            { name = 'patients', floor = 'L0', count = 8, type = 'wheelchair', assistance = { device = 'own', staff = 2, preparation = 20 } },
            { floor = 'L0', count = 6, assists = ['patients'] }]",
        3,
    );
    let count = |status: &str| {
        batch
            .people
            .iter()
            .filter(|it| it["status"] == status)
            .count()
    };
    assert!(count("incapacitated") > 2 && count("out") > 15 && count("time_limit") == 0);
    // Air of 100 °C gives a dose of 1 in 475.5 s, in a lift or out of it.
    for person in &batch.people {
        let until = ["egress_time", "fell"]
            .into_iter()
            .find(|&it| !person[it].is_empty());
        let until = until.map_or(900.0, |column| number(person, column));
        assert_near(number(person, "fed_heat"), until / 475.5, 1e-3);
    }
}
