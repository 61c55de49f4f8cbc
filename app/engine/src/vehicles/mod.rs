//! Moves vehicles: the rigid bodies of wheelchairs, beds and robots.
//!
//! They go one after another, before the walkers, in a pass that exists only where a scenario has
//! any. A controller (`round` or `long`) proposes strides, `safety` takes the first that is safe,
//! and `walkers` keeps the walkers out of the result. Neighbours give way by `priority`, and
//! `gridlock` undoes the jams that this leaves.

// Each module imports only from the groups above its own.
mod boxes;
mod norm;
mod parameters;
mod search;

mod vehicle;

mod orders;
mod traffic;
mod walls;

mod grid;
mod scene;
mod situation;

mod lane;
mod priority;
mod safety;

mod planner;

mod detours;
mod long;
mod round;
mod walkers;

mod clearing;

mod gridlock;

mod fleet;

pub(crate) use fleet::Fleet;

#[cfg(test)]
mod tests;
