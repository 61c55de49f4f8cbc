//! The top of the page: the answer, the warnings, and who was left inside.

use super::Batch;
use crate::{
    html::{Page, Table, Tone},
    pages::sentence,
};
use outflow_results::{
    MARKED, Summary,
    text::{clock, interval, seconds, thousands},
};

pub(super) fn write(page: &mut Page, batch: Batch, congestion: Option<String>) {
    let summary = batch.summary;
    match summary.incomplete_warning() {
        Some(warning) => page
            .lead("The evacuation is incomplete.")
            .callout(Tone::Bad, &warning),
        None if summary.tenability.as_ref().is_some_and(|air| !air.passed) => page
            .lead("People are caught in untenable air.")
            .paragraph(&headline(summary)),
        None => page.lead(&headline(summary)),
    };
    if let Some(whereabouts) = summary.whereabouts() {
        page.paragraph(&whereabouts);
    }
    if let Some(text) = summary.verdict() {
        let tone = match summary.passed() {
            Some((true, true)) => Tone::Good,
            Some((true, false)) | None => Tone::Warning,
            Some((false, _)) => Tone::Bad,
        };
        page.callout(tone, &text);
    }
    key_figures(page, summary);
    for warning in congestion.iter().chain(summary.other_warnings()) {
        page.callout(Tone::Warning, &sentence(warning));
    }
    if summary.incomplete_runs > 0 {
        left_inside(page, summary);
    }
}

fn headline(summary: &Summary) -> String {
    let Some(time) = summary.egress_time.p95.filter(|_| summary.people > 0) else {
        return "There is no egress time.".to_owned();
    };
    let has_goals = (summary.head_count.as_ref()).is_some_and(|count| count.arrived > 0.0);
    let out = if has_goals {
        "out or at their goal"
    } else {
        "out"
    };
    let everyone = match (summary.in_refuge(), summary.stayed()) {
        (Some(people), None) => format!("everyone but {people} in a refuge"),
        (None, Some(people)) => format!("everyone but {people} staying put"),
        (Some(sheltered), Some(staying)) => {
            format!("everyone but {sheltered} in a refuge and {staying} staying put")
        }
        (None, None) => "everyone".to_owned(),
    };
    let long = if time >= 60.0 {
        format!(" ({})", clock(time))
    } else {
        String::new()
    };
    match summary.runs {
        1 => format!(
            "In this run {everyone} is {out} {}{long} after the alarm.",
            seconds(time)
        ),
        runs @ ..20 => format!(
            "In all {runs} runs {everyone} is {out} within {}{long} of the alarm.",
            seconds(time)
        ),
        _ => format!(
            "In at least 95% of the runs {everyone} is {out} within {}{long} of the alarm.",
            seconds(time)
        ),
    }
}

fn key_figures(page: &mut Page, summary: &Summary) {
    let time = &summary.egress_time;
    let evacuated: f64 = summary
        .populations
        .iter()
        .map(|population| population.evacuated)
        .sum();
    if summary.runs == 1 {
        let value = time.max.map_or("none".into(), seconds);
        let out = format!(
            "{} of {}",
            thousands(evacuated as u64),
            thousands(summary.people)
        );
        page.key_figures(&[
            [
                "Egress time",
                &value,
                "from the alarm until the last person is out",
            ],
            ["People out", &out, ""],
        ]);
        return;
    }
    let known = |time: Option<f64>| time.map_or("unknown".into(), seconds);
    let within = |range: Option<[f64; 2]>| match range {
        Some(_) => format!("95% interval {}", interval(range)),
        None if summary.incomplete_runs > 0 => "some runs did not finish".into(),
        None => "too few runs for an interval".into(),
    };
    let shortest = time
        .min
        .map_or(String::new(), |min| format!("shortest {}", seconds(min)));
    let complete = format!(
        "{} of {}",
        thousands(summary.runs - summary.incomplete_runs),
        thousands(summary.runs)
    );
    let complete_means = match summary.in_refuge() {
        Some(_) => "in which everyone got out or to a refuge",
        None if summary.stayed().is_some() => "in which everyone who was to leave got out",
        None => "in which everyone got out",
    };
    page.key_figures(&[
        [
            "95th percentile of egress time",
            &known(time.p95),
            &within(time.p95_ci),
        ],
        ["Mean egress time", &known(time.mean), &within(time.mean_ci)],
        ["Longest run", &known(time.max), &shortest],
        ["Complete runs", &complete, complete_means],
    ]);
}

fn left_inside(page: &mut Page, summary: &Summary) {
    let mut groups = Table::new(&["Where", "Why"], &["People, all runs together", "Runs"]);
    for group in &summary.left_inside {
        groups.row([
            &group.floor,
            group.reason(),
            &thousands(group.people),
            &thousands(group.runs),
        ]);
    }
    let mut people = Table::new(
        &["Run", "Person", "Population", "Where", "Why"],
        &["x (m)", "y (m)"],
    );
    for person in &summary.first_left_inside {
        let [run, id] = [person.run, person.id.into()].map(|number| number.to_string());
        let [x, y] = [person.x, person.y].map(|metres| format!("{metres:.1}"));
        people.row([
            &run,
            &id,
            &person.population,
            &person.floor,
            person.reason(),
            &x,
            &y,
        ]);
    }
    let run = summary
        .first_left_inside
        .first()
        .map_or(1, |person| person.run);
    page.section("Who did not get out").table(&groups).table(&people).note(&format!(
        "people.csv lists everyone, and the queueing maps below mark up to {} of run {run} with \
         red dots. All other figures describe only what happened until the runs ended.",
        thousands(MARKED as u64)
    ));
}
