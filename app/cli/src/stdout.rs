//! Standard output, which a reader such as `head` may close at any time.

use crate::failure::Failure;
use std::io::{self, ErrorKind, Write};

/// Prints `text` and a line end.
pub(crate) fn print(text: impl std::fmt::Display) -> Result<(), Failure> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::runtime(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}
