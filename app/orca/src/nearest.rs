//! Finds each member's nearest neighbours: rows as high as the range, each sorted from west to east.

use crate::Member;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    row: i64,
    position: Vec2,
    /// Its place in the order of the keys.
    rank: u32,
    /// Its place among the members.
    pub index: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    range: f32,
    pub entries: Vec<Entry>,
    /// The members' places, in the order of their keys.
    by_key: Vec<usize>,
    /// Where the last search entered the rows to its south and to its north.
    cursors: [usize; 2],
    /// The nearest so far, rising: the bits of a squared distance, and below them a rank.
    found: Vec<u64>,
}

/// One member's search. It takes only what is below the last of `found`.
struct Search<'a, F> {
    centre: Vec2,
    sees: F,
    found: &'a mut [u64],
}

impl Rows {
    /// Members that are nowhere, as their position is not finite, are left out.
    pub fn fill(&mut self, members: &[Member], range: f32, most: usize) {
        self.range = if range > 0.0 { range.min(1e18) } else { 0.0 };
        self.cursors = [0; 2];
        self.found.resize(most, 0);
        self.by_key.clear();
        self.by_key.extend(0..members.len());
        (self.by_key).sort_unstable_by_key(|&index| members[index].key);
        // A little over the range, so that rounding cannot put a neighbour two rows off.
        let height = f64::from(self.range) * 1.001 + 1e-30;
        let entries = (0..u32::MAX).zip(&self.by_key).map(|(rank, &index)| {
            let position = members[index].agent.position;
            Entry {
                row: ((f64::from(position.y) / height).floor() as i64)
                    .clamp(i64::MIN + 1, i64::MAX - 1),
                position,
                rank,
                index,
            }
        });
        self.entries.clear();
        self.entries.reserve(members.len());
        self.entries
            .extend(entries.filter(|entry| entry.position.is_finite()));
        self.entries.sort_unstable_by(|a, b| {
            a.row
                .cmp(&b.row)
                .then(a.position.x.total_cmp(&b.position.x))
        });
    }

    /// The nearest members that entry `at` `sees`, by distance and then by key. After a `fill`,
    /// `at` must rise from call to call.
    pub fn nearest(
        &mut self,
        at: usize,
        sees: impl FnMut(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let (me, nobody) = (self.entries[at], pack(self.range * self.range, u32::MAX));
        self.found.fill(nobody);
        let mut search = Search {
            centre: me.position,
            sees,
            found: &mut self.found,
        };
        search.outwards(&self.entries[..at], &self.entries[at + 1..], me.row);
        for (row, split) in [me.row - 1, me.row + 1].into_iter().zip(&mut self.cursors) {
            let is_west = |entry: &&Entry| (entry.row, entry.position.x) < (row, me.position.x);
            *split += self.entries[*split..].iter().take_while(is_west).count();
            search.outwards(&self.entries[..*split], &self.entries[*split..], row);
        }
        let found = self.found.iter().take_while(move |&&found| found != nobody);
        found.map(|&found| self.by_key[found as u32 as usize])
    }
}

/// Floats that are not negative are in the order of their bits.
fn pack(squared: f32, rank: u32) -> u64 {
    u64::from(squared.to_bits()) << 32 | u64::from(rank)
}

impl<F: FnMut(usize) -> bool> Search<'_, F> {
    /// Goes west and east by turns, as the nearest then come first.
    fn outwards(&mut self, west: &[Entry], east: &[Entry], row: i64) {
        let (mut west, mut east) = (west.iter().rev(), east.iter());
        let (mut westwards, mut eastwards) = (true, true);
        while westwards || eastwards {
            westwards = westwards && west.next().is_some_and(|entry| self.offer(entry, row));
            eastwards = eastwards && east.next().is_some_and(|entry| self.offer(entry, row));
        }
    }

    /// Says whether anyone beyond this entry may still be near enough.
    #[inline]
    fn offer(&mut self, entry: &Entry, row: i64) -> bool {
        let (offset, furthest) = (
            entry.position - self.centre,
            self.found.last().map_or(0, |last| *last),
        );
        if entry.row != row || pack(offset.x * offset.x, 0) >= furthest {
            return false;
        }
        let mut new = pack(offset.length_squared(), entry.rank);
        if new < furthest && (self.sees)(entry.index) {
            // It passes through the whole list, which is quicker than guessing where to stop.
            for found in self.found.iter_mut() {
                (*found, new) = (new.min(*found), new.max(*found));
            }
        }
        true
    }
}
