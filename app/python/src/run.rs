//! One run, stepped and steered.

use crate::{
    arrays::{Array, pack},
    behaviour::Shared,
    errors::{RunError, raise},
    results::Results,
    scenario::Look,
    work::{Stop, Threads},
};
use outflow::{Error, Target};
use pyo3::prelude::*;
use std::{
    collections::BTreeMap,
    process,
    sync::{Arc, Mutex, MutexGuard, atomic::Ordering},
};

#[pyclass(frozen, module = "pyoutflow._native")]
pub(crate) struct Run {
    /// None once it is finished. Python does not align its objects as the engine's vectors need.
    going: Mutex<Option<Box<Going>>>,
    shared: Arc<Shared>,
    /// The process that has its threads.
    process: u32,
}

struct Going {
    run: outflow::Run,
    threads: Threads,
}

fn finished() -> PyErr {
    RunError::new_err("the simulation is finished; start another")
}

impl Run {
    pub(crate) fn new(run: outflow::Run, threads: Threads, shared: Arc<Shared>) -> Self {
        Self {
            going: Mutex::new(Some(Box::new(Going { run, threads }))),
            shared,
            process: process::id(),
        }
    }

    fn lock(&self) -> PyResult<MutexGuard<'_, Option<Box<Going>>>> {
        if self.process != process::id() {
            let why = "a simulation stays in the process that started it; pass on its scenario";
            return Err(RunError::new_err(why));
        }
        let busy = |_| RunError::new_err("the simulation is in use by another thread");
        self.going.try_lock().map_err(busy)
    }

    /// For what takes no time.
    fn now<T>(&self, work: impl FnOnce(&mut outflow::Run) -> Result<T, Error>) -> PyResult<T> {
        work(&mut self.lock()?.as_mut().ok_or_else(finished)?.run).map_err(raise)
    }

    fn detached<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut outflow::Run, &Stop) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let mut going = self.lock()?;
        let Going { run, threads } = going.as_deref_mut().ok_or_else(finished)?;
        (threads.run(py, |stop| work(run, stop))?).map_err(|error| self.shared.explain(py, error))
    }
}

#[pymethods]
impl Run {
    /// Seconds from the start, and whether the run is over.
    fn state(&self) -> PyResult<(f64, bool)> {
        self.now(|run| Ok((run.time(), run.is_over())))
    }

    /// A row for each: id, population, floor, x, y, z and velocity; and the names that the second
    /// and the third are indices of.
    fn people<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Vec<String>)> {
        self.now(|run| {
            let (mut names, mut indices) = (Vec::new(), BTreeMap::new());
            let rows = run.people().into_iter().map(|it| {
                let [population, floor] = [it.population, it.floor].map(|name| {
                    *indices.entry(name).or_insert_with(|| {
                        names.push(name.to_owned());
                        (names.len() - 1) as f64
                    })
                });
                let ([x, y, z], [east, north]) = (it.position, it.velocity);
                [it.id.into(), population, floor, x, y, z, east, north]
            });
            Ok((pack(py, rows), names))
        })
    }

    fn step(&self, py: Python<'_>, steps: u64) -> PyResult<()> {
        self.detached(py, |run, stop| {
            for _ in 0..steps {
                if stop.load(Ordering::Relaxed) || !run.step_on()? {
                    break;
                }
            }
            Ok(())
        })
    }

    fn set_open(&self, name: &str, open: bool) -> PyResult<()> {
        self.now(|run| match open {
            true => run.open(name),
            false => run.close(name),
        })
    }

    /// With a `point`, `name` is its floor's.
    fn send(
        &self,
        ids: Vec<u32>,
        name: Option<&str>,
        point: Option<[f64; 2]>,
        stay: bool,
    ) -> PyResult<()> {
        let named = name.map_or(Target::NearestExit, Target::Named);
        let target = point.map_or(named, |point| Target::Point(name, point));
        self.now(|run| run.send(&ids, target, stay))
    }

    fn steer(&self, velocities: Vec<(u32, [f64; 2])>) -> PyResult<()> {
        self.now(|run| run.steer(&velocities))
    }

    fn hold(&self, ids: Vec<u32>) -> PyResult<()> {
        self.now(|run| run.hold(&ids))
    }

    fn release(&self, ids: Vec<u32>) -> PyResult<()> {
        self.now(|run| run.release(&ids))
    }

    fn add(
        &self,
        py: Python<'_>,
        population: &str,
        floor: &str,
        points: Vec<[f64; 2]>,
    ) -> PyResult<Vec<u32>> {
        self.detached(py, |run, _| run.add(population, floor, &points))
    }

    fn picture(&self, py: Python<'_>, look: Look) -> PyResult<Vec<u8>> {
        self.detached(py, |run, stop| run.picture(&look.view(stop)))
    }

    fn step_to_end(&self, py: Python<'_>) -> PyResult<()> {
        self.detached(py, |run, stop| {
            while !(run.is_over() || stop.load(Ordering::Relaxed)) {
                run.step()?;
            }
            Ok(())
        })
    }

    fn finish(&self, py: Python<'_>) -> PyResult<Results> {
        let Going { run, threads } = *self.lock()?.take().ok_or_else(finished)?;
        let results = threads.run(py, |_| run.finish())?;
        results.map(Results).map_err(raise)
    }
}
