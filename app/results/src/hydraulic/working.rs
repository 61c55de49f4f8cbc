//! The sum that gives the last person's time, as an engineer would write it down.

use super::{
    Bottleneck, Term,
    network::Walk,
    parties::Party,
    schedule::{Journey, Schedule},
};
use crate::text::to_thousandth;
use outflow_building::GateKind;

/// The share of the last person's time from their own alarm that they wait, if a queue governs.
const GOVERNING_WAIT: f64 = 0.05;
const MOST_LISTED: usize = 8;

/// What governs, and the terms.
pub(super) fn sum(schedule: &Schedule, last: &Journey, party: &Party) -> (String, Vec<Term>) {
    let walk_from = |stage: usize| {
        (last.stages[stage..].iter()).fold(Walk::default(), |sum, stage| sum.then(stage.0))
    };
    let unhindered = party.pre_movement + walk_from(0).seconds(party.stair_speed);
    let has_waited = unhindered < (1.0 - GOVERNING_WAIT) * (last.out - party.alarm);
    let (cause, mut terms, walk) = match longest_queue(schedule, last).filter(|_| has_waited) {
        Some((stage, limit, [from, until])) => {
            let limit = &schedule.network.limits.list[limit];
            let (name, flow) = (limit.name(schedule.network.building), limit.flow);
            let people = (until - from) * flow;
            let terms = vec![
                (
                    format!("From the alarm until {name} is in unbroken use"),
                    from,
                ),
                (
                    format!("{people:.0} pass it at {flow:.3} a second"),
                    until - from,
                ),
            ];
            (name, terms, walk_from(stage + 1))
        }
        None => {
            let terms = vec![
                (
                    "The last person waits for their phase of the alarm".into(),
                    party.alarm,
                ),
                ("The last person's pre-movement".into(), party.pre_movement),
            ];
            ("pre-movement and travel".into(), terms, walk_from(0))
        }
    };
    let level_speed = walk.level / walk.level_seconds;
    let on_stairs = walk.seconds(party.stair_speed) - walk.level_seconds;
    terms.extend([
        (
            format!(
                "{:.1} m of stairs and landings at {:.2} m/s",
                walk.steps,
                walk.steps / on_stairs
            ),
            on_stairs,
        ),
        (
            format!("{:.1} m without steps at {level_speed:.2} m/s", walk.level),
            walk.level_seconds,
        ),
    ]);
    let rest = last.out - terms.iter().map(|term| term.1).sum::<f64>();
    terms.push(("Waiting for, and passing, other narrow places".into(), rest));
    let terms = terms.into_iter().map(|(what, seconds)| Term {
        what,
        seconds: to_thousandth(seconds),
    });
    (cause, terms.filter(|term| term.seconds > 0.0).collect())
}

/// The stage and the limit of a journey that had been in use longest when the party was through,
/// and from when until when. Of a row of equal flights it is the first.
fn longest_queue(schedule: &Schedule, journey: &Journey) -> Option<(usize, usize, [f64; 2])> {
    let mut longest: Option<(usize, usize, [f64; 2])> = None;
    for (stage, (_, passed)) in journey.stages.iter().enumerate() {
        for &(limit, until) in passed {
            let [from, _] = schedule.uses[limit].timetable.at(until)?;
            // Waiting for it to open counts too.
            let shut = schedule.network.limits.list[limit].shut.iter();
            let opened = (shut.map(|it| it[1]).filter(|&it| it < until)).fold(from, f64::max);
            let is_longer = longest.is_none_or(|(_, limit, [_, end])| {
                let start = schedule.uses[limit]
                    .timetable
                    .at(end)
                    .map_or(end, |it| it[0]);
                until - from > end - start + 0.01
            });
            if is_longer {
                longest = Some((stage, limit, [opened, until]));
            }
        }
    }
    longest
}

pub(super) fn bottlenecks(schedule: &Schedule) -> Vec<Bottleneck> {
    let (network, building) = (schedule.network, schedule.network.building);
    let mut used = Vec::from_iter(network.limits.list.iter().zip(&schedule.uses));
    used.retain(|(_, used)| used.people > 0);
    used.sort_by_key(|(limit, used)| {
        let milliseconds = (1000.0 * f64::from(used.people) / limit.flow).round() as u64;
        // Of a row of equal flights, the first is the one that the sum names.
        (std::cmp::Reverse(milliseconds), used.last.to_bits())
    });
    // A stairwell's busiest flight and its busiest door stand for the others.
    let mut listed = Vec::new();
    used.retain(|(limit, _)| {
        let part = limit
            .gates
            .first()
            .and_then(|&gate| Some((building.stairwell_of(gate)?, building.gate(gate).kind)));
        let is_new = |part: (usize, GateKind)| !listed.contains(&part);
        let is_kept = part.is_none_or(is_new);
        listed.extend(part.filter(|_| is_kept));
        is_kept
    });
    (used.into_iter().take(MOST_LISTED))
        .map(|(limit, used)| Bottleneck {
            name: limit.name(building),
            width: to_thousandth(limit.width),
            effective_width: to_thousandth(limit.effective_width),
            flow: limit.flow,
            people: used.people.into(),
            simulated_people: None,
            first: to_thousandth(used.first),
            last: to_thousandth(used.last),
            gate: (limit.gates.len() == 1).then(|| limit.gates[0].index()),
        })
        .collect()
}
