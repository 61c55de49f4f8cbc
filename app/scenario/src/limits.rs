//! The limits on input. Past one of them the answer is a prompt refusal that names it.

use outflow_engine::MAX_PEOPLE;

/// The most bytes in one input file.
pub const MAX_FILE_BYTES: u64 = 256_000_000;
/// The most levels of brackets, collections or inheritance.
pub const MAX_NESTING: usize = 64;
/// The most vertices in a scenario.
pub const MAX_VERTICES: usize = 2_000_000;
/// The most metres from one side of a building to the other.
pub const MAX_EXTENT: f64 = 20_000.0;
/// The most floors, landings included.
pub const MAX_FLOORS: usize = 200;
/// The most seconds simulated.
pub const MAX_TIME: f64 = 86_400.0;

/// A limit that was passed; it displays as a sentence that names the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// See [`MAX_NESTING`].
    #[error("nested too deeply: the limit is {MAX_NESTING} levels of nesting")]
    Nesting,
    /// See [`MAX_VERTICES`].
    #[error("too many vertices: the limit is 2 million ({MAX_VERTICES})")]
    Vertices,
    /// See [`MAX_FLOORS`].
    #[error("too many floors: the limit is {MAX_FLOORS}")]
    Floors,
    /// See [`MAX_PEOPLE`].
    #[error("too many people: the limit is 5 million ({MAX_PEOPLE})")]
    People,
}

/// Finds the byte at which TOML text passes a limit. Parsing a file of the greatest size takes
/// gigabytes and many seconds, so this one cheap pass comes first.
pub(crate) fn scan(text: &str) -> Result<(), (usize, Limit)> {
    let bytes = text.as_bytes();
    let (mut depth, mut dots, mut floors, mut vertices, mut people) = (0_usize, 0, 0, 0, 0);
    let (mut key, mut innermost, mut at) = ("", false, 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'#' => at = text[at..].find('\n').map_or(text.len(), |end| at + end),
            b'"' | b'\'' => {
                at = string_end(text, start);
                if SHAPES.contains(&key) {
                    let commas = text[start..at].matches(',').take(2 * MAX_VERTICES);
                    // A text with decimal commas has up to three to a vertex.
                    let spaced = text[start..at].matches(", ").take(2 * MAX_VERTICES).count();
                    vertices += if spaced > 0 { spaced } else { commas.count() };
                }
            }
            b'=' => (key, dots) = (last_word(&text[..start]), 0),
            b'.' => dots += 1,
            b',' | b'\n' => dots = 0,
            b'[' | b'{' => {
                floors += usize::from(depth == 0 && text[start..].starts_with("[[floor]]"));
                (depth, innermost) = (depth + 1, depth > 0);
            }
            b']' | b'}' => {
                people += usize::from(innermost && key == "positions");
                vertices += usize::from(innermost && SHAPES.contains(&key));
                (depth, innermost) = (depth.saturating_sub(1), false);
                key = if depth == 0 { "" } else { key };
            }
            _ => continue,
        }
        let passed = match () {
            () if depth + dots > MAX_NESTING => Limit::Nesting,
            () if floors > MAX_FLOORS => Limit::Floors,
            () if vertices > MAX_VERTICES => Limit::Vertices,
            () if people > MAX_PEOPLE => Limit::People,
            () => continue,
        };
        return Err((start, passed));
    }
    Ok(())
}

const SHAPES: [&str; 4] = ["walkable", "obstacles", "walls", "area"];

fn last_word(text: &str) -> &str {
    let text = text.trim_end();
    let word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    &text[text.trim_end_matches(word).len()..]
}

/// The byte after the string that opens at `start`; an unclosed one ends with its line or text.
fn string_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let quote = bytes[start];
    let long = bytes[start..].starts_with(&[quote; 3]);
    let close = &bytes[start..start + if long { 3 } else { 1 }];
    let mut at = start + close.len();
    while let Some(&byte) = bytes.get(at) {
        if byte == quote && bytes[at..].starts_with(close) {
            return at + close.len();
        } else if byte == b'\n' && !long {
            return at;
        }
        at += if byte == b'\\' && quote == b'"' { 2 } else { 1 };
    }
    text.len()
}
