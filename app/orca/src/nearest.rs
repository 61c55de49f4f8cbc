//! Finds each member's nearest neighbours: rows as high as the range, each sorted from west to east.

use crate::Member;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    row: i64,
    position: Vec2,
    key: u64,
    /// Its place among the members.
    pub index: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    squared: f32,
    key: u64,
    pub index: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    range: f32,
    pub entries: Vec<Entry>,
}

/// One member's search. `reach` shrinks once it has as many as it wants.
struct Search<'a, F> {
    centre: Vec2,
    reach: f32,
    most: usize,
    sees: F,
    found: &'a mut Vec<Found>,
}

impl Rows {
    /// Members that are nowhere, as their position is not finite, are left out.
    pub fn fill(&mut self, members: &[Member], range: f32) {
        self.range = if range > 0.0 { range.min(1e18) } else { 0.0 };
        // A little over the range, so that rounding cannot put a neighbour two rows off.
        let height = f64::from(self.range) * 1.001 + 1e-30;
        let entries = members.iter().enumerate().map(|(index, member)| Entry {
            row: ((f64::from(member.agent.position.y) / height).floor() as i64)
                .clamp(i64::MIN + 1, i64::MAX - 1),
            position: member.agent.position,
            key: member.key,
            index,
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

    /// The `most` nearest to entry `at` that it `sees`, by distance and then by key.
    pub fn nearest(
        &self,
        at: usize,
        most: usize,
        sees: impl FnMut(usize) -> bool,
        found: &mut Vec<Found>,
    ) {
        found.clear();
        if most == 0 {
            return;
        }
        let me = self.entries[at];
        let mut search = Search {
            centre: me.position,
            reach: self.range * self.range,
            most,
            sees,
            found,
        };
        search.outwards(&self.entries[..at], &self.entries[at + 1..], me.row);
        for row in [me.row - 1, me.row + 1] {
            let split = (self.entries)
                .partition_point(|entry| (entry.row, entry.position.x) < (row, me.position.x));
            search.outwards(&self.entries[..split], &self.entries[split..], row);
        }
    }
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
        let offset = entry.position - self.centre;
        if entry.row != row || offset.x * offset.x > self.reach {
            return false;
        }
        let squared = offset.length_squared();
        if squared <= self.reach && (self.sees)(entry.index) {
            let Entry { key, index, .. } = *entry;
            self.insert(Found {
                squared,
                key,
                index,
            });
        }
        true
    }

    fn insert(&mut self, new: Found) {
        let mut at = self.found.len();
        self.found.push(new);
        while at > 0
            && (new.squared, new.key) < (self.found[at - 1].squared, self.found[at - 1].key)
        {
            self.found[at] = self.found[at - 1];
            at -= 1;
        }
        self.found[at] = new;
        self.found.truncate(self.most);
        if self.found.len() == self.most {
            self.reach = self.found[self.most - 1].squared;
        }
    }
}
