//! Areas to fill.

use glam::Vec2;
use std::sync::OnceLock;

/// Polygons, each an outer ring and then its holes.
#[derive(Default)]
pub struct Polygons {
    polygons: Vec<Vec<Vec<Vec2>>>,
    triangles: OnceLock<Vec<[Vec2; 3]>>,
}

impl Polygons {
    pub(crate) fn new(polygons: Vec<Vec<Vec<Vec2>>>) -> Self {
        Self {
            polygons,
            triangles: OnceLock::new(),
        }
    }

    /// One polygon without holes.
    pub fn ring(corners: Vec<Vec2>) -> Self {
        Self::new(vec![vec![corners]])
    }

    /// The outer rings and the holes.
    pub fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        self.polygons.iter().flatten().map(Vec::as_slice)
    }

    /// The same area as triangles, which are found once.
    pub fn triangles(&self) -> &[[Vec2; 3]] {
        (self.triangles).get_or_init(|| self.polygons.iter().flat_map(|p| cut(p)).collect())
    }

    pub(crate) fn path(&self) -> Option<tiny_skia::Path> {
        let mut path = tiny_skia::PathBuilder::new();
        for (first, rest) in self.rings().filter_map(<[_]>::split_first) {
            path.move_to(first.x, first.y);
            rest.iter().for_each(|next| path.line_to(next.x, next.y));
            path.close();
        }
        path.finish()
    }
}

fn cut(rings: &[Vec<Vec2>]) -> Vec<[Vec2; 3]> {
    let (mut corners, mut holes) = (Vec::new(), Vec::new());
    for ring in rings {
        if !corners.is_empty() {
            holes.push(corners.len());
        }
        corners.extend_from_slice(ring);
    }
    let flat: Vec<f64> = (corners.iter().flat_map(|at| at.as_dvec2().to_array())).collect();
    let indices = earcutr::earcut(&flat, &holes, 2).unwrap_or_default();
    (indices.chunks_exact(3))
        .map(|face| [0, 1, 2].map(|corner| corners[face[corner]]))
        .collect()
}
