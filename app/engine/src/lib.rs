//! The people and the time step of the outflow evacuation simulator.

mod outcome;
mod quantity;
mod setup;

pub use outcome::{Crossing, Location, PersonOutcome, PersonState, Status};
pub use quantity::Quantity;
pub use setup::{
    Event, MAX_PEOPLE, MAX_TIME_STEP, Movement, Placement, Population, Settings, Setup,
};

use outflow_building::{Building, Problem};
use std::sync::Arc;

/// A checked setup with its node network, shared by all runs.
pub struct Model {}

impl Model {
    /// Checks what needs the geometry.
    pub fn new(_setup: Setup, _catalogue: &outflow_sdk::Catalogue) -> Result<Self, Problem> {
        unimplemented!()
    }
    /// The building.
    pub fn building(&self) -> &Building {
        unimplemented!()
    }
    /// The setup as it was given.
    pub fn setup(&self) -> &Setup {
        unimplemented!()
    }
    /// How many people each population has.
    pub fn head_counts(&self) -> Vec<usize> {
        unimplemented!()
    }
    /// What is doubtful but can be simulated, the building's warnings included.
    pub fn warnings(&self) -> &[String] {
        unimplemented!()
    }
}

/// A strategy asked for something impossible.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

/// One run. It uses the current rayon pool.
pub struct Simulation {}

impl Simulation {
    /// Places the people of run `run` (from 1); fails if they do not fit.
    pub fn new(_model: &Arc<Model>, _seed: u64, _run: u64) -> Result<Self, Problem> {
        unimplemented!()
    }
    /// Advances by one time step.
    pub fn step(&mut self) -> Result<(), Fault> {
        unimplemented!()
    }
    /// Whether everyone is out, time is up, or nothing more can happen.
    pub fn is_over(&self) -> bool {
        unimplemented!()
    }
    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        unimplemented!()
    }
    /// How many people are inside.
    pub fn inside(&self) -> usize {
        unimplemented!()
    }
    /// People inside, summed over all steps so far.
    pub fn person_steps(&self) -> u64 {
        unimplemented!()
    }
    /// The crossings of the last step, by time and then by person.
    pub fn crossings(&self) -> &[Crossing] {
        unimplemented!()
    }
    /// Everyone who is inside, in a repeatable order that is not that of their ids.
    pub fn people(&self) -> impl Iterator<Item = PersonState> + '_ {
        std::iter::empty()
    }
    /// One person, if they are inside.
    pub fn person(&self, _id: u32) -> Option<PersonState> {
        unimplemented!()
    }
    /// Whether each gate is open.
    pub fn open_gates(&self) -> &[bool] {
        unimplemented!()
    }
    /// Adds an event; one in the past takes effect at the next step.
    pub fn schedule(&mut self, _event: Event) {
        unimplemented!()
    }
    /// Everyone's run so far, in the order of their ids.
    pub fn outcomes(&self) -> impl Iterator<Item = PersonOutcome> + '_ {
        std::iter::empty()
    }
}
