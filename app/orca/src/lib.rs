#![doc = include_str!("../README.md")]

mod agent;
mod crowd;
mod nearest;
mod neighbours;
mod solver;

// Shared with outflow's engine, and no part of the promised interface.
#[doc(hidden)]
pub mod kernel;

pub use agent::{Agent, Timing, Wall};
pub use crowd::{Crowd, CrowdOptions, Member};
pub use glam::Vec2;
pub use solver::{Solver, safe_velocity};
