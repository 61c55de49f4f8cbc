//! Speed and flow on one flight.

use super::{
    Test, data,
    plans::{Flight, Way, suite_of_rooms},
};
use crate::{
    Finding,
    builder::{ADULTS, LABORATORY},
    finding::{Bar, Series},
    gauge::{Gauge, Tracks, centre},
    harness::{Harness, Outcome, RUNS, curve, repeat},
};
use std::fmt::Display;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "stair-speed",
        title: "Free speed on a stair, against the published tables",
        method: "One person walks a flight; speed is along the slope. With RiMEA's class of 30 to 50 \
                 years it is that class's. With only a level speed of 1.34 m/s it lies among the \
                 means of RiMEA's and IMO's unimpaired classes.",
        run: free_speed,
    },
    Test {
        id: "stair-flow",
        title: "Flow of a queue down a stair",
        method: "150 people queue for a flight of 7 by 11 inch steps. Flow on the clear width, \
                 between the 10% and 90% marks, as the mean of three runs.",
        run: flow_down,
    },
    Test {
        id: "design-stair",
        title: "Design flow on a stair, against SFPE",
        method: "As stair-flow with movement = \"design\", against 1.01 people a second on each \
                 metre of the width less 0.3 m.",
        run: design_flow,
    },
    Test {
        id: "rimea-02",
        title: "Set speed up a stair (RiMEA 2, IMO 2, NIST 2.2, ISO 3)",
        method: "One person at 1 m/s on a stair 2 m wide and 10 m along the slope.",
        run: |harness, finding| set_speed(harness, finding, Way::Up),
    },
    Test {
        id: "rimea-03",
        title: "Set speed down a stair (RiMEA 3, IMO 3, NIST 2.2, ISO 3)",
        method: "As rimea-02, downwards.",
        run: |harness, finding| set_speed(harness, finding, Way::Down),
    },
    Test {
        id: "rimea-13",
        title: "Speed against density on a stair (RiMEA 13)",
        method: "100 people take a stair 2 m wide and 5 m long, up and then down, three times. Each \
                 point is one second's density and speed in plan. Points from 0.6 to 1.5 people/m² \
                 are held against the spread of field measurements. Speeds are the defaults, so that \
                 the test is of outflow's stair speeds and not of a preset's table.",
        run: diagram,
    },
    Test {
        id: "iso-12",
        title: "Flow on a stair rises with its width (ISO 12)",
        method: "100 people at 1 m/s take a stair of 45° and 3 m rise, 1.0 to 1.8 m wide. Flow is \
                 over the whole run, as the mean of three.",
        run: flow_by_width,
    },
];

/// Seconds that one person takes on a flight; `speeds` are the keys that set their speed.
fn time_alone(
    harness: &Harness,
    name: impl Display,
    flight: Flight,
    speed: &str,
    on_slope: Option<f64>,
) -> Outcome<f64> {
    let approach = suite_of_rooms(-4.0, &[[4.0, flight.width]]);
    let mut scenario = flight
        .after(&approach)
        .people("walker", &[[-3.0, 0.0]], speed);
    if let Some(speed) = on_slope {
        scenario = scenario.with(&format!("speed_{}", flight.way), speed);
    }
    Ok(Tracks::record(&harness.load(name, &scenario)?, 1)?.time_on(Flight::SURFACE))
}

fn free_speed(harness: &Harness, finding: &mut Finding) -> Outcome {
    for (way, rimea, tables) in [
        (Way::Down, 0.65, Bar::Between(0.55, 1.01)),
        (Way::Up, 0.50, Bar::Between(0.42, 0.67)),
    ] {
        let flight = Flight::ordinary(way, 1.2);
        let cases = [
            ("rimea", r#""rimea-30-50""#, Bar::Percent(rimea, 5.0)),
            ("default", "1.34", tables),
        ];
        for (name, speed, bar) in cases {
            let name = format!("{way}-{name}");
            let time = time_alone(harness, &name, flight, speed, None)?;
            finding.check(
                name,
                libm::hypot(flight.run, flight.rise) / time,
                bar,
                "m/s",
            );
        }
    }
    Ok(())
}

fn set_speed(harness: &Harness, finding: &mut Finding, way: Way) -> Outcome {
    let flight = Flight {
        way,
        width: 2.0,
        run: 8.0,
        rise: 6.0,
    };
    let time = time_alone(harness, way, flight, "1", Some(1.0))?;
    finding.check("time", time, Bar::Percent(10.0, 5.0), "s");
    Ok(())
}

fn queue_flows(harness: &Harness, movement: &'static str) -> Outcome<Vec<[f64; 2]>> {
    curve(&[1.0, 1.2, 1.5, 2.0], |width| {
        let scenario = Flight::ordinary(Way::Down, width).with_crowd(150, LABORATORY);
        let scenario = scenario.moving(movement);
        harness
            .load(format!("{width:.1}"), &scenario)?
            .mean(RUNS, |run| run.flow("stair"))
    })
}

fn flow_down(harness: &Harness, finding: &mut Finding) -> Outcome {
    for [width, flow] in queue_flows(harness, "observed")? {
        finding.check(
            format!("{width:.1}"),
            flow / width,
            Bar::Between(0.9, 1.2),
            "people/m/s",
        );
    }
    Ok(())
}

fn design_flow(harness: &Harness, finding: &mut Finding) -> Outcome {
    for [width, flow] in queue_flows(harness, "design")? {
        let bar = Bar::Percent(data::SFPE_STAIR * (width - data::SFPE_BOUNDARY), 10.0);
        finding.check(format!("{width:.1}"), flow, bar, "people/s");
    }
    Ok(())
}

fn diagram(harness: &Harness, finding: &mut Finding) -> Outcome {
    let gauge = Gauge::new([0.0, -1.0], [5.0, 1.0]).on(Flight::SURFACE);
    let mut speeds = Vec::new();
    for (way, band) in [(Way::Up, data::STAIR_UP), (Way::Down, data::STAIR_DOWN)] {
        let flight = Flight {
            way,
            width: 2.0,
            run: 5.0,
            rise: 3.0,
        };
        let trial = harness.load(way, &flight.with_crowd(100, ADULTS))?;
        let seconds = repeat(RUNS, |run| {
            Ok(Tracks::record(&trial, run)?.history(gauge, 1.0))
        })?;
        let points = seconds.concat().into_iter().map(|(_, point)| point);
        let mut points: Vec<_> = points.filter(|point| point[1].is_finite()).collect();
        speeds.push(centre(&points)[1]);
        finding.plot(
            "Density (people/m²)",
            "Speed in plan (m/s)",
            vec![
                Series::dots(&format!("outflow, {way}"), points.clone()),
                Series::line("Field measurements", band.outline()),
            ],
        );
        points.retain(|point| (0.6..=1.5).contains(&point[0]));
        finding.check(
            way,
            band.percent_inside(&points),
            Bar::AtLeast(75.0),
            "% inside the spread",
        );
    }
    finding.check(
        "down-faster",
        speeds[1] / speeds[0],
        Bar::Over(1.0),
        "times the speed up",
    );
    Ok(())
}

fn flow_by_width(harness: &Harness, finding: &mut Finding) -> Outcome {
    let mut series = Vec::new();
    for way in [Way::Up, Way::Down] {
        let flows = curve(&[1.0, 1.2, 1.4, 1.6, 1.8], |width| {
            let scenario = Flight {
                way,
                width,
                run: 3.0,
                rise: 3.0,
            }
            .with_crowd(100, 1);
            let trial = harness.load(format!("{way}-{width:.1}"), &scenario)?;
            trial.mean(RUNS, |run| run.flow_without("stair", 0.0))
        })?;
        finding.check_rising(
            &way.to_string(),
            &flows,
            "people/s gained by the least step",
        );
        series.push(Series::line(&format!("Going {way}"), flows));
    }
    finding.plot("Width (m)", "Flow (people/s)", series);
    Ok(())
}
