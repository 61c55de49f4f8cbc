//! Random buildings of the kinds in which crowds jam for numerical reasons.

mod assisted;
mod cases;
mod mixed;
mod storeys;
mod tight;

pub(crate) use tight::furniture;

use crate::{
    Audit, Finding,
    finding::Bar,
    gauge::greatest,
    harness::{Harness, Outcome, repeat},
    suite::Test,
};
use cases::KINDS;
use mixed::LATE;
use outflow_engine::{PersonOutcome, Status};

pub(crate) const TESTS: &[Test] = &[Test {
    id: "never-stuck",
    title: "Random buildings never jam",
    method: "Seeded cases, each turned by a random angle, of these kinds: furnished rooms, seat \
             rows 0.5 m wide, 0.6 m doors, sharp corners, counterflow in corridors, on stairs and \
             through doors, assigned exits that cross, late starters in the way, wheelchairs with \
             and without a refuge, radii from 0.05 to 0.27 m, doors that close on a crowd, \
             towers with one stair shut, stairwells of each shape with a phased alarm, \
             escalators that run, lifts, and staff who fetch patients. A third of them have \
             groups, and the four movements take turns. A case is jammed if anyone \
             is neither out nor in a refuge at the end, or is held up until the late starters go. \
             Every stride is checked against the walls as drawn, the person's own speed and \
             everyone else's position.",
    run: never_stuck,
}];

/// Failing cases that get a note; all of them are written out.
const MOST_NOTED: usize = 12;
/// Two centres of default bodies nearer than this are passing through each other.
const LEAST_SPACING: f64 = 0.2;
/// Positions are single precision, so a stride at full speed can read a little long.
const MOST_SPEED: f64 = 1.001;

struct Case {
    kind: &'static str,
    jammed: bool,
    audit: Audit,
    trouble: Option<String>,
}

fn never_stuck(harness: &Harness, finding: &mut Finding) -> Outcome {
    let cases = repeat(harness.cases, |number| run_case(harness, number))?;
    for (kind, _) in KINDS.iter().take(cases.len()) {
        let jammed = cases
            .iter()
            .filter(|case| case.kind == *kind && case.jammed);
        finding.check(
            kind,
            jammed.count() as f64,
            Bar::Exactly(0.0),
            "cases jammed",
        );
    }
    let audits = || cases.iter().map(|case| &case.audit);
    let crossed = audits().map(|audit| audit.walls_crossed as f64).sum();
    let vanished = audits().map(|audit| audit.vanished as f64).sum();
    let closest = audits()
        .map(|audit| audit.tightest)
        .fold(f64::INFINITY, f64::min);
    let fastest = greatest(audits().map(|audit| audit.fastest));
    finding.check(
        "walls",
        crossed,
        Bar::Exactly(0.0),
        "strides through a wall",
    );
    finding.check(
        "vanished",
        vanished,
        Bar::Exactly(0.0),
        "people gone but not by an exit",
    );
    finding.check(
        "spacing",
        closest,
        Bar::AtLeast(LEAST_SPACING),
        "m between the nearest centres, scaled to default bodies",
    );
    finding.check(
        "stride",
        fastest,
        Bar::AtMost(MOST_SPEED),
        "times the person's own speed",
    );
    finding
        .notes
        .push(format!("{} cases were run.", cases.len()));
    finding.notes.extend(
        cases
            .into_iter()
            .filter_map(|case| case.trouble)
            .take(MOST_NOTED),
    );
    Ok(())
}

fn run_case(harness: &Harness, number: u64) -> Outcome<Case> {
    let (kind, scenario) = cases::draw(number);
    let name = format!("{number:04}-{kind}");
    let attempt = || {
        let trial = harness.load_unkept(&name, &scenario)?;
        let mut audit = Audit::new(trial.model());
        let run = trial.watch(1, |simulation| audit.see(simulation))?;
        Ok((run, audit))
    };
    let (run, audit) = attempt().map_err(|error: String| {
        harness.keep(&name, &scenario);
        format!("case {name}: {error}")
    })?;
    let has_late = run.people.iter().any(|person| person.pre_movement >= LATE);
    let is_jammed = |person: &&PersonOutcome| match person.status {
        Status::Out { egress_time, .. } => {
            has_late && person.pre_movement < LATE && egress_time > LATE
        }
        status => !matches!(status, Status::InRefuge { .. }),
    };
    let jammed: Vec<_> = run.people.iter().filter(is_jammed).collect();
    let trouble = if let Some(person) = jammed.first() {
        let (count, id, at) = (jammed.len(), person.id, person.end.position);
        Some(format!(
            "{count} jammed, of whom person {id} ended at ({:.2}, {:.2})",
            at.x, at.y
        ))
    } else if audit.walls_crossed + audit.vanished > 0 {
        Some("someone went through a wall or vanished".to_owned())
    } else if audit.tightest < LEAST_SPACING {
        Some(format!("two centres came within {:.3} m", audit.tightest))
    } else {
        (audit.fastest > MOST_SPEED).then(|| "someone beat their own speed".to_owned())
    };
    if trouble.is_some() || number <= KINDS.len() as u64 {
        harness.keep(&name, &scenario);
    }
    Ok(Case {
        kind,
        jammed: !jammed.is_empty(),
        audit,
        trouble: trouble.map(|trouble| format!("Case {name}: {trouble}.")),
    })
}
