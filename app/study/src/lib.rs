//! Runs, batches, sweeps and result folders of the outflow evacuation simulator.
//!
//! An [`Input`] loads to a [`Study`], which starts any [`Run`]. Nothing here prints or keeps global
//! state: progress and cancelling go through a [`Monitor`].
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

pub mod batch;
pub mod compare;
mod error;
pub mod folder;
mod input;
pub mod merge;
mod monitor;
pub mod plugins;
mod run;
pub mod size;
pub mod slurm;
pub mod sweep;
mod threads;

pub use error::{At, Error, Result};
pub use input::Input;
pub use monitor::{Monitor, Progress};
pub use plugins::Plugins;
pub use run::{Run, Study};
