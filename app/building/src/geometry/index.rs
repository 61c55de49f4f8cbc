//! Finds segments by place.

use super::Segment;
use glam::DVec2;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Line},
};
use std::ops::ControlFlow;

type Entry = GeomWithData<Line<[f64; 2]>, usize>;

/// An R-tree of segments, each with a number. Anything else goes in as its box's diagonal.
pub struct SegmentIndex(RTree<Entry>);

impl SegmentIndex {
    /// Numbers the segments in their order.
    pub fn new(segments: impl IntoIterator<Item = impl Into<Segment>>) -> Self {
        Self::numbered(segments.into_iter().zip(0..))
    }

    /// With numbers of the caller's.
    pub fn numbered(segments: impl IntoIterator<Item = (impl Into<Segment>, usize)>) -> Self {
        let entries = segments.into_iter().map(|(segment, number)| {
            let Segment { a, b } = segment.into();
            Entry::new(Line::new(a.into(), b.into()), number)
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    /// All of them, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Segment, usize)> {
        self.0.iter().map(unpack)
    }

    /// Those whose boxes come within `margin` metres of the box of `around`.
    pub fn near(&self, around: Segment, margin: f64) -> impl Iterator<Item = (Segment, usize)> {
        let found = self
            .0
            .locate_in_envelope_intersecting(&window(around, margin));
        found.map(unpack)
    }

    /// Visits the same, and allocates nothing.
    pub fn visit(&self, around: Segment, margin: f64, mut visit: impl FnMut(Segment, usize)) {
        let each = |found: &Entry| {
            let (segment, number) = unpack(found);
            visit(segment, number);
            ControlFlow::<()>::Continue(())
        };
        let _ = (self.0).locate_in_envelope_intersecting_int(&window(around, margin), each);
    }

    /// Those that come within `reach` metres of a point.
    pub fn within(&self, point: DVec2, reach: f64) -> impl Iterator<Item = (Segment, usize)> {
        self.near(Segment::new(point, point), reach)
            .filter(move |(segment, _)| segment.distance(point) <= reach)
    }

    /// The same, the nearest first.
    pub fn by_distance(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Segment> {
        (self.0.nearest_neighbor_iter_with_distance_2(&point.into()))
            .take_while(move |found| found.1 <= reach * reach)
            .map(|found| unpack(found.0).0)
    }

    /// The nearest of those.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<(Segment, usize)> {
        self.within(point, reach)
            .min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
    }

    /// Whether the segments, which must form rings, enclose a point.
    pub fn encloses(&self, point: DVec2) -> bool {
        self.encloses_by(point, usize::MAX)
    }

    /// The same, for those whose numbers are below `end`.
    pub(crate) fn encloses_by(&self, point: DVec2, end: usize) -> bool {
        let crosses = |(Segment { a, b }, _): &(Segment, usize)| {
            (a.y > point.y) != (b.y > point.y)
                && (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x - a.x
        };
        let ray = Segment::new(point, point.with_x(f64::MAX));
        let rings = self.near(ray, 0.0).filter(|found| found.1 < end);
        rings.filter(crosses).count() % 2 == 1
    }
}

fn window(Segment { a, b }: Segment, margin: f64) -> AABB<[f64; 2]> {
    AABB::from_corners((a.min(b) - margin).into(), (a.max(b) + margin).into())
}

fn unpack(entry: &Entry) -> (Segment, usize) {
    let Line { from, to } = *entry.geom();
    (Segment::new(from.into(), to.into()), entry.data)
}
