//! Tables of several designs.

use super::{Design, DifferingInput};
use crate::html::{Cell, Table, Tone};
use outflow_results::text::{head_count, interval, seconds, thousands};

pub(super) fn times(designs: &[Design]) -> Table {
    let mut table = Table::new(
        &["Design"],
        &[
            "Runs",
            "Mean",
            "95% interval",
            "95th percentile",
            "95% interval",
            "Longest",
            "",
        ],
    );
    for design @ Design { summary, .. } in designs {
        let time = &summary.egress_time;
        let verdict = (design.verdict()).map_or("".into(), |(tone, word)| Cell::tag(tone, word));
        let figures = [
            design.label(),
            thousands(summary.runs),
            seconds(time.mean),
            interval(time.mean_ci),
            seconds(time.p95),
            interval(time.p95_ci),
            seconds(time.max),
        ];
        table.row(figures.map(Cell::from).into_iter().chain([verdict]));
    }
    table
}

pub(super) fn changes(designs: &[Design]) -> Table {
    let mut table = Table::new(
        &["Design"],
        &[
            "Mean",
            "Relative",
            "95% interval",
            "95th percentile",
            "Paired runs",
            "Verdict",
        ],
    );
    let signed = |value: Option<f64>, unit| {
        value.map_or("–".into(), |value| {
            format!("{value:+.1}{unit}").replace('-', "−")
        })
    };
    for (name, change) in designs
        .iter()
        .filter_map(|design| Some((&design.name, design.difference.as_ref()?)))
    {
        let verdict = match (change.distinguishable, change.mean) {
            (Some(true), Some(mean)) if mean < 0.0 => Cell::tag(Tone::Good, "faster"),
            (Some(true), _) => Cell::tag(Tone::Bad, "slower"),
            (Some(false), _) => Cell::tag(Tone::Plain, "within noise"),
            (None, Some(_)) => Cell::tag(Tone::Warning, "too few runs"),
            (None, None) => Cell::tag(Tone::Warning, "unknown"),
        };
        let range = change.mean_ci.map_or("–".into(), |[low, high]| {
            format!("{} to {}", signed(Some(low), ""), signed(Some(high), " s"))
        });
        let figures = [
            name.clone(),
            signed(change.mean, " s"),
            signed(change.percent, "%"),
            range,
            signed(change.p95, " s"),
            thousands(change.pairs as u64),
        ];
        table.row(figures.map(Cell::from).into_iter().chain([verdict]));
    }
    table
}

pub(super) fn inputs(designs: &[Design], inputs: &[DifferingInput]) -> Table {
    let names = designs.iter().map(|design| design.name.as_str());
    let mut table = Table::new(&Vec::from_iter(["Input"].into_iter().chain(names)), &[]);
    for input in inputs {
        table.row([&input.key].into_iter().chain(&input.values));
    }
    table
}

pub(super) fn exits(designs: &[Design]) -> Table {
    let names: Vec<_> = designs.iter().map(|design| design.name.as_str()).collect();
    let mut table = Table::new(&["People by exit"], &names);
    let mut seen = std::collections::HashSet::new();
    for exit in designs
        .iter()
        .flat_map(|design| &design.summary.exits)
        .filter(|exit| seen.insert(&exit.name))
    {
        let people = designs.iter().map(|design| {
            let same = design
                .summary
                .exits
                .iter()
                .find(|other| other.name == exit.name);
            same.map_or("–".into(), |same| head_count(same.people))
        });
        table.row([exit.name.clone()].into_iter().chain(people));
    }
    table
}
