//! The poses that a search has gone on from. Those in one cell are so alike that only the best is
//! followed.

use crate::model::Pose;
use crate::vehicles::parameters::planner::{CLEARANCE, CLOSE};
use std::{
    collections::HashSet,
    hash::{BuildHasherDefault, Hasher},
};

/// Metres of a cell.
const CELL: f32 = 0.12;

#[derive(Default)]
pub(super) struct Closed(HashSet<u64, BuildHasherDefault<Scramble>>);

impl Closed {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn contains(&self, pose: Pose, clearance: f32, is_fine: bool) -> bool {
        self.0.contains(&cell(pose, clearance, is_fine))
    }

    /// Says whether it is the first in its cell.
    #[inline]
    pub fn insert(&mut self, pose: Pose, clearance: f32, is_fine: bool) -> bool {
        self.0.insert(cell(pose, clearance, is_fine))
    }
}

/// The numbers repeat after 2 km, which no search covers.
#[inline]
fn cell(pose: Pose, clearance: f32, is_fine: bool) -> u64 {
    // Without a rounding instruction, which not every processor has, `floor` and `round` are calls.
    let floor = |value: f32| value as i32 - i32::from((value as i32 as f32) > value);
    let round = |value: f32| (value + 0.5f32.next_down().copysign(value)) as i32;
    // The way off a wall that it touches starts with a fraction of a degree.
    let facing = pose.facing * if is_fine { 200.0 } else { 10.0 };
    // Beside a wall, millimetres count.
    let room = (clearance - CLEARANCE).clamp(0.0, CLOSE).sqrt() * 14.0;
    let fields = [
        (pose.sheet as i32, 16),
        (floor(pose.at.x / CELL), 14),
        (floor(pose.at.y / CELL), 14),
        (round(facing.x), 9),
        (round(facing.y), 9),
        (room as i32, 2),
    ];
    (fields.into_iter()).fold(0, |cell, (value, bits)| {
        cell << bits | (value as u64 & ((1 << bits) - 1))
    })
}

/// One multiplication, in place of a hash that is made to withstand chosen keys.
#[derive(Default)]
pub(super) struct Scramble(u64);

impl Hasher for Scramble {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        let product = u128::from(self.0 ^ value) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
