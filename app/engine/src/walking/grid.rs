//! The neighbour grid: a sorted list of occupied cells, so empty space costs nothing.

use glam::Vec2;
use outflow_building::{Building, SIGHT};
use std::ops::Range;

/// Rows are as high as people see, and this many columns as wide.
const COLUMNS_IN_SIGHT: u64 = 8;
const SLOT_BITS: u32 = 23;
const COLUMN_BITS: u32 = 18;
const ROW: u64 = 1 << (SLOT_BITS + COLUMN_BITS);
const COLUMN: u64 = 1 << SLOT_BITS;

/// A row, a column and, in the sorted list, the slot that a person came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u64);

impl Cell {
    /// The cell of someone who has left for good.
    pub const GONE: Self = Self(u64::MAX);

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 % COLUMN) as usize
    }

    #[inline]
    pub fn without_slot(self) -> Self {
        Self(self.0 - self.0 % COLUMN)
    }

    #[inline]
    fn row(self) -> u64 {
        self.0 / ROW
    }

    /// Whether `next` is in the same row, and near enough to share neighbours.
    #[inline]
    pub fn runs_on_to(self, next: Self) -> bool {
        next.0 - self.0 < 2 * COLUMNS_IN_SIGHT * COLUMN
    }
}

pub(crate) struct Grid {
    /// Each sheet's south-west corner and first row. Empty rows keep the sheets apart.
    sheets: Vec<(Vec2, u64)>,
    entries: Vec<Cell>,
    /// Those who changed rows, while sorting.
    strays: Vec<Cell>,
}

/// Where the last searches ended. The next ones are seldom far off.
#[derive(Default)]
pub(crate) struct Cursor([usize; 6]);

impl Grid {
    pub fn new(building: &Building, people: usize) -> Self {
        let mut rows = 1;
        let sheets = building.sheets().iter().map(|sheet| {
            let [low, high] = sheet.bounds();
            let first = rows;
            rows += ((high.y - low.y) / SIGHT) as u64 + 3;
            (low, first)
        });
        Self {
            sheets: sheets.collect(),
            entries: Vec::with_capacity(people),
            strays: Vec::with_capacity(people),
        }
    }

    #[inline]
    pub fn cell(&self, sheet: u32, position: Vec2) -> Cell {
        let (corner, first_row) = self.sheets[sheet as usize];
        let at = (position - corner) * Vec2::new(COLUMNS_IN_SIGHT as f32 / SIGHT, 1.0 / SIGHT);
        Cell(
            (first_row + u64::from(at.y as u32)) * ROW
                + (u64::from(at.x as u32) + COLUMNS_IN_SIGHT) * COLUMN,
        )
    }

    #[inline]
    pub fn entries(&self) -> &[Cell] {
        &self.entries
    }

    /// Makes a slot at the head of a cell, and returns it.
    pub fn insert(&mut self, cell: Cell) -> usize {
        let slot = self.entries.partition_point(|&entry| entry < cell);
        self.entries.insert(slot, cell);
        slot
    }

    /// Sorts the slots by their new cells. Most people stay in their row and nearly in order.
    pub fn sort(&mut self, cells: &[Cell]) {
        if self.entries.is_empty() {
            // At the start nothing is in order, and `strays` would have to hold everyone.
            let present = cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| **cell != Cell::GONE);
            self.entries
                .extend(present.map(|(slot, cell)| Cell(cell.0 | slot as u64)));
            return self.entries.sort_unstable();
        }
        self.strays.clear();
        self.entries.resize(cells.len(), Cell::GONE);
        let entries = &mut self.entries[..];
        let mut kept = 0;
        for (slot, &cell) in cells.iter().enumerate() {
            let entry = Cell(cell.0 | slot as u64);
            if cell == Cell::GONE {
                continue;
            } else if cell.row() != entries[slot].row() {
                self.strays.push(entry);
                continue;
            }
            let mut at = kept;
            while at > 0 && entries[at - 1] > entry {
                entries[at] = entries[at - 1];
                at -= 1;
            }
            entries[at] = entry;
            kept += 1;
        }
        self.strays.sort_unstable();
        let count = kept + self.strays.len();
        for (before, &stray) in self.strays.iter().enumerate().rev() {
            while kept > 0 && entries[kept - 1] > stray {
                entries[kept + before] = entries[kept - 1];
                kept -= 1;
            }
            entries[kept + before] = stray;
        }
        self.entries.truncate(count);
    }

    /// The slots within sight of the cells from `first` to `last`, which share a row.
    #[inline]
    pub fn around(&self, first: Cell, last: Cell, cursor: &mut Cursor) -> [Range<usize>; 3] {
        let from = (first.0 / COLUMN - COLUMNS_IN_SIGHT) * COLUMN - ROW;
        let to = (last.0 / COLUMN + COLUMNS_IN_SIGHT + 1) * COLUMN - ROW;
        std::array::from_fn(|row| {
            let [start, end] = &mut cursor.0[2 * row..2 * row + 2] else {
                unreachable!()
            };
            *start = self.seek(Cell(from + row as u64 * ROW), *start);
            *end = self.seek(Cell(to + row as u64 * ROW), *end);
            *start..*end
        })
    }

    /// The slots in a box on a sheet, and some beside it, one range a row.
    pub fn in_box(&self, sheet: u32, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (first, last) = (self.cell(sheet, low), self.cell(sheet, high));
        let end = self
            .sheets
            .get(sheet as usize + 1)
            .map_or(u64::MAX, |next| next.1);
        let mut near = self.entries.partition_point(|&entry| entry < first);
        (first.row()..end.min(last.row() + 1)).map(move |row| {
            let start = self.seek(Cell(row * ROW + first.0 % ROW), near);
            near = self.seek(
                Cell(row * ROW + (last.0 % ROW + COLUMN).min(ROW - 1)),
                start,
            );
            start..near
        })
    }

    /// The first slot at or after `cell`.
    #[inline]
    fn seek(&self, cell: Cell, near: usize) -> usize {
        const WINDOW: usize = 16;
        let entries = &self.entries[..];
        if (near == 0 || entries[near - 1] < cell)
            && let Some(window) = entries[near..].first_chunk::<WINDOW>()
            && window[WINDOW - 1] >= cell
        {
            return near + window.partition_point(|&entry| entry < cell);
        }
        entries.partition_point(|&entry| entry < cell)
    }
}
