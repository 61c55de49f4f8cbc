use crate::{
    BehaviourStrategy, CrowdStrategy, GroupStrategy, Intent, Kind, Kinematics, Pedestrian,
    PedestrianType, TypeDefinition,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use std::{collections::BTreeMap, sync::Arc};

/// A type whose serialised fields are a behaviour's parameters, and whose [`Default`] gives their
/// defaults. Fields marked `#[serde(skip)]` are state.
pub trait Parameters: Default + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Default + Serialize + DeserializeOwned + Send + Sync + 'static> Parameters for T {}

/// Makes copies of a strategy whose parameters have been checked.
#[doc(hidden)]
pub enum StrategyFactory {
    Person(Box<dyn Fn() -> Box<dyn BehaviourStrategy> + Send + Sync>),
    Group(Box<dyn Fn() -> Box<dyn GroupStrategy> + Send + Sync>),
    Crowd(Box<dyn Fn() -> Box<dyn CrowdStrategy> + Send + Sync>),
    /// A strategy of one person that has no state, so that one copy serves everyone.
    Stateless {
        decide: Arc<Decide>,
        /// See [`BehaviourDefinition::steady`].
        is_steady: bool,
    },
}

type Decide = dyn Fn(&Pedestrian, &mut Intent) -> bool + Send + Sync;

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
    /// What the parameters mean, by name.
    pub meanings: BTreeMap<String, String>,
    /// The bodies that it can move.
    pub kinematics: Vec<Kinematics>,
    /// Whether it decides for a whole group at once.
    pub for_group: bool,
    /// The file that the simulator loaded it from; none for a built-in behaviour.
    pub plugin: Option<String>,
    /// The parameters that name something in the scenario, with its kind.
    pub references: BTreeMap<String, Kind>,
    /// The longest time step in seconds that it works with.
    pub max_time_step: Option<f64>,
    /// The types that come with it.
    pub types: Vec<TypeDefinition>,
    configure: Arc<Configure>,
}

impl BehaviourDefinition {
    /// A behaviour of one person, who gets a copy of `S` of their own.
    pub fn of<S: BehaviourStrategy + Parameters + Clone>(name: &str, about: &str) -> Self {
        Self::typed(name, about, false, |first: S| {
            StrategyFactory::Person(Box::new(move || Box::new(first.clone())))
        })
    }

    /// A behaviour of a group, which gets a copy of `S` of its own.
    pub fn of_group<S: GroupStrategy + Parameters + Clone>(name: &str, about: &str) -> Self {
        Self::typed(name, about, true, |first: S| {
            StrategyFactory::Group(Box::new(move || Box::new(first.clone())))
        })
    }

    /// A behaviour of one person without state. The function says whether it triggered.
    pub fn function<P: Parameters>(
        name: &str,
        about: &str,
        function: fn(&P, &Pedestrian, &mut Intent) -> bool,
    ) -> Self {
        Self::typed(name, about, false, move |parameters: P| {
            let decide = move |me: &Pedestrian, intent: &mut Intent| {
                let triggered = function(&parameters, me, intent);
                if !triggered {
                    intent.withdraw();
                }
                triggered
            };
            StrategyFactory::Stateless {
                decide: Arc::new(decide),
                is_steady: false,
            }
        })
    }

    /// A behaviour without state or parameters, which need not be asked again while nothing
    /// changes. For someone with no destination or the nearest exit, it must go only by that, their
    /// motion and their pre-movement, and must ask for a decision when that is due to end.
    #[doc(hidden)]
    pub fn steady<S: BehaviourStrategy + Default>(name: &str, about: &str) -> Self {
        Self::typed(name, about, false, |()| StrategyFactory::Stateless {
            decide: Arc::new(|me, intent| S::default().decide(me, intent)),
            is_steady: true,
        })
    }

    /// A behaviour of a group without state. The function says whether it triggered.
    pub fn group_function<P: Parameters>(
        name: &str,
        about: &str,
        function: fn(&P, &[Pedestrian], &mut [Intent]) -> bool,
    ) -> Self {
        Self::typed(name, about, true, move |parameters: P| {
            let shared = Arc::new(parameters);
            StrategyFactory::Group(Box::new(move || {
                let shared = shared.clone();
                Box::new(move |members: &[Pedestrian], intents: &mut [Intent]| {
                    function(&shared, members, intents)
                })
            }))
        })
    }

    /// Says what a parameter means, with its unit, for `outflow behaviours`.
    #[must_use]
    pub fn parameter(mut self, name: &str, meaning: &str) -> Self {
        self.meanings.insert(name.to_owned(), meaning.to_owned());
        self
    }

    /// Limits it to these kinematics; any other is an error before the run.
    #[must_use]
    pub fn supports(mut self, kinematics: &[Kinematics]) -> Self {
        self.kinematics = kinematics.to_vec();
        self
    }

    /// Says that a parameter is the name of an exit, a door and so on, or a list of such names.
    /// One that the scenario lacks is then an error before the run, unless it is empty.
    #[must_use]
    pub fn refers_to(mut self, parameter: &str, kind: Kind) -> Self {
        self.references.insert(parameter.to_owned(), kind);
        self
    }

    /// Makes a time step of more than `seconds` an error before the run.
    #[must_use]
    pub fn needs_time_step(mut self, seconds: f64) -> Self {
        self.max_time_step = Some(seconds);
        self
    }

    /// Brings a type of person with it, which may have any of the plugin's behaviours.
    #[must_use]
    pub fn ships(mut self, kind: TypeDefinition) -> Self {
        self.types.push(kind);
        self
    }

    fn typed<P: Parameters>(
        name: &str,
        about: &str,
        for_group: bool,
        factory: impl Fn(P) -> StrategyFactory + Send + Sync + 'static,
    ) -> Self {
        // By way of text, so that a default of 0.3_f32 is shown as 0.3.
        let text = serde_json::to_string(&P::default()).unwrap_or_default();
        let defaults: Map<_, _> = serde_json::from_str(&text).unwrap_or_default();
        let known = defaults.clone();
        Self::untyped(name, about, for_group, defaults, move |all| {
            read(all, &known).map(&factory)
        })
    }

    /// A behaviour whose `configure` is handed every parameter and checks them itself.
    #[doc(hidden)]
    pub fn untyped(
        name: &str,
        about: &str,
        for_group: bool,
        defaults: Map<String, Value>,
        configure: impl Fn(&Map<String, Value>) -> Result<StrategyFactory, String>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            about: about.to_owned(),
            defaults,
            meanings: BTreeMap::new(),
            kinematics: Kinematics::ALL.to_vec(),
            for_group,
            plugin: None,
            references: BTreeMap::new(),
            max_time_step: None,
            types: Vec::new(),
            configure: Arc::new(configure),
        }
    }

    /// Checks `parameters`, fills in the defaults, and says what is wrong otherwise.
    #[doc(hidden)]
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

/// Serde does not say which field is at fault, so on failure each is tried alone.
fn read<P: Parameters>(
    all: &Map<String, Value>,
    defaults: &Map<String, Value>,
) -> Result<P, String> {
    if all.is_empty() {
        return Ok(P::default());
    }
    let parse = |fields| serde_json::from_value::<P>(Value::Object(fields));
    parse(all.clone()).map_err(|error| {
        let alone = all.iter().find_map(|(key, value)| {
            let mut fields = defaults.clone();
            fields.insert(key.clone(), value.clone());
            Some(format!("parameter `{key}`: {}", parse(fields).err()?))
        });
        alone.unwrap_or_else(|| error.to_string())
    })
}

/// The behaviours and types that a scenario may name.
#[doc(hidden)]
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Catalogue {
    /// Every behaviour.
    pub behaviours: Vec<BehaviourDefinition>,
    /// Every ready-made type.
    pub types: Vec<PedestrianType>,
    /// Whether a scenario can be read although it names other behaviours, which are yet to be given.
    #[doc(hidden)]
    pub is_open: bool,
}

impl Catalogue {
    /// The behaviour of this name.
    pub fn behaviour(&self, name: &str) -> Option<&BehaviourDefinition> {
        self.behaviours.iter().find(|known| known.name == name)
    }
}
