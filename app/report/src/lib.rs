//! Statistics, tables and pages of the outflow evacuation simulator.
//!
//! A [`Recorder`] watches one run and reduces it to a [`RunRecord`]. A [`Tally`] adds up records
//! in the order of their runs, and gives the [`Summary`] and the pages.

mod apart;
mod hand;
pub mod html;
mod observe;
pub mod pages;
mod record;
pub mod stats;
mod summary;
pub mod tables;
mod tally;
pub mod text;

pub use apart::RefugeSummary;
pub use observe::decisions::Decisions;
pub use observe::{
    Recorder,
    maps::Grid,
    trajectories::{Trajectories, TrajectoryFormat},
};
pub use record::{Cause, LeftInside, RunRecord};
pub use summary::{AvailableTime, GateSummary, LeftGroup, PopulationSummary, Subject, Summary};
pub use tally::Tally;
