//! The published tests of smoke, dose, groups and what sways the choice of exit.

use super::Test;
use crate::{
    Finding,
    builder::{Builder, across, rect},
    finding::Bar,
    gauge::{greatest, mean},
    harness::{Harness, Outcome, each, repeat},
};
use outflow_engine::Status;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "nist-2.5",
        title: "Speed in smoke (NIST 2.5, ISO 18)",
        method: "One person walks 100 m of corridor in even smoke. The time is held against a hand \
                 calculation with v = v0 · max(0.1, 1 − 0.0807 K), for several speeds v0 and \
                 extinction coefficients K.",
        run: smoke,
    },
    Test {
        id: "nist-2.6",
        title: "Incapacitation (NIST 2.6, ISO 19)",
        method: "One person stands in the middle of a 10 × 10 m room that has one even hazard after \
                 another. The time at which they fall, at a dose of 1, is held against a hand \
                 calculation: Purser's equations for gases, and ISO 13571's for heat. The mixture is \
                 the first of NIST's FED_FIC case, whose dose is 0.5994 after 100 s.",
        run: incapacitation,
    },
    Test {
        id: "nist-2.9",
        title: "A group stays together (NIST 2.9, ISO 14)",
        method: "A group of four at 1.25 m/s and one at 0.5 m/s crosses a 15 × 20 m room to a 1 m \
                 exit, past ten people at 0.2 m/s. The worst of five runs counts.",
        run: group,
    },
    Test {
        id: "nist-3.2",
        title: "Social influence (NIST 3.2, ISO 15)",
        method: "Someone who follows others starts about midway between two exits, first alone and \
                 then behind a person who is sent to the second. Shares of 200 runs.",
        run: social_influence,
    },
    Test {
        id: "nist-3.3",
        title: "Affiliation (NIST 3.3, ISO 16)",
        method: "Someone starts about midway between two exits, first knowing both equally and then \
                 familiar with the second. Shares of 200 runs.",
        run: affiliation,
    },
];

const CHOICES: u64 = 200;

fn smoke(harness: &Harness, finding: &mut Finding) -> Outcome {
    let cases = [
        (1.25, 1.0),
        (1.0, 0.5),
        (0.75, 3.0),
        (0.5, 7.5),
        (0.25, 1.0),
        (1.25, 10.0),
        (1.25, 12.0),
    ];
    let times = each(&cases, |&(speed, extinction): &(f64, f64)| {
        let corridor = rect(-1.0, 0.0, 100.0, 2.0);
        let scenario = Builder::new()
            .floor("corridor", &corridor)
            .exit("end", across(100.0, 1.0, 1.0))
            .placed("hazard", "smoke")
            .with_points("area", &corridor)
            .with("extinction", extinction)
            .people("subject", &[[0.0, 1.0]], speed);
        Ok(harness
            .load(format!("{speed}-{extinction}"), &scenario)?
            .run(1)?
            .egress_time())
    })?;
    for ((speed, extinction), time) in cases.into_iter().zip(times) {
        let by_hand = 100.0 / (speed * (1.0 - 0.057 / 0.706 * extinction).max(0.1));
        finding.check(
            format!("v{speed}-k{extinction}"),
            time,
            Bar::Near(by_hand, 0.5),
            "s",
        );
    }
    Ok(())
}

fn incapacitation(harness: &Harness, finding: &mut Finding) -> Outcome {
    let co = 2.764e-5 * 5000_f64.powf(1.036);
    let faster_breathing = (0.1903_f64 * 5.0 + 2.0004).exp() / 7.1;
    let mixture = [
        ("o2", 0.097_727_09),
        ("co2", 0.034_305_94),
        ("co", 0.003_241_86),
    ];
    // Each with the dose that it gives in a minute.
    type Case<'a> = (&'a str, &'a [(&'a str, f64)], f64);
    let cases: [Case; 7] = [
        ("co", &[("co", 0.005)], co),
        (
            "co-and-co2",
            &[("co", 0.005), ("co2", 0.05)],
            co * faster_breathing,
        ),
        (
            "hcn",
            &[("hcn", 0.0002)],
            ((200.0_f64 / 43.0).exp() - 1.0) / 220.0,
        ),
        (
            "low-oxygen",
            &[("o2", 0.08)],
            1.0 / (8.13_f64 - 0.54 * (20.9 - 8.0)).exp(),
        ),
        ("mixture", &mixture, 0.5994 * 0.6),
        (
            "hot-air",
            &[("temperature", 150.0)],
            1.0 / (5e7 * 150_f64.powf(-3.4)),
        ),
        (
            "radiation",
            &[("radiation", 5.0)],
            1.0 / (4.2 * 5_f64.powf(-1.9)),
        ),
    ];
    let times = each(&cases, |(name, keys, _): &Case| {
        let room = rect(0.0, 0.0, 10.0, 10.0);
        let hazard = Builder::new()
            .table("fire")
            .with("incapacitation", 1)
            .floor("room", &room)
            .exit("door", across(10.0, 5.0, 1.0))
            .waiting(3000.0)
            .people("subject", &[[5.0, 5.0]], 1.0)
            .placed("hazard", name)
            .with_points("area", &room)
            .with("extinction", 0);
        let scenario = (keys.iter()).fold(hazard, |hazard, (key, value)| hazard.with(key, value));
        let person = &harness.load(name, &scenario)?.run(1)?.people[0];
        let lies_there = person.status == Status::Incapacitated && person.end == person.start;
        let fell = person.exposure.and_then(|it| it.fell);
        Ok(fell.filter(|_| lies_there).unwrap_or(f64::NAN))
    })?;
    for ((name, _, rate), time) in cases.into_iter().zip(times) {
        finding.check(name, time, Bar::Near(60.0 / rate, 0.1), "s");
    }
    Ok(())
}

fn group(harness: &Harness, finding: &mut Finding) -> Outcome {
    let slow: Vec<_> = (0..10)
        .map(|at| [0.75 + 1.5 * f64::from(at), 10.0])
        .collect();
    let scenario = Builder::new()
        .floor("room", &rect(0.0, 0.0, 15.0, 20.0))
        .exit("exit", [[7.0, 0.0], [8.0, 0.0]])
        .crowd("quick", 4, &rect(5.0, 17.0, 10.0, 20.0), 1.25)
        .with("group", r#""party""#)
        .crowd("slow", 1, &rect(5.0, 17.0, 10.0, 20.0), 0.5)
        .with("group", r#""party""#)
        .people("others", &slow, 0.2);
    let trial = harness.load("room", &scenario)?;
    let spreads = repeat(5, |run| {
        let run = trial.run(run)?;
        let times = run.people[..5].iter().map(|person| match person.status {
            Status::Out { egress_time, .. } => egress_time,
            _ => f64::NAN,
        });
        Ok(greatest(times.clone()) + greatest(times.map(|time| -time)))
    })?;
    finding.check(
        "spread",
        greatest(spreads),
        Bar::AtMost(10.0),
        "s from the first to the last",
    );
    Ok(())
}

fn room_with_two_exits() -> Builder {
    Builder::new()
        .floor("room", &rect(0.0, 0.0, 10.0, 15.0))
        .exit("first", across(0.0, 12.0, 1.0))
        .exit("second", across(10.0, 12.0, 1.0))
        .crowd("subject", 1, &rect(4.8, 0.8, 5.2, 1.2), 1)
}

/// Checks that the subject takes the second exit more often in `swayed` than in `neutral`.
fn compare(
    harness: &Harness,
    finding: &mut Finding,
    neutral: &Builder,
    swayed: &Builder,
) -> Outcome {
    let share = |name: &str, scenario: &Builder| -> Outcome<f64> {
        let trial = harness.load(name, scenario)?;
        let takes_second = |run| {
            Ok(matches!(
                trial.run(run)?.people[0].status,
                Status::Out { exit: 1, .. }
            ))
        };
        Ok(100.0 * mean(repeat(CHOICES, takes_second)?.into_iter().map(f64::from)))
    };
    let (neutral, swayed) = (share("neutral", neutral)?, share("swayed", swayed)?);
    // Three standard errors of a share of 200 even draws.
    finding.check(
        "neutral",
        neutral,
        Bar::Near(50.0, 10.6),
        "% by the second exit",
    );
    finding.check(
        "swayed",
        swayed,
        Bar::Over(neutral + 10.6),
        "% by the second exit",
    );
    Ok(())
}

fn social_influence(harness: &Harness, finding: &mut Finding) -> Outcome {
    let alone = room_with_two_exits().with("exit_choice", r#""follow""#);
    let company = alone
        .clone()
        .people("other", &[[5.0, 2.0]], 1)
        .bound_for("second");
    compare(harness, finding, &alone, &company)
}

fn affiliation(harness: &Harness, finding: &mut Finding) -> Outcome {
    let knowing = |exits| {
        room_with_two_exits()
            .with("exit_choice", r#""familiar""#)
            .with("familiar_exits", exits)
    };
    compare(
        harness,
        finding,
        &knowing(r#"["first", "second"]"#),
        &knowing(r#"["second"]"#),
    )
}
