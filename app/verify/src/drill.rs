//! The office drill in Helsinki (Hostikka and others, VTT Working Papers 85, 2007).
//!
//! Its scenario is not ours to ship, so the caller brings the text.

use crate::{
    Finding, Options,
    finding::Bar,
    gauge::{greatest, mean},
    harness::{Harness, Outcome, RUNS, Run},
    suite::Test,
};

/// How many people were out, and after how many seconds.
const MARKS: [(usize, f64); 6] = [
    (25, 128.0),
    (50, 147.0),
    (100, 188.0),
    (150, 222.0),
    (200, 259.0),
    (250, 301.0),
];

const TEST: Test = Test {
    id: "office-drill",
    title: "A drill in an office of six levels",
    method: "Each person reaches their stair door, whose name starts with `in`, at the measured time.",
    run: |_, _| Ok(()),
};

/// Holds the drill's scenario, with `drill` movement, against what was measured.
pub fn office_drill(scenario: &str, options: &Options) -> Finding {
    let mut finding = Finding::new(&TEST);
    if let Err(error) = measure(&Harness::new(TEST.id, options), scenario, &mut finding) {
        finding.abandon(error);
    }
    finding
}

fn measure(harness: &Harness, scenario: &str, finding: &mut Finding) -> Outcome {
    let trial = harness.load_text(TEST.id, scenario.to_owned(), "drill")?;
    let runs = harness.repeat(RUNS, |run| trial.run(run))?;
    let over_runs = |figure: &dyn Fn(&Run) -> f64| mean(runs.iter().map(figure));
    for (count, seconds) in MARKS {
        let time = over_runs(&|run| {
            run.passages("street")
                .get(count - 1)
                .map_or(f64::NAN, |out| out.0)
        });
        finding.check(count, time, Bar::Percent(seconds, 5.0), "s");
    }
    finding.check(
        "to-the-street",
        over_runs(&time_to_street),
        Bar::Percent(62.0, 10.0),
        "s",
    );
    let best_flow = |run: &Run| {
        greatest((run.passages("street").windows(51)).map(|out| 50.0 / (out[50].0 - out[0].0)))
    };
    finding.check(
        "best-flow",
        over_runs(&best_flow),
        Bar::Percent(1.47, 10.0),
        "people/s",
    );
    finding.check("strayed", over_runs(&strayed), Bar::Exactly(0.0), "people");
    Ok(())
}

/// The times at which each person crossed a stair door, and the gates' indices.
fn at_stair_doors(run: &Run) -> Vec<Vec<(f64, usize)>> {
    let mut people = vec![Vec::new(); run.people.len()];
    for (crossing, _) in run.crossings().filter(|(_, gate)| gate.starts_with("in ")) {
        people[crossing.id as usize - 1].push((crossing.time, crossing.gate));
    }
    people
}

fn time_to_street(run: &Run) -> f64 {
    let doors = at_stair_doors(run);
    let out = run.crossings().filter(|(_, gate)| *gate == "street");
    mean(out.filter_map(|(out, _)| Some(out.time - doors[out.id as usize - 1].first()?.0)))
}

/// How many people crossed a door other than their own.
fn strayed(run: &Run) -> f64 {
    let strays = |doors: &&Vec<(f64, usize)>| doors.iter().any(|door| door.1 != doors[0].1);
    at_stair_doors(run).iter().filter(strays).count() as f64
}
