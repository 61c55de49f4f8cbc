//! What happens on the landings of a full stair.

use super::Test;
use crate::{
    Finding,
    builder::{ADULTS, Builder, rect},
    finding::Bar,
    gauge::{Gauge, Tracks, greatest, mean},
    harness::{Harness, Outcome, RUNS, each},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "landing-merge",
        title: "A storey and a full stair take turns",
        method: "Two storeys of 110 people share a dog-leg stair 1.5 m wide. The 1 m door is beside the \
                 flight that arrives or the one that leaves. The figure is the lower storey's share of the \
                 flight below it while both queue, as the mean of three runs. Boyce, Purser and Shields \
                 (doi:10.1002/fam.1091) found about half in three buildings, wherever the door was.",
        run: merge,
    },
    Test {
        id: "stair-queue",
        title: "A queue on a stair leaves treads free, and fills the landings",
        method: "The same stair 1.1 and 1.4 m wide, behind a street door that passes 0.2 people a second. Density is \
                 the highest over 10 s on any flight, in plan. A half landing's use is the share of the \
                 positions on it that lie in its far half. The mean of three runs.",
        run: queue,
    },
];

/// Metres: a flight's run, and the well between two flights.
const RUN: f64 = 2.8;
const WELL: f64 = 0.15;

/// Two storeys above a street door, which is the latest entry. Flights run south from the storeys'
/// landings, which are as deep as a flight is wide, and the one that leaves a storey is the western.
fn dog_leg(width: f64, door_on_east: bool, people: usize) -> Builder {
    let (east, span) = (width + WELL, 2.0 * width + WELL);
    let end = |x: f64, y: f64| [[x, y], [x + width, y]];
    let (south, north) = (width / 2.0 - 0.5, width / 2.0 + 0.5);
    let room = [
        [0.0, 0.0],
        [0.0, south],
        [-0.2, south],
        [-0.2, -4.5],
        [-9.2, -4.5],
        [-9.2, 4.5],
        [-0.2, 4.5],
        [-0.2, north],
        [0.0, north],
        [0.0, width],
        [span, width],
        [span, 0.0],
    ];
    let flip = |[x, y]: [f64; 2]| [if door_on_east { span - x } else { x }, y];
    let waiting: Vec<_> = rect(-9.2, -4.5, -0.3, 4.5).into_iter().map(flip).collect();
    let mut scenario = Builder::new();
    for level in [2, 1] {
        let [storey, landing, below] =
            [("storey", level), ("landing", level), ("storey", level - 1)]
                .map(|(kind, level)| format!("{kind} {level}"));
        let elevation = 3.56 * f64::from(level);
        scenario = scenario
            .floor(&landing, &rect(0.0, -RUN - width, span, -RUN))
            .with("elevation", elevation - 1.78)
            .floor(&storey, &room.map(flip))
            .with("elevation", elevation)
            .crowd(&storey, people, &waiting, ADULTS)
            .stair(
                &format!("upper {level}"),
                (&landing, end(0.0, -RUN)),
                (&storey, end(0.0, 0.0)),
            )
            .stair(
                &format!("lower {level}"),
                (&below, end(east, 0.0)),
                (&landing, end(east, -RUN)),
            );
    }
    (scenario.floor("storey 0", &rect(east, 0.0, span, 3.0))).exit("street", end(east, 3.0))
}

fn merge(harness: &Harness, finding: &mut Finding) -> Outcome {
    let doors = [("beside-arriving", true), ("beside-leaving", false)];
    let shares = each(&doors, |&(name, on_east)| {
        let trial = harness.load(name, &dog_leg(1.5, on_east, 110))?;
        let share = |run| Ok(trial.run(run)?.contested_share("upper 1", 1));
        harness.repeat(RUNS, share).map(mean)
    })?;
    for ((name, _), share) in doors.into_iter().zip(shares) {
        finding.check(name, share, Bar::Between(45.0, 62.0), "%");
    }
    Ok(())
}

fn queue(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (landing, flights) = (2, 5..9);
    for (width, people) in [(1.1, 35), (1.4, 50)] {
        let scenario = dog_leg(width, false, people)
            .with("max_flow", 0.2)
            .setting("max_time", 90);
        let trial = harness.load(width, &scenario)?;
        let runs = harness.repeat(RUNS, |run| {
            let tracks = Tracks::record(&trial, run)?;
            let histories = flights.clone().flat_map(|surface| {
                let west = (surface - flights.start) as f64 % 2.0 * (width + WELL);
                tracks.history(
                    Gauge::new([west, -RUN], [west + width, 0.0]).on(surface),
                    10.0,
                )
            });
            let densest = greatest(histories.map(|(_, [density, _])| density));
            let places = tracks
                .people
                .iter()
                .flatten()
                .filter(|place| place.surface == landing);
            let far = mean(places.map(|place| f64::from(place.position.y < -RUN - width / 2.0)));
            Ok([densest, 100.0 * far])
        })?;
        let [densest, far] = crate::gauge::centre(&runs);
        finding.check(
            format!("{width}-flights"),
            densest,
            Bar::AtMost(3.8),
            "people/m²",
        );
        finding.check(
            format!("{width}-landing"),
            far,
            Bar::AtLeast(25.0),
            "% in the far half",
        );
    }
    Ok(())
}
