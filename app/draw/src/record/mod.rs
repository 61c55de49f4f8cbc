//! Reads a run into what pictures are drawn from. Nothing here changes its course.

mod details;
mod frame;
mod history;
mod live;
mod playback;
mod replay;
mod simulated;
mod smoke;

pub use crate::plan::Spot;
pub use details::{Collection, Details, Inspection, Probe};
pub use frame::{Dot, Figure, Frame, Trouble};
pub use history::History;
pub use live::Live;
pub use playback::Playback;
pub use replay::{RecordedPerson, Recording};
pub(crate) use smoke::SMOKE_BANDS;
pub use smoke::SmokeStrip;

use crate::{canvas::Colour, plan::Drawing};
use outflow_engine::{Appearance, Model};
use std::sync::{Arc, atomic::AtomicBool};

/// One run of a scenario.
#[derive(Clone)]
pub struct Run {
    /// The scenario's name.
    pub name: String,
    /// What is simulated.
    pub model: Arc<Model>,
    /// How each population is drawn.
    pub appearances: Vec<Appearance>,
    /// Its building.
    pub drawing: Arc<Drawing>,
    /// The seed of the batch.
    pub seed: u64,
    /// Which run of the batch, from 1.
    pub number: u64,
    /// Seconds from the alarm for which the building stays tenable.
    pub available_time: Option<f64>,
    /// What is shown in place of a simulation.
    pub recording: Option<Arc<Recording>>,
    /// What whoever looks at it must know of where it comes from.
    pub note: Option<String>,
    /// Once this is set, its playbacks fail instead of stepping.
    pub cancelled: Arc<AtomicBool>,
}

impl Run {
    /// Seconds a step.
    pub fn time_step(&self) -> f64 {
        self.model.setup().settings.time_step
    }

    /// Seconds from the start to the end of a step, as the engine's clock has them.
    pub fn time_of(&self, tick: u32) -> f64 {
        (f64::from(tick) * self.time_step() * 1e9).round() / 1e9
    }

    /// A population's colours go to its members in turn.
    fn colour(&self, population: usize, member: usize) -> Option<Colour> {
        let colours = &self.appearances[population].colours;
        let [red, green, blue] = colours[member.checked_rem(colours.len())?];
        Some(Colour([red, green, blue, 255]))
    }

    /// The first step that ends at or after `time` seconds.
    pub fn tick_at(&self, time: f64) -> u32 {
        (time / self.time_step() - 1e-6).ceil() as u32
    }
}
