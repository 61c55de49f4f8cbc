//! The built-in verification tests of the outflow evacuation simulator.
//!
//! A test draws ordinary scenarios as TOML text, runs them as `outflow run` would, and measures
//! what happened from outside the engine. Each figure is held against a bar.

mod audit;
mod builder;
mod drill;
mod finding;
mod gauge;
mod harness;
mod page;
mod shortest;
mod stuck;
mod suite;
mod walls;

pub use audit::Audit;
pub use drill::office_drill;
pub use finding::{Check, Finding};
pub use page::page;
pub use suite::{NOT_MODELLED, SCOPE};

use harness::Harness;
use std::collections::BTreeMap;

/// Which tests to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Only the tests whose id starts with one of these; all if it is empty.
    pub only: Vec<String>,
    /// How many random cases `never-stuck` runs. Case k is the same however many there are.
    pub cases: u64,
    /// Set by a fit, which can then choose small versions of some tests too.
    pub sample: Option<Sample>,
}

/// One try of a fit. It takes one run where a test would take several.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Sample {
    /// The seed of every scenario.
    pub seed: u64,
    /// The values in `[model]` by their keys, for each movement.
    pub values: BTreeMap<String, BTreeMap<String, f64>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            only: Vec::new(),
            cases: 300,
            sample: None,
        }
    }
}

impl Options {
    /// The ids of the tests that are chosen.
    pub fn ids(&self) -> Vec<&'static str> {
        self.tests().iter().map(|test| test.id).collect()
    }

    fn tests(&self) -> Vec<&'static suite::Test> {
        // A check's id, which extends its test's, chooses that test too.
        let chooses =
            |only: &String, id| str::starts_with(id, only) || only.starts_with(&format!("{id}/"));
        let chosen = |id| self.only.is_empty() || self.only.iter().any(|only| chooses(only, id));
        let small = self.sample.iter().flat_map(|_| suite::SMALL);
        suite::all()
            .chain(small)
            .filter(|test| chosen(test.id))
            .collect()
    }
}

/// Runs the tests on the current rayon pool, and calls `done` after each.
pub fn verify(options: &Options, done: impl Fn() + Sync) -> Vec<Finding> {
    let run = |test: &suite::Test| {
        let harness = Harness::new(test.id, options);
        let mut finding = Finding::new(test);
        if let Err(error) = (test.run)(&harness, &mut finding) {
            finding.abandon(error);
        }
        finding.scenarios = harness.into_scenarios();
        done();
        finding
    };
    harness::map(&options.tests(), |test| run(test))
}
