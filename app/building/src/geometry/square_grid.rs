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

    /// The cells within `reach` metres of a line, along either axis. One range a row.
    #[inline]
    pub fn along(&self, a: Vec2, b: Vec2, reach: f32) -> impl Iterator<Item = Range<usize>> {
        let (south, north) = if a.y < b.y { (a, b) } else { (b, a) };
        let (rise, run) = (north.y - south.y, north.x - south.x);
        let per_metre = 1.0 / rise.max(1e-9);
        (self.place(south - reach).y..self.place(north + reach).y + 1).map(move |row| {
            let bottom = self.corner().y + row as f32 * self.side() - south.y;
            let [from, to] = [bottom - 2.0 * reach, bottom + self.side() + 2.0 * reach]
                .map(|height| south.x + run * (height * per_metre).clamp(0.0, 1.0));
            let [west, east] = [from.min(to) - reach, from.max(to) + reach];
            let [west, east] = [west, east].map(|x| self.place(Vec2::new(x, 0.0)).x);
            self.part_of(row, west, east)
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
        &self.items[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}
