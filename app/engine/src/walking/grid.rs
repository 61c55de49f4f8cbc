//! The neighbour grid: a sorted list of occupied cells, so empty space costs nothing.

use glam::Vec2;
use outflow_building::{Building, SIGHT};
use outflow_simd::{Pair, Simd, WIDTH};
use std::ops::Range;

/// Rows are as high as people see, and this many columns as wide.
const COLUMNS_IN_SIGHT: u64 = 8;
const CELLS_A_METRE: Vec2 = Vec2::new(COLUMNS_IN_SIGHT as f32 / SIGHT, 1.0 / SIGHT);
/// On a sheet with no more people than this, a search costs more than looking at them all.
const FEW: usize = 16;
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

    #[inline(always)]
    fn at(row: u64, column: u32) -> Self {
        Self(row * ROW + (u64::from(column) + COLUMNS_IN_SIGHT) * COLUMN)
    }

    #[cfg(test)]
    pub fn of_slot(slot: usize) -> Self {
        Self(slot as u64)
    }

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
    rows: Vec<Row>,
    /// The rows with anyone in them.
    occupied: Vec<u32>,
    /// The slots of each sheet.
    on_sheet: Vec<Range<u32>>,
}

#[derive(Clone)]
struct Row {
    sheet: u32,
    slots: Range<u32>,
}

/// Where the last searches ended. The next ones are seldom far off.
#[derive(Default)]
pub(crate) struct Cursor([[usize; 2]; 3]);

impl Grid {
    pub fn new(building: &Building, people: usize) -> Self {
        let row = |sheet| Row { sheet, slots: 0..0 };
        let (mut rows, mut sheets) = (vec![row(0)], Vec::new());
        for (number, sheet) in (0..).zip(building.sheets()) {
            let [low, high] = sheet.bounds();
            sheets.push((low, rows.len() as u64));
            let count = ((high.y - low.y) / SIGHT) as usize + 3;
            rows.resize(rows.len() + count, row(number));
        }
        Self {
            entries: Vec::with_capacity(people),
            strays: Vec::with_capacity(people),
            occupied: Vec::with_capacity(rows.len()),
            on_sheet: vec![0..0; sheets.len()],
            sheets,
            rows,
        }
    }

    #[inline(always)]
    pub fn cell(&self, sheet: u32, position: Vec2) -> Cell {
        let (corner, first_row) = self.sheets[sheet as usize];
        let at = (position - corner) * CELLS_A_METRE;
        Cell::at(first_row + u64::from(at.y as u32), at.x as u32)
    }

    /// The same for each lane.
    #[inline(always)]
    pub fn cells<L: Simd>(&self, sheets: [u32; WIDTH], position: Pair<L>) -> [Cell; WIDTH] {
        let ([mut west, mut south], mut first_rows) = ([[0.0; WIDTH]; 2], [0; WIDTH]);
        for lane in 0..WIDTH {
            let (corner, first_row) = self.sheets[sheets[lane] as usize];
            (west[lane], south[lane], first_rows[lane]) = (corner.x, corner.y, first_row);
        }
        let columns = ((position.x - L::load(&west)) * CELLS_A_METRE.x).whole_parts();
        let rows = ((position.y - L::load(&south)) * CELLS_A_METRE.y).whole_parts();
        let mut cells = [Cell::GONE; WIDTH];
        for lane in 0..WIDTH {
            cells[lane] = Cell::at(first_rows[lane] + u64::from(rows[lane]), columns[lane]);
        }
        cells
    }

    #[inline]
    pub fn entries(&self) -> &[Cell] {
        &self.entries
    }

    /// Makes a slot at the head of a cell, and returns it.
    pub fn insert(&mut self, cell: Cell) -> usize {
        let slot = self.entries.partition_point(|&entry| entry < cell);
        self.entries.insert(slot, cell);
        self.find_rows();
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
            self.entries.sort_unstable();
            return self.find_rows();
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
        self.find_rows();
    }

    fn find_rows(&mut self) {
        for number in self.occupied.drain(..) {
            let row = &mut self.rows[number as usize];
            (row.slots, self.on_sheet[row.sheet as usize]) = (0..0, 0..0);
        }
        let mut start = 0;
        for members in self.entries.chunk_by(|a, b| a.row() == b.row()) {
            let (number, end) = (members[0].row(), start + members.len() as u32);
            if let Some(row) = self.rows.get_mut(number as usize) {
                let all = &mut self.on_sheet[row.sheet as usize];
                *all = if all.end == 0 { start } else { all.start }..end;
                row.slots = start..end;
                self.occupied.push(number as u32);
            }
            start = end;
        }
    }

    /// The slots of a sheet, if they are few.
    #[inline(always)]
    pub fn few_on(&self, sheet: u32) -> Option<Range<usize>> {
        Some(widened(&self.on_sheet[sheet as usize])).filter(|slots| slots.len() <= FEW)
    }

    /// The slots within sight of the cells from `first` to `last`, which share a row.
    #[inline(always)]
    pub fn around(&self, first: Cell, last: Cell, cursor: &mut Cursor) -> [Range<usize>; 3] {
        let from = (first.0 / COLUMN - COLUMNS_IN_SIGHT) * COLUMN - ROW;
        let to = (last.0 / COLUMN + COLUMNS_IN_SIGHT + 1) * COLUMN - ROW;
        let mut found = [0..0, 0..0, 0..0];
        for ((row, found), [start, end]) in (0..).zip(&mut found).zip(&mut cursor.0) {
            let all = self.in_row(first.row() + row - 1);
            *start = self.seek(Cell(from + row * ROW), &all, *start);
            *end = self.seek(Cell(to + row * ROW), &all, *end);
            *found = *start..*end;
        }
        found
    }

    /// The slots in a box on a sheet, and some beside it, one range a row.
    #[inline]
    pub fn in_box(&self, sheet: u32, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (first, last) = (self.cell(sheet, low), self.cell(sheet, high));
        let end =
            (self.sheets.get(sheet as usize + 1)).map_or(self.rows.len() as u64, |next| next.1);
        (first.row()..end.min(last.row() + 1)).map(move |row| {
            let all = self.in_row(row);
            let seek = |column: u64| self.seek(Cell(row * ROW + column), &all, all.start);
            seek(first.0 % ROW)..seek((last.0 % ROW + COLUMN).min(ROW - 1))
        })
    }

    #[inline(always)]
    fn in_row(&self, row: u64) -> Range<usize> {
        (self.rows.get(row as usize)).map_or(0..0, |row| widened(&row.slots))
    }

    /// The first slot of a row at or after `cell`. It is found sooner if it is just after `near`.
    #[inline(always)]
    fn seek(&self, cell: Cell, row: &Range<usize>, near: usize) -> usize {
        const WINDOW: usize = 24;
        if row.is_empty() {
            return row.start;
        }
        let is_of_use = near > row.start && near <= row.end && self.entries[near - 1] < cell;
        let first = if is_of_use { near } else { row.start };
        match self.entries[first..].first_chunk::<WINDOW>() {
            // Counted all at once, in vectors.
            Some(window) if window[WINDOW - 1] >= cell => {
                let are_before = window
                    .iter()
                    .map(|entry| entry.0.wrapping_sub(cell.0) >> 63);
                first + are_before.sum::<u64>() as usize
            }
            _ => first + self.entries[first..row.end].partition_point(|&entry| entry < cell),
        }
    }
}

#[inline(always)]
fn widened(slots: &Range<u32>) -> Range<usize> {
    slots.start as usize..slots.end as usize
}
