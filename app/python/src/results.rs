//! Results, as the text of their files.

use crate::{errors::raise, work::Threads};
use outflow::Table;
use pyo3::{exceptions::PyKeyError, prelude::*};
use std::path::PathBuf;

#[pyclass(frozen, module = "pyoutflow._native")]
pub(crate) struct Results(pub outflow::Results);

#[pymethods]
impl Results {
    #[new]
    fn open(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        let opened = Threads::new(None)?.run(py, |_| outflow::Results::open(folder))?;
        opened.map(Self).map_err(raise)
    }

    fn summary(&self) -> String {
        self.0.summary().to_string()
    }

    fn passed(&self) -> Option<bool> {
        self.0.passed()
    }

    fn table(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        let table = match name {
            "runs" => Table::Runs,
            "people" => Table::People,
            "crossings" => Table::Crossings,
            "clearing" => Table::Clearing,
            "decisions" => Table::Decisions,
            "lifts" => Table::Lifts,
            "gauges" => Table::Gauges,
            "records" => Table::Records,
            _ => return Err(PyKeyError::new_err(name.to_owned())),
        };
        py.detach(|| self.0.table(table)).map_err(raise)
    }

    fn trajectories(&self, py: Python<'_>, run: u64) -> PyResult<Vec<PathBuf>> {
        py.detach(|| self.0.trajectories(run)).map_err(raise)
    }
}
