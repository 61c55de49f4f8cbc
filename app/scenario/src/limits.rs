//! The limits on input. Past one of them the answer is a prompt refusal that names it.

use outflow_engine::MAX_PEOPLE;
use outflow_formats::limits::Limit;
pub use outflow_formats::limits::{NESTING, VERTICES};

/// Floors, with those that repeat and the landings that are drawn one by one.
pub const FLOORS: Limit = Limit::new(200, "too many floors: the limit is {}");
/// The flights of all stairwells together.
pub const FLIGHTS: Limit = Limit::new(4000, "too many flights in stairwells: the limit is {}");
/// Lifts.
pub const LIFTS: Limit = Limit::new(500, "too many lifts: the limit is {}");
/// Gauges.
pub const GAUGES: Limit = Limit::new(1000, "too many gauges: the limit is {}");
/// Signs.
pub const SIGNS: Limit = Limit::new(10_000, "too many signs: the limit is {}");
/// The stops of all journeys together.
pub const STOPS: Limit = Limit::new(10_000, "too many stops in journeys: the limit is {}");
/// People in a run.
pub const PEOPLE: Limit = Limit::new(MAX_PEOPLE, "too many people: the limit is 5 million ({})");
/// The most metres from one side of a building to the other.
pub const MAX_EXTENT: f64 = 20_000.0;
/// The most seconds simulated.
pub const MAX_TIME: f64 = 86_400.0;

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
                    let commas = text[start..at].matches(',').take(2 * VERTICES.most);
                    // A text with decimal commas has up to three to a vertex.
                    let spaced = text[start..at]
                        .matches(", ")
                        .take(2 * VERTICES.most)
                        .count();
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
        let within = NESTING.check(depth + dots).and(FLOORS.check(floors));
        let within = within
            .and(VERTICES.check(vertices))
            .and(PEOPLE.check(people));
        within.map_err(|limit| (start, limit))?;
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
