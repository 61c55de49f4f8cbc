//! Why a command did not succeed, and the exit status that says so.

use std::{fmt::Display, io, path::Path, process::ExitCode};

pub(crate) enum Failure {
    /// An I/O error, a plugin's fault or a failed verification.
    Runtime(String),
    /// Bad input or usage.
    Input(String),
    /// Someone did not get out; the summary has already said who.
    Incomplete,
}

impl Failure {
    pub(crate) fn runtime(error: impl Display) -> Self {
        Self::Runtime(error.to_string())
    }

    pub(crate) fn input(error: impl Display) -> Self {
        Self::Input(error.to_string())
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self::Runtime(format!("{}: {error}", path.display()))
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Runtime(message) => (message, 1),
            Self::Input(message) => (message, 2),
            Self::Incomplete => return ExitCode::from(3),
        };
        // Errors that show a line of a file bring their own heading.
        let heading = if message.starts_with("error") {
            ""
        } else {
            "error: "
        };
        eprintln!("{heading}{message}");
        ExitCode::from(status)
    }
}
