//! Who is within sight's range of each person of a block, walls aside.

use super::{
    Body, Scene,
    block::Block,
    grid::Cursor,
    others::{FLOATS, Others, RECORD, record_of},
    slot::hides,
    walls::{NO_PORTAL, Walls},
};
use outflow_building::SIGHT;
use outflow_simd::{Mask, Pair, Simd, TAG_BITS, WIDTH};
use std::ops::Range;

/// Bodies that do not overlap their cores cannot be this many.
const MOST: usize = 1 << TAG_BITS;

/// For each byte, where the records of its set bits begin, rising.
static STARTS: [[u16; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0_usize);
    while byte < 256 {
        let (mut rest, mut count) = (byte, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros() as u16 * RECORD as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// Everyone near a block: those on its own sheets, then those behind portals, as they appear.
pub(super) struct Candidates {
    records: Box<[f32; FLOATS]>,
    /// For each, one bit for every lane that has them in range.
    lanes: Box<[u8; MOST + 8]>,
    count: usize,
    /// For each lane, where the records of its own begin. What follows those is left from other blocks.
    lists: Box<[[u16; MOST + 64]; WIDTH]>,
    discs: Vec<Body>,
}

/// How long each lane's list is.
pub(super) struct Counts<L> {
    pub all: L,
    pub longest: usize,
    /// Where the records of those behind portals begin, if there are any.
    pub first_beyond: Option<u16>,
}

fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    let Ok(array) = vec![value; N].try_into() else {
        unreachable!("it has that length")
    };
    array
}

impl Candidates {
    pub fn new() -> Self {
        Self {
            records: boxed(0.0),
            lanes: boxed(0),
            count: 0,
            // Each is a little longer than it must be, so that they begin in different cache sets.
            lists: boxed([0; _]),
            discs: Vec::with_capacity(256),
        }
    }

    /// The candidate at a place in each lane's list.
    #[inline(always)]
    pub fn at(&self, places: [usize; WIDTH]) -> Others<'_> {
        let mut starts = [0; WIDTH];
        for lane in 0..WIDTH {
            starts[lane] = self.lists[lane][places[lane] % MOST];
        }
        Others {
            records: &self.records,
            starts,
        }
    }

    #[inline(always)]
    pub fn find<L: Simd>(
        &mut self,
        scene: &Scene,
        block: &Block<L>,
        walls: &Walls<L>,
        cursor: &mut Cursor,
    ) -> Counts<L> {
        self.count = 0;
        self.add_on_own_sheets(scene, block, cursor);
        if let Some(discs) = scene.discs.filter(|discs| !discs.0.is_empty()) {
            let mut near = std::mem::take(&mut self.discs);
            discs.find_near(block.bodies, block.runs(), &mut near);
            for disc in near.chunks(1) {
                self.add(block, disc, block.lanes_on(disc[0].sheet));
            }
            self.discs = near;
        }
        let own = self.count;
        let mut last = -1.0;
        while let Some((portal, lanes)) = next_portal::<L>(walls, last) {
            self.add_behind_portal(scene, block, portal as usize, lanes);
            last = portal;
        }
        let (lengths, mut all) = (self.make_lists(), [0.0; WIDTH]);
        for (all, length) in all.iter_mut().zip(lengths) {
            *all = length as i32 as f32;
        }
        Counts {
            all: L::load(&all),
            longest: lengths.into_iter().fold(0, u32::max) as usize,
            first_beyond: (self.count > own).then_some((own * RECORD) as u16),
        }
    }

    #[inline(always)]
    fn add_on_own_sheets<L: Simd>(&mut self, scene: &Scene, block: &Block<L>, cursor: &mut Cursor) {
        let (cells, mut done) = (scene.grid.entries(), 0);
        for run in block.runs() {
            if done >> run.start & 1 == 1 {
                continue;
            }
            let sheet = block.sheets[run.start % WIDTH];
            if let Some(everyone) = scene.grid.few_on(sheet) {
                done = block.lanes_on(sheet);
                self.add(block, &scene.bodies[everyone], done);
                continue;
            }
            let (first, last) = (block.slots[run.start], block.slots[run.end - 1]);
            for row in scene.grid.around(cells[first], cells[last], cursor) {
                self.add(block, &scene.bodies[row], bits_of(&run));
            }
        }
    }

    /// Adds people on the sheet of some lanes, for those lanes.
    #[inline(always)]
    fn add<L: Simd>(&mut self, block: &Block<L>, others: &[Body], lanes: u32) {
        let others = &others[..others.len().min(MOST - self.count)];
        let added = self.count..self.count + others.len();
        self.count = added.end;
        let records = &mut self.records.as_chunks_mut().0[added.clone()];
        let room = records.iter_mut().zip(&mut self.lanes[added]);
        for (other, (record, seen_by)) in others.iter().zip(room) {
            let offset = Pair::splat(other.position()) - block.shape.position;
            (*record, *seen_by) = (record_of(other), (in_range(offset).bits() & lanes) as u8);
        }
    }

    /// Adds the people on the next sheet, as they appear through a portal that some lanes see.
    #[inline(always)]
    fn add_behind_portal<L: Simd>(
        &mut self,
        scene: &Scene,
        block: &Block<L>,
        portal: usize,
        lanes: u32,
    ) {
        let ours = &scene.building.portals()[portal];
        let back = scene.building.portal(ours.twin);
        let window = [
            Pair::splat(ours.line[0]) - block.shape.position,
            Pair::splat(ours.line[1]) - block.shape.position,
        ];
        let ([a, b], mut everyone) = (back.line, scene.grid.few_on(back.from));
        let mut rows = (everyone.is_none())
            .then(|| (scene.grid).in_box(back.from, a.min(b) - SIGHT, a.max(b) + SIGHT));
        while let Some(range) = everyone.take().or_else(|| rows.as_mut()?.next()) {
            for body in &scene.bodies[range] {
                let other = body.carried(back);
                let offset = Pair::splat(other.position()) - block.shape.position;
                let seen_by = (in_range(offset) & hides(window, offset)).bits() & lanes;
                let at = self.count.min(MOST - 1);
                self.records.as_chunks_mut().0[at] = record_of(&other);
                self.lanes[at] = seen_by as u8;
                self.count = at + usize::from(seen_by != 0);
            }
        }
    }

    /// Turns the lanes of each candidate into the candidates of each lane, and gives their counts.
    #[inline(always)]
    fn make_lists(&mut self) -> [u32; WIDTH] {
        let (count, mut lengths) = (self.count.min(MOST), [0; WIDTH]);
        self.lanes[count..count + 8].fill(0);
        let eights = &mut self.lanes.as_chunks_mut::<8>().0[..count.div_ceil(8)];
        for eight in eights.iter_mut() {
            *eight = transpose_bits(u64::from_le_bytes(*eight)).to_le_bytes();
        }
        // Two lanes at a time, which the registers hold.
        for (pair, lists) in self.lists.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let (mut first, mut counts) = ([0; 8], [0_u32; 2]);
            for eight in eights.iter() {
                for (side, list) in lists.iter_mut().enumerate() {
                    let byte = eight[2 * pair + side];
                    let mut starts = STARTS[usize::from(byte)];
                    (starts.iter_mut().zip(first)).for_each(|(start, first)| *start += first);
                    list[counts[side] as usize % MOST..][..8].copy_from_slice(&starts);
                    counts[side] += byte.count_ones();
                }
                first = first.map(|first| first + 8 * RECORD as u16);
            }
            lengths[2 * pair..][..2].copy_from_slice(&counts);
        }
        lengths
    }
}

#[inline(always)]
fn bits_of(lanes: &Range<usize>) -> u32 {
    (1 << lanes.end) - (1 << lanes.start)
}

#[inline(always)]
fn in_range<L: Simd>(offset: Pair<L>) -> L::Mask {
    let squared = offset.dot(offset);
    squared.under(SIGHT * SIGHT) & squared.over(1e-8)
}

/// The lowest number above `last` of a portal that is in sight, and the lanes that see it.
#[inline(always)]
fn next_portal<L: Simd>(walls: &Walls<L>, last: f32) -> Option<(f32, u32)> {
    let mut lowest = L::splat(NO_PORTAL);
    for numbers in walls.portals {
        let numbers = L::load(numbers);
        lowest = L::select(numbers.over(last), lowest.min(numbers), lowest);
    }
    if !lowest.under(NO_PORTAL).any() {
        return None;
    }
    // The bits of floats that are not negative are in the same order as they are.
    let bits = lowest.store().map(f32::to_bits);
    let portal = f32::from_bits(bits.into_iter().fold(u32::MAX, u32::min));
    Some((portal, lowest.equals(L::splat(portal)).bits()))
}

/// Bit `j` of byte `i` becomes bit `i` of byte `j`, by swapping ever larger squares of bits.
#[inline(always)]
fn transpose_bits(mut bits: u64) -> u64 {
    for (distance, lower) in [
        (7, 0x00AA_00AA_00AA_00AA),
        (14, 0x0000_CCCC_0000_CCCC),
        (28, 0x0000_0000_F0F0_F0F0),
    ] {
        let differing = (bits ^ (bits >> distance)) & lower;
        bits ^= differing | (differing << distance);
    }
    bits
}

#[cfg(test)]
#[test]
fn every_bit_changes_its_row_for_its_column() {
    for bit in 0..64 {
        assert_eq!(transpose_bits(1 << bit), 1 << (bit % 8 * 8 + bit / 8));
    }
}
