//! Staff, and the patients whom they fetch.

use crate::{audit, common::Sandbox};
use outflow_engine::{Barrier, PersonOutcome, Simulation, Status};

const WARD: &str = include_str!("cases/patients.toml");

fn people(more: &str, sets: &[&str]) -> Vec<PersonOutcome> {
    audit::run(&audit::load("s.toml", &format!("{WARD}\n{more}"), sets), 1).people
}

fn egress_time(person: &PersonOutcome) -> f64 {
    match person.status {
        Status::Out { egress_time, .. } => egress_time,
        status => panic!("person {} is {status:?}", person.id),
    }
}

#[test]
fn a_patient_moves_only_between_their_staff_who_come_back_up_for_the_next() {
    let model = audit::load("s.toml", WARD, &[]);
    let (mut simulation, mut climbs) = (Simulation::new(&model, 1, 1).unwrap(), 0);
    while !simulation.is_over() {
        simulation.step().unwrap();
        let flights = simulation
            .crossings()
            .filter(|it| it.gate >= model.building().gates().len() - 2);
        climbs += flights.filter(|it| it.direction < 0).count();
        for patient in (1..=3).filter_map(|id| simulation.person(id)) {
            let is_near = |id| {
                simulation
                    .location_of(id)
                    .position
                    .distance(patient.location.position)
                    < 3.5
            };
            assert!(
                patient.velocity.length() == 0.0 || is_near(4) && is_near(5),
                "{}",
                simulation.time()
            );
        }
    }
    // Two nurses, two flights, twice.
    assert_eq!(climbs, 8);
    let people = Vec::from_iter(simulation.outcomes());
    let last = people[..3].iter().map(egress_time).fold(0.0, f64::max);
    assert!(
        people[..3]
            .iter()
            .all(|it| it.assisted_by == [4, 5] && it.set_off > Some(30.0))
    );
    assert!(
        people[3..]
            .iter()
            .all(|it| it.assisted_by.is_empty() && egress_time(it) > last)
    );
}

#[test]
fn staff_keep_to_the_order_of_their_list_and_never_split_up_for_good() {
    let far = "[[population]]\nname = 'far'\nfloor = 'ward'\npositions = [[15, 4]]
        assistance = { device = 'carry-chair', preparation = 0 }";
    let sets = [
        "population.nurses.assists=['far', 'patients']",
        "population.nurses.positions=[[9, 3], [13, 3], [12, 5]]",
    ];
    let times = Vec::from_iter(people(far, &sets).iter().map(egress_time));
    assert!(times[..6].iter().all(|&time| time > times[6]), "{times:?}");
}

#[test]
fn too_few_staff_are_named_before_the_run_and_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", WARD.replace("staff = 2", "staff = 3"));
    let checked = sandbox.outflow(&["check", "s.toml"]).expect(0);
    assert!((checked.stdout + &checked.stderr).contains("too few staff for population `patients`"));
    sandbox
        .outflow(&["run", "s.toml", "--out", "r", "--no-report"])
        .expect(3);
    let left = &sandbox.json("r/summary.json")["left_inside"][0];
    assert!(
        left["people"] == 3 && left["barrier"].as_str().unwrap().contains("too few staff"),
        "{left}"
    );
}

#[test]
fn without_a_stair_that_they_can_use_patients_are_taken_to_the_refuge() {
    for sets in [
        &["population.patients.avoid=['stair']"][..],
        &[
            "population.patients.type=wheelchair",
            "population.patients.assistance.device=own",
        ],
    ] {
        let people = people("", sets);
        let is_sheltered =
            |it: &PersonOutcome| matches!(it.status, Status::InRefuge { time, .. } if time > 30.0);
        assert!(people[..3].iter().all(is_sheltered), "{people:#?}");
        assert!(people[3..].iter().all(|it| egress_time(it) > 60.0));
    }
}

#[test]
fn someone_in_a_wheelchair_goes_down_in_a_device_and_only_some_devices_go_up() {
    assert!(
        people("", &["population.patients.type=wheelchair"])
            .iter()
            .all(|it| egress_time(it) > 0.0)
    );
    let from_below = |device| {
        let device = format!("population.patients.assistance.device={device}");
        let sets = ["floor.ward.elevation=-3", "place.lobby.kind=work", &device];
        people("", &sets).swap_remove(0)
    };
    assert!(egress_time(&from_below("carry-chair")) > 30.0);
    assert_eq!(from_below("evacuation-chair").barrier, Some(Barrier::Steps));
}

const LIFT: &str =
    "[[lift]]\nname = 'car'\nfloors = ['*']\nline = [[16, 3.3], [16, 4.7]]\nsize = [1.4, 2.4]";

#[test]
fn a_bed_rides_down_with_its_staff() {
    let sets = [
        "population.patients.type=bed",
        "population.patients.assistance.device=own",
    ];
    let people = people(LIFT, &sets);
    assert!(
        people
            .iter()
            .all(|it| egress_time(it) > 60.0 && it.lift == Some(0)),
        "{people:#?}"
    );
}

#[test]
fn staff_ride_up_where_there_is_no_stair_or_their_via_says_so() {
    let rides_up = |set| {
        let sets = ["population.patients.lift_share=1", set];
        let model = audit::load("s.toml", &format!("{WARD}\n{LIFT}"), &sets);
        let (mut simulation, mut people) = (Simulation::new(&model, 1, 1).unwrap(), 0);
        while !simulation.is_over() {
            simulation.step().unwrap();
            let upstairs = simulation.lift_stops().iter().filter(|it| it.floor == 1);
            people += upstairs.map(|it| it.alighted).sum::<u32>();
        }
        assert!(simulation.outcomes().all(|it| egress_time(&it) > 60.0));
        people
    };
    // Two nurses come back twice.
    assert_eq!(rides_up("stairwell.stair.open=false"), 4);
    assert_eq!(rides_up("population.nurses.via=['car']"), 4);
    assert_eq!(rides_up("stairwell.stair.open=true"), 0);
}

#[test]
fn staff_who_wait_for_a_lift_climb_the_stair_once_it_is_out_of_service() {
    let more = format!("{LIFT}\nstart = 100\n[[event]]\ntime = 50\nclose = 'car'");
    let sets = [
        "population.nurses.via=['car']",
        "population.nurses.floor=ground",
    ];
    let people = people(&more, &sets);
    assert!(
        people
            .iter()
            .all(|it| it.lift.is_none() && egress_time(it) > 80.0)
    );
}

#[test]
fn staff_stay_for_a_way_that_an_event_opens_later() {
    let more = format!("{LIFT}\nopen = false\n[[event]]\ntime = 90\nopen = 'car'");
    let sets = [
        "population.patients.type=wheelchair",
        "population.patients.assistance.device=own",
        "place.lobby.kind=work",
    ];
    assert!(people(&more, &sets).iter().all(|it| egress_time(it) > 90.0));
}

#[test]
fn a_stretcher_holds_up_those_behind_it_on_a_stair() {
    let walkers =
        "[[population]]\nfloor = 'ward'\ncount = 3\npre_movement = 8\nspeed = 1.3\nspeed_down = 1
        area = [[5, 0], [8, 0], [8, 3], [5, 3]]";
    let mean = |pre_movement| {
        let sets = [
            "population.patients.positions=[[2, 4]]",
            "population.patients.assistance={ device = 'stretcher', preparation = 0 }",
            "population.nurses.positions=[[3, 3.7], [3, 4.3], [3.6, 3.7], [3.6, 4.3]]",
            pre_movement,
        ];
        people(walkers, &sets)[5..]
            .iter()
            .map(egress_time)
            .sum::<f64>()
            / 3.0
    };
    let [behind, before] = [
        "population.nurses.pre_movement=5",
        "population.nurses.pre_movement=90",
    ]
    .map(mean);
    assert!(behind > before + 2.0, "{behind} s against {before} s");
}

/// A room with a near way out round the corner of a corridor `width` metres wide, and a far one.
fn corner(width: f64) -> String {
    let [inner, outer] = [14.0, 14.0 + width];
    format!(
        r#"
        floor = [{{ walkable = [[-30, 0], [{outer}, 0], [{outer}, 6], [{inner}, 6], [{inner}, {width}], [10, {width}], [10, 6], [-30, 6]] }}]
        exit = [{{ name = "near", line = [[{inner}, 6], [{outer}, 6]] }}, {{ name = "far", line = [[-30, 2], [-30, 4]] }}]
        population = [{{ type = "bed", positions = [[5, 2]] }}]"#
    )
}

#[test]
fn a_bed_is_not_sent_round_a_corner_that_it_is_too_long_for() {
    let bed = |width, sets| {
        audit::run(&audit::load("s.toml", &corner(width), sets), 1)
            .people
            .swap_remove(0)
    };
    // The ladder problem gives 1.28 m for a bed of 1.0 by 2.2 m with round ends.
    assert!(matches!(bed(1.2, &[]).status, Status::Out { exit: 1, .. }));
    assert!(matches!(bed(1.5, &[]).status, Status::Out { exit: 0, .. }));
    assert_eq!(
        bed(1.2, &["exit.far.open=false"]).barrier,
        Some(Barrier::Length)
    );
}
