//! Where points were last found, which spares most searches of a mesh.

use glam::Vec2;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Metres of a cell, and the cells after which the table repeats eastwards and northwards.
const CELL: f32 = 0.25;
const COLUMNS: usize = 128;
const ROWS: usize = 64;

/// Where a point was last found. Any will do, but a near one makes the next search quicker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint(pub(crate) u32);

/// A hint for each place. All runs and threads share them, so no result may depend on one.
pub(crate) struct Hints(Box<[AtomicU32]>);

impl Hints {
    pub fn new() -> Self {
        Self((0..COLUMNS * ROWS).map(|_| AtomicU32::new(0)).collect())
    }

    pub fn get(&self, sheet: usize, point: Vec2) -> Hint {
        Hint(self.0[cell(sheet, point)].load(Relaxed))
    }

    pub fn set(&self, sheet: usize, point: Vec2, hint: Hint) {
        self.0[cell(sheet, point)].store(hint.0, Relaxed);
    }
}

fn cell(sheet: usize, point: Vec2) -> usize {
    let [column, row] = (point / CELL).to_array().map(|at| at as isize as usize);
    // Storeys lie over each other, so each sheet starts elsewhere.
    (column % COLUMNS + row % ROWS * COLUMNS + sheet * 2477) % (COLUMNS * ROWS)
}
