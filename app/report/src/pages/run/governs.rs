//! What sets the time: who was last and why, the worst queue, and the hand calculation's limit.

use super::{Batch, queues, time_spent};
use crate::{html::Page, pages::called};
use outflow_results::{
    text::{seconds, thousands},
    timeline::{Bottleneck, LastPerson, Safety, Sums, TimeSpent},
};
use std::cmp::Reverse;

const MOST_POPULATIONS: usize = 3;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let all = batch.timeline().map(|it| &it.cohorts.last);
    let all = Vec::from_iter(all.into_iter().flat_map(Sums::iter).copied());
    let populations = by_frequency(&all, |last| last.population);
    let others = [
        queues::worst_in_words(batch).filter(|_| !all.is_empty()),
        by_hand(batch),
    ];
    let others = Vec::from_iter(others.into_iter().flatten());
    let left = (batch.summary.incomplete_runs > 0).then(|| "Those who do not get out.".to_owned());
    let failures = Vec::from_iter(left.into_iter().chain(in_fire(batch)));
    if populations.is_empty() && others.is_empty() && failures.is_empty() {
        return;
    }
    page.subsection("What governs");
    if !failures.is_empty() {
        page.paragraph(&failures.join(" "));
    }
    if let Some(&(population, time)) = populations.first() {
        let own = all.iter().filter(|it| it.0.population == population);
        page.paragraph(&story(batch, &Vec::from_iter(own.copied()), time));
        let row = |&(population, time): &(usize, TimeSpent)| time_spent::Row {
            name: batch.summary.populations[population].name.clone(),
            figures: vec![thousands(time.people), seconds(time.last())],
            parts: time.parts(),
        };
        let rows = Vec::from_iter(populations.iter().take(MOST_POPULATIONS).map(row));
        let headings = ["The last person", "Runs", "Safe at"];
        page.table(&time_spent::table(&headings, &rows));
    }
    if !others.is_empty() {
        page.paragraph(&others.join(" "));
    }
}

/// Where the air was worst, if it fails the design.
fn in_fire(batch: Batch) -> Option<String> {
    let air = batch.summary.tenability.as_ref().filter(|it| !it.passed)?;
    let worst = air.worst_exposed.first()?;
    let margin = air
        .least_margin
        .filter(|&margin| margin < 0.0)
        .map(|margin| {
            format!(
                " People are in places up to {} after these become untenable.",
                seconds(-margin)
            )
        });
    Some(format!(
        "The air: the worst exposed is one of “{}”, on “{}” at ({:.1}, {:.1}), {} after the alarm.{}",
        worst.population,
        worst.floor,
        worst.x,
        worst.y,
        seconds(worst.time),
        margin.unwrap_or_default()
    ))
}

/// The runs by something about their last person, the commonest first.
fn by_frequency<K: Ord + Copy>(
    runs: &[(LastPerson, TimeSpent)],
    key: impl Fn(&LastPerson) -> K,
) -> Vec<(K, TimeSpent)> {
    let sums = Sums::from_iter(runs.iter().map(|(last, time)| (key(last), *time)));
    let mut sums = Vec::from_iter(sums.iter().copied());
    sums.sort_by_key(|it| Reverse(it.1.people));
    sums
}

/// `runs` are those in which one population was last, and `time` is their sum.
fn story(batch: Batch, runs: &[(LastPerson, TimeSpent)], time: TimeSpent) -> String {
    let setup = batch.subject.model.setup();
    let population = &setup.populations[runs[0].0.population];
    let often = match (time.people, batch.summary.runs) {
        (_, 1) => "The".to_owned(),
        (some, all) if some == all => "In every run the".to_owned(),
        (some, all) => format!("In {} of {} runs the", thousands(some), thousands(all)),
    };
    let ways = by_frequency(runs, |last| (last.floor, last.safety));
    let (floor, safety) = ways[0].0;
    let end = match safety {
        Safety::Exit(exit) => queues::name(batch, Bottleneck::Gate(exit)),
        Safety::Refuge(place) => called("refuge", &setup.places[place].name),
        Safety::Goal => "their goal".to_owned(),
    };
    let parts = time.parts().unwrap_or_default();
    let largest = (0..parts.len()).max_by(|&a, &b| parts[a].total_cmp(&parts[b]));
    let cause = match largest {
        _ if parts.iter().sum::<f64>() == 0.0 => "",
        _ if !population.assists.is_empty() => {
            " They are staff: their trips with patients set the time."
        }
        Some(0) => " The largest part of their time is the wait for their phase of the alarm.",
        Some(1) if population.assistance.is_some() => {
            " The largest part of their time is the wait for staff, and their preparation."
        }
        Some(1) => " The largest part of their time is pre-movement.",
        Some(2) => " The largest part of their time is the way itself.",
        _ => " The largest part of their time is queueing.",
    };
    let queue = by_frequency(runs, |last| last.queue)[0].0;
    let queue = queue.filter(|_| 10.0 * parts[3] >= parts.iter().sum::<f64>());
    let queue = queue.map(|it| format!(" They wait longest for {}.", queues::name(batch, it)));
    format!(
        "{often} last to be safe is one of “{}”, {}going from “{}” to {end}.{cause}{}",
        population.name,
        if ways.len() > 1 { "most often " } else { "" },
        batch.surface_name(floor),
        queue.unwrap_or_default()
    )
}

fn by_hand(batch: Batch) -> Option<String> {
    let hand = batch.summary.hand_calculation.as_ref()?;
    let others = match hand.left_out.is_empty() {
        true => "",
        false => " It does not count everyone.",
    };
    Some(format!(
        "The hand calculation gives {}, set by {}.{others}",
        seconds(hand.seconds?),
        hand.governed_by
    ))
}
