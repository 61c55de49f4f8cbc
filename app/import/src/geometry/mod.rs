//! Plane geometry in metres, on a grid of a tenth of a millimetre.

mod area;
mod chain;
mod edges;
mod enclose;
mod mesh;
mod offset;
mod solid;

pub(crate) use area::Area;
pub(crate) use chain::{Chain, chains};
pub(crate) use edges::Edges;
pub(crate) use enclose::{Enclosure, enclose};
pub(crate) use mesh::{Mesh, Space, Spaces};
pub(crate) use solid::{Face, Solid, Triangle};

use geo::{Coord, LineString, MinimumRotatedRect, Simplify};
use glam::DVec2;

pub(crate) type Segment = [DVec2; 2];

/// Grid points to the metre. The 20 km that a plan may span then fit the clipper's integers.
const GRID: f64 = 1e4;

pub(crate) fn snap(point: DVec2) -> DVec2 {
    (point * GRID).round() / GRID + 0.0
}

pub(crate) fn length([a, b]: Segment) -> f64 {
    a.distance(b)
}

pub(crate) fn longest(lines: impl IntoIterator<Item = Segment>) -> Option<Segment> {
    lines
        .into_iter()
        .max_by(|&a, &b| length(a).total_cmp(&length(b)))
}

pub(crate) fn middle([a, b]: Segment) -> DVec2 {
    a.midpoint(b)
}

pub(crate) fn direction([a, b]: Segment) -> DVec2 {
    (b - a).normalize_or(DVec2::X)
}

pub(crate) fn shifted(line: Segment, by: DVec2) -> Segment {
    line.map(|end| end + by)
}

/// The points at `distance` to the left and to the right of a line's middle.
pub(crate) fn sides(line: Segment, distance: f64) -> Segment {
    let across = direction(line).perp() * distance;
    [middle(line) + across, middle(line) - across]
}

/// The rectangle between two distances to the left of a line.
pub(crate) fn strip(line: Segment, from: f64, to: f64) -> Vec<DVec2> {
    let left = direction(line).perp();
    let ([a, b], [d, c]) = (shifted(line, left * from), shifted(line, left * to));
    vec![a, b, c, d]
}

/// A line in equal pieces of at least so many metres, if it is as long.
pub(crate) fn in_pieces(line: Segment, metres: f64) -> impl Iterator<Item = Segment> {
    let pieces = (length(line) / metres).floor().clamp(1.0, 1000.0);
    (0..pieces as u32).map(move |piece| {
        [piece, piece + 1].map(|end| line[0].lerp(line[1], f64::from(end) / pieces))
    })
}

pub(crate) fn closest(line: Segment, point: DVec2) -> DVec2 {
    outflow_building::geometry::Segment::from(line).nearest(point)
}

pub(crate) fn segments(path: &[DVec2]) -> impl Iterator<Item = Segment> {
    path.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The sides of a ring, whether or not it repeats its first point.
pub(crate) fn ring_segments(ring: &[DVec2]) -> impl Iterator<Item = Segment> {
    let closing = ring.last().zip(ring.first()).map(|(&a, &b)| [a, b]);
    segments(ring).chain(closing).filter(|[a, b]| a != b)
}

/// Positive for a ring that runs anticlockwise.
pub(crate) fn signed_area(ring: &[DVec2]) -> f64 {
    let twice = |[a, b]: Segment| (a - ring[0]).perp_dot(b - ring[0]);
    ring_segments(ring).map(twice).sum::<f64>() / 2.0
}

/// The lower left and upper right corners.
pub(crate) fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<Segment> {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

/// Whether two boxes, as [`bounds`] gives them, come within `reach` of each other.
pub(crate) fn boxes_meet(one: Segment, other: Segment, reach: f64) -> bool {
    (one[0] - reach).cmple(other[1]).all() && (other[0] - reach).cmple(one[1]).all()
}

/// West to east, then south to north: the order that makes output independent of the input's.
pub(crate) fn reading_order(a: DVec2, b: DVec2) -> std::cmp::Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

/// The line with its ends on the grid and in reading order.
pub(crate) fn canonical(line: Segment) -> Segment {
    let mut line = line.map(snap);
    line.sort_by(|&a, &b| reading_order(a, b));
    line
}

pub(crate) fn to_geo(path: &[DVec2]) -> LineString {
    path.iter().map(|point| point.to_array()).collect()
}

pub(crate) fn from_geo(path: &LineString) -> Vec<DVec2> {
    let point = |&Coord { x, y }| DVec2::new(x, y);
    path.coords().map(point).collect()
}

/// The path without the points that lie within `tolerance` of the rest.
pub(crate) fn simplified(path: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    // Douglas and Peucker's method is quadratic on a zigzag, so it gets a piece at a time.
    const PIECE: usize = 512;
    let mut kept = Vec::from_iter(path.first().copied());
    for start in (0..path.len().saturating_sub(1)).step_by(PIECE) {
        let piece = &path[start..path.len().min(start + PIECE + 1)];
        kept.extend(&from_geo(&to_geo(piece).simplify(tolerance))[1..]);
    }
    kept
}

/// The smallest rectangle round some points.
#[derive(Clone, Copy)]
pub(crate) struct Oblong {
    /// The middle line along its longer side.
    pub(crate) axis: Segment,
    /// Its shorter side.
    pub(crate) depth: f64,
}

impl Oblong {
    pub(crate) fn around(points: &[DVec2]) -> Option<Self> {
        let origin = *points.first()?;
        let local: Vec<_> = points.iter().map(|&point| point - origin).collect();
        // The search is quadratic in the hull's points.
        let hull = simplified(&hull(&local), 0.002);
        let rectangle = to_geo(&hull).minimum_rotated_rect()?;
        let &[a, b, c, d, ..] = &from_geo(rectangle.exterior())[..] else {
            return None;
        };
        let mut axes = [
            [a.midpoint(b), c.midpoint(d)],
            [b.midpoint(c), d.midpoint(a)],
        ];
        if length(axes[1]) > length(axes[0]) {
            axes.reverse();
        }
        let (axis, depth) = (canonical(shifted(axes[0], origin)), length(axes[1]));
        (length(axis) > 0.0).then_some(Self { axis, depth })
    }

    pub(crate) fn ring(self) -> Vec<DVec2> {
        strip(self.axis, -self.depth / 2.0, self.depth / 2.0)
    }
}

pub(crate) fn hull(points: &[DVec2]) -> Vec<DVec2> {
    from_geo(&geo::convex_hull::graham_hull(&mut to_geo(points).0, false))
}
