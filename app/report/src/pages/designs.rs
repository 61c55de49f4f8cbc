//! The pages that set designs side by side: a comparison and a sweep.

use super::curve::{self, Curves};
use crate::{
    Summary,
    html::{Cell, Chart, Colour, Figure, Page, Table, Tone},
    stats::Difference,
    text::{counted, head_count, interval, seconds, thousands},
};

/// One batch among several.
pub struct Design {
    /// What it is called on the page.
    pub name: String,
    /// Its results.
    pub summary: Summary,
    /// Its evacuation curves.
    pub curves: Curves,
    /// Its egress time less the first design's; `None` for the first.
    pub difference: Option<Difference>,
}

impl Design {
    /// With more designs than this no curves are drawn: they could not be told apart.
    pub const MOST_CURVES: usize = 7;

    /// Each warning once, with the designs that it is about unless it is about all.
    pub fn warnings(designs: &[Self]) -> Vec<String> {
        let mut found: Vec<(&String, Vec<&str>)> = Vec::new();
        for design in designs {
            for warning in design.summary.other_warnings() {
                match found.iter_mut().find(|(known, _)| *known == warning) {
                    Some((_, names)) => names.push(&design.name),
                    None => found.push((warning, vec![&design.name])),
                }
            }
        }
        let describe = |(warning, names): (&String, Vec<&str>)| {
            if names.len() == designs.len() {
                warning.clone()
            } else {
                format!("For {}: {warning}", names.join("; "))
            }
        };
        found.into_iter().map(describe).collect()
    }
}

/// The page that compares designs with the first.
pub fn comparison(designs: &[Design], warnings: &[String]) -> String {
    let Some((baseline, others)) = designs.split_first() else {
        return String::new();
    };
    let subtitle = format!(
        "{} against {}",
        counted(others.len() as u64, "design", "designs"),
        baseline.name
    );
    let mut page = Page::new("Comparison", &baseline.summary.scenario, &subtitle);
    for design in others {
        let words = design
            .difference
            .as_ref()
            .map(Difference::in_words)
            .unwrap_or_default();
        page.lead(&format!("{}: {words}.", design.name));
    }
    body(&mut page, designs, warnings, None);
    page.finish()
}

/// The page of a sweep; `values` has a row for each design and in it a value for each key.
pub fn sweep(keys: &[String], values: &[Vec<String>], designs: &[Design]) -> String {
    let name = designs
        .first()
        .map_or("", |design| &design.summary.scenario);
    let subtitle = format!(
        "{} of {}",
        counted(designs.len() as u64, "combination", "combinations"),
        keys.join(", ")
    );
    let mut page = Page::new("Sweep", name, &subtitle);
    let mut means: Vec<_> = designs
        .iter()
        .filter_map(|d| Some((d.summary.egress_time.mean?, &d.name)))
        .collect();
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    page.lead(&match means.as_slice() {
        [] => "No combination got everyone out in every run.".into(),
        [(mean, name)] => format!("The mean egress time is {} with {name}.", seconds(*mean)),
        [(least, best), .., (most, worst)] => {
            format!(
                "The mean egress time goes from {} with {best} to {} with {worst}.",
                seconds(*least),
                seconds(*most)
            )
        }
    });
    body(&mut page, designs, &[], trend(keys, values, designs));
    page.note("Each combination has a folder beside this page, with its own report and the scenario as it was run.");
    page.finish()
}

fn body(page: &mut Page, designs: &[Design], warnings: &[String], trend: Option<Figure>) {
    for design in designs {
        if let Some(warning) = design.summary.incomplete_warning() {
            page.callout(Tone::Bad, &format!("{}: {warning}", design.name));
        }
    }
    for warning in warnings.iter().chain(&Design::warnings(designs)) {
        page.callout(Tone::Warning, &super::sentence(warning));
    }
    page.section("Egress time")
        .figures(trend.into_iter().chain([estimates(designs)]))
        .table(&times(designs));
    if let [baseline, _, ..] = designs {
        page.section(&format!("Change from {}", baseline.name)).table(&changes(designs)).note(
            "Designs with the same seed share their random draws, so their runs are compared in \
             pairs. A change is distinguishable from noise when its 95% interval leaves out zero; \
             of twenty changes that are only noise, about one will still seem so.",
        );
    }
    if designs.len() <= Design::MOST_CURVES {
        page.section("How the building empties")
            .figures([curves(designs)])
            .table(&exits(designs));
    }
    let mut inputs = Table::new(
        &["Design", "Scenario", "Version"],
        &["People", "Runs", "Seed", "Time step"],
    );
    for Design { name, summary, .. } in designs {
        let numbers = [
            thousands(summary.people),
            thousands(summary.runs),
            summary.seed.to_string(),
            format!("{} s", summary.time_step),
        ];
        inputs.row(
            [name, &summary.scenario, &summary.version]
                .into_iter()
                .chain(&numbers),
        );
    }
    page.section("Inputs").table(&inputs);
}

fn estimates(designs: &[Design]) -> Figure {
    let names = designs.iter().map(|design| design.name.clone()).collect();
    let mut chart = Chart::new("Egress time (s)", "").categories(names).wide();
    for (label, colour, shift) in [
        ("Mean", Colour::BLUE, -0.14),
        ("95th percentile", Colour::ORANGE, 0.14),
    ] {
        let (mut points, mut whiskers) = (Vec::new(), Vec::new());
        for (row, design) in designs.iter().enumerate() {
            let (time, y) = (&design.summary.egress_time, row as f64 + shift);
            let (value, range) = if shift < 0.0 {
                (time.mean, time.mean_ci)
            } else {
                (time.p95, time.p95_ci)
            };
            points.extend(value.map(|x| [x, y]));
            whiskers.extend(range.map(|ends| ends.map(|x| [x, y])));
        }
        chart = chart
            .whiskers("", colour, &whiskers)
            .points(label, colour, &points);
    }
    if let Some(limit) = shared_limit(designs) {
        chart = chart.rule_x("Available time", Colour::RED, limit);
    }
    chart.figure(
        "Egress time of each design",
        "Lines are 95% intervals. A figure that incomplete runs leave unknown has no dot.",
    )
}

fn shared_limit(designs: &[Design]) -> Option<f64> {
    let mut limits = designs
        .iter()
        .map(|design| Some(design.summary.available_time.as_ref()?.seconds));
    let first = limits.next()??;
    limits.all(|limit| limit == Some(first)).then_some(first)
}

/// The mean against the first key that takes numbers, with a line for each choice of the others.
fn trend(keys: &[String], values: &[Vec<String>], designs: &[Design]) -> Option<Figure> {
    let numbers = |key: usize| {
        values
            .iter()
            .map(|row| row.get(key)?.parse().ok())
            .collect::<Option<Vec<f64>>>()
    };
    let (key, xs) = (0..keys.len()).find_map(|key| {
        Some((
            key,
            numbers(key).filter(|xs| xs.iter().any(|&x| x != xs[0]))?,
        ))
    })?;
    let mut lines: Vec<(String, Vec<(f64, &Design)>)> = Vec::new();
    for ((row, design), x) in values.iter().zip(designs).zip(xs) {
        let others = keys
            .iter()
            .zip(row)
            .enumerate()
            .filter(|&(index, _)| index != key);
        let label = others
            .map(|(_, (key, value))| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(", ");
        match lines.iter_mut().find(|(known, _)| *known == label) {
            Some((_, members)) => members.push((x, design)),
            None => lines.push((label, vec![(x, design)])),
        }
    }
    let mut chart = Chart::new(&keys[key], "Mean egress time (s)")
        .including([f64::NAN, 0.0])
        .wide();
    for (index, (label, members)) in lines.iter_mut().enumerate() {
        members.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (colour, mut points, mut whiskers) = (Colour::nth(index), Vec::new(), Vec::new());
        // An incomplete design breaks the line.
        for stretch in members.split(|(_, design)| design.summary.egress_time.mean.is_none()) {
            let times = || {
                stretch
                    .iter()
                    .map(|&(x, design)| (x, &design.summary.egress_time))
            };
            let line: Vec<_> = times()
                .filter_map(|(x, time)| Some([x, time.mean?]))
                .collect();
            whiskers.extend(times().filter_map(|(x, time)| Some(time.mean_ci?.map(|y| [x, y]))));
            chart = chart.line("", colour, &line);
            points.extend(line);
        }
        chart = chart
            .whiskers("", colour, &whiskers)
            .points(label, colour, &points);
    }
    (lines.len() <= Design::MOST_CURVES).then(|| {
        chart.figure(
            &format!("Egress time against {}", keys[key]),
            "Upright lines are 95% intervals.",
        )
    })
}

fn times(designs: &[Design]) -> Table {
    let mut table = Table::new(
        &["Design"],
        &[
            "Mean",
            "95% interval",
            "95th percentile",
            "95% interval",
            "Longest",
            "",
        ],
    );
    for Design { name, summary, .. } in designs {
        let time = &summary.egress_time;
        let verdict = match &summary.available_time {
            _ if summary.incomplete_runs > 0 => Cell::tag(Tone::Bad, "incomplete"),
            Some(limit) if !limit.passed => Cell::tag(Tone::Bad, "fail"),
            Some(limit) if limit.certain => Cell::tag(Tone::Good, "pass"),
            Some(_) => Cell::tag(Tone::Warning, "pass, not certain"),
            None => "".into(),
        };
        let figures = [
            name.clone(),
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

fn changes(designs: &[Design]) -> Table {
    let mut table = Table::new(
        &["Design"],
        &[
            "Mean",
            "",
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

fn curves(designs: &[Design]) -> Figure {
    let mut chart = curve::axes();
    for (index, design) in designs.iter().enumerate() {
        let colour = Colour::nth(index);
        chart = design.curves.band(chart, "", colour).line(
            &design.name,
            colour,
            &design.curves.percentile(50),
        );
    }
    chart.figure(
        "Evacuation curves",
        "Lines are the medians of the runs, and bands hold nine runs in ten.",
    )
}

fn exits(designs: &[Design]) -> Table {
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
