//! The people and the time step of the outflow evacuation simulator.
//!
//! A [`Setup`] is checked into a [`Model`], which any number of [`Simulation`]s share.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod arrivals;
mod controller;
mod cornered;
mod crowd;
mod decide;
mod ending;
mod gates;
mod grid;
mod groups;
mod journey;
mod model;
mod movement;
mod outcome;
mod passing;
mod perception;
mod person;
mod places;
mod placing;
mod plugin;
mod quantity;
mod random;
mod ranks;
mod recipe;
mod routes;
mod setup;
mod simulation;
mod smoke;
mod vehicles;

pub use controller::CollectionState;
pub use decide::Fault;
pub use journey::{Goals, Headings, Journey, Look};
pub use model::Model;
pub use outcome::{Crossing, Decision, Footprint, Location, PersonOutcome, PersonState, Status};
pub use plugin::load_plugin;
pub use quantity::Quantity;
pub use setup::{
    Event, Hazard, MAX_PEOPLE, MAX_TIME_STEP, Movement, Place, Placement, Population, Settings,
    Setup,
};
pub use simulation::Simulation;
pub use smoke::MAX_HAZARDS;
