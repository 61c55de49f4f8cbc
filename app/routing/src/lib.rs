//! The node network of the outflow evacuation simulator: where to walk, and how far it is.
//!
//! A [`Network`] covers the space that a body of one size can use, and a [`DistanceField`] gives
//! the shortest way to a destination from anywhere in it.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod field;
mod free_space;
mod funnel;
mod network;
mod search;

pub use field::{DistanceField, Way};
pub use free_space::WALL_GIVE;
pub use network::{Access, Network, Node};
