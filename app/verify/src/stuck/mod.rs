//! Random buildings of the kinds in which crowds jam for numerical reasons.

mod cases;

pub(crate) use cases::furniture;

use crate::{
    Audit, Finding,
    finding::Bar,
    gauge::greatest,
    harness::{Harness, Outcome, repeat},
    suite::Test,
};
use cases::KINDS;

pub(crate) const TESTS: &[Test] = &[Test {
    id: "never-stuck",
    title: "Random buildings never jam",
    method: "Seeded cases, each turned by a random angle, in six kinds: furnished rooms, seat rows \
             0.5 m wide, 0.6 m doors, sharp corners, and counterflow in corridors and on stairs. A \
             third of them have groups. A case is jammed if anyone is left inside. Every stride \
             is checked against the walls as drawn, the person's own speed and everyone else's \
             position.",
    run: never_stuck,
}];

/// Failing cases that get a note; all of them are written out.
const MOST_NOTED: usize = 12;
/// Two centres nearer than this are passing through each other.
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
        .map(|audit| audit.closest)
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
        "m between the nearest centres",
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
    let trouble = if let Some(person) = run.remaining().next() {
        let (count, at) = (run.remaining().count(), person.end.position);
        Some(format!(
            "{count} left inside, one at ({:.2}, {:.2})",
            at.x, at.y
        ))
    } else if audit.walls_crossed + audit.vanished > 0 {
        Some("someone went through a wall or vanished".to_owned())
    } else if audit.closest < LEAST_SPACING {
        Some(format!("two centres came within {:.3} m", audit.closest))
    } else {
        (audit.fastest > MOST_SPEED).then(|| "someone beat their own speed".to_owned())
    };
    if trouble.is_some() || number <= KINDS.len() as u64 {
        harness.keep(&name, &scenario);
    }
    Ok(Case {
        kind,
        jammed: run.remaining().next().is_some(),
        audit,
        trouble: trouble.map(|trouble| format!("Case {name}: {trouble}.")),
    })
}
