//! Several storeys that share a stair.

use super::Test;
use crate::{
    Finding,
    builder::{Builder, LABORATORY, Point, across, rect},
    finding::{Bar, Series},
    gauge::mean,
    harness::{Harness, Outcome, RUNS, Run, curve, repeat},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "stair-merge",
        title: "Floors that merge into a full stair all get a share",
        method: "Three storeys of 80 people each share a dog-leg stair 1.2 m wide. The figure is a \
                 storey's share of the flight below it, while both it and the storeys above have \
                 people to send. The mean of three runs.",
        run: merge,
    },
    Test {
        id: "rimea-08",
        title: "Parameter study (RiMEA 8)",
        method: "A stand-in for the original plan: three storeys, each with ten rooms of four people \
                 along a 2 m corridor, and one exit. Speed is varied, equal for all and then spread \
                 from 0.5 to 1 m/s.",
        run: parameter_study,
    },
];

/// The outline of a storey that ends at x = 0 in a stair lobby.
fn storey(length: f64, depth: f64) -> Vec<Point> {
    super::plans::suite_of_rooms(-length, &[[length, depth], [2.0, 2.6]])
}

/// Starts storey `level`, joined to the one below by a dog-leg stair east of its lobby.
fn add_storey(mut scenario: Builder, level: u32, outline: &[Point]) -> Builder {
    let (name, elevation) = (format!("storey {level}"), 3.2 * f64::from(level));
    if level > 0 {
        let (landing, below) = (format!("landing {level}"), format!("storey {}", level - 1));
        let end = |x, y| across(x, y, 1.2);
        scenario = scenario
            .floor(&landing, &rect(4.5, -1.3, 5.8, 1.3))
            .with("elevation", format!("{:.1}", elevation - 1.6))
            .stair(
                &format!("upper flight {level}"),
                (&landing, end(4.5, 0.7)),
                (&name, end(2.0, 0.7)),
            )
            .stair(
                &format!("lower flight {level}"),
                (&below, end(2.0, -0.7)),
                (&landing, end(4.5, -0.7)),
            );
    }
    scenario
        .floor(&name, outline)
        .with("elevation", format!("{elevation:.1}"))
}

const STREET: [Point; 2] = [[0.2, -1.3], [1.8, -1.3]];

fn merge(harness: &Harness, finding: &mut Finding) -> Outcome {
    let outline = storey(10.0, 8.0);
    let stair_door = [[-0.5, -1.3], [0.5, 1.3]].map(|[near, far]| vec![[0.0, near], [0.0, far]]);
    let mut scenario = add_storey(Builder::new(), 0, &outline).exit("street", STREET);
    for level in 1..=3 {
        scenario = add_storey(scenario, level, &outline)
            .with_shapes("walls", &stair_door)
            .crowd(
                &format!("storey {level}"),
                80,
                &rect(-10.0, -4.0, 0.0, 4.0),
                LABORATORY,
            );
    }
    let trial = harness.load("storeys", &scenario)?;
    let runs = repeat(RUNS, |run| trial.run(run))?;
    for level in [1, 2] {
        let flight = format!("upper flight {level}");
        let share = mean(
            runs.iter()
                .map(|run| run.contested_share(&flight, level - 1)),
        );
        finding.check(
            format!("storey-{level}"),
            share,
            Bar::Between(25.0, 75.0),
            "%",
        );
    }
    let departures = |level: usize| {
        let passages = runs[0]
            .passages(&format!("upper flight {level}"))
            .into_iter();
        let own = passages.filter(|passage| passage.1 == level - 1).zip(1..);
        let points: Vec<_> = own
            .map(|((time, _), count)| [time, f64::from(count)])
            .collect();
        Series::line(&format!("Storey {level}"), points)
    };
    finding.plot(
        "Time (s)",
        "People who have left their storey",
        [1, 2, 3].map(departures).into(),
    );
    Ok(())
}

fn three_storeys(speed: &str) -> Builder {
    let (mut walls, mut seats) = (Vec::new(), Vec::new());
    for side in [-1.0, 1.0] {
        for x in [-15.0, -12.0, -9.0, -6.0, -3.0] {
            walls.push(vec![[x, side], [x + 1.0, side]]);
            walls.push(vec![
                [x + 2.0, side],
                [x + 3.0, side],
                [x + 3.0, 4.0 * side],
            ]);
            seats.extend(rect(x + 0.8, 1.8 * side, x + 2.2, 3.2 * side));
        }
    }
    let add = |scenario, level| {
        let scenario = add_storey(scenario, level, &storey(15.0, 8.0)).with_shapes("walls", &walls);
        let scenario = scenario.people(&format!("storey {level}"), &seats, speed);
        if level == 0 {
            scenario.exit("street", STREET)
        } else {
            scenario
        }
    };
    (0..3).fold(Builder::new(), add)
}

fn parameter_study(harness: &Harness, finding: &mut Finding) -> Outcome {
    let time = |name: &str, speed: &str| {
        harness
            .load(name, &three_storeys(speed))?
            .mean(RUNS, Run::egress_time)
    };
    let equal = curve(&[1.0, 0.75, 0.5], |speed| {
        time(&speed.to_string(), &speed.to_string())
    })?;
    let spread = time(
        "spread",
        r#"{ distribution = "uniform", min = 0.5, max = 1 }"#,
    )?;
    finding.check_rising("slower-is-longer", &equal, "s added by the least step");
    finding.check(
        "spread",
        spread,
        Bar::Between(equal[0][1], equal[2][1]),
        "s",
    );
    finding.plot(
        "Mean speed (m/s)",
        "Egress time (s)",
        vec![
            Series::line("Equal for all", equal),
            Series::dots("Spread", [[0.75, spread]]),
        ],
    );
    Ok(())
}
