//! Walls that are drawn as polylines with a width.

use crate::geometry::{direction, hull, length, segments, strip};
use glam::DVec2;
use outflow_formats::Geometry;

/// Metres of width below which a line is only drawn boldly.
const BOLD: f64 = 0.01;

/// A wall of one thickness, squared off at its inner corners.
pub(super) fn even(path: Vec<DVec2>, width: f64) -> Vec<Geometry> {
    if width <= BOLD {
        return vec![Geometry::Line(path)];
    }
    let closed = path.first() == path.last();
    let piece = |(index, [a, b]): (usize, [DVec2; 2])| {
        let reach =
            |joined: bool| (b - a).normalize() * if joined || closed { width / 2.0 } else { 0.0 };
        let line = [a - reach(index > 0), b + reach(index + 2 < path.len())];
        Geometry::Polygon(vec![strip(line, -width / 2.0, width / 2.0)])
    };
    segments(&path).enumerate().map(piece).collect()
}

/// A wall of paths that follow each other, each with its width at its start and at its end.
pub(super) fn uneven(paths: Vec<(Vec<DVec2>, [f64; 2])>) -> Vec<Geometry> {
    let (mut parts, mut last) = (Vec::new(), None);
    for (path, [start, end]) in paths {
        if start.max(end) <= BOLD {
            parts.push(Geometry::Line(path));
            last = None;
            continue;
        }
        let (total, mut passed) = (segments(&path).map(length).sum::<f64>(), 0.0);
        for line in segments(&path) {
            let across = |at: DVec2, passed: f64| {
                let half = direction(line).perp() * (start + (end - start) * passed / total) / 2.0;
                [at - half, at + half]
            };
            let (from, to) = (
                across(line[0], passed),
                across(line[1], passed + length(line)),
            );
            passed += length(line);
            // The notch on the outside of a bend.
            let notch = last
                .replace(to)
                .map(|before: [DVec2; 2]| hull(&[before, from].concat()));
            let rings = [vec![from[0], to[0], to[1], from[1]]]
                .into_iter()
                .chain(notch);
            parts.extend(rings.map(|ring| Geometry::Polygon(vec![ring])));
        }
    }
    parts
}
