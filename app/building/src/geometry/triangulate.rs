//! Constrained Delaunay triangulation of one polygon.

use geo::Polygon;
use glam::DVec2;
use spade::{
    ConstrainedDelaunayTriangulation, InsertionError, Point2, Triangulation,
    handles::FixedVertexHandle, mitigate_underflow,
};
use std::collections::{HashMap, VecDeque};

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Corners from which loading in bulk is a risk: it takes quadratic time on a long, narrow outline.
pub(super) const MANY: usize = 10_000;

/// The corners, and anticlockwise triangles of their indices.
pub fn triangulate(polygon: &Polygon) -> (Vec<DVec2>, Vec<[u32; 3]>) {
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
    let mesh = match points.len() {
        ..MANY => Mesh::try_bulk_load_cdt(points, sides, |_| {}),
        _ => coarse_to_fine(&points, &sides),
    };
    let Ok(mesh) = mesh else {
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

/// Inserts points along the outline in passes that double in size, so that each is near the one
/// before and disturbs few triangles (Amenta, Choi and Rote, 2003). The passes are drawn by a
/// hash: an even stride could fall in step with a pattern in the wall.
fn coarse_to_fine(points: &[Point2<f64>], sides: &[[usize; 2]]) -> Result<Mesh, InsertionError> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    let hash = |index: usize| (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    order.sort_by_key(|&index| std::cmp::Reverse(hash(index).leading_zeros()));
    let mut mesh = Mesh::new();
    let mut handles = vec![FixedVertexHandle::from_index(0); points.len()];
    for index in order {
        handles[index] = mesh.insert(points[index])?;
    }
    for &[a, b] in sides {
        mesh.try_add_constraint(handles[a], handles[b]);
    }
    Ok(mesh)
}
