//! The people and the time step of the outflow evacuation simulator.
//!
//! A [`Setup`] is checked into a [`Model`], which any number of [`Simulation`]s share.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod behaviour;
mod environment;
mod events;
mod journeys;
mod model;
mod outcome;
mod parallel;
mod people;
mod placing;
mod random;
mod setup;
mod simulation;
mod step;
mod vehicles;
mod walking;
mod world;

pub use behaviour::{CollectionState, Fault};
pub use environment::MAX_HAZARDS;
pub use events::{Crossing, Event};
pub use model::Model;
pub use outcome::{Crossing, Decision, Footprint, Location, PersonOutcome, PersonState, Status};
pub use outcome::{Decision, Footprint, Location, PersonOutcome, PersonState, Status};
pub use setup::{
    GateChange, Goals, Hazard, Headings, Journey, Look, MAX_PEOPLE, MAX_TIME_STEP, Movement, Place,
    Placement, Population, Quantity, Settings, Setup,
};
pub use simulation::Simulation;
