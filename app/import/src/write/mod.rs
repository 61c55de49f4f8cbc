//! The map as text and as a picture.

mod labels;
mod picture;
mod svg;
mod text;

pub(crate) use picture::{SIGNATURE, picture};
pub(crate) use text::text;

/// Breaks a text at spaces into lines of about so many letters.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
