//! The published tests of speed and flow against density.

use super::{Test, data, plans::corridor};
use crate::{
    Finding,
    builder::{Builder, Point, lattice},
    finding::{Bar, Series},
    gauge::{Gauge, Tracks},
    harness::{Harness, Outcome, each},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "rimea-04",
        title: "Fundamental diagram (RiMEA 4)",
        method: "People at 1.2 to 1.4 m/s fill a corridor, which is 4 m wide in place of 10 and just \
                 so long that its ends are not felt. Speed over 10 m is averaged for 60 s after 10 s, \
                 and held against Weidmann's curve. At 4 per m² the crowd must still move.",
        run: fundamental_diagram,
    },
    Test {
        id: "rimea-16",
        title: "Single file (RiMEA 16)",
        method: "People at 1.0 and at 1.3 m/s walk a 200 m corridor 0.6 m wide, at nine densities. \
                 Speed over 30 m from 10 to 40 s is held against the 10% to 90% band of experiments.",
        run: single_file,
    },
    Test {
        id: "imo-12",
        title: "Flow falls at very high density (IMO 12, ISO 13)",
        method: "60 to 480 people at 1 m/s fill a 60 × 2 m corridor. Flow is density times speed \
                 from 20 to 40 m, between 5 and 15 s.",
        run: flow_against_density,
    },
];

const DENSITY: &str = "Density (people/m²)";

fn flows(points: &[Point]) -> Vec<Point> {
    points
        .iter()
        .map(|&[density, speed]| [density, density * speed])
        .collect()
}

fn filled(length: f64, width: f64, people: f64, speed: &str, seconds: f64) -> Builder {
    let positions = lattice([0.0, 0.0], [length, width], people as usize);
    corridor(Builder::new(), length, width)
        .setting("max_time", seconds)
        .people("people", &positions, speed)
}

fn fundamental_diagram(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (densities, width) = ([0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 4.0);
    let points = each(&densities, |&density| {
        let start = (80.0 * data::weidmann(density) + 15.0).round();
        let length = start + 60.0;
        let speed = r#"{ distribution = "uniform", min = 1.2, max = 1.4 }"#;
        let trial = harness.load(
            density,
            &filled(length, width, density * length * width, speed, 71.0),
        )?;
        let gauge = Gauge::new([start, 0.0], [start + 10.0, width]);
        Ok(Tracks::record(&trial, 1)?.density_and_speed(gauge, 10.0..70.0))
    })?;
    for (&[density, speed], nominal) in points.iter().zip(densities) {
        finding.check(
            nominal,
            speed,
            Bar::Near(data::weidmann(density), 0.2),
            "m/s",
        );
    }
    finding.check("4-moves", points[4][1], Bar::Between(0.1, 0.25), "m/s");
    let densities = (2..=54).map(|tenths| f64::from(tenths) / 10.0);
    let curve: Vec<_> = densities
        .map(|density| [density, data::weidmann(density)])
        .collect();
    let both = |ours, theirs| {
        vec![
            Series::dots("outflow", ours),
            Series::line("Weidmann", theirs),
        ]
    };
    finding.plot(DENSITY, "Speed (m/s)", both(points.clone(), curve.clone()));
    finding.plot(
        DENSITY,
        "Flow (people/m/s)",
        both(flows(&points), flows(&curve)),
    );
    Ok(())
}

fn single_file(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (length, width) = (200.0, 0.6);
    let gauge = Gauge::new([90.0, 0.0], [120.0, width]);
    let mut series = Vec::new();
    for speed in ["1.0", "1.3"] {
        let points = each(
            &[0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 1.7, 1.9, 2.1],
            |per_metre| {
                let scenario = filled(length, width, per_metre * length, speed, 41.0);
                let trial = harness.load(format!("{speed}-{per_metre}"), &scenario)?;
                let [density, speed] =
                    Tracks::record(&trial, 1)?.density_and_speed(gauge, 10.0..40.0);
                Ok([density * width, speed])
            },
        )?;
        let inside = data::SINGLE_FILE.percent_inside(&points);
        finding.check(speed, inside, Bar::AtLeast(75.0), "% inside the band");
        series.push(Series::dots(&format!("outflow at {speed} m/s"), points));
    }
    series.push(Series::line("Experiments", data::SINGLE_FILE.outline()));
    finding.plot("People a metre", "Speed (m/s)", series);
    Ok(())
}

fn flow_against_density(harness: &Harness, finding: &mut Finding) -> Outcome {
    let gauge = Gauge::new([20.0, 0.0], [40.0, 2.0]);
    let flows = flows(&each(&[60.0, 120.0, 240.0, 360.0, 480.0], |&people| {
        let trial = harness.load(people, &filled(60.0, 2.0, people, "1", 16.0))?;
        Ok(Tracks::record(&trial, 1)?.density_and_speed(gauge, 5.0..15.0))
    })?);
    finding.check(
        "4-against-2",
        flows[4][1] / flows[2][1],
        Bar::Under(1.0),
        "times the flow",
    );
    finding.plot(
        DENSITY,
        "Flow (people/m/s)",
        vec![Series::line("outflow", flows)],
    );
    Ok(())
}
