//! `pyoutflow._native`: the `outflow` library in the plainest types that Python has. The package
//! beside it turns those into NumPy's, pandas' and Shapely's, and `_native.pyi` declares them.

mod arrays;
mod behaviour;
mod deciding;
mod errors;
mod results;
mod run;
mod scenario;
mod work;

use pyo3::prelude::*;
use std::{ffi::OsString, path::PathBuf, process::ExitCode};

/// Runs the `outflow` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, program: PathBuf, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| outflow_cli::main(Some(program), arguments));
    let number = (0..=u8::MAX).find(|&number| ExitCode::from(number) == status);
    number.unwrap_or(1)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_class::<deciding::Deciding>()?;
    module.add_class::<results::Results>()?;
    module.add_class::<run::Run>()?;
    module.add_class::<scenario::Scenario>()
}
