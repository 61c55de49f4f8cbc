//! Floors, stairs and the node network of the outflow evacuation simulator.
//!
//! A [`Plan`] is checked into a [`Building`], whose [`Sheet`]s are the flat pieces that people
//! move on. A [`Network`] covers the space that a body of one size can use, and a [`Route`] gives
//! the shortest way to a destination from anywhere in it.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod building;
mod edge_grid;
mod flight;
mod network;
mod openings;
mod outline;
mod plan;
mod problem;
mod region;
mod segment;
mod sheet;
mod triangulate;

pub use building::{Building, Gate, GateKind, Surface, SurfaceKind};
pub use flight::Flight;
pub use glam::{DVec2, DVec3, Vec2};
pub use network::{Access, Network, Node, Route, WALL_GIVE, Way};
pub use plan::{Floor, Opening, Plan, Stair, StairEnd, StairKind};
pub use problem::{Item, Problem};
pub use region::Region;
pub use sheet::{Edge, EdgeKind, Ground, Portal, SIGHT, Sheet};
