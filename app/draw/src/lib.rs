//! The one drawing of a plan and its people, for the outflow evacuation simulator.
//!
//! A [`plan::Drawing`] paints a building on any [`canvas::Canvas`]: pixels, SVG or the viewer's
//! window. The report and the import add marks of their own to it. A [`scene::Scene`] adds the
//! people of one frame, which a [`record::Playback`] reads from a run. An
//! [`axonometric::Projection`] shows either in 3D.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

pub mod axonometric;
pub mod canvas;
pub mod plan;
pub mod record;
mod render;
pub mod scene;
pub mod theme;

pub use render::{Error, Film, Format, Picture};
