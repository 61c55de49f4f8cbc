//! Line segments.

use super::point;
use geo::{LineString, MultiPolygon, Polygon};
use glam::DVec2;

/// From `a` to `b`. Where it bounds an area, the area is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Its start.
    pub a: DVec2,
    /// Its end.
    pub b: DVec2,
}

/// Metres between two points. glam's own would call `libm` for the root.
#[inline]
pub fn distance(a: DVec2, b: DVec2) -> f64 {
    a.distance_squared(b).sqrt()
}

impl Segment {
    /// From `a` to `b`.
    #[inline]
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { a, b }
    }

    /// The pieces of a line that have a length.
    pub fn along(line: &LineString) -> impl Iterator<Item = Self> {
        line.lines()
            .map(|line| Self::new(point(line.start), point(line.end)))
            .filter(|segment| segment.a != segment.b)
    }

    /// The sides of an area, those of its holes included.
    pub fn around(area: &MultiPolygon) -> impl Iterator<Item = Self> {
        area.iter().flat_map(Self::sides)
    }

    /// The same for one polygon.
    pub fn sides(part: &Polygon) -> impl Iterator<Item = Self> {
        (std::iter::once(part.exterior()).chain(part.interiors())).flat_map(Self::along)
    }

    /// From `b` to `a`.
    #[inline]
    pub fn reversed(self) -> Self {
        Self::new(self.b, self.a)
    }

    /// With both ends moved.
    pub fn map(self, move_point: impl Fn(DVec2) -> DVec2) -> Self {
        Self::new(move_point(self.a), move_point(self.b))
    }

    /// Metres.
    #[inline]
    pub fn length(self) -> f64 {
        distance(self.a, self.b)
    }

    /// The unit vector along it; east if it has no length.
    #[inline]
    pub fn direction(self) -> DVec2 {
        match self.length().recip() {
            scale if scale.is_finite() && scale > 0.0 => (self.b - self.a) * scale,
            _ => DVec2::X,
        }
    }

    /// The point at a share of the way: 0 at `a`, 1 at `b`.
    #[inline]
    pub fn at(self, share: f64) -> DVec2 {
        self.a.lerp(self.b, share)
    }

    /// The stretch between two shares.
    #[inline]
    pub fn part(self, from: f64, to: f64) -> Self {
        Self::new(self.at(from), self.at(to))
    }

    /// Where the foot of `point` lies on the line: 0 at `a`, 1 at `b`.
    #[inline]
    pub fn share(self, point: DVec2) -> f64 {
        let span = self.b - self.a;
        (point - self.a).dot(span) / span.length_squared().max(1e-30)
    }

    /// The shares between which `other` lies alongside, in rising order and cut to 0..=1.
    #[inline]
    pub fn shadow(self, other: Self) -> [f64; 2] {
        let [a, b] = [other.a, other.b].map(|end| self.share(end).clamp(0.0, 1.0));
        [a.min(b), a.max(b)]
    }

    /// Metres to the left of the line.
    #[inline]
    pub fn offset(self, point: DVec2) -> f64 {
        self.direction().perp_dot(point - self.a)
    }

    /// Its point that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: DVec2) -> DVec2 {
        self.at(self.share(point).clamp(0.0, 1.0))
    }

    /// Metres from `point`.
    #[inline]
    pub fn distance(self, point: DVec2) -> f64 {
        distance(self.nearest(point), point)
    }

    /// The part that lies left of the line through `from` along `direction`.
    #[inline]
    pub fn left_of(self, from: DVec2, direction: DVec2) -> Option<Self> {
        let [a, b] = [self.a, self.b].map(|end| direction.perp_dot(end - from));
        match (a >= 0.0, b >= 0.0) {
            (true, true) => Some(self),
            (true, false) => Some(Self::new(self.a, self.at(a / (a - b)))),
            (false, true) => Some(Self::new(self.at(a / (a - b)), self.b)),
            (false, false) => None,
        }
    }

    /// The share at which it meets `other`, touching included.
    #[inline]
    pub fn meets(self, other: Self) -> Option<f64> {
        let (ours, theirs) = (self.b - self.a, other.b - other.a);
        let shares =
            [theirs, ours].map(|span| (other.a - self.a).perp_dot(span) / ours.perp_dot(theirs));
        shares
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
            .then_some(shares[0])
    }

    /// Where the two pass through each other by more than rounding.
    pub fn crossing(self, other: Self) -> Option<DVec2> {
        let parted = |a: f64, b: f64| a.min(b) < -1e-6 && a.max(b) > 1e-6;
        let [a, b] = [other.offset(self.a), other.offset(self.b)];
        (parted(a, b) && parted(self.offset(other.a), self.offset(other.b)))
            .then(|| self.at(a / (a - b)))
    }
}

impl From<[DVec2; 2]> for Segment {
    fn from([a, b]: [DVec2; 2]) -> Self {
        Self { a, b }
    }
}
