//! The evacuation curve, and the spread and convergence of the egress time.

use super::Batch;
use crate::{
    html::{Chart, Colour, Figure, Page, Table},
    pages::curve,
};
use outflow_draw::canvas::round_up;
use outflow_results::{
    stats::Estimates,
    text::{seconds, thousands},
};

pub(super) fn write(page: &mut Page, batch: Batch) {
    page.section("Egress time")
        .figures([evacuation_curve(batch)]);
    let time = &batch.summary.egress_time;
    if batch.summary.runs == 1 {
        page.note("With more than one run, the histogram and the convergence of the egress time appear here.");
    } else if time.min.is_some() {
        let mut table = Table::new(
            &[],
            &[
                "Shortest",
                "Median",
                "Mean",
                "95th percentile",
                "Longest",
                "Standard deviation",
            ],
        );
        table.row(
            [
                time.min,
                time.median,
                time.mean,
                time.p95,
                time.max,
                time.sd,
            ]
            .map(seconds),
        );
        page.figures([histogram(batch), convergence(batch)]).table(&table).note(
            "Runs differ in where people start, how fast they walk and how long they wait. A 95% \
             interval says how well these runs pin a figure down; it does not cover errors in \
             the inputs or the model.",
        );
    }
}

fn evacuation_curve(batch: Batch) -> Figure {
    let curves = &batch.tally.curves;
    let label = if curves.runs() > 1 {
        "Median of the runs"
    } else {
        ""
    };
    let mut chart = curve::band(curves, curve::axes(), "Nine runs in ten", Colour::BLUE).line(
        label,
        Colour::BLUE,
        &curves.percentile(50),
    );
    // A limit far beyond the curve would squeeze it into a corner.
    let longest = batch.summary.egress_time.max.unwrap_or(f64::INFINITY);
    if let Some(limit) = batch
        .subject
        .available_time
        .filter(|&limit| limit < 2.5 * longest)
    {
        chart = chart.rule_x(
            &format!("Available time, {}", seconds(limit)),
            Colour::RED,
            limit,
        );
    }
    let mut caption = String::from(
        "The share of people who have left. A straight stretch is often a queue at an exit or a stair, and a long flat tail a few late or slow people.",
    );
    if (curves.runs() as u64) < batch.summary.runs {
        caption += &format!(
            " Drawn from the first {} runs.",
            thousands(curves.runs() as u64)
        );
    }
    chart.figure("Evacuation curve", &caption)
}

fn histogram(batch: Batch) -> Figure {
    let times = || batch.tally.egress_times.iter().flatten().copied();
    let (least, most) = (
        times().fold(f64::MAX, f64::min),
        times().fold(f64::MIN, f64::max),
    );
    let wanted = (2.0 * (times().count() as f64).sqrt()).clamp(6.0, 30.0);
    let width = round_up(((most - least) / wanted).max(0.1));
    let start = (least / width).floor();
    let bin = |time: f64| ((time / width).floor() - start) as usize;
    let mut bars: Vec<_> = (0..=bin(most))
        .map(|index| [(start + index as f64 + 0.5) * width, 0.0])
        .collect();
    times().for_each(|time| bars[bin(time)][1] += 1.0);
    let mut chart = Chart::new("Egress time (s)", "Runs").bars("Runs", Colour::BLUE, width, &bars);
    if let Some(p95) = batch.summary.egress_time.p95 {
        chart = chart.rule_x("95th percentile", Colour::ORANGE, p95);
    }
    let caption = match batch.summary.incomplete_runs {
        0 => "How often each egress time came up.".into(),
        n => format!(
            "Only the complete runs: {} more did not finish, and count as longer than these.",
            thousands(n)
        ),
    };
    chart.figure("Histogram of egress time", &caption)
}

fn convergence(batch: Batch) -> Figure {
    let times = &batch.tally.egress_times;
    let mut counts: Vec<usize> = (1..=100)
        .map(|step| (step * times.len()).div_ceil(100))
        .collect();
    counts.dedup();
    let so_far: Vec<_> = counts
        .iter()
        .map(|&n| (n as f64, Estimates::of(&times[..n])))
        .collect();
    let line = |figure: &dyn Fn(&Estimates) -> Option<f64>| -> Vec<[f64; 2]> {
        so_far
            .iter()
            .filter_map(|(n, estimates)| Some([*n, figure(estimates)?]))
            .collect()
    };
    // The intervals of the first few runs are so wide that they would flatten the rest.
    let settled = |points: Vec<[f64; 2]>| -> Vec<_> {
        points.into_iter().filter(|point| point[0] >= 5.0).collect()
    };
    let mean_end = |end: usize| settled(line(&|e| Some(e.mean_ci?[end])));
    let p95_end = |end: usize| line(&|e| Some(e.p95_ci?[end]));
    Chart::new("Runs so far", "Egress time (s)")
        .band("", Colour::BLUE, &mean_end(0), &mean_end(1))
        .band("", Colour::ORANGE, &p95_end(0), &p95_end(1))
        .line("Mean", Colour::BLUE, &line(&|e| e.mean))
        .line("95th percentile", Colour::ORANGE, &line(&|e| e.p95))
        .figure("Convergence", "The estimates and their 95% intervals as runs are added. Level lines and narrow bands mean that there were enough.")
}
