//! Areas to fill.

use super::Rect;
use glam::Vec2;
use std::sync::OnceLock;

/// Polygons, each an outer ring and then its holes.
#[derive(Clone, Default)]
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

    /// Rectangles that do not overlap.
    pub(crate) fn cells(cells: &[Rect]) -> Self {
        let corners = || cells.iter().map(|cell| cell.corners());
        let triangles = corners().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        Self {
            polygons: vec![corners().map(Vec::from).collect()],
            triangles: Vec::from_iter(triangles).into(),
        }
    }

    /// Each polygon's outer ring and holes.
    pub(crate) fn parts(&self) -> &[Vec<Vec<Vec2>>] {
        &self.polygons
    }

    /// The sides of rings that end where they start.
    pub(crate) fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (self.rings()).flat_map(|ring| ring.windows(2).map(|side| [side[0], side[1]]))
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.rings().flatten().copied())
    }

    /// Whether a point is in what would be filled.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let holds = |&[a, b, c]: &[Vec2; 3]| {
            let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| (q - p).perp_dot(point - p));
            turns != [0.0; 3]
                && (turns.iter().all(|&it| it >= 0.0) || turns.iter().all(|&it| it <= 0.0))
        };
        self.triangles().iter().any(holds)
    }

    /// The same under an affine map, which keeps the triangles.
    pub(crate) fn mapped(&self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let mut polygons = self.polygons.clone();
        (polygons.iter_mut().flatten().flatten()).for_each(|at| *at = map(*at));
        let triangles = self.triangles().iter().map(|corners| corners.map(&map));
        Self {
            polygons,
            triangles: Vec::from_iter(triangles).into(),
        }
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
