//! Finds the edges of a sheet that a straight line meets, four at a time.

use crate::{
    Edge,
    geometry::{CellLists, SquareGrid},
};
use glam::{Vec2, Vec4};
use std::ops::ControlFlow;

/// Metres: a cell's side, unless the sheet is wide and bare.
const CELL: f32 = 2.0;
/// Metres allowed for rounding.
const SLACK: f32 = 1e-3;

pub(crate) struct RayGrid {
    cells: SquareGrid,
    entries: CellLists,
    /// Of each entry's edge, the x and y of its start and of its span. Three blanks follow.
    columns: [Vec<f32>; 4],
}

impl RayGrid {
    pub fn new(edges: &[Edge], bounds: [Vec2; 2]) -> Self {
        let cells = SquareGrid::new(bounds, CELL, 16 * edges.len() + 1024);
        let mut pairs = Vec::new();
        // No line meets a post.
        for (index, edge) in (0..).zip(edges).filter(|(_, edge)| edge.a != edge.b) {
            let passed = cells.along(edge.a, edge.b, SLACK).flatten();
            pairs.extend(passed.map(|cell| (cell as u32, index)));
        }
        let entries = cells.lists(&pairs);
        let column = |value: fn(&Edge) -> f32| {
            let all = entries.of(0..cells.count()).iter();
            Vec::from_iter((all.map(|&index| value(&edges[index as usize]))).chain([f32::NAN; 3]))
        };
        let columns = [
            column(|edge| edge.a.x),
            column(|edge| edge.a.y),
            column(|edge| edge.b.x - edge.a.x),
            column(|edge| edge.b.y - edge.a.y),
        ];
        Self {
            cells,
            entries,
            columns,
        }
    }

    /// Visits the index and the [`Edge::meets`] of each edge that has one, some more than once.
    #[inline]
    pub fn cast<B>(
        &self,
        from: Vec2,
        ray: Vec2,
        mut visit: impl FnMut(usize, f32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let indices = self.entries.of(0..self.cells.count());
        for row in self.cells.along(from, from + ray, SLACK) {
            for first in self.entries.places(row).step_by(4) {
                let four = |column: usize| Vec4::from_slice(&self.columns[column][first..]);
                let (x, y, east, north) = (four(0) - from.x, four(1) - from.y, four(2), four(3));
                let turn = north * ray.x - east * ray.y;
                let (share, on_edge) = (
                    (x * north - y * east) / turn,
                    (x * ray.y - y * ray.x) / turn,
                );
                let meets = share.cmpge(Vec4::ZERO)
                    & share.cmplt(Vec4::ONE)
                    & on_edge.cmpge(Vec4::ZERO)
                    & on_edge.cmple(Vec4::ONE);
                let mut met = meets.bitmask();
                while met != 0 {
                    let at = met.trailing_zeros() as usize;
                    visit(indices[first + at] as usize, share[at])?;
                    met &= met - 1;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
#[test]
fn a_ray_meets_just_the_edges_that_it_meets_one_by_one() {
    let point = |number: u32| Vec2::from_angle(number as f32 * 2.4) * (number * 7 % 23) as f32;
    let edge = |number| Edge {
        a: point(number).round(),
        b: (point(number) + point(number + 5) / 4.0).round(),
        kind: crate::EdgeKind::Wall,
    };
    let edges = Vec::from_iter((0..150).map(edge));
    let grid = RayGrid::new(&edges, [Vec2::splat(-33.0), Vec2::splat(33.0)]);
    for (from, ray) in (0..600).map(|at| (point(at), [point(at + 3), point(at).with_y(0.0)])) {
        for ray in ray {
            let mut met = vec![None; edges.len()];
            let _ = grid.cast::<()>(from, ray, |index, share| {
                met[index] = Some(share);
                ControlFlow::Continue(())
            });
            assert_eq!(
                met,
                Vec::from_iter(edges.iter().map(|it| it.meets(from, ray)))
            );
        }
    }
}
