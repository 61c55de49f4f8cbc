//! People who do not walk.

use super::Test;
use crate::{
    Finding,
    builder::{Builder, across, rect},
    finding::Bar,
    gauge::mean,
    harness::{Harness, Outcome, Run, repeat},
};

const RUNS: u64 = 10;

pub(super) const TESTS: &[Test] = &[Test {
    id: "nist-2.10",
    title: "A wheelchair on a ramp holds up those behind (NIST 2.10, ISO 7)",
    method: "24 people at 1.25 m/s leave a room of 5 by 4 m down a ramp 1.5 m wide and 2 m long, \
             and through a second such room with a 1 m exit. Before them is a wheelchair 0.76 m \
             wide, at 0.8 m/s and 0.4 m/s on the ramp; in the control, someone like the rest. The \
             figures are how much later the 24 are out, as means of ten runs.",
    run: disability,
}];

fn rooms() -> Builder {
    Builder::new()
        .floor("lower", &rect(7.0, 0.0, 12.0, 4.0))
        .exit("out", across(12.0, 2.0, 1.0))
        .floor("upper", &rect(0.0, 0.0, 5.0, 4.0))
        .with("elevation", 1)
        .stair(
            "ramp",
            ("lower", across(7.0, 2.0, 1.5)),
            ("upper", across(5.0, 2.0, 1.5)),
        )
        .with("kind", "\"ramp\"")
        .crowd("others", 24, &rect(0.0, 0.0, 4.0, 4.0), 1.25)
        .with("speed_down", 1.25)
}

fn disability(harness: &Harness, finding: &mut Finding) -> Outcome {
    let first = |speed, on_ramp| {
        rooms()
            .people("first", &[[4.5, 2.0]], speed)
            .with("speed_down", on_ramp)
    };
    let times = |name, scenario: Builder| {
        let trial = harness.load(name, &scenario)?;
        let runs = repeat(RUNS, |run| Ok(mean_and_last(&trial.run(run)?)))?;
        Outcome::Ok([0, 1].map(|figure| mean(runs.iter().map(|run| run[figure]))))
    };
    let control = times("control", first(1.25, 1.25))?;
    let behind = times("wheelchair", first(0.8, 0.4).with("type", "\"wheelchair\""))?;
    finding.check("mean", behind[0] - control[0], Bar::Over(0.0), "s");
    finding.check("last", behind[1] - control[1], Bar::Over(0.0), "s");
    Ok(())
}

fn mean_and_last(run: &Run) -> [f64; 2] {
    let others = run
        .passages("out")
        .into_iter()
        .filter(|passage| passage.1 == 0);
    [
        mean(others.map(|passage| passage.0)),
        run.last_through("out"),
    ]
}
