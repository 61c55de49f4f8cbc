//! Small versions of the tests of doors, corridors and stairs, which a fit can run thousands of times.

use super::{
    Test, data,
    plans::{Flight, Way, corridor, room_with_door, suite_of_rooms, waiting_room},
};
use crate::{
    Finding,
    builder::{ADULTS, Builder, LABORATORY, across, lattice, rect},
    finding::Bar,
    gauge::{Gauge, Tracks, centre, interpolate},
    harness::{Harness, Outcome},
};

const fn test(id: &'static str, run: fn(&Harness, &mut Finding) -> Outcome) -> Test {
    Test {
        id,
        title: id,
        method: "",
        run,
    }
}

pub(super) const TESTS: &[Test] = &[
    test("small-doors", doors),
    test("small-corridors", corridors),
    test("small-two-way", two_way),
    test("small-stairs", stairs),
];

fn doors(harness: &Harness, finding: &mut Finding) -> Outcome {
    let flow =
        |scenario: Builder| Outcome::Ok(harness.load_unkept("", &scenario)?.run(1)?.flow("door"));
    for [width, measured] in data::NARROW_DOORS {
        let flow = flow(room_with_door(width, 60, LABORATORY))?;
        finding.check(width, flow, Bar::Percent(measured, 20.0), "people/s");
    }
    for (width, people) in [(0.8, 100), (1.0, 120), (1.5, 150), (2.5, 150)] {
        let flow = flow(room_with_door(width, people, LABORATORY))?;
        finding.check(
            width,
            flow / width,
            Bar::Percent(data::DOOR_FLOW, 9.0),
            "people/m/s",
        );
    }
    for movement in ["observed", "drill"] {
        let trial =
            harness.load_unkept("", &room_with_door(1.0, 100, LABORATORY).moving(movement))?;
        let tracks = Tracks::record(&trial, 1)?;
        let straight: f64 = tracks
            .people
            .iter()
            .map(|track| track[0].position.length())
            .sum();
        let walked: f64 = tracks
            .run
            .people
            .iter()
            .map(|person| f64::from(person.distance))
            .sum();
        finding.check(
            format!("{movement}-detour"),
            walked / straight,
            Bar::AtMost(1.3),
            "times the straight way",
        );
        let [density, _] =
            tracks.density_and_speed(Gauge::new([-2.0, -1.0], [-0.5, 1.0]), 10.0..25.0);
        finding.check(
            format!("{movement}-queue"),
            density,
            Bar::Between(2.5, 5.5),
            "people/m²",
        );
    }
    let wide = flow(room_with_door(5.0, 150, LABORATORY))? / 5.0;
    finding.check(5, wide, Bar::Percent(data::DOOR_FLOW, 10.0), "people/m/s");
    let fine = flow(room_with_door(1.0, 100, LABORATORY).setting("time_step", 0.05))?;
    finding.check(
        "half-step",
        fine,
        Bar::Percent(data::DOOR_FLOW, 9.0),
        "people/m/s",
    );
    for depth in [0.4, 4.0] {
        let scenario = Builder::new()
            .floor(
                "rooms",
                &suite_of_rooms(-10.0, &[[10.0, 10.0], [depth, 1.2], [3.0, 10.0]]),
            )
            .crowd("people", 120, &waiting_room(), LABORATORY)
            .door("door", across(depth / 2.0, 0.0, 1.2))
            .exit("far wall", across(depth + 3.0, 0.0, 10.0));
        let bar = Bar::Percent(data::DOOR_FLOW, 12.0);
        finding.check(
            format!("depth-{depth}"),
            flow(scenario)? / 1.2,
            bar,
            "people/m/s",
        );
    }
    Ok(())
}

fn corridors(harness: &Harness, finding: &mut Finding) -> Outcome {
    let measure = |width: f64, density: f64, speed: &str, is_even: bool| {
        let (start, seconds) = ((35.0 * data::weidmann(density) + 5.0).round(), 8.0..22.0);
        let length = start + 20.0 + 20.0;
        let scenario =
            corridor(Builder::new(), length, width).setting("max_time", seconds.end + 1.0);
        let places = lattice(
            [0.0, 0.0],
            [length, width],
            (density * length * width) as usize,
        );
        let scenario = match is_even {
            true => scenario.people("people", &places, speed),
            false => scenario
                .population("people", speed)
                .with("density", density),
        };
        let tracks = Tracks::record(&harness.load_unkept("", &scenario)?, 1)?;
        Outcome::Ok(
            tracks.density_and_speed(Gauge::new([start, 0.0], [start + 20.0, width]), seconds),
        )
    };
    let alike = r#"{ distribution = "uniform", min = 1.2, max = 1.4 }"#;
    for nominal in [1.0, 2.0] {
        let [density, speed] = measure(4.0, nominal, alike, true)?;
        finding.check(
            format!("wide-{nominal}"),
            speed,
            Bar::Near(data::weidmann(density), 0.2),
            "m/s",
        );
    }
    finding.check(
        "wide-4",
        measure(4.0, 4.0, alike, true)?[1],
        Bar::Between(0.1, 0.25),
        "m/s",
    );
    for per_metre in [0.9, 1.3, 1.7, 2.1] {
        let [density, speed] = measure(0.6, per_metre / 0.6, "1.3", true)?;
        let [low, high] = [data::SINGLE_FILE.low, data::SINGLE_FILE.high]
            .map(|edge| interpolate(edge, density * 0.6));
        finding.check(
            format!("file-{per_metre}"),
            speed,
            Bar::Between(low, high),
            "m/s",
        );
    }
    Ok(())
}

fn two_way(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (width, seconds) = (3.6, 20.0..32.0);
    for [density, speed] in data::TWO_WAY {
        let start = (35.0 * speed).round();
        let length = 2.0 * start + 40.0;
        let (area, count) = (
            rect(0.0, 0.0, length, width),
            (density * length * width / 2.0) as usize,
        );
        let scenario = corridor(Builder::new(), length, width)
            .setting("max_time", seconds.end + 1.0)
            .exit("west", across(0.0, width / 2.0, width))
            .crowd("eastward", count, &area, LABORATORY)
            .bound_for("east")
            .crowd("westward", count, &area, LABORATORY)
            .bound_for("west");
        let tracks = Tracks::record(&harness.load_unkept("", &scenario)?, 1)?;
        let gauge = Gauge::new([start, 0.0], [start + 40.0, width]);
        let [_, ours] = tracks.density_and_speed(gauge, seconds.clone());
        finding.check(density, ours, Bar::Percent(speed, 20.0), "m/s");
        let lanes = super::corridors::same_way(&tracks, gauge, seconds.clone());
        finding.check(format!("{density}-lanes"), lanes, Bar::AtLeast(75.0), "%");
    }
    Ok(())
}

fn stairs(harness: &Harness, finding: &mut Finding) -> Outcome {
    for (width, people) in [(1.0, 60), (1.2, 70), (2.0, 100)] {
        let scenario = Flight::ordinary(Way::Down, width).with_crowd(people, LABORATORY);
        let flow = harness.load_unkept("", &scenario)?.run(1)?.flow("stair") / width;
        finding.check(width, flow, Bar::Between(0.9, 1.2), "people/m/s");
    }
    let scenario = Flight::ordinary(Way::Up, 1.5).with_crowd(70, ADULTS);
    let flow = harness.load_unkept("", &scenario)?.run(1)?.flow("stair") / 1.5;
    finding.check(
        "up",
        flow,
        Bar::Percent(data::STAIR_UP_FLOW, 20.0),
        "people/m/s",
    );
    let flight = Flight {
        way: Way::Down,
        width: 2.0,
        run: 5.0,
        rise: 3.0,
    };
    let tracks = Tracks::record(
        &harness.load_unkept("", &flight.with_crowd(100, ADULTS))?,
        1,
    )?;
    let history = tracks.history(Gauge::new([0.0, -1.0], [5.0, 1.0]).on(Flight::SURFACE), 1.0);
    let points: Vec<_> = history
        .into_iter()
        .map(|(_, point)| point)
        .filter(|point| point[0] > 0.6)
        .collect();
    let [density, speed] = centre(&points);
    let [low, high] =
        [data::STAIR_DOWN.low, data::STAIR_DOWN.high].map(|edge| interpolate(edge, density));
    finding.check("speed", speed, Bar::Between(low, high), "m/s");
    Ok(())
}
