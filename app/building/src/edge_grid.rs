//! Finds a sheet's edges by place.

use crate::Edge;
use glam::{UVec2, Vec2};

/// Metres beyond its edges within which a sheet can have people: those who have just left.
const MARGIN: f32 = 4.0;

pub(crate) struct EdgeGrid {
    edges: Vec<Edge>,
    bounds: [Vec2; 2],
    cells_a_metre: f32,
    last_cell: UVec2,
    /// Where each cell's entries begin in `entries`, row by row.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl EdgeGrid {
    pub fn new(edges: Vec<Edge>) -> Self {
        let ends = || edges.iter().flat_map(|edge| [edge.a, edge.b]);
        let low = ends().reduce(Vec2::min).unwrap_or_default() - MARGIN;
        let high = ends().reduce(Vec2::max).unwrap_or_default() + MARGIN;
        // Cells grow on wide, bare sites, so that memory follows the number of edges.
        let affordable = (64 * edges.len() + 4096) as f32;
        let cell = ((high - low).element_product() / affordable)
            .sqrt()
            .max(1.0);
        let mut grid = Self {
            edges,
            bounds: [low, high],
            cells_a_metre: 1.0 / cell,
            last_cell: ((high - low) / cell).as_uvec2(),
            starts: Vec::new(),
            entries: Vec::new(),
        };

        let mut pairs = Vec::new();
        for (index, edge) in grid.edges.iter().enumerate() {
            let pieces = (edge.a.distance(edge.b) / cell).ceil().max(1.0);
            for piece in 0..pieces as u32 {
                let [a, b] = [piece, piece + 1].map(|end| edge.a.lerp(edge.b, end as f32 / pieces));
                for row in grid.rows(a.min(b), a.max(b)) {
                    pairs.extend(row.map(|cell| (cell, index as u32)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        grid.starts = vec![0; (grid.last_cell + 1).element_product() as usize + 1];
        for &(cell, _) in &pairs {
            grid.starts[cell + 1] += 1;
        }
        for cell in 1..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        grid.entries = pairs.into_iter().map(|(_, index)| index).collect();
        grid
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
        for row in self.rows(low, high) {
            let entries = self.starts[row.start] as usize..self.starts[row.end] as usize;
            found.extend_from_slice(&self.entries[entries]);
        }
        found.sort_unstable();
        found.dedup();
    }

    /// The cells under a box, one range a row.
    #[inline]
    fn rows(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let [low, high] = [low, high].map(|at| {
            ((at - self.bounds[0]) * self.cells_a_metre)
                .as_uvec2()
                .min(self.last_cell)
        });
        let width = self.last_cell.x as usize + 1;
        (low.y as usize..=high.y as usize)
            .map(move |row| row * width + low.x as usize..row * width + high.x as usize + 1)
    }
}
