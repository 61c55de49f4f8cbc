//! The arrays that the step works on, sorted by place so that neighbours lie side by side.

use super::{Body, Cell, Grid, Walker, navigate::start};
use crate::{
    environment::Spot,
    parallel::{CHUNK, in_parallel},
    people::{LifeCycles, Person},
};
use outflow_building::Building;
use rayon::prelude::*;

pub(crate) struct Crowd {
    pub grid: Grid,
    /// What others see of each person, as the last step left it.
    pub bodies: Vec<Body>,
    /// What only they need.
    pub walkers: Vec<Walker>,
    /// The bodies that this step is making, and their cells.
    pub moved: Vec<Body>,
    pub moved_cells: Vec<Cell>,
    /// Each person's place in the arrays, by index of id, while they have a body.
    pub slots: Vec<u32>,
    spare_walkers: Vec<Walker>,
}

impl Crowd {
    /// Those who are inside, at their starting places. There is room for everyone.
    pub fn new(building: &Building, people: &[Person], life: &LifeCycles) -> Self {
        let count = people.len();
        let mut crowd = Self {
            grid: Grid::new(building, count),
            bodies: Vec::with_capacity(count),
            walkers: Vec::with_capacity(count),
            moved: Vec::with_capacity(count),
            moved_cells: Vec::with_capacity(count),
            slots: vec![u32::MAX; count],
            spare_walkers: Vec::with_capacity(count),
        };
        for index in (0..count).filter(|&index| life.is_inside(index)) {
            let person = &people[index];
            crowd.insert(crowd.bodies.len(), start(index, person, person.start));
        }
        crowd.sort();
        crowd
    }

    /// Gives a body to someone who comes in at a spot, between two steps.
    pub fn add(&mut self, index: usize, person: &Person, spot: Spot) {
        let slot = self.grid.insert(self.grid.cell(spot.sheet, spot.at));
        self.insert(slot, start(index, person, spot));
        for (slot, body) in (0..).zip(&self.bodies).skip(slot) {
            self.slots[body.index as usize] = slot;
        }
    }

    fn insert(&mut self, slot: usize, (body, walker): (Body, Walker)) {
        self.bodies.insert(slot, body);
        self.walkers.insert(slot, walker);
        self.moved.push(body);
        self.moved_cells
            .push(self.grid.cell(body.sheet, body.position()));
        self.spare_walkers.push(walker);
    }

    #[inline]
    pub fn body(&self, index: usize) -> &Body {
        &self.bodies[self.slots[index] as usize]
    }

    #[inline]
    pub fn walker(&self, index: usize) -> &Walker {
        &self.walkers[self.slots[index] as usize]
    }

    pub fn get_mut(&mut self, index: usize) -> (&mut Body, &mut Walker) {
        let slot = self.slots[index] as usize;
        (&mut self.bodies[slot], &mut self.walkers[slot])
    }

    /// Makes the present bodies the moved ones, so that some can be taken out between two steps.
    pub fn stand_still(&mut self) {
        self.moved.copy_from_slice(&self.bodies);
        for (cell, entry) in self.moved_cells.iter_mut().zip(self.grid.entries()) {
            *cell = entry.without_slot();
        }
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
        self.spare_walkers.truncate(count);
        self.moved.truncate(count);
        self.moved_cells.truncate(count);
    }
}
