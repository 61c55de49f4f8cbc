//! Why a file was refused.

use crate::limits::Limit;
use std::{fmt::Display, path::Path};

/// What is wrong with a file, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// The cause, with as much of the place as `offset` does not give.
    pub message: String,
    /// The byte of the text that is at fault.
    pub offset: Option<usize>,
}

/// What a reader gives.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// A fault of the whole file.
    pub fn new(cause: impl Display) -> Self {
        let (message, offset) = (cause.to_string(), None);
        Self { message, offset }
    }

    pub(crate) fn at(offset: usize, cause: impl Display) -> Self {
        let (message, offset) = (cause.to_string(), Some(offset));
        Self { message, offset }
    }

    pub(crate) fn at_line(line: usize, cause: impl Display) -> Self {
        Self::new(format!("line {line}: {cause}"))
    }

    /// Puts the file's name before the message.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self::new(format!("{}: {self}", path.display()))
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::new(limit)
    }
}
