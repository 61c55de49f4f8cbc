//! Python's callables as strategies for a whole crowd.

use crate::{
    deciding::{self, Deciding},
    errors::raise,
};
use outflow::{Destinations, Error};
use outflow_sdk::{Answer, BehaviourDefinition, CrowdStrategy, Pedestrian, StrategyFactory};
use pyo3::{exceptions::PyValueError, prelude::*};
use serde_json::{Map, Value};
use std::{
    mem::{discriminant, take},
    sync::{Arc, Mutex, OnceLock},
};

/// What the behaviours of one scenario have in common.
#[derive(Default)]
pub(crate) struct Shared {
    /// Known once the scenario is loaded.
    pub destinations: OnceLock<Destinations>,
    /// The exceptions of runs that failed side by side, each with its text, until one is raised.
    raised: Mutex<Vec<(String, PyErr)>>,
}

impl Shared {
    /// The exception behind an error, with its traceback; or else the error itself.
    pub(crate) fn explain(&self, py: Python<'_>, error: Error) -> PyErr {
        let raised = self.raised.lock().map(|mut it| take(&mut *it));
        let (raised, message) = (raised.unwrap_or_default().into_iter(), error.to_string());
        let Some((_, raised)) = raised.min_by_key(|(cause, _)| !message.contains(cause)) else {
            return raise(error);
        };
        let _ = raised.add_note(py, message);
        raised
    }
}

/// A behaviour as the package describes it.
#[derive(FromPyObject)]
pub(crate) struct Description {
    name: String,
    /// A JSON object of the parameters.
    defaults: String,
    /// Takes such an object, and gives what one run calls with each [`Deciding`].
    make: Py<PyAny>,
}

impl Description {
    pub(crate) fn define(self, shared: &Arc<Shared>) -> PyResult<BehaviourDefinition> {
        let defaults: Map<String, Value> = serde_json::from_str(&self.defaults)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        let (make, shared, known) = (Arc::new(self.make), shared.clone(), defaults.clone());
        let configure = move |given: &Map<String, Value>| {
            for (name, default) in known.iter().filter(|it| !it.1.is_null()) {
                if discriminant(&given[name]) != discriminant(default) {
                    return Err(format!("parameter `{name}` takes a value like {default}"));
                }
            }
            let (make, shared) = (make.clone(), shared.clone());
            let parameters = Value::from(given.clone()).to_string();
            Ok(StrategyFactory::Crowd(Box::new(move || {
                Box::new(Strategy {
                    make: make.clone(),
                    parameters: parameters.clone(),
                    shared: shared.clone(),
                    callable: None,
                })
            })))
        };
        Ok(BehaviourDefinition::untyped(
            &self.name, "", false, defaults, configure,
        ))
    }
}

struct Strategy {
    make: Arc<Py<PyAny>>,
    parameters: String,
    shared: Arc<Shared>,
    callable: Option<Py<PyAny>>,
}

impl Strategy {
    fn call(&mut self, py: Python, people: &[Pedestrian], out: &mut Vec<Answer>) -> PyResult<()> {
        let callable = match &mut self.callable {
            Some(callable) => callable,
            unmade => unmade.insert(self.make.call1(py, (&self.parameters,))?),
        };
        let asked = Bound::new(py, Deciding::new(take(out), &self.shared))?;
        let called = deciding::with_people(people, || callable.call1(py, (&asked,)));
        *out = take(&mut asked.try_borrow_mut()?.answers);
        called.map(drop)
    }
}

impl CrowdStrategy for Strategy {
    fn decide(&mut self, people: &[Pedestrian], answers: &mut Vec<Answer>) -> Result<(), String> {
        Python::attach(|py| {
            self.call(py, people, answers).map_err(|error| {
                let cause = error.to_string();
                if let Ok(mut raised) = self.shared.raised.lock() {
                    raised.push((cause.clone(), error));
                }
                cause
            })
        })
    }
}
