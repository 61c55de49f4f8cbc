//! Why a document was not opened, changed or saved.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

/// The result of anything in this crate.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A message that is ready to show. The document is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It has no file yet: ask for one, and [save as](crate::Document::save_as) that.
    #[error("this scenario has no file yet: save it under a name")]
    Untitled,
    /// Something else has changed these files: offer to reload, to overwrite or to save as.
    #[error("{} changed on disk", listed(.0))]
    Changed(Vec<PathBuf>),
    /// The file to save as exists: ask whether to replace it.
    #[error("{} exists", .0.display())]
    Exists(PathBuf),
    /// Anything else.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("{}: {cause}", path.display()))
    }
}

impl From<outflow_scenario::Error> for Error {
    fn from(error: outflow_scenario::Error) -> Self {
        Self::refused(error.to_string().trim_start_matches("error: "))
    }
}

fn listed(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(" and ")
}
