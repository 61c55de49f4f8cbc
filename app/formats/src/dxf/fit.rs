//! A spline that is given only by the points that it passes through.

use super::{Body, Curve, pairs::Group};
use glam::DVec2;

/// How many points a closed spline is carried on past its seam. A point's effect on the curve
/// falls to a quarter with each that lies between.
const OVERRUN: usize = 12;

/// CAD programs draw the cubic spline whose parameter is the length of the chords, and whose ends
/// have the given tangents or else do not bend.
pub(super) fn spline(group: Group) -> Body<'static> {
    let mut points = group.points(11);
    points.dedup();
    if points.len() < 2 {
        return Body::Unreadable;
    }
    let mut drawn = 0..points.len() - 1;
    if group.flag(70, 1) {
        let count = points.len() - usize::from(points.first() == points.last());
        let round =
            (0..=count + 2 * OVERRUN).map(|at| points[(at + OVERRUN * (count - 1)) % count]);
        (points, drawn) = (round.collect(), OVERRUN..OVERRUN + count);
    }
    let tangents = tangents(
        &points,
        [12, 13].map(|code| group.point(code).try_normalize()),
    );
    let piece = |at: usize| {
        let (from, to) = (points[at], points[at + 1]);
        let third = from.distance(to) / 3.0;
        let control = [
            from,
            from + tangents[at] * third,
            to - tangents[at + 1] * third,
            to,
        ];
        Curve::spline(3.0, [[0.0; 4], [1.0; 4]].concat(), &control, &[])
    };
    Body::Stroke(drawn.filter_map(piece).collect(), 0.0)
}

/// The derivative at each point, from the tridiagonal system that keeps the curvature continuous.
fn tangents(points: &[DVec2], ends: [Option<DVec2>; 2]) -> Vec<DVec2> {
    let last = points.len() - 1;
    let chord = |at: usize| points[at].distance(points[at + 1]);
    let slope = |at: usize| (points[at + 1] - points[at]) / chord(at);
    // Each row, once the unknown before it is eliminated: its upper factor and its right side.
    let mut rows = vec![(0.0, DVec2::ZERO)];
    for at in 0..=last {
        let ([lower, middle, upper], right) = match (at == 0, at == last, ends) {
            (true, _, [Some(given), _]) | (_, true, [_, Some(given)]) => ([0.0, 1.0, 0.0], given),
            (true, ..) => ([0.0, 2.0, 1.0], 3.0 * slope(0)),
            (_, true, _) => ([1.0, 2.0, 0.0], 3.0 * slope(last - 1)),
            _ => {
                let (before, after) = (chord(at - 1), chord(at));
                let right = 3.0 * (after * slope(at - 1) + before * slope(at));
                ([after, 2.0 * (before + after), before], right)
            }
        };
        let pivot = middle - lower * rows[at].0;
        rows.push((upper / pivot, (right - lower * rows[at].1) / pivot));
    }
    let mut tangents = vec![DVec2::ZERO; last + 2];
    for at in (0..=last).rev() {
        tangents[at] = rows[at + 1].1 - rows[at + 1].0 * tangents[at + 1];
    }
    tangents
}
