//! Speed against density in corridors, against the Jülich experiments.

use super::{Test, data, plans::corridor};
use crate::{
    Finding,
    builder::{Builder, LABORATORY, across, rect},
    finding::{Bar, Series},
    gauge::{Gauge, Tracks, centre, interpolate, mean},
    harness::{Harness, Outcome, RUNS, each, repeat},
};
use std::ops::Range;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "corridor",
        title: "Speed against density in a 1.8 m corridor",
        method: "A long corridor is filled at each density of the experiments. Density and speed \
                 are measured as they were there, but over 20 m, from 10 to 40 s, in three runs. The \
                 bar is 15% or 0.07 m/s about the data at the density that was measured. Data: Zhang \
                 and others (2011), Forschungszentrum Jülich (doi:10.34735/ped.2009.14, CC BY 4.0).",
        run: one_way,
    },
    Test {
        id: "two-way",
        title: "Two-way flow in a 3.6 m corridor",
        method: "As corridor, over 150 m from 20 to 50 s, with the two directions mixed at random at the start. \
                 Lanes are measured by who walks within 0.3 m to the side and 3 m ahead or behind: \
                 without lanes, half of them go the same way. Data: Zhang and others (2012), \
                 Forschungszentrum Jülich (CC BY 4.0).",
        run: two_way,
    },
];

const DENSITY: &str = "Density (people/m²)";
const GAUGE_LENGTH: f64 = 20.0;
/// Two-way crowds bunch, so only a long gauge holds the density that the corridor was filled to.
const TWO_WAY_LENGTH: f64 = 150.0;

/// Metres of crowd before the gauge, so that its tail does not arrive in time.
fn supply(speed: f64, seconds: &Range<f64>) -> f64 {
    (1.3 * speed * seconds.end + 10.0).round()
}

fn one_way(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (width, seconds) = (1.8, 10.0..40.0);
    let points = each(&data::ONE_WAY, |&[density, speed]| {
        let start = supply(speed, &seconds);
        // The thinning of the crowd at the exit must not reach back to the gauge either.
        let scenario = corridor(Builder::new(), start + GAUGE_LENGTH + 40.0, width)
            .setting("max_time", seconds.end + 1.0)
            .population("people", LABORATORY)
            .with("density", density);
        let trial = harness.load(format!("{density:.2}"), &scenario)?;
        let gauge = Gauge::new([start, 0.0], [start + GAUGE_LENGTH, width]);
        let measure =
            |run| Ok(Tracks::record(&trial, run)?.density_and_speed(gauge, seconds.clone()));
        Ok(centre(&harness.repeat(RUNS, measure)?))
    })?;
    for (&[density, speed], [nominal, _]) in points.iter().zip(data::ONE_WAY) {
        let expected = interpolate(&data::ONE_WAY, density);
        let bar = Bar::Near(expected, (0.15 * expected).max(0.07));
        finding.check(format!("{nominal:.2}"), speed, bar, "m/s");
    }
    let series = vec![
        Series::dots("outflow", points),
        Series::line("Experiments", data::ONE_WAY),
    ];
    finding.plot(DENSITY, "Speed (m/s)", series);
    Ok(())
}

fn two_way(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (width, seconds) = (3.6, 20.0..50.0);
    let mut points = Vec::new();
    for [density, speed] in data::TWO_WAY {
        let start = supply(speed, &seconds);
        let length = 2.0 * start + TWO_WAY_LENGTH;
        let (area, count) = (
            rect(0.0, 0.0, length, width),
            density * length * width / 2.0,
        );
        let scenario = corridor(Builder::new(), length, width)
            .setting("max_time", seconds.end + 1.0)
            .exit("west", across(0.0, width / 2.0, width))
            .crowd("eastward", count as usize, &area, LABORATORY)
            .bound_for("east")
            .crowd("westward", count as usize, &area, LABORATORY)
            .bound_for("west");
        let trial = harness.load(density, &scenario)?;
        let gauge = Gauge::new([start, 0.0], [start + TWO_WAY_LENGTH, width]);
        let runs = repeat(RUNS, |run| Tracks::record(&trial, run))?;
        let measure = |tracks: &Tracks| tracks.density_and_speed(gauge, seconds.clone());
        let point = centre(&runs.iter().map(measure).collect::<Vec<_>>());
        let lanes = mean(
            runs.iter()
                .map(|tracks| same_way(tracks, gauge, seconds.clone())),
        );
        finding.check(density, point[1], Bar::Percent(speed, 20.0), "m/s");
        finding.check(
            format!("{density}-lanes"),
            lanes,
            Bar::AtLeast(75.0),
            "% going the same way",
        );
        points.push(point);
        if density > 1.0 {
            finding.plan(
                "The denser corridor at 50 s",
                snapshot(
                    &runs[0],
                    Gauge::new([start, 0.0], [start + GAUGE_LENGTH, width]),
                    seconds.end,
                ),
            );
        }
    }
    let series = vec![
        Series::dots("outflow", points),
        Series::dots("Experiments", data::TWO_WAY),
    ];
    finding.plot(DENSITY, "Speed (m/s)", series);
    Ok(())
}

/// The percentage of pairs in line with each other who are going the same way.
pub(super) fn same_way(tracks: &Tracks, gauge: Gauge, seconds: Range<f64>) -> f64 {
    let way = |person: usize| tracks.run.people[person].population;
    let mut pairs = Vec::new();
    for frame in tracks.frames(seconds).step_by(10) {
        let people: Vec<_> = tracks.inside(gauge, frame).collect();
        for (index, &(person, at)) in people.iter().enumerate() {
            let others = people[..index].iter();
            let in_line =
                others.filter(|(_, p)| (p.x - at.x).abs() < 3.0 && (p.y - at.y).abs() < 0.3);
            pairs.extend(in_line.map(|&(other, _)| f64::from(way(other) == way(person))));
        }
    }
    100.0 * mean(pairs)
}

fn snapshot(tracks: &Tracks, gauge: Gauge, time: f64) -> Vec<Series> {
    let series = |(population, name)| {
        let people = tracks.inside(gauge, tracks.frames(0.0..time).end);
        let people =
            people.filter(|&(person, _)| tracks.run.people[person].population == population);
        Series::dots(
            name,
            people.map(|(_, at)| at.to_array()).collect::<Vec<_>>(),
        )
    };
    [(0, "Eastward"), (1, "Westward")].map(series).into()
}
