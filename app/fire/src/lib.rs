//! The air of a fire at head height, and what it does to people. Nothing here knows of files.
//!
//! A [`Source`] gives a [`Field`] for a building, and that the [`Air`] at any place and time. [`dose`]
//! has the laws by which it harms, and [`Limits`] says when it is untenable.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod air;
pub mod dose;
mod field;
mod lattice;
mod limits;
mod source;

pub use air::{Air, Channel, NOTICED, VISIBILITY_FACTOR};
pub use field::{Field, Layer, Moment, Onsets, SurfaceField};
pub use lattice::{Cell, Cells, Lattice};
pub use limits::{Limit, Limits};
pub use source::{Provenance, SliceChoice, Source};
