//! Flights that a drawing shows by their treads: like lines, side by side at even steps.

use crate::geometry::{
    Area, Edges, Segment, canonical, direction, hull, length, middle, reading_order,
};
use std::ops::Range;

/// Metres from one tread to the next, and across a flight.
const GOINGS: Range<f64> = 0.2..0.41;
const WIDTHS: Range<f64> = 0.6..6.0;
/// How many lines a flight has. More are tiles or boards.
const TREADS: Range<usize> = 5..32;

pub(super) struct Run {
    pub(super) area: Area,
    /// One of its treads.
    pub(super) tread: Segment,
}

pub(super) fn runs(lines: impl Iterator<Item = Segment>) -> Vec<Run> {
    let mut lines = Vec::from_iter(
        lines
            .map(canonical)
            .filter(|&line| WIDTHS.contains(&length(line))),
    );
    lines.sort_by(|a, b| reading_order(a[0], b[0]).then(reading_order(a[1], b[1])));
    lines.dedup();
    let index = Edges::new(lines.iter().copied());
    let next = |at: usize, side: f64| {
        let (line, ahead) = (lines[at], direction(lines[at]).perp() * side);
        let ray = [GOINGS.start, GOINGS.end].map(|going| middle(line) + ahead * going);
        let is_like = |&(_, other): &(f64, usize)| {
            direction(lines[other]).dot(direction(line)) > 0.999
                && (length(lines[other]) / length(line) - 1.0).abs() < 0.25
                && (middle(lines[other]) - middle(line))
                    .dot(direction(line))
                    .abs()
                    < 0.15 * length(line)
        };
        Some(
            index
                .hits(ray)
                .filter(is_like)
                .min_by(|a, b| a.0.total_cmp(&b.0))?
                .1,
        )
    };
    let mut runs = Vec::new();
    for first in (0..lines.len()).filter(|&at| next(at, -1.0).is_none()) {
        let run = std::iter::successors(Some(first), |&at| next(at, 1.0)).take(TREADS.end);
        let run = Vec::from_iter(run.map(|at| lines[at]));
        if TREADS.contains(&run.len()) {
            runs.push(Run {
                area: Area::ring(hull(run.as_flattened())),
                tread: run[run.len() / 2],
            });
        }
    }
    runs
}
