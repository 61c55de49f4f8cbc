//! Turns intents into motion, for eight people at a time with one in each vector lane.
//!
//! Everyone reads the bodies of the last step and writes only their own next one, and no lane
//! depends on another, so neither threads nor instruction sets change a result.

mod aside;
mod avoid;
mod block;
mod candidates;
mod crossing;
mod crowd;
mod detour;
mod discs;
mod escalators;
mod exact;
mod give_way;
mod grid;
mod hold_up;
mod lanes;
mod least;
mod make_way;
mod navigate;
mod neighbours;
mod occupancy;
mod others;
mod parameters;
mod queues;
mod ranks;
mod reorder;
mod reprieve;
mod routes;
mod slot;
mod speed;
mod stall;
mod state;
mod steer;
#[cfg(test)]
mod tests;
mod turn;
mod urgency;
mod view;
mod walls;

pub(crate) use crossing::{Crossings, Span};
pub(crate) use crowd::Crowd;
pub(crate) use discs::Discs;
pub(crate) use escalators::Escalators;
pub(crate) use exact::{ExactMovers, bars};
pub(crate) use grid::Cell;
pub(crate) use hold_up::HoldUps;
pub(crate) use make_way::Bystanders;
pub(crate) use navigate::Navigator;
pub(crate) use occupancy::Occupancy;
pub(crate) use parameters::CORE_SHARE;
pub(crate) use queues::{COUNT_INTERVAL, Count, Queuer, Queues};
pub(crate) use ranks::Ranks;
pub(crate) use reprieve::Reprieves;
pub(crate) use routes::{Routes, Trip};
pub(crate) use stall::StallDetector;
pub(crate) use state::{
    Body, DENSITY_AREA, ExitRule, HOLDING, LAST_RANK, Mode, PRESSING, Walker, vector,
};

use crate::parallel::{CHUNK, PerThread, in_parallel};
use block::Block;
use candidates::Candidates;
use grid::{Cursor, Grid};
use neighbours::Neighbours;
use outflow_building::Building;
use outflow_simd::{Instructions, Kernel, Mask, Pair, Simd, WIDTH, dispatch, set_bits};
use rayon::prelude::*;

/// What a step reads.
struct Scene<'a> {
    building: &'a Building,
    navigator: &'a Navigator<'a>,
    open: &'a [bool],
    is_all_open: bool,
    grid: &'a Grid,
    bodies: &'a [Body],
    discs: Option<&'a Discs>,
    time_step: f32,
}

/// One thread's buffers, on cache lines of their own.
#[repr(align(128))]
struct Scratch {
    walls: walls::Buffers,
    candidates: Candidates,
    edges: Vec<u32>,
}

/// One chunk's part of a step.
struct Chunk<'a> {
    scene: &'a Scene<'a>,
    scratch: &'a mut Scratch,
    /// The slot of its first person.
    first: usize,
    walkers: &'a mut [Walker],
    moved: &'a mut [Body],
    cells: &'a mut [Cell],
    at_gates: &'a mut Vec<u8>,
}

pub(crate) struct Walking {
    pub instructions: Instructions,
    scratch: PerThread<Scratch>,
    /// For each chunk, the places in it of those whose stride may cross a door or a portal.
    at_gates: Vec<Vec<u8>>,
    /// How many chunks the last step had.
    chunks: usize,
}

impl Walking {
    pub fn new(people: usize) -> Self {
        let scratch = || Scratch {
            walls: walls::Buffers::new(),
            candidates: Candidates::new(),
            edges: Vec::with_capacity(1024),
        };
        Self {
            instructions: Instructions::Best,
            scratch: PerThread::new(people, scratch),
            chunks: 0,
            at_gates: (0..people.div_ceil(CHUNK))
                .map(|_| Vec::with_capacity(CHUNK))
                .collect(),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        self.at_gates.resize(people.div_ceil(CHUNK), Vec::new());
    }

    /// Fills `crowd.moved`. Strides across doors and portals are still to be committed.
    pub fn advance(
        &mut self,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        discs: Option<&Discs>,
        time_step: f32,
    ) {
        let Crowd {
            grid,
            bodies,
            walkers,
            moved,
            moved_cells,
            ..
        } = crowd;
        let scene = &Scene {
            building: navigator.building,
            navigator,
            open,
            is_all_open: !open.contains(&false),
            grid,
            bodies,
            time_step,
            discs,
        };
        self.chunks = bodies.len().div_ceil(CHUNK);
        self.at_gates[..self.chunks].iter_mut().for_each(Vec::clear);
        type Parts<'a> = (
            ((&'a mut [Walker], &'a mut [Body]), &'a mut [Cell]),
            &'a mut Vec<u8>,
        );
        let work = |(chunk, (((walkers, moved), cells), at_gates)): (usize, Parts)| {
            let scratch = &mut *self.scratch.get();
            let first = chunk * CHUNK;
            dispatch(
                self.instructions,
                Chunk {
                    scene,
                    scratch,
                    first,
                    walkers,
                    moved,
                    cells,
                    at_gates,
                },
            );
        };
        if in_parallel(bodies.len()) {
            (walkers
                .par_chunks_mut(CHUNK)
                .zip(moved.par_chunks_mut(CHUNK)))
            .zip(moved_cells.par_chunks_mut(CHUNK))
            .zip(&mut self.at_gates)
            .enumerate()
            .with_max_len(2)
            .for_each(work);
        } else {
            (walkers.chunks_mut(CHUNK).zip(moved.chunks_mut(CHUNK)))
                .zip(moved_cells.chunks_mut(CHUNK))
                .zip(&mut self.at_gates)
                .enumerate()
                .for_each(work);
        }
    }

    /// The slots whose stride may cross a door or a portal, rising.
    pub fn at_gates(&self) -> impl Iterator<Item = usize> {
        let chunks = self.at_gates[..self.chunks].iter().enumerate();
        chunks.flat_map(|(chunk, own)| own.iter().map(move |&at| chunk * CHUNK + usize::from(at)))
    }
}

impl Kernel for Chunk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Simd>(mut self) {
        let mut movers = [0; CHUNK];
        let mut count = 0;
        for (at, walker) in self.walkers.iter_mut().enumerate() {
            let (slot, scene) = (self.first + at, self.scene);
            let body = &scene.bodies[slot];
            if walker.mode == Mode::Holding || walker.is_rigid {
                self.moved[at] = *body;
                self.cells[at] = scene.grid.entries()[slot].without_slot();
                continue;
            }
            if walker.course().leeway <= 0.0 {
                match walker.mode {
                    Mode::MakingWay => navigate::stand(body, walker),
                    _ => lanes::look_ahead(scene, body, walker, &mut self.scratch.edges),
                }
            }
            movers[count] = slot;
            count += 1;
        }
        let (mut cursor, mut others) = (Cursor::default(), Neighbours::none());
        for slots in movers[..count].chunks(WIDTH) {
            self.step_block::<L>(slots, &mut cursor, &mut others);
        }
    }
}

impl Chunk<'_> {
    /// The movement model, as a table of contents.
    #[inline(always)]
    fn step_block<L: Simd>(
        &mut self,
        slots: &[usize],
        cursor: &mut Cursor,
        others: &mut Neighbours<L>,
    ) {
        let (scene, scratch) = (self.scene, &mut *self.scratch);
        let mut block = Block::<L>::load(scene, slots, self.walkers, self.first);
        let walls = walls::find(scene, &block, &mut scratch.walls);
        let counts = scratch.candidates.find(scene, &block, &walls, cursor);
        others.find(&block, &walls, &scratch.candidates, counts);
        let wanted: Pair<L> = steer::wanted_velocity(&mut block, &walls, others, scene.time_step);
        let (velocity, in_queue) =
            avoid::safe_velocity(&mut block, &walls, others, wanted, scene.time_step);
        let is_blocked = give_way::note_blockage(&mut block, velocity, in_queue, scene.time_step);
        block.take_stride(velocity, is_blocked, scene.time_step);

        let near_gate = walls
            .to_gate
            .below(velocity.length() * scene.time_step + 0.01);
        for lane in set_bits(near_gate.bits() & block.occupied()) {
            self.at_gates.push((slots[lane] - self.first) as u8);
        }
        block.store(scene, self.first, self.walkers, self.moved, self.cells);
    }
}
