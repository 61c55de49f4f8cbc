//! A spatial index of line segments.

use super::{Segment, closest, length};
use glam::DVec2;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Line},
};

type Entry = GeomWithData<Line<[f64; 2]>, usize>;

/// Segments, each with a number of the caller's.
pub(crate) struct Edges(RTree<Entry>);

fn segment(entry: &Entry) -> Segment {
    [entry.geom().from.into(), entry.geom().to.into()]
}

/// Where the other segment cuts the first, as a share of the first's length.
fn cut([a, b]: Segment, [c, d]: Segment) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    let [first, second] = [d - c, b - a].map(|side| (c - a).perp_dot(side) / turn);
    ((0.0..=1.0).contains(&first) && (0.0..=1.0).contains(&second)).then_some(first)
}

impl Edges {
    pub(crate) fn new(segments: impl IntoIterator<Item = Segment>) -> Self {
        Self::tagged(segments.into_iter().zip(0..))
    }

    pub(crate) fn tagged(segments: impl IntoIterator<Item = (Segment, usize)>) -> Self {
        let entry = |([a, b], tag): (Segment, _)| Entry::new(Line::new(a.into(), b.into()), tag);
        let real = segments
            .into_iter()
            .filter(|(line, _)| length(*line) > 1e-9);
        Self(RTree::bulk_load(real.map(entry).collect()))
    }

    /// The nearest segment and its tag, if one is within `reach`.
    pub(crate) fn nearest(&self, point: DVec2, reach: f64) -> Option<(Segment, usize)> {
        let distance = |entry: &&Entry| closest(segment(entry), point).distance(point);
        let near = self.boxed([point - reach, point + reach]);
        let entry = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(&entry) <= reach).then(|| (segment(entry), entry.data))
    }

    pub(crate) fn touch(&self, point: DVec2, reach: f64) -> bool {
        let mut near = self.boxed([point - reach, point + reach]);
        near.any(|entry| closest(segment(entry), point).distance(point) <= reach)
    }

    /// Whether the segments run along all of a line.
    pub(crate) fn cover(&self, [a, b]: Segment, reach: f64) -> bool {
        [0.1, 0.3, 0.5, 0.7, 0.9]
            .iter()
            .all(|&share| self.touch(a.lerp(b, share), reach))
    }

    fn boxed(&self, [a, b]: Segment) -> impl Iterator<Item = &Entry> {
        self.0
            .locate_in_envelope_intersecting(&AABB::from_corners(a.into(), b.into()))
    }

    /// The segments that a line meets: the share of its length at which it does, and their tags.
    pub(crate) fn hits(&self, line: Segment) -> impl Iterator<Item = (f64, usize)> {
        self.boxed(line)
            .filter_map(move |entry| Some((cut(line, segment(entry))?, entry.data)))
    }

    /// Whether the segments, which must form rings, enclose a point.
    pub(crate) fn contain(&self, point: DVec2) -> bool {
        let ray = self
            .boxed([point, DVec2::new(f64::MAX, point.y)])
            .map(segment);
        let crosses = |[a, b]: &Segment| {
            (a.y > point.y) != (b.y > point.y)
                && (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x - a.x
        };
        ray.filter(crosses).count() % 2 == 1
    }

    /// Whether the segments cross each other more than `limit` times.
    pub(crate) fn cross_more_than(&self, limit: usize) -> bool {
        // Long parallel lines all meet each other's boxes and never cross.
        let most_tests = 20 * limit;
        let proper = |line, other| cut(line, other).is_some_and(|at| at > 1e-9 && at < 1.0 - 1e-9);
        let pairs = self
            .0
            .iter()
            .map(segment)
            .flat_map(|line| self.boxed(line).map(move |other| (line, segment(other))));
        let mut crossings = pairs
            .take(most_tests)
            .filter(|&(line, other)| proper(line, other));
        crossings.nth(2 * limit).is_some()
    }
}
