//! The published tests of which exit and which way people take.

use super::Test;
use crate::{
    Finding,
    builder::{Builder, IMO_ADULTS, Point, RIMEA_ADULTS, across, rect},
    finding::Bar,
    harness::{Harness, Outcome, Run, each},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "rimea-09",
        title: "Four exits or two (RiMEA 9, IMO 9)",
        method: "1,000 people leave a 30 × 20 m room by four 1 m exits, and then with one wall's pair closed.",
        run: four_exits_or_two,
    },
    Test {
        id: "rimea-10",
        title: "Assigned exits (RiMEA 10, IMO 10, NIST 3.1, ISO 8)",
        method: "23 people in twelve cabins along a 0.9 m corridor each use the exit that they were given.",
        run: assigned_exits,
    },
    Test {
        id: "rimea-11",
        title: "Choice of exit (RiMEA 11)",
        method: "1,000 people start at one end of a 30 × 20 m room with two exits in one wall. Most \
                 take the nearer, and some the farther.",
        run: exit_choice,
    },
    Test {
        id: "rimea-14",
        title: "Choice of route (RiMEA 14, ISO 17)",
        method: "A stand-in for the original plan: a short way by a lower floor and a long way on the \
                 level. outflow's rule is the shortest walking distance, so all ten take the stairs.",
        run: route_choice,
    },
    Test {
        id: "nist-4.1",
        title: "An exit closes (NIST 4.1, ISO 9)",
        method: "One person in a 10 × 15 m room is making for the nearer exit, which closes after 1 s.",
        run: exit_closes,
    },
];

/// A 1 m exit in a wall that runs east and west.
fn metre(x: f64, y: f64) -> [Point; 2] {
    [[x, y], [x + 1.0, y]]
}

fn count(run: &Run, gate: &str) -> f64 {
    run.passages(gate).len() as f64
}

fn four_exits_or_two(harness: &Harness, finding: &mut Finding) -> Outcome {
    let times = each(&[("four", true), ("two", false)], |&(name, open)| {
        let scenario = Builder::new()
            .floor("room", &rect(0.0, 0.0, 30.0, 20.0))
            .exit("south-west", metre(4.0, 0.0))
            .exit("south-east", metre(25.0, 0.0))
            .exit("north-west", metre(4.0, 20.0))
            .with("open", open)
            .exit("north-east", metre(25.0, 20.0))
            .with("open", open)
            .crowd("people", 1000, &rect(2.0, 2.0, 28.0, 18.0), IMO_ADULTS);
        harness.load(name, &scenario)?.mean(1, Run::egress_time)
    })?;
    finding.check(
        "ratio",
        times[1] / times[0],
        Bar::Between(1.7, 2.2),
        "times as long",
    );
    finding.notes.push(format!(
        "Four exits take {:.0} s and two take {:.0} s.",
        times[0], times[1]
    ));
    Ok(())
}

fn assigned_exits(harness: &Harness, finding: &mut Finding) -> Outcome {
    // Cabins 1 to 6 lie north of the corridor, and the passage to the main exit narrows cabin 3.
    let mut walls = vec![vec![[6.0, 0.9], [6.0, 5.9]]];
    let mut berths = [Vec::new(), Vec::new()];
    for (front, back) in [(0.9, 5.9), (0.0, -5.0)] {
        for x in [0.0, 3.0, 6.0, 9.0, 12.0, 15.0] {
            let narrowed = x == 6.0 && back > 0.0;
            let west = if narrowed { 7.2 } else { x };
            let middle = (west + x + 3.0) / 2.0;
            walls.push(vec![[west, back], [west, front], [middle - 0.45, front]]);
            walls.push(vec![[middle + 0.45, front], [x + 3.0, front]]);
            let places = [0.5, 0.75].map(|depth| [middle, front + depth * (back - front)]);
            berths[usize::from(x >= 12.0)].extend_from_slice(&places[..2 - usize::from(narrowed)]);
        }
    }
    let scenario = Builder::new()
        .floor("deck", &rect(0.0, -5.0, 18.0, 5.9))
        .with_shapes("walls", &walls)
        .exit("main", [[6.0, 5.9], [7.2, 5.9]])
        .exit("secondary", across(18.0, 0.45, 0.9))
        .people("main", &berths[0], IMO_ADULTS)
        .bound_for("main")
        .people("secondary", &berths[1], IMO_ADULTS)
        .bound_for("secondary");
    let run = harness.load("cabins", &scenario)?.run(1)?;
    for (population, (exit, expected)) in
        [("main", 15.0), ("secondary", 8.0)].into_iter().enumerate()
    {
        let own = run
            .passages(exit)
            .into_iter()
            .filter(|passage| passage.1 == population);
        finding.check(
            exit,
            own.count() as f64,
            Bar::Exactly(expected),
            "of its own people",
        );
    }
    Ok(())
}

fn exit_choice(harness: &Harness, finding: &mut Finding) -> Outcome {
    let scenario = Builder::new()
        .floor("room", &rect(0.0, 0.0, 30.0, 20.0))
        .exit("near", metre(21.0, 20.0))
        .exit("far", metre(27.0, 20.0))
        .crowd("people", 1000, &rect(2.0, 2.0, 18.0, 18.0), RIMEA_ADULTS);
    let run = harness.load("room", &scenario)?.run(1)?;
    finding.check("near", count(&run, "near"), Bar::Over(500.0), "people");
    finding.check("far", count(&run, "far"), Bar::Over(0.0), "people");
    Ok(())
}

fn route_choice(harness: &Harness, finding: &mut Finding) -> Outcome {
    let level = [
        [0.0, 0.0],
        [18.0, 0.0],
        [18.0, 23.0],
        [0.0, 23.0],
        [0.0, 21.0],
        [16.0, 21.0],
        [16.0, 2.0],
        [0.0, 2.0],
    ];
    let end = |floor, y| (floor, [[10.0, y], [12.0, y]]);
    let scenario = Builder::new()
        .floor("lower", &rect(10.0, 6.0, 12.0, 17.0))
        .with("elevation", -2.4)
        .floor("upper", &level)
        .stair("down", end("lower", 6.0), end("upper", 2.0))
        .stair("up", end("lower", 17.0), end("upper", 21.0))
        .exit("goal", across(0.0, 22.0, 2.0))
        .crowd("people", 10, &rect(0.0, 0.0, 4.0, 2.0), RIMEA_ADULTS);
    let run = harness.load("routes", &scenario)?.run(1)?;
    finding.check("short", count(&run, "up"), Bar::Exactly(10.0), "people");
    Ok(())
}

fn exit_closes(harness: &Harness, finding: &mut Finding) -> Outcome {
    let open = Builder::new()
        .floor("room", &rect(0.0, 0.0, 10.0, 15.0))
        .exit("first", across(0.0, 12.0, 1.0))
        .exit("second", across(10.0, 12.0, 1.0))
        .people("subject", &[[4.5, 1.0]], 1);
    let closing = open
        .clone()
        .entry("event")
        .with("time", 1)
        .with("close", r#""first""#);
    let (open, closing) = (
        harness.load("open", &open)?.run(1)?,
        harness.load("closing", &closing)?.run(1)?,
    );
    finding.check(
        "left-open",
        count(&open, "first"),
        Bar::Exactly(1.0),
        "by the first exit",
    );
    finding.check(
        "closed",
        count(&closing, "second"),
        Bar::Exactly(1.0),
        "by the second exit",
    );
    Ok(())
}
