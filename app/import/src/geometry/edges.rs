//! What the importer asks of a set of line segments.

use super::{Segment, length};
use glam::DVec2;
use outflow_building::geometry::{self, SegmentIndex};

/// Segments, each with a number of the caller's.
pub(crate) struct Edges(SegmentIndex);

/// Where the other segment cuts the first, as a share of the first's length.
fn cut(line: Segment, other: Segment) -> Option<f64> {
    geometry::Segment::from(line).meets(other.into())
}

impl Edges {
    pub(crate) fn new(segments: impl IntoIterator<Item = Segment>) -> Self {
        Self::tagged(segments.into_iter().zip(0..))
    }

    pub(crate) fn tagged(segments: impl IntoIterator<Item = (Segment, usize)>) -> Self {
        let real = segments
            .into_iter()
            .filter(|(line, _)| length(*line) > 1e-9);
        Self(SegmentIndex::numbered(real))
    }

    /// The nearest segment and its tag, if one is within `reach`.
    pub(crate) fn nearest(&self, point: DVec2, reach: f64) -> Option<(Segment, usize)> {
        let (line, tag) = self.0.nearest(point, reach)?;
        Some(([line.a, line.b], tag))
    }

    pub(crate) fn touch(&self, point: DVec2, reach: f64) -> bool {
        self.0.within(point, reach).next().is_some()
    }

    /// Whether the segments run along all of a line.
    pub(crate) fn cover(&self, [a, b]: Segment, reach: f64) -> bool {
        [0.1, 0.3, 0.5, 0.7, 0.9]
            .iter()
            .all(|&share| self.touch(a.lerp(b, share), reach))
    }

    fn boxed(&self, line: Segment) -> impl Iterator<Item = (Segment, usize)> {
        (self.0.near(line.into(), 0.0)).map(|(line, tag)| ([line.a, line.b], tag))
    }

    /// The segments that a line meets: the share of its length at which it does, and their tags.
    pub(crate) fn hits(&self, line: Segment) -> impl Iterator<Item = (f64, usize)> {
        self.boxed(line)
            .filter_map(move |(other, tag)| Some((cut(line, other)?, tag)))
    }

    /// Whether the segments, which must form rings, enclose a point.
    pub(crate) fn contain(&self, point: DVec2) -> bool {
        self.0.encloses(point)
    }

    /// Whether the segments cross each other more than `limit` times.
    pub(crate) fn cross_more_than(&self, limit: usize) -> bool {
        // Long parallel lines all meet each other's boxes and never cross.
        let most_tests = 20 * limit;
        let proper = |line, other| cut(line, other).is_some_and(|at| at > 1e-9 && at < 1.0 - 1e-9);
        let pairs = self
            .0
            .iter()
            .map(|(line, _)| [line.a, line.b])
            .flat_map(|line| self.boxed(line).map(move |(other, _)| (line, other)));
        let mut crossings = pairs
            .take(most_tests)
            .filter(|&(line, other)| proper(line, other));
        crossings.nth(2 * limit).is_some()
    }
}
