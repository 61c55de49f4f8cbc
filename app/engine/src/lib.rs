//! The people and the time step of the outflow evacuation simulator.
//!
//! A [`Setup`] is checked into a [`Model`], which any number of [`Simulation`]s share.
//!
//! `step.rs` lists the systems that change a run's `world`. Each module imports only those
//! before it in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `setup`, `events`, `outcome` | What goes in and what comes out, as plain data |
//! | `environment` | Gates, smoke, places and the routes between them |
//! | `model` | A checked setup |
//! | `people` | Who each person is, and their life cycle |
//! | `walking`, `vehicles` | How bodies move |
//! | `lifts` | Cars, their passengers and who waits for them |
//! | `placing` | Where they start |
//! | `world` | The state of one run |
//! | `behaviour` | Controllers, what they perceive and what they ask for |
//! | `journeys` | Coming in, waypoints, goals, refuges, rides, teams and falling |
//! | `simulation`, `step` | One run, and its step |
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod behaviour;
mod environment;
mod events;
mod journeys;
mod lifts;
mod model;
mod outcome;
mod parallel;
mod people;
mod placing;
mod random;
mod setup;
pub mod sfpe;
mod simulation;
mod step;
#[cfg(test)]
mod tests;
mod vehicles;
mod walking;
mod world;

pub use behaviour::{CollectionState, Command, Fault};
pub use environment::MAX_HAZARDS;
pub use events::{Crossing, Event, LiftStop};
pub use journeys::CATCHING_UP;
pub use model::{AirGrid, Model, Start};
pub use outcome::{
    Barrier, CarState, Decision, Exposure, Footprint, Location, Occupants, PersonOutcome,
    PersonState, Recorded, SourceOutcome, Status,
};
pub use setup::{
    AlarmPhase, Appearance, Assistance, Device, EscalatorStop, Fire, GateChange, Gauge, GaugeShape,
    Goals, Hazard, Headings, Journey, LiftService, LiftUse, MAX_PEOPLE, MAX_TIME_STEP, Movement,
    Overrides, Parameter, Parameters, Place, Placement, Population, Quantity, RouteChoice,
    Settings, Setup, Sign, Source, Stop, StopSite, Values,
};
pub use simulation::Simulation;
