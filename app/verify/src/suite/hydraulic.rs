//! The hand calculation, against sums that are written out here.

use super::Test;
use crate::{
    Finding,
    builder::{ADULTS, Builder, across, rect},
    finding::Bar,
    harness::{Harness, Outcome},
};
use outflow_results::hydraulic::HandCalculation;

pub(super) const TESTS: &[Test] = &[Test {
    id: "hand-calculation",
    title: "The hand calculation gives three worked sums",
    method: "Nothing is simulated. Phases: 100 people set off at 30 s and 100 at 210 s, the nearest \
             of those 15 m from a 1.1 m door; 210 + 15/1.19 + 100/(1.3 × 0.8) = 318.8 s. Stair: 150 \
             people pass a 1.2 m stair 20 m long in a full flow, and walk 10 m to a wide exit; \
             150/(1.01 × 0.9) + 20/0.54 + 10/1.19 = 210.5 s. Tower: six storeys of 3.5 m with 100 \
             people each set off at 60 s for two 1.2 m stairwells. The first take 8 m at 0.54 m/s \
             to leave; 60 + 300/(1.01 × 0.9) + 8/0.54 + 2/1.19 = 406.5 s.",
    run: worked_sums,
}];

fn worked_sums(harness: &Harness, finding: &mut Finding) -> Outcome {
    let phases = (Builder::new().floor("hall", &rect(0.0, 0.0, 30.0, 10.0)))
        .exit("door", across(0.0, 5.0, 1.1))
        .waiting(30.0)
        .crowd("first", 100, &rect(0.0, 0.0, 15.0, 10.0), ADULTS)
        .waiting(210.0)
        .crowd("second", 100, &rect(15.0, 0.0, 30.0, 10.0), ADULTS);
    let upstairs = rect(-12.0, -6.0, 0.0, 6.0);
    let stair = (Builder::new().floor("below", &rect(16.0, -3.0, 26.0, 3.0)))
        .exit("out", across(26.0, 0.0, 3.0))
        .floor("above", &upstairs)
        .with("elevation", 12)
        .crowd("people", 150, &upstairs, ADULTS)
        .stair(
            "stair",
            ("below", across(16.0, 0.0, 1.2)),
            ("above", across(0.0, 0.0, 1.2)),
        );
    let plate = rect(0.0, 0.0, 30.0, 15.0);
    let mut tower = (Builder::new().floor("ground", &plate).floor("L{n}", &plate))
        .with("elevation", 3.5)
        .with("repeat", "{ first = 1, last = 6, height = 3.5 }")
        .on("L*")
        .waiting(60.0)
        .crowd("staff", 100, &plate, ADULTS);
    for (name, x) in [("west", 0.0), ("east", 30.0)] {
        tower = (tower.entry("stairwell").with("name", format!("{name:?}")))
            .with("floors", r#"["ground", "L*"]"#)
            .with_points("line", &across(x, 7.5, 1.2))
            .with("width", 1.2)
            .with("exit_width", 1.2);
    }
    for (name, scenario, sum) in [
        ("phases", phases, 318.8),
        ("stair", stair, 210.5),
        ("tower", tower, 406.5),
    ] {
        let hand = HandCalculation::new(harness.load(name, &scenario)?.model());
        let seconds = hand.seconds.unwrap_or(f64::NAN);
        finding.check(name, seconds, Bar::Percent(sum, 5.0), "s");
    }
    Ok(())
}
