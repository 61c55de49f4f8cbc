//! Staff who take patients out.

use super::Test;
use crate::{
    Finding,
    builder::{ADULTS, Builder, Point, across, rect},
    finding::Bar,
    gauge::greatest,
    harness::{Harness, Outcome, RUNS, Run, repeat},
};
use outflow_building::DVec2;

pub(super) const TESTS: &[Test] = &[Test {
    id: "assisted-ward",
    title: "Two nurses empty a ward in the sum of their trips",
    method: "Six patients lie 10 to 18 m from a dog-leg stair 1.4 m wide, 3.6 m above its exit. Two \
             nurses prepare each for 30 s, take them out in an evacuation chair at 1.46 m/s on the \
             level and 0.83 m/s on the stair, and climb back at the pace of the slower. The sum \
             takes straight lines in the ward, 6.66 m along the flights and 4 m over the landings. \
             The figure is the worst of three runs.",
    run: ward,
}];

const BEDS: [Point; 6] = [
    [10.0, 1.0],
    [14.0, 1.0],
    [18.0, 1.0],
    [10.0, 5.0],
    [14.0, 5.0],
    [18.0, 5.0],
];
const DOOR: DVec2 = DVec2::new(0.0, 3.0);
/// Metres along twenty steps of 0.18 by 0.28 m, and over the three landings.
const FLIGHTS: f64 = 6.66;
const LANDINGS: f64 = 4.0;
const PREPARATION: f64 = 30.0;

fn ward(harness: &Harness, finding: &mut Finding) -> Outcome {
    let floor = rect(0.0, 0.0, 30.0, 6.0);
    let assistance =
        format!(r#"{{ device = "evacuation-chair", staff = 2, preparation = {PREPARATION} }}"#);
    let scenario = (Builder::new().floor("ground", &floor).floor("ward", &floor))
        .with("elevation", 3.6)
        .entry("stairwell")
        .with("name", r#""stair""#)
        .with("floors", r#"["ground", "ward"]"#)
        .with_points("line", &across(DOOR.x, DOOR.y, 1.2))
        .with("width", 1.4)
        .with("exit_width", 1.4)
        .placed("population", "patients")
        .with_points("positions", &BEDS)
        .with("assistance", assistance)
        .crowd("nurses", 2, &floor, ADULTS)
        .with("assists", r#"["patients"]"#);
    let trial = harness.load("six", &scenario)?;
    let runs = repeat(RUNS, |run| trial.run(run))?;
    let errors = runs
        .iter()
        .map(|run| (run.egress_time() / by_hand(run) - 1.0).abs() * 100.0);
    finding.check("time", greatest(errors), Bar::AtMost(15.0), "% off the sum");
    let helped = runs
        .iter()
        .flat_map(|run| &run.people)
        .filter(|it| it.assisted_by.len() == 2);
    finding.check(
        "helped",
        helped.count() as f64 / RUNS as f64,
        Bar::Exactly(6.0),
        "patients with two nurses",
    );
    let times = runs
        .iter()
        .map(|run| format!("{:.0} s for {:.0} s", run.egress_time(), by_hand(run)));
    (finding.notes).push(format!(
        "Simulated, and by hand: {}.",
        Vec::from_iter(times).join(", ")
    ));
    Ok(())
}

fn by_hand(run: &Run) -> f64 {
    let (patients, nurses) = run.people.split_at(BEDS.len());
    let start = |person: &outflow_engine::PersonOutcome| person.start.position.truncate();
    let set_off = |at: &usize| patients[*at].set_off.unwrap_or(f64::INFINITY);
    let first = (0..BEDS.len())
        .min_by(|a, b| set_off(a).total_cmp(&set_off(b)))
        .unwrap_or(0);
    let slower = nurses
        .iter()
        .fold(f64::INFINITY, |least, it| least.min(it.speed.into()));
    let to_first = nurses
        .iter()
        .map(|it| start(it).distance(start(&patients[first])) / f64::from(it.speed));
    let trips = patients.iter().enumerate().map(|(at, patient)| {
        let level = start(patient).distance(DOOR) + LANDINGS;
        let back = if at == first {
            0.0
        } else {
            (level + FLIGHTS / 0.49) / slower
        };
        back + PREPARATION + level / 1.46 + FLIGHTS / 0.83
    });
    greatest(to_first) + trips.sum::<f64>()
}
