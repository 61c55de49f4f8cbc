//! People get the pre-movement times and speeds that the scenario asks for.

use super::{Test, plans::corridor};
use crate::{
    Finding,
    builder::{Builder, IMO_ADULTS, across, rect},
    finding::{Bar, Series},
    gauge::{Tracks, greatest, mean},
    harness::{Harness, Outcome, RUNS, repeat},
};
use std::f64::consts::SQRT_2;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "rimea-05",
        title: "Pre-movement times (RiMEA 5, IMO 5, NIST 1.1, ISO 1)",
        method: "Ten people in an 8 × 5 m room first move at their own times. For each distribution, \
                 the times of 100 runs pass a Kolmogorov–Smirnov test at α = 0.05.",
        run: pre_movement,
    },
    Test {
        id: "rimea-07",
        title: "Speeds fit the population (RiMEA 7, IMO 7, NIST 2.4, ISO 5)",
        method: "50 people with speeds uniform from 0.97 to 1.62 m/s walk freely in a 100 × 100 m \
                 room. Speeds are measured from their tracks, in 20 runs.",
        run: speeds,
    },
];

type Cumulative = fn(f64) -> f64;

/// Each distribution's name, its keys, and the share of it below a value.
const DISTRIBUTIONS: [(&str, &str, Cumulative); 4] = [
    ("uniform", "min = 10, max = 100", |x| (x - 10.0) / 90.0),
    ("normal", "mean = 60, sd = 12", |x| {
        normal((x - 60.0) / 12.0)
    }),
    ("lognormal", "mean = 60, sd = 30", |x| {
        let variance = libm::log(1.25);
        normal((libm::log(x / 60.0) + variance / 2.0) / variance.sqrt())
    }),
    ("weibull", "scale = 60, shape = 1.5", |x| {
        1.0 - libm::exp(-libm::pow(x / 60.0, 1.5))
    }),
];

fn normal(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// Holds a sample against the distribution that it should come from.
fn check_fit(
    finding: &mut Finding,
    name: &str,
    axis: &'static str,
    mut sample: Vec<f64>,
    below: Cumulative,
) {
    sample.sort_by(f64::total_cmp);
    let count = sample.len() as f64;
    let drawn: Vec<_> = sample
        .iter()
        .zip(1..)
        .map(|(&x, rank)| [x, f64::from(rank) / count])
        .collect();
    let gap = |&[x, share]: &[f64; 2]| (share - below(x)).max(below(x) - share + 1.0 / count);
    let critical = Bar::AtMost(1.358 / count.sqrt());
    finding.check(
        name,
        greatest(drawn.iter().map(gap)),
        critical,
        "Kolmogorov–Smirnov distance",
    );
    let drawn: Vec<_> = drawn.into_iter().step_by(20).collect();
    let asked: Vec<_> = drawn.iter().map(|&[x, _]| [x, below(x)]).collect();
    let series = vec![
        Series::dots("outflow", drawn),
        Series::line(&format!("Asked for: {name}"), asked),
    ];
    finding.plot(axis, "Share of people below", series);
}

fn pre_movement(harness: &Harness, finding: &mut Finding) -> Outcome {
    let mut errors = Vec::new();
    for (name, keys, below) in DISTRIBUTIONS {
        let scenario = Builder::new()
            .floor("room", &rect(0.0, 0.0, 8.0, 5.0))
            .exit("door", across(8.0, 2.5, 1.0))
            .placed("population", "people")
            .with("count", 10)
            .with(
                "pre_movement",
                format!("{{ distribution = {name:?}, {keys} }}"),
            );
        let trial = harness.load(name, &scenario)?;
        let times = repeat(100, |run| {
            Ok(trial
                .start(run)?
                .simulation
                .outcomes()
                .map(|person| person.pre_movement)
                .collect::<Vec<_>>())
        })?;
        check_fit(finding, name, "Pre-movement (s)", times.concat(), below);
        for tracks in repeat(RUNS, |run| Tracks::record(&trial, run))? {
            errors.extend(
                tracks
                    .people
                    .iter()
                    .zip(&tracks.run.people)
                    .map(|(track, person)| {
                        let still = track.iter().take_while(|place| **place == track[0]).count();
                        (still as f64 * tracks.step - person.pre_movement).abs()
                    }),
            );
        }
    }
    finding.check(
        "start",
        greatest(errors),
        Bar::AtMost(0.5),
        "s from their own time, at worst",
    );
    Ok(())
}

fn speeds(harness: &Harness, finding: &mut Finding) -> Outcome {
    let scenario = corridor(Builder::new(), 100.0, 100.0)
        .setting("max_time", 20)
        .crowd("people", 50, &rect(0.0, 0.0, 60.0, 100.0), IMO_ADULTS);
    let trial = harness.load("hall", &scenario)?;
    let speeds = repeat(20, |run| {
        let tracks = Tracks::record(&trial, run)?;
        let walked = |person| {
            mean(
                tracks
                    .frames(5.0..15.0)
                    .filter_map(|frame| tracks.speed(person, frame)),
            )
        };
        Ok((0..tracks.people.len()).map(walked).collect::<Vec<_>>())
    })?
    .concat();
    let average = mean(speeds.iter().copied());
    let variance = mean(
        speeds
            .iter()
            .map(|speed| (speed - average) * (speed - average)),
    );
    let slowest = -greatest(speeds.iter().map(|speed| -speed));
    finding.check("slowest", slowest, Bar::Percent(0.97, 2.0), "m/s");
    finding.check(
        "fastest",
        greatest(speeds.iter().copied()),
        Bar::Percent(1.62, 2.0),
        "m/s",
    );
    finding.check("mean", average, Bar::Percent(1.295, 2.0), "m/s");
    finding.check("variance", variance, Bar::Percent(0.035, 10.0), "m²/s²");
    check_fit(finding, "uniform", "Speed (m/s)", speeds, |x| {
        (x - 0.97) / 0.65
    });
    Ok(())
}
