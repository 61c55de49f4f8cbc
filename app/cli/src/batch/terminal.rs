//! The summary that fits one screen.

use super::{Finished, files::REPORT};
use crate::{failure::Failure, stdout};
use outflow_results::{Cause, Summary, text::*};
use std::{
    io::{self, Write},
    path::Path,
};

const MOST_EXITS: usize = 9;
const MOST_WARNINGS: usize = 3;
const MOST_LEFT: usize = 3;

/// Prints lines that may hold users' text to standard output.
pub(crate) fn print(lines: &[String]) -> Result<(), Failure> {
    lines
        .iter()
        .try_for_each(|line| stdout::print(printable(line)))
}

/// Prints to standard error.
pub(crate) fn note(text: &str) {
    let _ = text
        .lines()
        .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
}

pub(super) fn summary(finished: &Finished) -> Vec<String> {
    let summary = &finished.summary;
    let people = counted(summary.people, "person", "people");
    let runs = counted(summary.runs, "run", "runs");
    let mut lines = vec![
        format!(
            "{}: {people}, {runs}, seed {}",
            summary.scenario, summary.seed
        ),
        String::new(),
    ];
    lines.extend(if summary.incomplete_runs > 0 {
        left_inside(summary)
    } else {
        egress_time(summary)
    });
    lines.extend(summary.verdict());
    lines.push(String::new());
    if !summary.exits.is_empty() {
        lines.extend(exits(summary));
        lines.push(String::new());
    }
    let warnings = summary.other_warnings();
    let shown = warnings.iter().map(|warning| format!("Note: {warning}"));
    lines.extend(at_most(
        MOST_WARNINGS + 1,
        shown.collect(),
        "notes in summary.json",
    ));
    lines.push(whereabouts(&finished.folder));
    lines
}

pub(super) fn whereabouts(folder: &Path) -> String {
    let open = if folder.join(REPORT).exists() {
        format!("; open its {REPORT}")
    } else {
        String::new()
    };
    format!("Results are in {}{open}", folder.display())
}

fn egress_time(summary: &Summary) -> Vec<String> {
    let time = &summary.egress_time;
    if time.min.is_none() {
        return vec!["There is no egress time.".to_owned()];
    } else if summary.runs == 1 {
        return vec![format!("Egress time: {}", seconds(time.max))];
    }
    let within = |range: Option<_>| {
        range.map_or(String::new(), |_| {
            format!("  (95% interval {})", interval(range))
        })
    };
    vec![
        format!(
            "Egress time  mean             {:>8}{}",
            seconds(time.mean),
            within(time.mean_ci)
        ),
        format!(
            "             95th percentile  {:>8}{}",
            seconds(time.p95),
            within(time.p95_ci)
        ),
        format!(
            "             shortest {}, median {}, longest {}",
            seconds(time.min),
            seconds(time.median),
            seconds(time.max)
        ),
    ]
}

/// Who did not get out, where and why.
pub(super) fn left_inside(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::from_iter(
        summary
            .incomplete_warning()
            .map(|text| format!("INCOMPLETE: {text}")),
    );
    let groups = summary.left_inside.iter().map(|group| {
        let (people, cause) = (thousands(group.people), group.status);
        format!(
            "  {people} on {}: {} ({})",
            group.floor,
            cause.in_words(),
            cause.status()
        )
    });
    lines.extend(at_most(
        MOST_LEFT,
        groups.collect(),
        "places in summary.json",
    ));
    let listed = &summary.first_left_inside[..summary.first_left_inside.len().min(MOST_LEFT)];
    lines.extend(listed.iter().map(|person| {
        let run = if summary.runs > 1 {
            format!("run {}, ", person.run)
        } else {
            String::new()
        };
        let place = format!("({:.1}, {:.1}) on {}", person.x, person.y, person.floor);
        format!(
            "  {run}person {} of {} at {place}: {}",
            person.id,
            person.population,
            person.reason()
        )
    }));
    let timed_out = summary
        .left_inside
        .iter()
        .any(|group| group.status == Cause::TimeLimit);
    let hint = if timed_out {
        "; simulation.max_time sets the time limit"
    } else {
        ""
    };
    lines.push(format!("  people.csv lists everyone{hint}"));
    lines
}

fn exits(summary: &Summary) -> Vec<String> {
    let most = if summary.incomplete_runs > 0 {
        MOST_EXITS / 2
    } else {
        MOST_EXITS
    };
    let mut exits: Vec<_> = summary.exits.iter().collect();
    exits.sort_by(|a, b| b.people.total_cmp(&a.people));
    let heading = if summary.runs > 1 {
        "Exit (mean of runs)"
    } else {
        "Exit"
    };
    let mut rows = vec![
        [heading, "People", "Share", "Last out"]
            .map(String::from)
            .to_vec(),
    ];
    rows.extend(exits.iter().map(|exit| {
        let share = 100.0 * exit.people / summary.people.max(1) as f64;
        vec![
            exit.name.clone(),
            head_count(exit.people),
            format!("{share:.0}%"),
            seconds(exit.last),
        ]
    }));
    at_most(most + 1, columns(&rows, 1), "exits in summary.json")
}

/// Cuts the lines short, and says how many more `what` there are.
pub(super) fn at_most(most: usize, mut lines: Vec<String>, what: &str) -> Vec<String> {
    if lines.len() > most {
        let more = lines.split_off(most - 1).len();
        lines.push(format!("  … and {more} more {what}"));
    }
    lines
}

/// Lines up rows; the first `names` columns go to the left and the rest to the right.
pub(crate) fn columns(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
            .min(48)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                if column < names {
                    format!("{cell:<width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
