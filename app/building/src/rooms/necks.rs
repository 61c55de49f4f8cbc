//! The local minima of a floor's free width.
//!
//! One is a line from a corner to the nearest point of another wall, such that the disc on that
//! line touches no third wall: an edge of the Gabriel graph of the walls.

use crate::geometry::{Segment, SegmentIndex, outline};
use geo::{LineString, MultiPolygon};
use glam::DVec2;
use std::collections::BTreeSet;

/// Metres of the widest neck.
const WIDEST: f64 = 4.0;
/// Metres of detail in a wall that make no neck.
const DETAIL: f64 = 0.005;
/// Metres within which a wall touches.
const TOUCH: f64 = 0.001;
/// The most walls looked at from one corner, so that rough ones cost no more than their length.
const MOST_WALLS: usize = 96;

/// A floor's walls without their fine detail.
pub(super) struct Walls {
    /// Each with the floor on its left, so a wall without thickness is there twice.
    pub faces: SegmentIndex,
    /// The corners that stand out into the floor.
    corners: Vec<DVec2>,
}

impl Walls {
    pub fn new(area: &MultiPolygon, thin: &[Segment]) -> Self {
        let (mut faces, mut corners) = (Vec::new(), Vec::new());
        let rings = area
            .iter()
            .flat_map(|part| std::iter::once(part.exterior()).chain(part.interiors()));
        for ring in rings {
            let sides: Vec<_> = Segment::along(&outline::simplified(ring, DETAIL)).collect();
            for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                corners.extend((side.offset(next.b) < 0.0).then_some(side.b));
            }
            faces.extend(sides);
        }
        for chain in thin.chunk_by(|wall, next| wall.b == next.a) {
            let points = std::iter::once(chain[0].a).chain(chain.iter().map(|wall| wall.b));
            let line: LineString = points.map(|point| point.to_array()).collect();
            for wall in Segment::along(&outline::simplified(&line, DETAIL)) {
                faces.extend([wall, wall.reversed()]);
                corners.extend([wall.a, wall.b]);
            }
        }
        corners.sort_by_key(|&corner| on_grid(corner));
        corners.dedup();
        Self {
            faces: SegmentIndex::new(faces),
            corners,
        }
    }

    /// Short lines across the hairline cracks that rounding leaves where a corner meets a wall.
    pub fn seals(&self) -> impl Iterator<Item = Segment> {
        self.corners.iter().filter_map(|&corner| {
            let mut touched = self.faces.within(corner, DETAIL).map(|found| found.0);
            let wall = touched.find(|wall| wall.a != corner && wall.b != corner)?;
            Some(Segment::new(
                corner,
                corner + wall.direction().perp() * TOUCH,
            ))
        })
    }

    /// Each neck once, the widest first.
    pub fn necks(&self) -> Vec<Segment> {
        let (mut necks, mut known, mut near) = (Vec::new(), BTreeSet::new(), Vec::new());
        for &corner in &self.corners {
            near.clear();
            near.extend(
                self.faces
                    .by_distance(corner, WIDEST + TOUCH)
                    .take(MOST_WALLS),
            );
            for wall in near.iter().filter(|wall| wall.offset(corner) > -TOUCH) {
                let neck = Segment::new(corner, wall.nearest(corner));
                let [a, b] = [neck.a, neck.b].map(on_grid);
                if neck.length() > DETAIL
                    && near.iter().all(|&other| leaves_free(other, neck))
                    && known.insert((a.min(b), a.max(b)))
                {
                    necks.push(if a < b { neck } else { neck.reversed() });
                }
            }
        }
        necks.sort_by_key(|neck| (-(neck.length() / TOUCH).round() as i64, on_grid(neck.a)));
        necks
    }

    /// Metres from a point along a unit vector to the first face, if one is within `reach`.
    pub fn first_face(&self, from: DVec2, along: DVec2, reach: f64) -> Option<(f64, Segment)> {
        let ray = Segment::new(from, from + along * reach);
        (self.faces.near(ray, 0.0))
            .filter_map(|(face, _)| Some((ray.meets(face)? * reach, face)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Whether a wall stays out of a neck's disc, and touches it only near the neck's ends.
fn leaves_free(wall: Segment, neck: Segment) -> bool {
    let (middle, radius) = (neck.at(0.5), neck.length() / 2.0);
    let nearest = wall.nearest(middle);
    let clearance = nearest.distance(middle) - radius;
    clearance > TOUCH || clearance > -TOUCH && neck.offset(nearest).abs() < radius / 2.0
}

fn on_grid(point: DVec2) -> [i64; 2] {
    (point / TOUCH).round().as_i64vec2().to_array()
}
