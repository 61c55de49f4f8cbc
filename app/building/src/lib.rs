//! Floors, rooms and stairs of the outflow evacuation simulator.
//!
//! A [`Plan`] is checked into a [`Building`], whose [`Sheet`]s are the flat pieces that people
//! move on. Its [`Room`]s and [`Doorway`]s are found from the walls.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod building;
mod edge_grid;
mod flight;
pub mod geometry;
mod ids;
mod lift;
mod openings;
mod pattern;
mod plan;
mod problem;
mod ray_grid;
mod region;
mod rooms;
mod seats;
mod shaft;
mod sheet;
mod stairwell;
mod storeys;
mod winding;

pub use building::{Building, Gate, GateKind, Surface, SurfaceKind};
pub use flight::Flight;
pub use glam::{DVec2, DVec3, Vec2};
pub use ids::{GateId, PassageId, PortalId, SpaceId};
pub use lift::Lift;
pub use openings::SNAP;
pub use pattern::fits;
pub use plan::{
    Drive, Floor, OneWay, Opening, Plan, RoomEntry, RoomExtent, Stair, StairEnd, StairKind,
};
pub use problem::{Item, Problem};
pub use region::Region;
pub use rooms::{Doorway, Passage, PassageKind, Room, Space};
pub use seats::{Seat, SeatBlock};
pub use shaft::{Enclosure, Shaft, Shafts};
pub use sheet::{Edge, EdgeKind, Ground, Portal, SIGHT, Sheet};
pub use stairwell::{Stairwell, StairwellEntry, StairwellGates, StairwellShape};
pub use storeys::Storey;
