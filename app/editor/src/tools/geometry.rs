//! Tidy numbers, boxes, and the passage between lists of points and `geo`'s polygons.

use geo::{BooleanOps, LineString, MapCoords, MultiPolygon, OpType, Polygon};
use glam::{DVec2, dvec2};
use outflow_building::geometry::{Segment, coord, point};
use outflow_formats::Geometry;

/// Metres within which two points are one: a few times what [`tidy`] may move them.
pub(super) const SAME: f64 = 1e-5;

/// To the micrometre: that drops the noise of arithmetic, and keeps a point on a slanted wall.
pub(super) fn tidy(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6 + 0.0
}

pub(super) fn tidied(point: DVec2) -> DVec2 {
    point.map(tidy)
}

/// The nearest multiple of `step`.
pub(super) fn rounded(metres: f64, step: f64) -> f64 {
    tidy((metres / step).round() * step)
}

/// A length as it is shown: to the millimetre, without trailing zeros.
pub(super) fn shown(metres: f64) -> f64 {
    rounded(metres, 0.001)
}

/// An upright box, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let (min, max) = (points.into_iter()).fold(
            (DVec2::INFINITY, DVec2::NEG_INFINITY),
            |(min, max), point| (min.min(point), max.max(point)),
        );
        Self { min, max }
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(self, point: DVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    pub fn holds(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

/// The corners from `a` to the opposite `b`, with the side along x first.
pub(super) fn rectangle(a: DVec2, b: DVec2) -> Vec<DVec2> {
    vec![a, dvec2(b.x, a.y), b, dvec2(a.x, b.y)]
}

/// The pieces of a line, or the sides of a ring.
pub(super) fn sides(points: &[DVec2], is_ring: bool) -> impl Iterator<Item = Segment> {
    let count = points.len().saturating_sub(usize::from(!is_ring));
    (0..count).map(|at| Segment::new(points[at], points[(at + 1) % points.len()]))
}

/// A line of this length about the same middle.
pub(super) fn resized(line: Segment, length: f64) -> Segment {
    let (middle, half) = (line.at(0.5), line.direction() * length / 2.0);
    Segment::new(middle - half, middle + half).map(tidied)
}

/// Where two endless lines cross, unless they are all but parallel.
pub(super) fn crossing(one: Segment, other: Segment) -> Option<DVec2> {
    let (ours, theirs) = (one.direction(), other.direction());
    let sine = ours.perp_dot(theirs);
    (sine.abs() > 0.05).then(|| one.a + ours * (other.a - one.a).perp_dot(theirs) / sine)
}

pub(super) fn line_string(points: &[DVec2]) -> LineString {
    points.iter().copied().map(coord).collect()
}

pub(super) fn ring(corners: &[DVec2]) -> Polygon {
    Polygon::new(line_string(corners), Vec::new())
}

/// The area of a shape that has one.
pub(super) fn polygon(shape: &Geometry) -> Option<Polygon> {
    let Geometry::Polygon(rings) = shape else {
        return None;
    };
    let (outer, holes) = rings.split_first().filter(|it| it.0.len() > 2)?;
    let holes = holes.iter().filter(|hole| hole.len() > 2);
    let holes = holes.map(|hole| line_string(hole)).collect();
    Some(Polygon::new(line_string(outer), holes))
}

/// The corners of a ring, with the first only once.
pub(super) fn corners(ring: &LineString) -> Vec<DVec2> {
    ring.lines().map(|side| point(side.start)).collect()
}

pub(super) fn shape(polygon: &Polygon) -> Geometry {
    let rings = std::iter::once(polygon.exterior()).chain(polygon.interiors());
    Geometry::Polygon(rings.map(corners).collect())
}

/// The union, difference or intersection of two areas, with tidy corners.
pub(super) fn combined(area: &MultiPolygon, operation: OpType, other: &Polygon) -> MultiPolygon {
    let origin = other.exterior().0[0];
    let (area, other) = (
        area.map_coords(|at| at - origin),
        other.map_coords(|at| at - origin),
    );
    (area.boolean_op(&other, operation)).map_coords(|at| coord(tidied(point(at + origin))))
}
