use crate::{BehaviourStrategy, PedestrianType};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use std::sync::Arc;

/// Makes one person's copy of a strategy whose parameters have been checked.
pub type StrategyFactory = Box<dyn Fn() -> Box<dyn BehaviourStrategy> + Send + Sync>;

type Configure = dyn Fn(&Map<String, Value>) -> Result<StrategyFactory, String> + Send + Sync;

/// A behaviour that scenarios can name.
#[derive(Clone)]
#[non_exhaustive]
pub struct BehaviourDefinition {
    /// The name that scenarios use.
    pub name: String,
    /// One sentence for users.
    pub about: String,
    /// Every parameter, with its default.
    pub defaults: Map<String, Value>,
    configure: Arc<Configure>,
}

impl BehaviourDefinition {
    /// Defines a behaviour whose parameters are the serialised fields of `S`.
    pub fn of<S>(name: &str, about: &str) -> Self
    where
        S: BehaviourStrategy + Clone + Default + Serialize + DeserializeOwned + Sync + 'static,
    {
        let defaults = match serde_json::to_value(S::default()) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        };
        Self {
            name: name.to_owned(),
            about: about.to_owned(),
            defaults,
            configure: Arc::new(|parameters| {
                let first: S = serde_json::from_value(Value::Object(parameters.clone()))
                    .map_err(|error| error.to_string())?;
                Ok(Box::new(move || Box::new(first.clone())))
            }),
        }
    }

    /// Checks `parameters`, fills in the defaults, and says what is wrong otherwise.
    pub fn configure(&self, parameters: &Map<String, Value>) -> Result<StrategyFactory, String> {
        let mut all = self.defaults.clone();
        for (key, value) in parameters {
            if all.insert(key.clone(), value.clone()).is_none() {
                return Err(format!("`{}` has no parameter `{key}`", self.name));
            }
        }
        (self.configure)(&all)
    }
}

/// The behaviours and types that a scenario may name.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Catalogue {
    /// Every behaviour.
    pub behaviours: Vec<BehaviourDefinition>,
    /// Every ready-made type.
    pub types: Vec<PedestrianType>,
}

impl Catalogue {
    /// The behaviour of this name.
    pub fn behaviour(&self, name: &str) -> Option<&BehaviourDefinition> {
        self.behaviours.iter().find(|known| known.name == name)
    }
}
