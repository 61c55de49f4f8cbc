//! How a step is spread over threads.

use rayon::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// People in one piece of parallel work. It is fixed, so that threads cannot change a result.
pub(crate) const CHUNK: usize = 256;
// A place in one is kept in a byte.
const _: () = assert!(CHUNK <= 256);

/// Whether this many people are worth more than one thread.
pub(crate) fn in_parallel(people: usize) -> bool {
    people > 4 * CHUNK && rayon::current_num_threads() > 1
}

/// Buffers for each thread that works on a run.
pub(crate) struct PerThread<T>(Vec<Mutex<T>>);

impl<T> PerThread<T> {
    pub fn new(people: usize, make: impl Fn() -> T) -> Self {
        let threads = if in_parallel(people) {
            rayon::current_num_threads()
        } else {
            1
        };
        Self((0..threads).map(|_| Mutex::new(make())).collect())
    }

    pub fn get(&self) -> MutexGuard<'_, T> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.0.len();
        self.0[thread]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// The slots of a crowd that pass a test, each by its place in its piece.
pub(crate) struct Selection(Vec<Vec<u16>>);

impl Selection {
    /// A test is quick, so a piece of work has many.
    const PIECE: usize = 32 * CHUNK;

    pub fn new(people: usize) -> Self {
        let room = |_| Vec::with_capacity(people.min(Self::PIECE));
        Self((0..people.div_ceil(Self::PIECE)).map(room).collect())
    }

    /// Selects anew among the first `count`.
    pub fn renew(&mut self, count: usize, passes: impl Fn(usize) -> bool + Sync) {
        (self.0).resize_with(count.div_ceil(Self::PIECE).max(self.0.len()), Vec::new);
        let select = |(piece, found): (usize, &mut Vec<u16>)| {
            let slots = piece * Self::PIECE..count.min((piece + 1) * Self::PIECE);
            found.clear();
            found.extend(
                slots
                    .filter(|&slot| passes(slot))
                    .map(|slot| (slot % Self::PIECE) as u16),
            );
        };
        match count > Self::PIECE && in_parallel(count) {
            true => self.0.par_iter_mut().enumerate().for_each(select),
            false => self.0.iter_mut().enumerate().for_each(select),
        }
    }

    /// Rising.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        let pieces = self.0.iter().enumerate();
        pieces.flat_map(|(piece, own)| {
            own.iter()
                .map(move |&at| piece * Self::PIECE + usize::from(at))
        })
    }
}
