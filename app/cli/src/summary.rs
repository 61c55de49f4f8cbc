//! The summaries of a batch, a sweep and a sizing, which fit one screen.

use crate::terminal::{at_most, columns, note, print_lines};
use outflow_report::pages::Design;
use outflow_results::{Cause, Summary, text::*};
use outflow_study::{
    Result,
    folder::{REPORT, Stored, has_report},
    size::Answer,
    sweep::SweepResults,
};
use std::{path::Path, process::ExitCode};

const MOST_EXITS: usize = 9;
const MOST_GAUGES: usize = 6;
const MOST_WARNINGS: usize = 4;
const MOST_LEFT: usize = 3;

/// Prints a batch's summary, or when `quiet` only who did not get out.
pub(crate) fn of_batch(batch: &Stored, quiet: bool) -> Result<ExitCode> {
    let is_complete = batch.summary.incomplete_runs == 0;
    if !quiet {
        print_lines(batch_lines(batch))?;
    } else if !is_complete {
        note(&left_inside(&batch.summary).join("\n"));
    }
    Ok(status(is_complete))
}

/// Prints a sweep's table, or when `quiet` only where someone did not get out.
pub(crate) fn of_sweep(sweep: &SweepResults, quiet: bool) -> Result<ExitCode> {
    let incomplete = |design: &Design| {
        let warning = design.summary.incomplete_warning()?;
        Some(format!("INCOMPLETE: {}: {warning}", design.name))
    };
    let incomplete = sweep.designs.iter().filter_map(incomplete).collect();
    let incomplete = at_most(4, incomplete, "in sweep.csv");
    if quiet {
        note(&incomplete.join("\n"));
    } else {
        let mut lines = at_most(14, overview(&sweep.designs), "combinations in sweep.csv");
        lines.push(String::new());
        lines.extend(at_most(
            4,
            Design::worst_cases(&sweep.designs),
            "in the report",
        ));
        lines.extend_from_slice(&incomplete);
        lines.extend(notes(&Design::warnings(&sweep.designs), "the summaries"));
        lines.push(whereabouts(&sweep.folder));
        print_lines(lines)?;
    }
    Ok(status(incomplete.is_empty()))
}

/// Prints the values that were tried, the answer and how sure it is.
pub(crate) fn of_sizing(answer: &Answer, sweep: &SweepResults, quiet: bool) -> Result {
    let rows = answer
        .tried
        .iter()
        .zip(&sweep.designs)
        .map(|(tried, design)| {
            let summary = &design.summary;
            let time = summary.safe_time.as_ref().unwrap_or(&summary.egress_time);
            let [runs, over] = [tried.runs, tried.runs_over].map(thousands);
            [
                tried.value.to_string(),
                runs,
                over,
                seconds(time.p95),
                verdict(design),
            ]
        });
    let mut lines = columns([&answer.key, "Runs", "Over", "95th percentile", ""], rows);
    lines.extend([
        String::new(),
        answer.answer.clone(),
        answer.confidence.clone(),
    ]);
    lines.extend(notes(&answer.warnings, "the report"));
    lines.push(whereabouts(&sweep.folder));
    print_lines(lines.iter().filter(|_| !quiet))
}

/// A design's verdict in a word or a few, if it has one.
pub(crate) fn verdict(design: &Design) -> String {
    design.verdict().map_or("", |(_, word)| word).to_owned()
}

fn status(is_complete: bool) -> ExitCode {
    ExitCode::from(if is_complete { 0 } else { 3 })
}

fn notes(warnings: &[String], kept_in: &str) -> Vec<String> {
    let notes = warnings.iter().map(|warning| format!("Note: {warning}"));
    at_most(
        MOST_WARNINGS + 1,
        notes.collect(),
        &format!("notes in {kept_in}"),
    )
}

pub(crate) fn batch_lines(batch: &Stored) -> Vec<String> {
    let summary = &batch.summary;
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
    lines.extend(summary.whereabouts());
    lines.extend(summary.verdict());
    lines.push(String::new());
    if !summary.exits.is_empty() {
        lines.extend(exits(summary));
        lines.push(String::new());
    }
    if !summary.gauges.is_empty() {
        lines.extend(gauges(summary));
        lines.push(String::new());
    }
    let warnings = summary.other_warnings().iter().cloned();
    let warnings = Vec::from_iter(warnings.chain(summary.hand_flag()));
    lines.extend(notes(&warnings, "summary.json"));
    lines.push(whereabouts(&batch.folder));
    lines
}

fn whereabouts(folder: &Path) -> String {
    let open = if has_report(folder) {
        format!("; open its {REPORT}")
    } else {
        String::new()
    };
    format!("Results are in {}{open}", folder.display())
}

fn egress_time(summary: &Summary) -> Vec<String> {
    let time = &summary.egress_time;
    if time.min.is_none() || summary.people == 0 {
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
fn left_inside(summary: &Summary) -> Vec<String> {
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
            group.reason(),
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
    let rows = exits.iter().map(|exit| {
        let share = 100.0 * exit.people / summary.people.max(1) as f64;
        let (people, last) = (head_count(exit.people), seconds(exit.last));
        [exit.name.clone(), people, format!("{share:.0}%"), last]
    });
    let lines = columns([heading, "People", "Share", "Last out"], rows);
    at_most(most + 1, lines, "exits in summary.json")
}

fn gauges(summary: &Summary) -> Vec<String> {
    let rows = summary.gauges.iter().map(|gauge| {
        let [flow, specific, density, speed] =
            [gauge.flow, gauge.specific_flow, gauge.density, gauge.speed]
                .map(|figure| figure.map_or("–".into(), |it| format!("{it:.2}")));
        let drift = gauge.drift.map_or("–".into(), |it| {
            format!("{:+.0}%", (100.0 * it).round() + 0.0)
        });
        [gauge.name.clone(), flow, specific, density, speed, drift]
    });
    let heading = [
        "Gauge (steady state)",
        "People/s",
        "Per m and s",
        "Per m²",
        "m/s",
        "Drift",
    ];
    at_most(
        MOST_GAUGES + 1,
        columns(heading, rows),
        "gauges in summary.json",
    )
}

fn overview(designs: &[Design]) -> Vec<String> {
    let rows = designs.iter().map(|design| {
        let change = design.difference.as_ref().and_then(|change| {
            let margin = change.mean_ci.map_or(String::new(), |[low, high]| {
                format!(" ± {:.1}", (high - low) / 2.0)
            });
            Some(format!("{:+.1}{margin} s", change.mean?))
        });
        let (name, summary) = (design.label(), &design.summary);
        let [mean, p95] = [summary.egress_time.mean, summary.egress_time.p95].map(seconds);
        let runs = thousands(summary.runs);
        [
            name,
            runs,
            mean,
            p95,
            change.unwrap_or_default(),
            verdict(design),
        ]
    });
    let change = "Change in the mean";
    columns(
        ["Combination", "Runs", "Mean", "95th percentile", change, ""],
        rows,
    )
}
