//! The pages for a batch, a comparison and a sweep.

mod curve;
mod designs;
mod run;

pub use designs::{Design, DifferingInput, comparison, sizing, sweep};
pub use run::report;

/// Messages are written for a terminal: no capital, no full stop, and names in backticks.
fn sentence(message: &str) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    let paired = message.matches('`').count().is_multiple_of(2);
    let mut letters = message.trim_end_matches('.').chars().map(|c| match c {
        '`' if paired => quotes.next().unwrap_or(c),
        _ => c,
    });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
