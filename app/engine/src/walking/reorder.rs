//! Puts the walkers in a new order that is nearly the old one, with no second array of them all.

use super::{Cell, Walker};
use crate::parallel::{PerThread, in_parallel};
use rayon::prelude::*;

/// Slots that are put in order together. Their copy stays in the processor's cache.
const STRETCH: usize = 2048;

pub(super) struct Reorder {
    /// For each stretch, those who come into it from another.
    incoming: Vec<Vec<Walker>>,
    before: PerThread<Vec<Walker>>,
}

impl Reorder {
    pub fn new(people: usize) -> Self {
        let room = || Vec::with_capacity(people.min(STRETCH));
        Self {
            incoming: (0..people.div_ceil(STRETCH)).map(|_| room()).collect(),
            before: PerThread::new(people, room),
        }
    }

    /// Gives each slot the walker from the slot that its entry names, and drops all others.
    pub fn apply(&mut self, walkers: &mut Vec<Walker>, entries: &[Cell]) {
        let stretches = entries.len().div_ceil(STRETCH);
        (self.incoming).resize_with(stretches.max(self.incoming.len()), Vec::new);
        let is_shared = stretches > 1 && in_parallel(entries.len());

        let set_aside = |(number, (entries, incoming)): (usize, (&[Cell], &mut Vec<Walker>))| {
            let own = number * STRETCH..number * STRETCH + entries.len();
            let from_elsewhere = entries.iter().filter(|it| !own.contains(&it.slot()));
            incoming.clear();
            incoming.extend(from_elsewhere.map(|entry| walkers[entry.slot()]));
        };
        let incoming = &mut self.incoming;
        match is_shared {
            true => (entries.par_chunks(STRETCH).zip(incoming).enumerate()).for_each(set_aside),
            false => (entries.chunks(STRETCH).zip(incoming).enumerate()).for_each(set_aside),
        }

        walkers.truncate(entries.len());
        let fill = |(number, walkers): (usize, &mut [Walker])| {
            let (first, mut before) = (number * STRETCH, self.before.get());
            let mut incoming = self.incoming[number].iter();
            before.clear();
            before.extend_from_slice(walkers);
            for (walker, entry) in walkers.iter_mut().zip(&entries[first..]) {
                let own = before.get(entry.slot().wrapping_sub(first));
                *walker = *(own.or_else(|| incoming.next())).expect("it was set aside");
            }
        };
        match is_shared {
            true => walkers.par_chunks_mut(STRETCH).enumerate().for_each(fill),
            false => walkers.chunks_mut(STRETCH).enumerate().for_each(fill),
        }
    }
}

#[cfg(test)]
#[test]
fn walkers_come_from_near_and_far_and_some_are_dropped() {
    let count = 3 * STRETCH + 5;
    let mut order = Vec::from_iter((0..count).filter(|slot| slot % 17 != 0));
    for at in (0..order.len()).step_by(7) {
        let other = at * 31 % order.len();
        order.swap(at, other);
    }
    let entries = Vec::from_iter(order.iter().map(|&slot| Cell::of_slot(slot)));
    for threads in [1, 3] {
        let numbered = |route| Walker {
            route,
            ..Walker::default()
        };
        let mut walkers = Vec::from_iter((0..count as u32).map(numbered));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        (pool.unwrap()).install(|| Reorder::new(count).apply(&mut walkers, &entries));
        assert!(walkers.iter().map(|it| it.route as usize).eq(order.clone()));
    }
}
