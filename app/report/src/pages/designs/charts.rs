//! Charts of several designs.

use super::Design;
use crate::{
    html::{Chart, Colour, Figure},
    pages::curve,
};

pub(super) fn estimates(designs: &[Design]) -> Figure {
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
pub(super) fn trend(keys: &[String], values: &[Vec<String>], designs: &[Design]) -> Option<Figure> {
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
            .chain(design.discounted.iter().map(|it| format!("without {it}")))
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
    if let Some(limit) = shared_limit(designs) {
        chart = chart.rule_y("Available time", Colour::RED, limit);
    }
    (lines.len() <= Design::MOST_CURVES).then(|| {
        chart.figure(
            &format!("Egress time against {}", keys[key]),
            "Upright lines are 95% intervals.",
        )
    })
}

pub(super) fn curves(designs: &[Design]) -> Figure {
    let mut chart = curve::axes();
    for (index, design) in designs.iter().enumerate() {
        let colour = Colour::nth(index);
        chart = curve::band(&design.curves, chart, "", colour).line(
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
