//! Experiments whose tracks were recorded: a wide gap, a corner, and two streams that cross.

use super::Test;
use crate::{
    Finding,
    builder::{Builder, LABORATORY, Point, across, rect},
    finding::Bar,
    gauge::{Gauge, Tracks, mean},
    harness::{Harness, Outcome, RUNS, each},
};
use outflow_building::DVec2;
use std::ops::Range;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "gap",
        title: "An eager crowd at a gap of 3 m",
        method: "348 people at 1.55 ± 0.18 m/s stand in a half circle before a gap 1.06 m deep. Flow, \
                 and the density in the 2 m before the gap, are taken between the 20% and 85% marks of \
                 the passing order. Off course is the angle between 2 s of walking and the line to the \
                 gap's middle, 2.5 to 7 m before it, weighted by distance; the real people had 12°. The \
                 mean of three runs. Data: Forschungszentrum Jülich (doi:10.34735/ped.2009.6, CC BY 4.0).",
        run: gap,
    },
    Test {
        id: "corner",
        title: "A crowd round a corner of 2.4 m",
        method: "161 people come through the whole width, or are fed at the flow that a narrower entrance \
                 gave. Density and speed are taken in the 2 m before and after the turn, between the 20% \
                 and 85% marks. By a wall is the share of positions within 0.25 m of one, 0.5 to 3.5 m \
                 along either leg; the real people had 1% to 5%. The first two lanes are the \
                 half metres from the inner wall, which held about 18% and 26%. The mean of three runs. Data: \
                 Forschungszentrum Jülich, Hermes project (CC BY 4.0).",
        run: corner,
    },
    Test {
        id: "crossing-streams",
        title: "Two-way flow in a 4 m corridor, with streams that cross at its ends",
        method: "480 people are let in from the two ends of a 10 m corridor at the measured rates. Half \
                 leave to the left and half to the right, across those who come in. Flow is taken in \
                 the middle, from 20 to 115 s; the last real person passed at 129 s. The mean of three \
                 runs. Data: Forschungszentrum Jülich (run bi_corr_400_b_03, CC BY 4.0).",
        run: crossing_streams,
    },
];

/// The seconds between the 20% and the 85% mark of a gate's passing order, and the flow in them.
fn steady(tracks: &Tracks, gate: &str) -> (Range<f64>, f64) {
    let passages = tracks.run.passages(gate);
    if tracks.run.remaining().next().is_some() {
        return (0.0..0.0, f64::NAN);
    }
    let [first, last] = [20, 85].map(|percent| passages.len() * percent / 100);
    let seconds = passages[first].0..passages[last].0;
    let flow = (last - first) as f64 / (seconds.end - seconds.start);
    (seconds, flow)
}

/// The mean over runs of each of some figures.
fn means<const N: usize>(
    harness: &Harness,
    name: &str,
    scenario: &Builder,
    figures: impl Fn(&Tracks) -> [f64; N] + Sync,
) -> Outcome<[f64; N]> {
    let trial = harness.load(name, scenario)?;
    let runs = harness.repeat(RUNS, |run| Ok(figures(&Tracks::record(&trial, run)?)))?;
    Ok(std::array::from_fn(|at| {
        mean(runs.iter().map(|run| run[at]))
    }))
}

fn gap(harness: &Harness, finding: &mut Finding) -> Outcome {
    const EAGER: &str =
        r#"{ distribution = "normal", mean = 1.55, sd = 0.18, min = 1, max = 2.1 }"#;
    let arc = |step: i32| DVec2::from_angle(f64::from(90 + 15 * step).to_radians()) * 8.6;
    let half_circle: Vec<_> = (0..=12).map(|step| arc(step).to_array()).collect();
    let hall = Builder::new()
        .floor(
            "hall",
            &super::plans::suite_of_rooms(-9.5, &[[9.5, 20.0], [1.06, 3.0], [5.7, 20.0]]),
        )
        .door("gap", across(0.53, 0.0, 3.0))
        .exit("far wall", across(6.76, 0.0, 20.0))
        .crowd("people", 348, &half_circle, EAGER);
    for movement in ["hurried", "observed"] {
        let [flow, density, angle] = means(
            harness,
            movement,
            &hall.clone().moving(movement),
            |tracks| {
                let (seconds, flow) = steady(tracks, "gap");
                let [density, _] =
                    tracks.density_and_speed(Gauge::new([-2.0, -1.5], [0.0, 1.5]), seconds);
                [flow, density, off_course(tracks)]
            },
        )?;
        if movement == "hurried" {
            finding.check("flow", flow, Bar::Percent(7.2, 10.0), "people/s");
            finding.check("density", density, Bar::AtLeast(4.5), "people/m²");
        } else {
            finding.notes.push(format!(
                "With observed movement the flow is {flow:.1} people/s, at {density:.1} per m²."
            ));
        }
        finding.check(
            format!("{movement}-off-course"),
            angle,
            Bar::AtMost(18.0),
            "°",
        );
    }
    Ok(())
}

/// Degrees between people's walk and the line to the origin.
fn off_course(tracks: &Tracks) -> f64 {
    let (approach, span) = (
        Gauge::new([-7.0, -3.0], [-2.5, 3.0]),
        (2.0 / tracks.step).round() as usize,
    );
    let (mut sum, mut metres) = (0.0, 0.0);
    for frame in tracks.frames(0.0..f64::INFINITY).step_by(span / 4) {
        for (person, at) in tracks.inside(approach, frame) {
            if let Some(later) = tracks.people[person].get(frame + span) {
                let walk = later.position.truncate() - at;
                sum += libm::atan2(walk.perp_dot(-at), walk.dot(-at)).abs() * walk.length();
                metres += walk.length();
            }
        }
    }
    (sum / metres).to_degrees()
}

/// The entrance's width in metres, the flow, and the density and speed before and after the turn.
const CORNER: [(f64, f64, [Point; 2]); 3] = [
    (0.8, 1.93, [[0.64, 1.28], [0.65, 1.28]]),
    (1.5, 3.07, [[1.42, 0.90], [1.14, 1.06]]),
    (2.4, 3.45, [[2.09, 0.72], [1.58, 0.93]]),
];

fn corner(harness: &Harness, finding: &mut Finding) -> Outcome {
    const WIDTH: f64 = 2.4;
    // The inner corner is the origin. People come from the west and turn left.
    let mut outline = rect(-16.2, -5.2, -8.2, 2.8);
    let legs = [
        [-8.2, -WIDTH],
        [WIDTH, -WIDTH],
        [WIDTH, 5.0],
        [0.0, 5.0],
        [0.0, 0.0],
        [-8.2, 0.0],
    ];
    outline.splice(2..2, legs);
    let figures = each(&CORNER, |&(entrance, flow, _)| {
        let scenario = Builder::new()
            .floor("corridor", &outline)
            .exit("end", [[0.0, 5.0], [WIDTH, 5.0]])
            .crowd("people", 161, &rect(-15.2, -5.2, -8.3, 2.8), LABORATORY)
            .door("count", across(-1.0, -WIDTH / 2.0, WIDTH))
            .door("entrance", across(-8.1, -WIDTH / 2.0, WIDTH));
        let scenario = if entrance < WIDTH {
            scenario.with("max_flow", flow)
        } else {
            scenario
        };
        means(harness, &entrance.to_string(), &scenario, |tracks| {
            let (seconds, flow) = steady(tracks, "count");
            let at = |gauge| tracks.density_and_speed(gauge, seconds.clone());
            let before = at(Gauge::new([-2.0, -WIDTH], [0.0, 0.0]));
            let after = at(Gauge::new([0.0, 0.0], [WIDTH, 2.0]));
            [
                flow,
                before[0],
                before[1],
                after[0],
                after[1],
                share_across(tracks, |metres| metres.min(WIDTH - metres) < 0.25),
                share_across(tracks, |metres| metres < 0.5),
                share_across(tracks, |metres| (0.5..1.0).contains(&metres)),
            ]
        })
    })?;
    for ((entrance, real_flow, real), [flow, states @ .., by_wall, first, second]) in
        CORNER.into_iter().zip(figures)
    {
        finding.check(
            format!("{entrance}-flow"),
            flow,
            Bar::Percent(real_flow, 10.0),
            "people/s",
        );
        for ((place, real), ours) in ["before", "after"].iter().zip(real).zip(states.chunks(2)) {
            let name = |what| format!("{entrance}-{what}-{place}");
            finding.check(
                name("density"),
                ours[0],
                Bar::Percent(real[0], 15.0),
                "people/m²",
            );
            finding.check(name("speed"), ours[1], Bar::Percent(real[1], 15.0), "m/s");
        }
        finding.check(
            format!("{entrance}-by-a-wall"),
            by_wall,
            Bar::AtMost(10.0),
            "%",
        );
        for (lane, share, real) in [("inner", first, 18.0), ("second", second, 26.0)] {
            finding.check(
                format!("{entrance}-{lane}-lane"),
                share,
                Bar::Near(real, 12.0),
                "%",
            );
        }
    }
    Ok(())
}

/// The percentage of the positions in the two legs whose metres from the inner wall count.
fn share_across(tracks: &Tracks, counts: impl Fn(f64) -> bool) -> f64 {
    let places = tracks.people.iter().flatten().map(|place| place.position);
    let from_inner_wall = places.filter_map(|at| match (-at.x, at.y) {
        (0.5..3.5, _) => Some(-at.y),
        (_, 0.5..3.5) if at.x > 0.0 => Some(at.x),
        _ => None,
    });
    100.0 * mean(from_inner_wall.map(|metres| f64::from(counts(metres))))
}

fn crossing_streams(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (room, entrance, passage) = ([10.0, 12.0], [0.2, 4.0], [4.0, 20.0]);
    let rooms = [
        room,
        entrance,
        passage,
        [10.0, 4.0],
        passage,
        entrance,
        room,
    ];
    let mut scenario = Builder::new()
        .floor("hall", &super::plans::suite_of_rooms(-19.2, &rooms))
        .door("count", across(0.0, 0.0, 4.0));
    for (end, side, flow, people) in [("west", -1.0, 1.92, 114), ("east", 1.0, 2.14, 126)] {
        scenario = (scenario.door(end, across(9.1 * side, 0.0, 4.0))).with("max_flow", flow);
        for (way, y) in [("north", 10.0), ("south", -10.0)] {
            let name = format!("{end} to {way}");
            scenario = scenario
                .exit(&name, [[-5.0 * side, y], [-9.0 * side, y]])
                .crowd(
                    &name,
                    people,
                    &rect(9.4 * side, -6.0, 19.2 * side, 6.0),
                    LABORATORY,
                )
                .bound_for(&name);
        }
    }
    let [flow, last, density, speed] = means(harness, "hall", &scenario, |tracks| {
        let (seconds, passages) = (20.0..115.0, tracks.run.passages("count"));
        let passed = passages
            .iter()
            .filter(|passage| seconds.contains(&passage.0))
            .count();
        let last = passages.get(479).map_or(f64::NAN, |passage| passage.0);
        let [density, speed] =
            tracks.density_and_speed(Gauge::new([-1.0, -2.0], [1.0, 2.0]), seconds);
        [passed as f64 / 95.0, last, density, speed]
    })?;
    finding.check("flow", flow, Bar::Percent(4.06, 10.0), "people/s");
    finding.check("last", last, Bar::AtMost(150.0), "s");
    finding.check("density", density, Bar::Percent(0.99, 20.0), "people/m²");
    finding.check("speed", speed, Bar::Percent(1.03, 20.0), "m/s");
    Ok(())
}
