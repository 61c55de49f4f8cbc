//! The rectangular cells that cover one surface, and the points that give each its value.

use glam::Vec2;
use std::ops::RangeInclusive;

/// Columns and rows of any widths, turned about the origin of the surface's sheet.
pub struct Lattice {
    /// The unit vector that turns a point of the sheet on to the axes.
    turn: Vec2,
    axes: [Axis; 2],
}

struct Axis {
    /// Rising metres.
    edges: Vec<f32>,
    /// For even stretches of the axis, the cell in which each starts.
    firsts: Vec<u32>,
    stretches_a_metre: f32,
}

/// Where a cell's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing is known of it.
    Empty,
    /// The point of this index.
    Even(u32),
    /// The points at its corners, interpolated. The index is among [`Cells::corners`].
    Blended(u32),
    /// A point for each quarter, so that the two sides of a wall are kept apart. Likewise.
    Quartered(u32),
}

/// The cells of a lattice, row by row.
#[derive(Default)]
pub struct Cells {
    /// One for each.
    pub cells: Vec<Cell>,
    /// The indices of points: low x and low y first, then high x, then the same at high y.
    pub corners: Vec<[u32; 4]>,
    /// How many points there are.
    pub points: usize,
}

/// A cell's index, and the shares of its width and its depth at which a point lies.
pub(crate) type Place = (usize, Vec2);

impl Axis {
    fn new(edges: Vec<f32>) -> Self {
        let stretches = 2 * edges.len();
        let stretches_a_metre = stretches as f32 / (edges[edges.len() - 1] - edges[0]);
        let first = |stretch| {
            // A little early, for rounding.
            let start = edges[0] + (stretch as f32 - 0.01) / stretches_a_metre;
            edges[1..edges.len() - 1].partition_point(|&edge| edge <= start) as u32
        };
        Self {
            firsts: (0..=stretches).map(first).collect(),
            stretches_a_metre,
            edges,
        }
    }

    /// The cell at a coordinate, or the nearest.
    #[inline]
    fn cell(&self, at: f32) -> usize {
        let stretch = ((at - self.edges[0]) * self.stretches_a_metre) as usize;
        let mut cell = self.firsts[stretch.min(self.firsts.len() - 1)] as usize;
        while cell + 2 < self.edges.len() && self.edges[cell + 1] <= at {
            cell += 1;
        }
        cell
    }

    #[inline]
    fn locate(&self, at: f32) -> Option<(usize, f32)> {
        let cell = self.cell(at);
        let (low, high) = (self.edges[cell], self.edges[cell + 1]);
        let share = (at - low) / (high - low);
        (-1e-3..=1.001)
            .contains(&share)
            .then(|| (cell, share.clamp(0.0, 1.0)))
    }
}

impl Lattice {
    /// `edges` are the rising sides of at least one column and one row, in metres, for a point of
    /// the sheet that has been rotated by the unit vector `turn`.
    pub fn new(turn: Vec2, edges: [Vec<f32>; 2]) -> Self {
        let axes = edges.map(Axis::new);
        Self { turn, axes }
    }

    /// How many columns and rows there are.
    #[inline]
    pub fn counts(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.axes[axis].edges.len() - 1)
    }

    #[inline]
    pub(crate) fn locate(&self, point: Vec2) -> Option<Place> {
        let at = self.turn.rotate(point);
        let ((column, x), (row, y)) = (self.axes[0].locate(at.x)?, self.axes[1].locate(at.y)?);
        Some((row * self.counts()[0] + column, Vec2::new(x, y)))
    }

    /// The columns and the rows of a box that holds some points of the sheet.
    pub fn around(&self, points: impl IntoIterator<Item = Vec2>) -> [RangeInclusive<usize>; 2] {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for at in points.into_iter().map(|point| self.turn.rotate(point)) {
            (low, high) = (low.min(at), high.max(at));
        }
        [0, 1].map(|axis| self.axes[axis].cell(low[axis])..=self.axes[axis].cell(high[axis]))
    }
}

impl Cells {
    /// The value at a place, from those of the points.
    #[inline]
    pub(crate) fn value(&self, place: Place, of_point: impl Fn(usize) -> f32) -> Option<f32> {
        let Cell::Blended(index) = self.cells[place.0] else {
            return self.nearest(place).map(of_point);
        };
        let [a, b, c, d] = self.corners[index as usize].map(|point| of_point(point as usize));
        let (low, high) = (a + (b - a) * place.1.x, c + (d - c) * place.1.x);
        Some(low + (high - low) * place.1.y)
    }

    /// The point that has the most say at a place.
    #[inline]
    pub(crate) fn nearest(&self, (cell, shares): Place) -> Option<usize> {
        let quarter = usize::from(shares.x >= 0.5) + 2 * usize::from(shares.y >= 0.5);
        Some(self.points_of(cell)?[quarter] as usize)
    }

    #[inline]
    pub(crate) fn points_of(&self, cell: usize) -> Option<[u32; 4]> {
        match self.cells[cell] {
            Cell::Empty => None,
            Cell::Even(point) => Some([point; 4]),
            Cell::Blended(index) | Cell::Quartered(index) => Some(self.corners[index as usize]),
        }
    }
}
