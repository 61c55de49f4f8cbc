//! Tables, statistics and trajectories of the outflow evacuation simulator.
//!
//! A [`Recorder`] reduces the events of one run to a [`RunRecord`]. A [`Tally`] adds up records
//! in the order of their runs, and gives the [`Summary`].
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod curves;
mod decisions;
mod gauges;
pub mod hydraulic;
pub mod maps;
mod record;
mod stair_cores;
pub mod stats;
mod summary;
pub mod tables;
mod tally;
pub mod text;
pub mod timeline;
mod trajectories;

pub use curves::Curves;
pub use decisions::Decisions;
pub use maps::Grid;
pub use record::{
    Cause, ExposedPerson, LeftInside, MARKED, Recorder, RefugeSummary, Rows, RunRecord,
};
pub use stair_cores::{StairCore, stair_cores};
pub use summary::{
    AvailableTime, ClearingSummary, FireSummary, GateSummary, GaugeSummary, HeadCount, LeftGroup,
    LiftSummary, PopulationSummary, PreMovementCut, SliceSummary, SourceSummary, Subject, Summary,
    Tenability, describe_movement,
};
pub use tally::{CellTotals, Tally};
pub use trajectories::{Sample, Trajectories, TrajectoryFormat, TrajectoryReader};
