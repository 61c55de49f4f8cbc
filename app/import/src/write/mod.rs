//! The map as text and as a picture.

mod people;
mod picture;
mod text;

pub(crate) use people::populations;
pub(crate) use picture::{CLASS, picture};
pub(crate) use text::text;
