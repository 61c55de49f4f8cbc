//! Finds a sheet's edges by place.

use crate::{
    Edge,
    geometry::{CellLists, SquareGrid},
    ray_grid::RayGrid,
};
use glam::Vec2;
use std::ops::ControlFlow;

/// Metres beyond its edges within which a sheet can have people: those who have just left.
const MARGIN: f32 = 4.0;

pub(crate) struct EdgeGrid {
    edges: Vec<Edge>,
    bounds: [Vec2; 2],
    cells: SquareGrid,
    entries: CellLists,
    rays: RayGrid,
}

impl EdgeGrid {
    pub fn new(edges: Vec<Edge>) -> Self {
        let ends = || edges.iter().flat_map(|edge| [edge.a, edge.b]);
        let low = ends().reduce(Vec2::min).unwrap_or_default() - MARGIN;
        let high = ends().reduce(Vec2::max).unwrap_or_default() + MARGIN;
        let cells = SquareGrid::new([low, high], 1.0, 64 * edges.len() + 4096);
        let mut pairs = Vec::new();
        for (index, edge) in (0..).zip(&edges) {
            let pieces = (edge.a.distance(edge.b) / cells.side()).ceil().max(1.0);
            for piece in 0..pieces as u32 {
                let [a, b] = [piece, piece + 1].map(|end| edge.a.lerp(edge.b, end as f32 / pieces));
                for row in cells.under(a.min(b), a.max(b)) {
                    pairs.extend(row.map(|cell| (cell as u32, index)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let entries = cells.lists(&pairs);
        Self {
            rays: RayGrid::new(&edges, [low, high]),
            edges,
            bounds: [low, high],
            cells,
            entries,
        }
    }

    #[inline]
    pub fn all(&self) -> &[Edge] {
        &self.edges
    }

    pub fn bounds(&self) -> [Vec2; 2] {
        self.bounds
    }

    #[inline]
    pub fn near(&self, low: Vec2, high: Vec2, found: &mut Vec<u32>) {
        found.clear();
        for row in self.cells.under(low, high) {
            found.extend_from_slice(self.entries.of(row));
        }
        found.sort_unstable();
        found.dedup();
    }

    /// See [`RayGrid::cast`].
    #[inline]
    pub fn cast<'a, B>(
        &'a self,
        from: Vec2,
        ray: Vec2,
        mut visit: impl FnMut(&'a Edge, f32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (self.rays).cast(from, ray, |index, share| visit(&self.edges[index], share))
    }
}
