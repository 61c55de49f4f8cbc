//! Runs a test's scenarios, and keeps their texts.

use crate::{Options, Sample, builder::Builder, gauge::mean};
use outflow_engine::{Crossing, Model, PersonOutcome, Simulation, Status};
use outflow_study::{Input, Plugins, Study};
use rayon::prelude::*;
use std::{
    collections::BTreeMap,
    fmt::Display,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

pub(crate) type Outcome<T = ()> = Result<T, String>;

/// Runs behind a mean, unless a test needs more.
pub(crate) const RUNS: u64 = 3;

pub(crate) struct Harness {
    id: &'static str,
    plugins: Plugins,
    /// How many random cases to run.
    pub(crate) cases: u64,
    sample: Option<Sample>,
    scenarios: Mutex<BTreeMap<String, String>>,
}

impl Harness {
    pub(crate) fn new(id: &'static str, options: &Options) -> Self {
        Self {
            id,
            plugins: Plugins::default(),
            cases: options.cases,
            sample: options.sample.clone(),
            scenarios: Mutex::default(),
        }
    }

    /// Loads a scenario, and keeps its text for the user.
    pub(crate) fn load(&self, variant: impl Display, scenario: &Builder) -> Outcome<Trial> {
        self.keep(&variant, scenario);
        self.load_unkept(variant, scenario)
    }

    pub(crate) fn load_unkept(&self, variant: impl Display, scenario: &Builder) -> Outcome<Trial> {
        let name = format!("{}-{variant}", self.id);
        self.load_text(&name, scenario.text(&name), scenario.movement)
    }

    pub(crate) fn load_text(&self, name: &str, text: String, movement: &str) -> Outcome<Trial> {
        let mut input = Input::of_text(name, text, &self.plugins);
        input
            .overrides
            .push(format!("simulation.movement={movement}"));
        if let Some(sample) = &self.sample {
            input.seed = Some(sample.seed);
            let values = sample.values.get(movement).into_iter().flatten();
            (input.overrides).extend(values.map(|(key, value)| format!("model.{key}={value}")));
        }
        input.load().map(Trial).map_err(|error| error.to_string())
    }

    /// As [`repeat`], but once in a fit.
    pub(crate) fn repeat<T: Send + Sync>(
        &self,
        runs: u64,
        measure: impl Fn(u64) -> Outcome<T> + Sync,
    ) -> Outcome<Vec<T>> {
        repeat(if self.sample.is_some() { 1 } else { runs }, measure)
    }

    pub(crate) fn keep(&self, variant: impl Display, scenario: &Builder) {
        let name = format!("{}-{variant}", self.id);
        let mut scenarios = self
            .scenarios
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        scenarios.insert(format!("{name}.toml"), scenario.text(&name));
    }

    pub(crate) fn into_scenarios(self) -> BTreeMap<String, String> {
        self.scenarios
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// As [`map`], for measurements that can fail.
pub(crate) fn each<T: Sync, U: Send + Sync>(
    items: &[T],
    measure: impl Fn(&T) -> Outcome<U> + Sync,
) -> Outcome<Vec<U>> {
    map(items, measure).into_iter().collect()
}

/// Maps in parallel, keeping the order.
pub(crate) fn map<T: Sync, U: Send + Sync>(items: &[T], map: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    in_parallel(items.len(), &|index| {
        results[index].get_or_init(|| map(&items[index]));
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// Not generic, because each copy of rayon's machinery takes seconds to compile.
fn in_parallel(jobs: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..jobs).into_par_iter().with_max_len(1).for_each(job);
}

/// The points (x, y) of a figure that is measured for each x.
pub(crate) fn curve(xs: &[f64], y: impl Fn(f64) -> Outcome<f64> + Sync) -> Outcome<Vec<[f64; 2]>> {
    each(xs, |&x| Ok([x, y(x)?]))
}

/// A scenario that has been loaded.
pub(crate) struct Trial(Study);

impl Trial {
    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.0.scenario.model
    }

    pub(crate) fn start(&self, run: u64) -> Outcome<outflow_study::Run> {
        self.0.start(run).map_err(|error| error.to_string())
    }

    pub(crate) fn run(&self, run: u64) -> Outcome<Run> {
        self.watch(run, |_| ())
    }

    /// Runs to the end, showing `see` the start and every step.
    pub(crate) fn watch(&self, run: u64, mut see: impl FnMut(&Simulation)) -> Outcome<Run> {
        let (mut run, mut crossings) = (self.start(run)?, Vec::new());
        let finished = run.finish(|simulation| {
            crossings.extend(simulation.crossings());
            see(simulation);
            Ok(())
        });
        finished.map_err(|error| error.to_string())?;
        Ok(Run {
            model: self.model().clone(),
            people: run.simulation.outcomes().collect(),
            crossings,
        })
    }

    /// The mean of a figure over runs 1 to `runs`.
    pub(crate) fn mean(&self, runs: u64, figure: impl Fn(&Run) -> f64 + Sync) -> Outcome<f64> {
        repeat(runs, |run| Ok(figure(&self.run(run)?))).map(mean)
    }
}

pub(crate) fn repeat<T: Send + Sync>(
    runs: u64,
    measure: impl Fn(u64) -> Outcome<T> + Sync,
) -> Outcome<Vec<T>> {
    each(&Vec::from_iter(1..=runs), |&run| measure(run))
}

/// A finished run. A figure that someone left inside would flatter is NaN.
pub(crate) struct Run {
    model: Arc<Model>,
    pub(crate) people: Vec<PersonOutcome>,
    crossings: Vec<Crossing>,
}

impl Run {
    pub(crate) fn remaining(&self) -> impl Iterator<Item = &PersonOutcome> {
        self.people
            .iter()
            .filter(|person| !matches!(person.status, Status::Out { .. }))
    }

    fn if_complete(&self, figure: f64) -> f64 {
        self.remaining().next().map_or(figure, |_| f64::NAN)
    }

    pub(crate) fn egress_time(&self) -> f64 {
        self.if_complete(self.crossings.last().map_or(f64::NAN, |last| last.time))
    }

    /// Each person's first crossing of a gate, in order of time, with their population's index.
    pub(crate) fn passages(&self, gate: &str) -> Vec<(f64, usize)> {
        let gates = self.model.building().gates();
        let mut seen = vec![false; self.people.len()];
        let crossings = self
            .crossings
            .iter()
            .filter(|crossing| gates[crossing.gate].name == gate);
        let first = crossings.filter_map(|crossing| {
            let person = crossing.id as usize - 1;
            let again = std::mem::replace(&mut seen[person], true);
            (!again).then_some((crossing.time, self.people[person].population))
        });
        first.collect()
    }

    /// Every crossing, with its gate's name.
    pub(crate) fn crossings(&self) -> impl Iterator<Item = (&Crossing, &str)> {
        let gates = self.model.building().gates();
        (self.crossings.iter()).map(|crossing| (crossing, gates[crossing.gate].name.as_str()))
    }

    /// A population's percentage of those who pass a gate, while both it and others have people to send.
    pub(crate) fn contested_share(&self, gate: &str, population: usize) -> f64 {
        let own: Vec<_> = (self.passages(gate).iter())
            .map(|passage| passage.1 == population)
            .collect();
        let last = |side| own.iter().rposition(|&own| own == side).unwrap_or(0);
        let first_other = own.iter().position(|own| !own).unwrap_or(0);
        let contested = own
            .get(first_other..last(true).min(last(false)))
            .unwrap_or_default();
        100.0 * mean(contested.iter().map(|&own| f64::from(own)))
    }

    /// When the last person of the first population passed a gate.
    pub(crate) fn last_through(&self, gate: &str) -> f64 {
        let last = self
            .passages(gate)
            .into_iter()
            .rfind(|passage| passage.1 == 0);
        self.if_complete(last.map_or(f64::NAN, |passage| passage.0))
    }

    /// People a second between the 10% and the 90% mark of a gate's crossings.
    pub(crate) fn flow(&self, gate: &str) -> f64 {
        self.flow_without(gate, 0.1)
    }

    /// People a second through a gate, leaving out a share of them at each end.
    pub(crate) fn flow_without(&self, gate: &str, share: f64) -> f64 {
        let passages = self.passages(gate);
        let skipped = (share * passages.len() as f64).round() as usize;
        match &passages[skipped..passages.len() - skipped] {
            steady @ [first, .., last] => {
                self.if_complete((steady.len() - 1) as f64 / (last.0 - first.0))
            }
            _ => f64::NAN,
        }
    }
}
