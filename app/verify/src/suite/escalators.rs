//! Escalators that run.

use super::{
    Test,
    plans::{Flight, Way, suite_of_rooms},
};
use crate::{
    Finding,
    builder::{ADULTS, Builder, across, rect},
    finding::Bar,
    gauge::Tracks,
    harness::{Harness, Outcome, RUNS, each},
};

pub(super) const TESTS: &[Test] = &[Test {
    id: "iso-21",
    title: "A moving escalator (ISO 21)",
    method: "An escalator 1 m wide rises 5 m at 30° and runs at 0.5 m/s. One person stands on it, \
             one walks at 0.7 m/s over the steps, and one stands until it stops halfway and then \
             walks. Then 150 people queue for it, up and down and under design movement; the flow \
             is between the 10% and 90% marks, as the mean of three runs.",
    run: escalator,
}];

const RISE: f64 = 5.0;
/// Horizontal metres, for 10 m along the slope.
const RUN: f64 = 8.660_254;

/// The escalator from x = 0 between two halls. The one before it is the latest floor.
fn halls(way: Way, walk_share: f64) -> Builder {
    let (near, far) = (
        ("before", across(0.0, 0.0, 1.0)),
        ("after", across(RUN, 0.0, 1.0)),
    );
    let (bottom, top, elevation) = match way {
        Way::Up => (near, far, RISE),
        Way::Down => (far, near, -RISE),
    };
    Builder::new()
        .floor("after", &suite_of_rooms(RUN, &[[6.0, 6.0]]))
        .with("elevation", elevation)
        .exit("end", across(RUN + 6.0, 0.0, 4.0))
        .stair("escalator", bottom, top)
        .running(&way.to_string(), 0.5, walk_share)
        .floor("before", &suite_of_rooms(-10.0, &[[10.0, 10.0]]))
}

fn escalator(harness: &Harness, finding: &mut Finding) -> Outcome {
    let alone = |walk_share| {
        let rider = halls(Way::Up, walk_share).people("rider", &[[-0.3, 0.0]], 1.3);
        rider.with("speed_up", 0.7)
    };
    for (name, scenario, seconds) in [
        ("standing", alone(0.0), 10.0 / 0.5),
        ("walking", alone(1.0), 10.0 / (0.5 + 0.7)),
        (
            "stopped",
            alone(0.0).event(10.5, "stop", "escalator"),
            5.0 / 0.5 + 5.0 / 0.7,
        ),
    ] {
        let time = Tracks::record(&harness.load(name, &scenario)?, 1)?.time_on(Flight::SURFACE);
        finding.check(name, time, Bar::Percent(seconds, 3.0), "s");
    }
    let queues = [
        ("up", Way::Up, "observed"),
        ("down", Way::Down, "observed"),
        ("design", Way::Up, "design"),
    ];
    let flows = each(&queues, |&(name, way, movement)| {
        let scenario = halls(way, 0.25).moving(movement).crowd(
            "people",
            150,
            &rect(-10.0, -5.0, -1.0, 5.0),
            ADULTS,
        );
        (harness.load(name, &scenario)?).mean(RUNS, |run| 3600.0 * run.flow("escalator"))
    })?;
    for ((name, ..), flow) in queues.iter().zip(flows) {
        finding.check(name, flow, Bar::Between(4500.0, 7000.0), "people an hour");
    }
    Ok(())
}
