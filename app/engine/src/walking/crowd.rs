//! The arrays that the step works on, sorted by place so that neighbours lie side by side.

use super::{Body, Cell, Grid, Walker, navigate::start, reorder::Reorder};
use crate::{
    environment::Spot,
    parallel::in_parallel,
    people::{LifeCycles, Person},
};
use outflow_building::Building;

/// Up to so many bodies, memory is not worth giving back.
const LARGE: usize = 50_000;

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
    reorder: Reorder,
    /// The most bodies that the arrays have held since they last shrank.
    most: usize,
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
            reorder: Reorder::new(count),
            most: 0,
        };
        let starting = |index: usize| start(index, &people[index], people[index].start);
        for index in (0..count).filter(|&index| life.is_inside(index)) {
            crowd.push_moved(starting(index).0);
        }
        crowd.grid.sort(&crowd.moved_cells);
        for (slot, entry) in (0..).zip(crowd.grid.entries()) {
            let index = crowd.moved[entry.slot()].index as usize;
            let (body, walker) = starting(index);
            crowd.bodies.push(body);
            crowd.walkers.push(walker);
            crowd.slots[index] = slot;
        }
        crowd
    }

    /// Gives a body to someone who comes in at a spot, between two steps.
    pub fn add(&mut self, index: usize, person: &Person, spot: Spot) {
        let slot = self.grid.insert(self.grid.cell(spot.sheet, spot.at));
        let (body, walker) = start(index, person, spot);
        self.bodies.insert(slot, body);
        self.walkers.insert(slot, walker);
        self.push_moved(body);
        for (slot, body) in (0..).zip(&self.bodies).skip(slot) {
            self.slots[body.index as usize] = slot;
        }
    }

    fn push_moved(&mut self, body: Body) {
        self.moved.push(body);
        (self.moved_cells).push(self.grid.cell(body.sheet, body.position()));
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
        let (entries, moved, slots) = (self.grid.entries(), &self.moved, &mut self.slots);
        let count = entries.len();
        self.bodies.truncate(count);
        let bodies = &mut self.bodies;
        let mut sort_bodies = || {
            for (slot, (body, entry)) in (0..).zip(bodies.iter_mut().zip(entries)) {
                *body = moved[entry.slot()];
                slots[body.index as usize] = slot;
            }
        };
        let mut sort_walkers = || self.reorder.apply(&mut self.walkers, entries);
        if in_parallel(count) {
            rayon::join(sort_bodies, sort_walkers);
        } else {
            sort_bodies();
            sort_walkers();
        }
        self.moved.truncate(count);
        self.moved_cells.truncate(count);
        self.give_back_memory();
    }

    /// A large crowd shrinks as people leave, so that their results take the place of their bodies.
    fn give_back_memory(&mut self) {
        let count = self.bodies.len();
        self.most = self.most.max(count);
        if self.most > LARGE && count < self.most - self.most / 128 {
            self.bodies.shrink_to_fit();
            self.walkers.shrink_to_fit();
            self.moved.shrink_to_fit();
            self.most = count;
        }
    }
}
