//! Square cells over a box, numbered row by row.

use glam::{UVec2, Vec2};
use std::ops::Range;

/// A point outside the box counts as in the nearest cell.
pub struct SquareGrid {
    frame: [f32; 4],
    last: UVec2,
}

impl SquareGrid {
    /// With cells of `side` metres, or larger ones if there would be over about `most`.
    pub fn new([low, high]: [Vec2; 2], side: f32, most: usize) -> Self {
        let side = side.max(((high - low).element_product() / most as f32).sqrt());
        Self {
            frame: [low.x, low.y, 1.0 / side, side],
            last: ((high - low) / side).as_uvec2(),
        }
    }

    /// The x and y of its south-west corner, its cells a metre, and a cell's side in metres.
    #[inline]
    pub fn frame(&self) -> &[f32; 4] {
        &self.frame
    }

    /// A cell's side in metres.
    #[inline]
    pub fn side(&self) -> f32 {
        self.frame[3]
    }

    /// How many cells it has.
    pub fn count(&self) -> usize {
        (self.last + 1).element_product() as usize
    }

    /// The cell that holds a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> usize {
        let place = self.place(point);
        self.cell(place.x, place.y)
    }

    /// The cell in a column and a row, or the nearest.
    #[inline]
    pub fn cell(&self, column: u32, row: u32) -> usize {
        self.first_of(row.min(self.last.y)) + column.min(self.last.x) as usize
    }

    /// The middle of a cell.
    #[inline]
    pub fn centre(&self, cell: usize) -> Vec2 {
        let (cell, width) = (cell as u32, self.last.x + 1);
        self.corner() + (UVec2::new(cell % width, cell / width).as_vec2() + 0.5) * self.side()
    }

    /// The cells under a box, one range a row.
    #[inline]
    pub fn under(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (low, high) = (self.place(low), self.place(high));
        (low.y..high.y + 1).map(move |row| self.part_of(row, low.x, high.x))
    }

    /// The cells within `reach` metres of a line, along either axis. One range a row, from `a` on.
    #[inline]
    pub fn along(&self, a: Vec2, b: Vec2, reach: f32) -> impl Iterator<Item = Range<usize>> {
        let [a, b] = [a, b].map(|end| (end - self.corner()) * self.frame[2]);
        let (reach, goes_north) = (reach * self.frame[2], a.y < b.y);
        let (south, north) = if goes_north { (a, b) } else { (b, a) };
        let (run, per_row) = (north.x - south.x, 1.0 / (north.y - south.y).max(1e-9));
        let whole = |place: f32, last: u32| (place as i32).clamp(0, last as i32) as u32;
        let [first, last] = [south.y - reach, north.y + reach].map(|y| whole(y, self.last.y));
        (0..last + 1 - first).map(move |step| {
            let row = if goes_north {
                first + step
            } else {
                last - step
            };
            let bottom = row as i32 as f32 - south.y;
            let heights = Vec2::new(bottom - 2.0 * reach, bottom + 1.0 + 2.0 * reach);
            let ends = (heights * per_row).clamp(Vec2::ZERO, Vec2::ONE) * run + south.x;
            let [west, east] = [ends.min_element() - reach, ends.max_element() + reach];
            self.part_of(row, whole(west, self.last.x), whole(east, self.last.x))
        })
    }

    /// Sorts pairs of a cell and an item by cell, and else leaves them in their order.
    pub fn lists(&self, pairs: &[(u32, u32)]) -> CellLists {
        let mut starts = vec![0; self.count() + 1];
        for &(cell, _) in pairs {
            starts[cell as usize] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut items = vec![0; pairs.len()];
        for &(cell, item) in pairs.iter().rev() {
            starts[cell as usize] -= 1;
            items[starts[cell as usize] as usize] = item;
        }
        CellLists { starts, items }
    }

    #[inline]
    fn corner(&self) -> Vec2 {
        Vec2::from_slice(&self.frame)
    }

    #[inline]
    fn place(&self, point: Vec2) -> UVec2 {
        (((point - self.corner()) * self.frame[2]).as_uvec2()).min(self.last)
    }

    #[inline]
    fn first_of(&self, row: u32) -> usize {
        row as usize * (self.last.x as usize + 1)
    }

    #[inline]
    fn part_of(&self, row: u32, west: u32, east: u32) -> Range<usize> {
        self.first_of(row) + west as usize..self.first_of(row) + east as usize + 1
    }
}

/// Some numbers for each cell of a [`SquareGrid`].
pub struct CellLists {
    /// Where each cell's begin.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl CellLists {
    /// Those of some cells, one cell after another.
    #[inline]
    pub fn of(&self, cells: Range<usize>) -> &[u32] {
        &self.items[self.places(cells)]
    }

    /// Where those lie among the numbers of all cells.
    #[inline]
    pub fn places(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }
}
