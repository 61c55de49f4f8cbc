//! Why a plan was refused.

use std::{fmt::Display, path::Path};

/// A plan that cannot be imported. The message names the file, the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn at_line(line: usize, cause: impl Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self(format!("{}: {}", path.display(), self.0))
    }
}

/// The start of a text from a file, fit to be quoted in one line.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().take(60).map(printable).collect()
}
