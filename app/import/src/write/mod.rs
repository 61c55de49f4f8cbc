//! The map as text and as a picture.

mod labels;
mod picture;
mod svg;
mod text;

pub(crate) use picture::{SIGNATURE, picture};
pub(crate) use text::text;

/// Breaks a text at spaces into lines of about so many letters.
fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width)
        .into_iter()
        .map(Into::into)
        .collect()
}
