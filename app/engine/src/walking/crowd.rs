//! The arrays that the step works on, sorted by place so that neighbours lie side by side.

use super::{Body, Cell, Walker, grid::Grid};
use outflow_building::Building;
use rayon::prelude::*;

/// People in one piece of parallel work. It is fixed, so that threads cannot change a result.
pub(crate) const CHUNK: usize = 256;
pub(crate) const NO_SLOT: u32 = u32::MAX;

/// Whether this many people are worth more than one thread.
pub(crate) fn in_parallel(people: usize) -> bool {
    people > 4 * CHUNK && rayon::current_num_threads() > 1
}

pub(crate) struct Crowd {
    pub grid: Grid,
    /// What others see of each person, as the last step left it.
    pub bodies: Vec<Body>,
    /// What only they need.
    pub walkers: Vec<Walker>,
    /// The bodies that this step is making, and their cells.
    pub moved: Vec<Body>,
    pub moved_cells: Vec<Cell>,
    /// Each person's place in the arrays, by index of id.
    pub slots: Vec<u32>,
    spare_walkers: Vec<Walker>,
}

impl Crowd {
    pub fn new(building: &Building, bodies: Vec<Body>, walkers: Vec<Walker>) -> Self {
        let grid = Grid::new(building, bodies.len());
        let mut crowd = Self {
            moved_cells: bodies
                .iter()
                .map(|body| grid.cell(body.sheet, body.position()))
                .collect(),
            grid,
            slots: vec![NO_SLOT; bodies.len()],
            moved: bodies.clone(),
            bodies,
            spare_walkers: walkers.clone(),
            walkers,
        };
        crowd.sort();
        crowd
    }

    /// Makes the moved bodies the present ones, in the order of their cells, less those who are gone.
    pub fn sort(&mut self) {
        self.grid.sort(&self.moved_cells);
        let count = self.grid.entries().len();
        std::mem::swap(&mut self.walkers, &mut self.spare_walkers);
        self.bodies.truncate(count);
        self.walkers.truncate(count);
        let (moved, unsorted) = (&self.moved, &self.spare_walkers);
        let gather = |((bodies, walkers), entries): ((&mut [Body], &mut [Walker]), &[Cell])| {
            for ((body, walker), entry) in bodies.iter_mut().zip(walkers).zip(entries) {
                (*body, *walker) = (moved[entry.slot()], unsorted[entry.slot()]);
            }
        };
        let entries = self.grid.entries();
        let slots = &mut self.slots;
        let mut note_slots = || {
            for (slot, entry) in entries.iter().enumerate() {
                slots[moved[entry.slot()].index as usize] = slot as u32;
            }
        };
        if in_parallel(count) {
            let chunks = self
                .bodies
                .par_chunks_mut(CHUNK)
                .zip(self.walkers.par_chunks_mut(CHUNK));
            rayon::join(note_slots, || {
                chunks.zip(entries.par_chunks(CHUNK)).for_each(gather)
            });
        } else {
            note_slots();
            gather(((&mut self.bodies, &mut self.walkers), entries));
        }
        self.moved.truncate(count);
        self.moved_cells.truncate(count);
    }
}
