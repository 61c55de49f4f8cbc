//! Readers of files as people and their programs really save them.

pub(crate) mod positions;
pub mod text;
pub mod wkt;
