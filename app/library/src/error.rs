use std::fmt;

/// Why something was not done. It shows as the message that the command gives.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) outflow_study::Error);

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scenario, a value or a folder was refused.
    Input,
    /// The system failed, or a behaviour did.
    Runtime,
    /// [`Batch::cancel_when`](crate::Batch::cancel_when) stopped the batch.
    Cancelled,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            outflow_study::Error::Input(_) => ErrorKind::Input,
            outflow_study::Error::Runtime(_) => ErrorKind::Runtime,
            outflow_study::Error::Cancelled(_) => ErrorKind::Cancelled,
        }
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self(outflow_study::Error::input(cause))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}
