//! The library's errors as Python's exceptions.

use outflow::{Error, ErrorKind};
use pyo3::{exceptions::PyKeyboardInterrupt, import_exception, prelude::*};

import_exception!(pyoutflow._errors, InputError);
import_exception!(pyoutflow._errors, RunError);

pub(crate) fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Input => InputError::new_err(message),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(message),
        _ => RunError::new_err(message),
    }
}
