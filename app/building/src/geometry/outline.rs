//! Checks drawn areas, and joins them into clean ones.

use super::{Segment, SegmentIndex, coord, point, show};
use geo::{
    Area, BooleanOps, LineString, MapCoords, MultiPolygon, Orient, Polygon, Simplify,
    orient::Direction, unary_union,
};
use glam::DVec2;

/// Metres by which walls may be straightened, so that a finely drawn curve costs no more than it must.
const DETAIL: f64 = 0.0002;
/// Points that are straightened at a time: a whole zigzag would take quadratic time.
const STRETCH: usize = 128;

/// Joins polygons of any winding, and moves them so that `origin` is at zero.
/// An error gives the index of the polygon at fault and the end of a sentence about it.
pub(crate) fn join(parts: &[Polygon], origin: DVec2) -> Result<MultiPolygon, (usize, String)> {
    let mut moved = Vec::with_capacity(parts.len());
    for (index, part) in parts.iter().enumerate() {
        let part = part.map_coords(|at| coord(point(at) - origin));
        for ring in std::iter::once(part.exterior()).chain(part.interiors()) {
            if let Some(place) = self_crossing(ring) {
                return Err((index, format!("crosses itself at {}", show(place + origin))));
            }
        }
        if part.unsigned_area() > 0.0 {
            moved.push(part.orient(Direction::Default));
        }
    }
    Ok(unary_union(&moved).orient(Direction::Default))
}

pub(crate) fn shifted(area: &MultiPolygon, by: DVec2) -> MultiPolygon {
    area.map_coords(|at| coord(point(at) + by))
}

pub(crate) fn straightened(area: &MultiPolygon) -> MultiPolygon {
    let part = |part: &Polygon| {
        let holes = part.interiors().iter().map(straightened_line).collect();
        Polygon::new(straightened_line(part.exterior()), holes)
    };
    area.iter().map(part).collect()
}

pub(crate) fn straightened_line(line: &LineString) -> LineString {
    simplified(line, DETAIL)
}

/// A line without the points that lie within `detail` metres of the rest.
pub(crate) fn simplified(line: &LineString, detail: f64) -> LineString {
    let mut points = Vec::new();
    for start in (0..line.0.len()).step_by(STRETCH) {
        let stretch = &line.0[start..line.0.len().min(start + STRETCH + 1)];
        points.pop();
        points.extend(LineString::from(stretch.to_vec()).simplify(detail));
    }
    LineString::new(points)
}

fn self_crossing(ring: &LineString) -> Option<DVec2> {
    let sides: Vec<Segment> = Segment::along(ring).collect();
    let boxes = SegmentIndex::new(sides.iter().copied());
    let mut touch = None;
    for (index, &side) in sides.iter().enumerate() {
        let mut crossing = None;
        boxes.visit(side, 1e-6, |_, other| {
            crossing = crossing.or_else(|| side.crossing(sides[other]));
            let adjacent = other == index || (other + 1) % sides.len() == index;
            if !adjacent && sides[other].distance(side.a) < 1e-6 {
                touch = Some(side.a);
            }
        });
        if crossing.is_some() {
            return crossing;
        }
    }
    // A ring may touch itself. If it passes through at such a point, its lobes wind both ways
    // and its signed area is not the area that it covers.
    touch.filter(|_| {
        let drawn = Polygon::new(ring.clone(), Vec::new());
        let covered = drawn.union(&MultiPolygon::empty()).unsigned_area();
        (covered - drawn.unsigned_area()).abs() > 1e-3 + 1e-6 * covered
    })
}
