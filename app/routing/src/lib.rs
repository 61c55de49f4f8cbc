//! The node network of the outflow evacuation simulator: where to walk, and how far it is.
//!
//! It has two levels. The [`Network`] is a directed graph of a building's spaces and passages,
//! which is small enough to search whenever a gate or a queue changes. Within a space, a
//! [`NavMesh`] covers what a body of one size can use, and funnels give the exact way from any
//! point. A [`DistanceField`] searches the first for one destination and makes the second only
//! where someone asks. A [`Route`] is such a field, or a chosen path across it.
//!
//! Whatever is made late or shared depends only on what it is made from, so no result depends on
//! who asked first.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod field;
mod free_space;
mod funnel;
mod funnel_field;
mod hints;
mod mesh;
mod nav_mesh;
mod network;
mod planner;
mod route;
mod search;
mod search_cache;

pub use field::{DistanceField, Target};
pub use free_space::WALL_GIVE;
pub use funnel_field::Way;
pub use hints::Hint;
pub use nav_mesh::NavMesh;
pub use network::{Access, MOST_WAYS, Network};
pub use planner::{Planner, Request};
pub use route::Route;
