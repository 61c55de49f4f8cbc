//! Why work was not done.

use std::{fmt::Display, io, path::Path};

/// The result of anything in this crate.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A message that is ready to show, by whose fault it is.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Bad input or usage.
    #[error("{0}")]
    Input(String),
    /// An I/O error, a plugin's fault or a failed verification.
    #[error("{0}")]
    Runtime(String),
    /// The [`Monitor`](crate::Monitor) asked to stop.
    #[error("{0}")]
    Cancelled(String),
}

impl Error {
    /// Bad input or usage.
    pub fn input(error: impl Display) -> Self {
        Self::Input(error.to_string())
    }

    /// A failure that is not the user's.
    pub fn runtime(error: impl Display) -> Self {
        Self::Runtime(error.to_string())
    }

    /// Bad input, in a file or a folder.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }
}

impl From<outflow_scenario::Error> for Error {
    fn from(error: outflow_scenario::Error) -> Self {
        if error.is_io() {
            Self::runtime(error)
        } else {
            Self::input(error)
        }
    }
}

/// Names the file in an I/O error.
pub trait At<T> {
    /// The error, as that of `path`.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::Runtime(format!("{}: {error}", path.display())))
    }
}
