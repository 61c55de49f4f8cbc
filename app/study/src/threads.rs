//! Does numbered pieces of work side by side, each on its own share of the threads.
//!
//! One rayon pool for all would not do: a step that waits for its threads would take up a whole
//! other run meanwhile, and so on without a bound on memory.

use crate::{Error, Result};
use rayon::prelude::*;
use std::{
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread::{self, Scope},
};

/// Bytes, as for the main thread, since scenarios are loaded here too.
const STACK: usize = 8 << 20;

/// For light work, on rayon's current pool. The error is that of the earliest item.
pub(crate) fn try_map<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results: Vec<_> = items.par_iter().map(&work).collect();
    results.into_iter().collect()
}

/// The threads that some work may use.
#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    pub count: usize,
    /// How many more it may borrow, from work beside it that has ended.
    spare: Option<&'a AtomicUsize>,
}

/// One piece of work.
pub(crate) struct Task<'a> {
    pub index: usize,
    /// Its share. Rayon's current pool is as large.
    pub threads: Threads<'a>,
    first_failed: &'a AtomicUsize,
}

impl Task<'_> {
    /// Whether an earlier one has failed, so that this one may give up with any error.
    pub(crate) fn is_needless(&self) -> bool {
        self.first_failed.load(Relaxed) < self.index
    }
}

impl Threads<'_> {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, spare: None }
    }

    /// Does so many `tasks`, starting `at_once` of them at most, and more only on borrowed threads.
    /// The results, or else the error, are those of doing them one after another.
    pub(crate) fn map<T: Send>(
        self,
        tasks: usize,
        at_once: usize,
        work: &(dyn Fn(&Task) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        let (results, received) = mpsc::channel();
        let queue = Queue {
            tasks,
            work,
            next: AtomicUsize::new(0),
            first_failed: AtomicUsize::new(usize::MAX),
            ended: AtomicUsize::new(0),
            spare: self.spare,
            results,
        };
        let workers = self.count.min(tasks).min(at_once.max(1));
        thread::scope(|scope| {
            for worker in 0..workers {
                queue.start(scope, (self.count + worker) / workers, &queue.ended);
            }
        });
        let mut results = Vec::from_iter(received.try_iter());
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

struct Queue<'a, T> {
    tasks: usize,
    work: &'a (dyn Fn(&Task) -> Result<T> + Sync),
    next: AtomicUsize,
    first_failed: AtomicUsize,
    /// The threads of workers that found no more tasks, which those still at work may borrow.
    ended: AtomicUsize,
    spare: Option<&'a AtomicUsize>,
    results: Sender<(usize, Result<T>)>,
}

impl<T: Send> Queue<'_, T> {
    /// Starts a worker with so many threads, which go to `owner` when it ends.
    fn start<'s>(&'s self, scope: &'s Scope<'s, '_>, threads: usize, owner: &'s AtomicUsize) {
        let fail = |error: &dyn std::fmt::Display| {
            self.finish(
                0,
                Err(Error::runtime(format!("cannot start a thread: {error}"))),
            );
        };
        let worker = move || {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            match pool.stack_size(STACK).build() {
                Ok(pool) => pool.install(|| self.work_off(scope, threads)),
                Err(error) => fail(&error),
            }
            owner.fetch_add(threads, Relaxed);
        };
        if let Err(error) = thread::Builder::new().spawn_scoped(scope, worker) {
            fail(&error);
        }
    }

    fn work_off<'s>(&'s self, scope: &'s Scope<'s, '_>, threads: usize) {
        loop {
            let task = Task {
                index: self.next.fetch_add(1, Relaxed),
                threads: Threads {
                    count: threads,
                    spare: Some(&self.ended),
                },
                first_failed: &self.first_failed,
            };
            if task.index >= self.tasks || task.is_needless() {
                return;
            }
            if let Some(spare) = self.spare.filter(|_| task.index + 1 < self.tasks)
                && (spare.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1))).is_ok()
            {
                self.start(scope, 1, spare);
            }
            self.finish(task.index, (self.work)(&task));
        }
    }

    fn finish(&self, index: usize, result: Result<T>) {
        if result.is_err() {
            self.first_failed.fetch_min(index, Relaxed);
        }
        // The receiver outlives the workers.
        let _ = self.results.send((index, result));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, Instant};

    fn wait_until(is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came");
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn results_come_in_order_and_the_threads_are_shared_out() {
        let share = |task: &Task| Ok((task.index, rayon::current_num_threads()));
        for (threads, tasks, at_once, each) in [(4, 50, 9, 1), (4, 2, 9, 2), (4, 3, 1, 4)] {
            let expected = Vec::from_iter((0..tasks).map(|index| (index, each)));
            let found = Threads::new(threads).map(tasks, at_once, &share);
            assert_eq!(found.unwrap(), expected);
        }
    }

    #[test]
    fn the_error_is_that_of_the_earliest_task_even_if_it_fails_last() {
        let started = AtomicUsize::new(0);
        let result = Threads::new(3).map::<()>(100, 3, &|task| {
            started.fetch_add(1, Relaxed);
            match task.index {
                0 => wait_until(|| task.first_failed.load(Relaxed) == 1),
                1 => wait_until(|| started.load(Relaxed) == 3),
                _ => wait_until(|| task.is_needless()),
            }
            Err(Error::input(task.index))
        });
        assert_eq!(result.unwrap_err().to_string(), "0");
        assert_eq!(started.into_inner(), 3);
    }

    #[test]
    fn the_last_task_borrows_the_threads_of_those_that_have_ended() {
        let (outer, inner) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let meet = |count: &AtomicUsize| {
            count.fetch_add(1, Relaxed);
            wait_until(|| count.load(Relaxed) == 3);
            Ok(())
        };
        let result = Threads::new(3).map(3, 3, &|task| {
            meet(&outer)?;
            if task.index == 0 {
                wait_until(|| task.threads.spare.unwrap().load(Relaxed) == 2);
                task.threads.map(3, 3, &|_| meet(&inner))?;
            }
            Ok(task.threads.count)
        });
        assert_eq!(result.unwrap(), [1; 3]);
    }
}
