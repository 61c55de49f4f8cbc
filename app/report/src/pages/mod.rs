//! The pages for a batch, a comparison and a sweep.

mod curve;
mod designs;
mod run;

pub use curve::Curves;
pub use designs::{Design, comparison, sweep};
pub use run::report;

/// Messages are written for a terminal, without a capital or a full stop.
fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
