//! Line segments in double precision.

use geo::{Coord, LineString, MultiPolygon};
use glam::DVec2;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

pub(crate) fn point(coord: Coord) -> DVec2 {
    DVec2::new(coord.x, coord.y)
}

pub(crate) fn coord(point: DVec2) -> Coord {
    Coord::from(point.to_array())
}

/// A point as messages show it.
pub(crate) fn show(point: DVec2) -> String {
    format!("({:.2}, {:.2})", point.x, point.y)
}

/// From `a` to `b`. Where it bounds an area, the area is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub a: DVec2,
    pub b: DVec2,
}

impl Segment {
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { a, b }
    }

    pub fn along(line: &LineString) -> impl Iterator<Item = Self> {
        line.lines()
            .map(|line| Self::new(point(line.start), point(line.end)))
            .filter(|segment| segment.a != segment.b)
    }

    pub fn around(area: &MultiPolygon) -> impl Iterator<Item = Self> {
        area.iter()
            .flat_map(|part| std::iter::once(part.exterior()).chain(part.interiors()))
            .flat_map(Self::along)
    }

    pub fn reversed(self) -> Self {
        Self::new(self.b, self.a)
    }

    pub fn map(self, move_point: impl Fn(DVec2) -> DVec2) -> Self {
        Self::new(move_point(self.a), move_point(self.b))
    }

    pub fn length(self) -> f64 {
        self.a.distance(self.b)
    }

    pub fn direction(self) -> DVec2 {
        (self.b - self.a).normalize_or(DVec2::X)
    }

    pub fn at(self, share: f64) -> DVec2 {
        self.a.lerp(self.b, share)
    }

    pub fn part(self, from: f64, to: f64) -> Self {
        Self::new(self.at(from), self.at(to))
    }

    /// Where the foot of `point` lies on the line: 0 at `a`, 1 at `b`.
    pub fn share(self, point: DVec2) -> f64 {
        let span = self.b - self.a;
        (point - self.a).dot(span) / span.length_squared().max(1e-30)
    }

    /// The shares between which `other` lies alongside, in rising order and cut to 0..=1.
    pub fn shadow(self, other: Self) -> [f64; 2] {
        let [a, b] = [other.a, other.b].map(|end| self.share(end).clamp(0.0, 1.0));
        [a.min(b), a.max(b)]
    }

    /// Metres to the left of the line.
    pub fn offset(self, point: DVec2) -> f64 {
        self.direction().perp_dot(point - self.a)
    }

    pub fn nearest(self, point: DVec2) -> DVec2 {
        self.at(self.share(point).clamp(0.0, 1.0))
    }

    pub fn distance(self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// The part that lies left of the line through `from` along `direction`.
    pub fn left_of(self, from: DVec2, direction: DVec2) -> Option<Self> {
        let [a, b] = [self.a, self.b].map(|end| direction.perp_dot(end - from));
        match (a >= 0.0, b >= 0.0) {
            (true, true) => Some(self),
            (true, false) => Some(Self::new(self.a, self.at(a / (a - b)))),
            (false, true) => Some(Self::new(self.at(a / (a - b)), self.b)),
            (false, false) => None,
        }
    }

    /// Where the two pass through each other by more than rounding.
    pub fn crossing(self, other: Self) -> Option<DVec2> {
        let parted = |a: f64, b: f64| a.min(b) < -1e-6 && a.max(b) > 1e-6;
        let [a, b] = [other.offset(self.a), other.offset(self.b)];
        (parted(a, b) && parted(self.offset(other.a), self.offset(other.b)))
            .then(|| self.at(a / (a - b)))
    }
}

/// Finds things by their bounding boxes.
pub(crate) struct Boxes(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Boxes {
    /// Indexes the boxes that have these segments for diagonals.
    pub fn new(diagonals: impl IntoIterator<Item = Segment>) -> Self {
        let boxes = diagonals
            .into_iter()
            .enumerate()
            .map(|(index, Segment { a, b })| {
                GeomWithData::new(Rectangle::from_corners(a.into(), b.into()), index)
            });
        Self(RTree::bulk_load(boxes.collect()))
    }

    /// Visits each box within `margin` of the segment's own. Allocates nothing.
    pub fn visit(&self, Segment { a, b }: Segment, margin: f64, mut visit: impl FnMut(usize)) {
        let window = AABB::from_corners((a.min(b) - margin).into(), (a.max(b) + margin).into());
        let _ = self
            .0
            .locate_in_envelope_intersecting_int(&window, |found| {
                visit(found.data);
                std::ops::ControlFlow::<()>::Continue(())
            });
    }
}
