//! Rigid bodies in each other's way, in walkers' way, and in a building that changes.

use crate::{audit, wheels::runs};
use outflow_engine::{PersonOutcome, Simulation, Status};

/// Beds, wheelchairs and walkers who cross a 30 m corridor from both ends.
fn two_way(width: f64, counts: [u32; 3]) -> String {
    let mut text = format!(
        r#"
        floor = [{{ walkable = [[0, 0], [30, 0], [30, {width}], [0, {width}]] }}]
        exit = [{{ name = "west", line = [[0, 0], [0, {width}]] }}, {{ name = "east", line = [[30, 0], [30, {width}]] }}]"#
    );
    for (from, to, exit) in [(0, 12, "east"), (18, 30, "west")] {
        let kinds = ["bed", "wheelchair", "adult"].into_iter().zip(counts);
        for (kind, count) in kinds.filter(|&(_, count)| count > 0) {
            text += &format!(
                r#"
                [[population]]
                type = "{kind}"
                count = {count}
                exits = ["{exit}"]
                area = [[{from}, 0], [{to}, 0], [{to}, {width}], [{from}, {width}]]"#
            );
        }
    }
    text
}

#[test]
fn those_who_meet_in_a_corridor_keep_right_and_pass() {
    // The whole corridor takes a bed 43 s.
    for (width, counts, most) in [
        (2.6, [1, 0, 0], 80.0),
        (2.6, [1, 0, 15], 90.0),
        (1.8, [0, 3, 8], 80.0),
        (2.6, [2, 3, 15], 150.0),
    ] {
        for run in runs(&two_way(width, counts), 0..5) {
            assert!(run.time < most, "{counts:?} in {width} m: {} s", run.time);
        }
    }
}

#[test]
fn beds_start_facing_the_exit_that_they_are_sent_to() {
    let model = audit::load("test.toml", &two_way(2.6, [2, 0, 0]), &[]);
    for seed in 0..20 {
        let simulation = Simulation::new(&model, seed, 1).unwrap();
        for (id, east) in (1..).zip([1.0, 1.0, -1.0, -1.0]) {
            let facing = simulation.footprint_of(id).unwrap().facing;
            assert!(facing.x * east > 0.49, "seed {seed}: {facing}");
        }
    }
}

#[test]
fn a_bed_across_a_corridor_turns_to_and_fro() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [10, 0], [10, 2.6], [0, 2.6]] }]
        exit = [{ line = [[10, 0], [10, 2.6]] }]
        population = [{ type = "bed", positions = [[3, 1.3]], heading = 1.5708 }]"#;
    runs(text, 0..1).for_each(|run| assert!(run.time < 45.0, "{} s", run.time));
}

#[test]
fn a_bed_draws_away_from_a_wall_that_it_touches() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [10, 0], [10, 8], [0, 8]] }]
        exit = [{ line = [[4, 8], [6, 8]] }]
        population = [{ type = "bed", positions = [[5, 0.4991]], heading = 0 }]"#;
    runs(text, 0..1).for_each(|run| assert!(run.time < 60.0, "{} s", run.time));
}

#[test]
fn a_door_or_a_ramp_that_closes_on_a_body_lets_it_go() {
    let text = r#"
        floor = [
          { name = "low", walkable = [[0, 0], [5, 0], [5, 8], [0, 8]] },
          { name = "high", elevation = 0.3, walkable = [[9, 0], [18, 0], [18, 8], [9, 8]], walls = [[[13, 0], [13, 1]], [[13, 3], [13, 5]], [[13, 7], [13, 8]]] },
        ]
        exit = [{ floor = "low", line = [[0, 1], [0, 3]] }]
        door = [{ name = "door", floor = "high", line = [[13, 1], [13, 3]] }]
        stair = [
          { name = "ramp", kind = "ramp", bottom = { floor = "low", line = [[5, 1], [5, 3]] }, top = { floor = "high", line = [[9, 1], [9, 3]] } },
          { kind = "ramp", bottom = { floor = "low", line = [[5, 5], [5, 7]] }, top = { floor = "high", line = [[9, 5], [9, 7]] } },
        ]"#;
    for kind in ["bed", "wheelchair"] {
        for (gate, tenths) in [("door", 20..65), ("ramp", 75..180)] {
            for time in tenths.step_by(3).map(|tenths| f64::from(tenths) / 10.0) {
                let text = format!(
                    r#"{text}
                    population = [{{ type = "{kind}", floor = "high", positions = [[15.5, 2]] }}]
                    event = [{{ time = {time}, close = "{gate}" }}]"#
                );
                let run = audit::run(&audit::load("test.toml", &text, &[]), 1);
                let is_out = matches!(run.people[0].status, Status::Out { .. });
                assert!(is_out, "{kind}: the {gate} closes at {time} s");
            }
        }
    }
}

#[test]
fn nobody_waits_behind_a_parked_bed() {
    // It leaves no gap at the wall, and then one that a walker only just fits.
    for (kind, x) in [("adult", 1.2), ("wheelchair", 1.2), ("adult", 1.57)] {
        let text = format!(
            r#"
            floor = [{{ walkable = [[0, 0], [8, 0], [8, 10], [0, 10]] }}]
            exit = [{{ line = [[0, 0], [1.5, 0]] }}]
            population = [
              {{ type = "{kind}", positions = [[0.5, 8]] }},
              {{ type = "bed", positions = [[{x}, 4], [3.3, 5.3]], heading = [0, 1.2], pre_movement = 60 }},
            ]"#
        );
        for run in runs(&text, 0..3) {
            let status = run.people[0].status;
            assert!(
                matches!(status, Status::Out { egress_time: time, .. } if time < 35.0),
                "{kind} by a bed at {x}: {status:?}"
            );
        }
    }
}

#[test]
fn without_its_ramp_the_whole_ward_fits_in_the_refuge_and_the_walkers_leave() {
    let text = outflow_maps::find("hospital").unwrap().text;
    let model = audit::load("test.toml", text, &["stair.ramp.open=false"]);
    for seed in 0..3 {
        let mut run = audit::run(&model, seed);
        let staff = run.people.split_off(46);
        assert!(
            staff
                .iter()
                .all(|it| matches!(it.status, Status::Out { .. }))
        );
        run.assert_all(|status| match status {
            Status::Out {
                egress_time: time, ..
            } => time < 150.0,
            status => matches!(status, Status::InRefuge { .. }),
        });
    }
}

#[test]
fn everyone_finds_a_place_in_a_refuge_that_has_no_walls() {
    let text = r#"
        floor = [{ walkable = [[0, 0], [20, 0], [20, 12], [0, 12]] }]
        exit = [{ line = [[20, 2], [20, 2.6]] }]
        place = [{ name = "bay", kind = "refuge", area = [[11, 5], [17, 5], [17, 8], [11, 8]] }]
        population = [
          { type = "bed", count = 2, area = [[0, 0], [9, 0], [9, 12], [0, 12]] },
          { type = "wheelchair", count = 6, area = [[0, 0], [9, 0], [9, 12], [0, 12]] },
        ]"#;
    let model = audit::load("test.toml", text, &["simulation.max_time=200"]);
    for seed in 0..10 {
        let run =
            audit::run(&model, seed).assert_all(|status| matches!(status, Status::InRefuge { .. }));
        for at in run.people.iter().map(|person| person.end.position) {
            assert!(
                (at.x - 14.0).abs() < 3.01 && (at.y - 6.5).abs() < 1.51,
                "seed {seed}: {at}"
            );
        }
    }
}

#[test]
fn walkers_get_past_a_wheelchair_that_is_cut_off_by_a_wall() {
    let text = r#"
        floor = [
          { name = "low", walkable = [[0, 0], [20, 0], [20, 6], [0, 6]] },
          { name = "high", elevation = 3, walkable = [[26, 0], [30, 0], [30, 6], [26, 6]] },
        ]
        stair = [{ bottom = { floor = "low", line = [[20, 0], [20, 1.5]] }, top = { floor = "high", line = [[26, 0], [26, 1.5]] } }]
        exit = [{ floor = "high", line = [[30, 0], [30, 2]] }]
        population = [
          { type = "wheelchair", floor = "low", positions = [[10, 0.7], [14, 0.5], [19.2, 1.9]] },
          { floor = "low", count = 40, area = [[0, 0], [9, 0], [9, 3], [0, 3]] },
        ]"#;
    let model = audit::load("test.toml", text, &[]);
    for seed in 0..10 {
        let run = audit::run(&model, seed);
        let is_out = |person: &&_| {
            matches!(
                person,
                PersonOutcome {
                    status: Status::Out { .. },
                    ..
                }
            )
        };
        assert_eq!(run.people.iter().filter(is_out).count(), 40, "seed {seed}");
    }
}
