//! A warm step allocates nothing. The count is of the whole process, so this test has its own.

#[path = "../engine/scenes.rs"]
mod scenes;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_warm_step_allocates_nothing() {
    let pools = [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });
    for pool in &pools {
        pool.install(|| {
            let mut run = scenes::start(scenes::BUSY);
            // By then every route has been asked for; most people have yet to set off.
            while run.time() < 3.0 {
                run.step().unwrap();
            }
            let (before, region) = (run.inside(), Region::new(ALLOCATOR));
            while run.time() < 30.0 {
                run.step().unwrap();
            }
            let change = region.change();
            assert_eq!((change.allocations, change.reallocations), (0, 0));
            assert!(run.inside() < before - 50);
        });
    }
}
