//! Edits a scenario, with no window: its text and history, the drawing tools, and the checks.
//!
//! A [`Document`] is the text of a scenario and of its map. That text is the only state: an edit
//! rewrites as little of it as it can, and a [`Checker`] loads it as `outflow check` would.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod check;
mod document;
mod error;
mod files;
mod keys;
mod text;
pub mod tools;

pub use check::{Checked, Checker, Problem, Severity, check};
pub use document::{Document, EntryId, File, Floor, LISTS, Proposal, TABLES};
pub use error::{Error, Result};
pub use files::{Abandoned, Recovery};
pub use keys::{Field, Form, fields};
pub use outflow_formats::Geometry;
pub use outflow_import::Underlay;
pub use outflow_scenario::{Key, Step};
