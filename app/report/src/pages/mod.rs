//! The pages for a batch, a comparison and a sweep.

mod curve;
mod designs;
mod run;

pub use designs::{Design, DifferingInput, comparison, sizing, sweep};
pub use run::report;

/// A thing in a sentence, such as the exit “west”, without its kind if its name says that.
fn called(kind: &str, name: &str) -> String {
    match name.to_lowercase().contains(kind) {
        true => format!("the “{name}”"),
        false => format!("the {kind} “{name}”"),
    }
}

/// Messages are written for a terminal: no capital, no full stop, and names in backticks.
fn sentence(message: &str) -> String {
    let mut text = message.trim_end_matches('.').to_owned();
    if text.matches('`').count().is_multiple_of(2) {
        let quoted = |(index, part): (usize, &str)| match index % 2 == 1 && !part.contains('"') {
            true => format!("“{part}”"),
            false => part.to_owned(),
        };
        text = text.split('`').enumerate().map(quoted).collect();
    }
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
