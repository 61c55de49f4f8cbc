//! Draws plans and runs of the outflow evacuation simulator, with no display.
//!
//! A [`record::Playback`] runs a simulation and captures frames of it. A [`scene::Scene`] paints one
//! on any [`canvas::Canvas`]: a raster, an SVG file or the viewer's window.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

pub mod scene;
pub mod canvas;
pub mod plan;
pub mod record;
mod render;
pub mod theme;

pub use render::{Error, Film, Format, Picture};
