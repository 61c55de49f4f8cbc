//! What stands on each side of a neck: the end of a wall, or furniture.

use super::necks::Walls;
use crate::geometry::{
    Segment, SegmentIndex,
    partition::{breadth, perimeter},
};
use geo::{Area, ConvexHull, MultiPolygon, Polygon};
use glam::DVec2;

/// Metres of the widest doorway that is not between the ends of two walls.
pub(super) const WIDEST_DOOR: f64 = 2.05;
/// Metres of the thickest wall whose end is known by its shape.
const THICKEST_WALL: f64 = 0.65;
/// Metres behind a jamb at which its wall is measured, past any frame.
const BEHIND: f64 = 0.08;
/// Metres by which a frame may stand out from its wall.
const FRAME: f64 = 0.15;
/// The clear metres before each face of a wall; more for one that might be a row of desks.
const CLEAR: [f64; 2] = [0.8, 0.98];
/// Metres of breadth from which a solid is no partition, and from which it is no furniture.
const FURNITURE: [f64; 2] = [0.45, 3.0];
/// Metres round the largest column or chair.
const POST: f64 = 3.0;

/// A solid that is nearly convex, and is an obstacle or stands free.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Solid {
    /// A piece of wall, or a row of seats.
    Slim,
    /// A desk or a column.
    Bulky,
}

pub(super) struct Jambs<'a> {
    walls: &'a Walls,
    /// The sides of every [`Solid`], numbered 1 if it is bulky.
    solids: SegmentIndex,
}

impl<'a> Jambs<'a> {
    pub fn new(walls: &'a Walls, area: &MultiPolygon, obstacles: &MultiPolygon) -> Self {
        let holes = area.iter().flat_map(Polygon::interiors);
        let holes: Vec<_> = holes
            .map(|ring| Polygon::new(ring.clone(), Vec::new()))
            .collect();
        let solids = holes.iter().chain(obstacles).filter(|solid| {
            breadth(solid) < FURNITURE[1]
                && solid.unsigned_area() > 0.6 * solid.convex_hull().unsigned_area()
        });
        let sides = solids.flat_map(|solid| {
            let is_bulky = breadth(solid) >= FURNITURE[0] || perimeter(solid) < POST;
            Segment::sides(solid).map(move |side| (side, usize::from(is_bulky)))
        });
        Self {
            walls,
            solids: SegmentIndex::numbered(sides),
        }
    }

    /// The solid that a point is on.
    pub fn solid_at(&self, point: DVec2) -> Option<Solid> {
        let kind = self.solids.within(point, 0.02).map(|side| side.1).min()?;
        Some([Solid::Slim, Solid::Bulky][kind])
    }

    /// Whether a neck is a gap in a wall that has room on both sides.
    pub fn is_in_wall(&self, neck: Segment) -> bool {
        match [neck, neck.reversed()].map(|neck| self.starts_at_wall_end(neck)) {
            [true, true] => true,
            [false, false] => false,
            _ => neck.length() <= WIDEST_DOOR,
        }
    }

    fn starts_at_wall_end(&self, neck: Segment) -> bool {
        let clear = match self.solid_at(neck.a) {
            Some(Solid::Bulky) => return false,
            Some(Solid::Slim) => CLEAR[1],
            None => CLEAR[0],
        };
        let (along, inside) = (neck.direction(), neck.a - neck.direction() * BEHIND);
        let to_face = |outward: DVec2| {
            // From a little before, for a wall without thickness that is at a slant.
            let ray = Segment::new(inside - outward * 0.05, inside + outward * THICKEST_WALL);
            let (share, face) = (self.walls.faces.near(ray, 0.0))
                .filter(|(face, _)| face.direction().perp().dot(outward) > 0.0)
                .filter_map(|(face, _)| Some((ray.meets(face)?, face)))
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            let before = ray.at(share) + outward * 0.01;
            // A partition that meets a corridor's wall from behind does not end in the open.
            let beside = before + outward * FRAME;
            (face.direction().dot(along).abs() > 0.85
                && self.walls.first_face(beside, along, 2.0 * BEHIND).is_none()
                && self.walls.first_face(before, outward, clear).is_none())
            .then(|| (ray.at(share) - inside).dot(outward))
        };
        let faces = to_face(along.perp()).zip(to_face(-along.perp()));
        faces.is_some_and(|(left, right)| left + right <= THICKEST_WALL)
    }

    /// Whether the floor is twice as wide as a neck within a few steps on both sides, as at a
    /// turnstile and not in an aisle.
    pub fn opens_out(&self, neck: Segment) -> bool {
        let (along, wanted) = (neck.direction(), 2.0 * neck.length());
        let is_wide = |depth: f64| {
            let from = neck.at(0.5) + along.perp() * depth;
            let free = |way| (self.walls.first_face(from, way, wanted)).map_or(wanted, |hit| hit.0);
            free(along) + free(-along) >= wanted
        };
        [1.6, 1.93, 2.26]
            .iter()
            .all(|&depth| is_wide(depth) && is_wide(-depth))
    }
}
