//! Files as people and their programs really save them, read into plain data within stated limits.
//! Nothing here knows what a building is.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

pub mod csv;
pub mod dxf;
mod error;
pub mod fds;
pub mod geojson;
mod geometry;
pub mod limits;
pub mod text;
pub mod wkt;
pub mod xml;
pub mod yaml;

pub use error::{Error, Result};
pub use geometry::Geometry;
