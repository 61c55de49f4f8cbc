//! The people and the time step of the outflow evacuation simulator.
//!
//! A [`Setup`] is checked into a [`Model`], which any number of [`Simulation`]s share.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod controller;
mod crowd;
mod decide;
mod ending;
mod gates;
mod grid;
mod model;
mod movement;
mod outcome;
mod passing;
mod person;
mod placing;
mod quantity;
mod random;
mod routes;
mod setup;
mod simulation;

pub use controller::CollectionState;
pub use decide::Fault;
pub use model::Model;
pub use outcome::{Crossing, Location, PersonOutcome, PersonState, Status};
pub use quantity::Quantity;
pub use setup::{
    Event, MAX_PEOPLE, MAX_TIME_STEP, Movement, Placement, Population, Settings, Setup,
};
pub use simulation::Simulation;
