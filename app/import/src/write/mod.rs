//! The map as text and as a picture.

mod picture;
mod text;

pub(crate) use picture::{CLASS, picture};
pub(crate) use text::text;
