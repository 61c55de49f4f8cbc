//! Lifts.

use super::Test;
use crate::{
    Finding,
    builder::{ADULTS, Builder, Point, across, rect},
    finding::Bar,
    harness::{Harness, Outcome},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "lift-klote",
        title: "Five lifts empty a tower in the time of Klote's worked example",
        method: "21 floors 3.2 m apart, and a bank of five cars for 16 at 3 m/s and 1.2 m/s², whose \
                 doors take 5.3 s. 90 people ride from each of the top eleven floors and 3 from each \
                 of the rest. Klote's formulas (NISTIR 4730) give 89.1 s for a full round trip from \
                 the top, and 1,079 s as each car's share of all the trips. The example's figures \
                 were recomputed, and not checked against the report. The time is that until the \
                 last car has unloaded and shut its doors.",
        run: klote,
    },
    Test {
        id: "nist-2.7",
        title: "Someone leaves by a lift (NIST 2.7, ISO 20)",
        method: "Two rooms 3.5 m over each other are joined only by a lift, which starts in the lower. \
                 One person at 1 m/s calls it from the upper room, rides down and walks 7.7 m to a \
                 1 m exit. By hand: two trips of 5 s, three movements of the doors of 2 s, 1 s to \
                 step in and 1 s to step out, and the walk.",
        run: one_ride,
    },
];

fn lift(scenario: Builder, name: &str, line: [Point; 2]) -> Builder {
    let entry = scenario.entry("lift").with("name", format!("{name:?}"));
    entry.with("floors", r#"["*"]"#).with_points("line", &line)
}

fn klote(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (lobby, mut scenario) = (rect(0.0, 0.0, 14.0, 8.0), Builder::new());
    for number in 1..=21 {
        let name = number.to_string();
        scenario = (scenario.floor(&name, &lobby))
            .with("elevation", format!("{:.1}", 3.2 * f64::from(number - 1)));
        scenario = match number {
            1 => scenario.exit("out", [[5.0, 0.0], [9.0, 0.0]]),
            _ => (scenario.crowd(&name, if number > 10 { 90 } else { 3 }, &lobby, ADULTS))
                .with("lift_share", 1),
        };
    }
    for car in 1..=5 {
        let x = 2.2 * f64::from(car);
        scenario = lift(
            scenario,
            &format!("car {car}"),
            [[x - 0.2, 8.0], [x + 1.0, 8.0]],
        )
        .with("bank", r#""all""#)
        .with("capacity", 16)
        .with("speed", 3)
        .with("acceleration", 1.2)
        .with("door_time", 5.3);
    }
    let mut stops = Vec::new();
    let run = harness.load("tower", &scenario)?.watch(1, |simulation| {
        stops.extend_from_slice(simulation.lift_stops());
    })?;
    let unloaded = || stops.iter().filter(|stop| stop.alighted > 0);
    let carried: u32 = unloaded().map(|stop| stop.alighted).sum();
    let last = unloaded().filter_map(|stop| stop.left).fold(0.0, f64::max);
    finding.check(
        "carried",
        carried.into(),
        Bar::Exactly(run.people.len() as f64),
        "people",
    );
    finding.check("all", last, Bar::Percent(1079.0, 10.0), "s");
    // A car that leaves at the alarm goes to the top, where a full load has gathered by then.
    let top = stops
        .iter()
        .find(|stop| stop.floor == 20 && stop.boarded == 16);
    let trip = top.and_then(|top| unloaded().find(|stop| stop.lift == top.lift)?.left);
    finding.check(
        "trip",
        trip.unwrap_or(f64::NAN),
        Bar::Percent(89.1, 5.0),
        "s",
    );
    let fullest = stops.iter().map(|stop| stop.boarded).max();
    finding.check(
        "load",
        fullest.unwrap_or(0).into(),
        Bar::Exactly(16.0),
        "people in the fullest car",
    );
    Ok(())
}

fn one_ride(harness: &Harness, finding: &mut Finding) -> Outcome {
    let room = rect(0.0, 0.0, 8.0, 4.0);
    let rooms = (Builder::new()
        .floor("room 1", &room)
        .exit("out", across(8.0, 2.0, 1.0)))
    .floor("room 2", &room)
    .with("elevation", 3.5)
    .people("rider", &[[2.5, 2.0]], 1.0);
    let scenario = lift(rooms, "lift", across(0.0, 2.0, 1.0))
        .with("speed", 1)
        .with("acceleration", 1)
        .with("door_time", 4);
    let run = harness.load("rooms", &scenario)?.run(1)?;
    let rode = run.people.iter().filter(|person| person.lift.is_some());
    finding.check("rode", rode.count() as f64, Bar::Exactly(1.0), "people");
    finding.check("time", run.egress_time(), Bar::Percent(25.7, 5.0), "s");
    Ok(())
}
