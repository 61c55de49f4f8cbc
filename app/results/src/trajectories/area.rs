//! The walkable area that goes with a surface's tracks. PedPy takes only one polygon, and wants
//! every point inside it.

use geo::{ConvexHull, CoordsIter, MultiPoint, MultiPolygon, Polygon, unary_union};
use outflow_building::{
    DVec2,
    geometry::{coord, point},
};
use std::collections::HashSet;

/// Metres by which what is added reaches past its points, so that it overlaps its neighbours.
const MARGIN: f64 = 0.0005;

/// The outline, with a thread between any separate pieces and the ground that covers each of
/// `beyond`: the ends of an exit and the points of tracks outside it.
pub(super) fn walkable(outline: &MultiPolygon, beyond: &[&Vec<DVec2>]) -> MultiPolygon {
    let threads = outline.0.windows(2).map(|pair| {
        let any = pair[0].exterior_coords_iter().next().map(point);
        let to = nearest_corner(&pair[1], any.unwrap_or_default());
        cover(&[nearest_corner(&pair[0], to), to])
    });
    let added = threads.chain(beyond.iter().map(|points| cover(points)));
    let joined = with(outline, added.collect());
    // A ring may not touch itself, as it does where a pillar's corner meets a wall.
    let rings = joined
        .iter()
        .flat_map(|it| it.interiors().iter().chain([it.exterior()]));
    let mut seen = HashSet::new();
    let corners = rings
        .flat_map(|ring| ring.coords().skip(1))
        .map(|&at| point(at));
    let repeated = corners.filter(|at| !seen.insert(at.to_array().map(f64::to_bits)));
    with(&joined, repeated.map(|at| cover(&[at])).collect())
}

pub(super) fn with(area: &MultiPolygon, more: Vec<Polygon>) -> MultiPolygon {
    match more.is_empty() {
        true => area.clone(),
        false => unary_union(area.iter().chain(&more)),
    }
}

/// Among those of the holes too, in which another piece may lie.
fn nearest_corner(piece: &Polygon, to: DVec2) -> DVec2 {
    let corners = piece.coords_iter().map(point);
    (corners.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))).unwrap_or(to)
}

fn cover(points: &[DVec2]) -> Polygon {
    let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from);
    let corners = (points.iter()).flat_map(|&at| square.map(|way| coord(at + way * MARGIN)));
    MultiPoint::from_iter(corners).convex_hull()
}
