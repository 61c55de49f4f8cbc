//! Constrained Delaunay triangulation of one polygon.

use geo::Polygon;
use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, mitigate_underflow};
use std::collections::{HashMap, VecDeque};

/// The corners, and anticlockwise triangles of their indices.
pub(crate) fn triangulate(polygon: &Polygon) -> (Vec<DVec2>, Vec<[u32; 3]>) {
    let mut points = Vec::new();
    let mut known = HashMap::new();
    let mut sides = Vec::new();
    for ring in std::iter::once(polygon.exterior()).chain(polygon.interiors()) {
        for line in ring.lines() {
            let [a, b] = [line.start, line.end].map(|end| {
                let at = mitigate_underflow(Point2::new(end.x + 0.0, end.y + 0.0));
                *known
                    .entry([at.x.to_bits(), at.y.to_bits()])
                    .or_insert_with(|| {
                        points.push(at);
                        points.len() - 1
                    })
            });
            if a != b {
                sides.push([a, b]);
            }
        }
    }
    let Ok(mesh) = ConstrainedDelaunayTriangulation::<_>::try_bulk_load_cdt(points, sides, |_| {})
    else {
        return Default::default();
    };

    // Spread inwards from the hull; each outline crossed swaps inside and outside.
    let mut inside = vec![None; mesh.num_all_faces()];
    inside[mesh.outer_face().index()] = Some(false);
    let mut front: VecDeque<_> = mesh.convex_hull().map(|edge| (edge.rev(), false)).collect();
    let mut triangles = Vec::new();
    while let Some((edge, from_inside)) = front.pop_front() {
        let Some(face) = edge
            .face()
            .as_inner()
            .filter(|face| inside[face.index()].is_none())
        else {
            continue;
        };
        let is_inside = from_inside != edge.is_constraint_edge();
        inside[face.index()] = Some(is_inside);
        if is_inside {
            triangles.push(face.vertices().map(|corner| corner.index() as u32));
        }
        front.extend(face.adjacent_edges().map(|edge| (edge.rev(), is_inside)));
    }
    let corners = mesh
        .vertices()
        .map(|at| DVec2::new(at.position().x, at.position().y));
    (corners.collect(), triangles)
}
