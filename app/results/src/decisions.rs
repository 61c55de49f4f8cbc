//! The rows of `decisions.csv`.

use crate::tables::Names;
use outflow_engine::{Model, Simulation};
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

/// Writes one run's changes of collection or strategy, without a heading.
pub struct Decisions {
    run: u64,
    names: Names,
    file: BufWriter<File>,
    line: Vec<u8>,
}

impl Decisions {
    /// Has a run that is yet to start keep its decisions.
    pub fn create(
        model: &Model,
        run: u64,
        simulation: &mut Simulation,
        path: &Path,
    ) -> io::Result<Self> {
        simulation.keep_decisions();
        Ok(Self {
            run,
            names: Names::new(model),
            file: BufWriter::new(File::create(path)?),
            line: Vec::new(),
        })
    }

    /// Takes in the last step.
    pub fn observe(&mut self, simulation: &Simulation) -> io::Result<()> {
        let mut decisions: Vec<_> = simulation.decisions().collect();
        decisions.sort_by_key(|decision| decision.id);
        self.line.clear();
        for decision in &decisions {
            self.names.decision_row(&mut self.line, self.run, decision);
        }
        self.file.write_all(&self.line)
    }

    /// Writes what is left.
    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()
    }
}
