use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The collection that is active before the alarm.
pub const NORMAL: &str = "normal";
/// The collection that the alarm makes active.
pub const EVACUATION: &str = "evacuation";

/// One place in an order: a behaviour, and the chance that a person has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BehaviourType {
    /// The behaviour's name in the catalogue.
    pub behaviour: String,
    /// From 0 to 1, rolled once for each person.
    pub chance: f64,
    /// The parameters that differ from the behaviour's defaults.
    pub parameters: Map<String, Value>,
}

impl BehaviourType {
    /// A behaviour that everyone has, with its default parameters.
    pub fn new(behaviour: &str) -> Self {
        Self {
            behaviour: behaviour.to_owned(),
            chance: 1.0,
            parameters: Map::new(),
        }
    }
}

/// The strategies of one collection, highest priority first.
pub type BehaviourTypeOrder = Vec<BehaviourType>;

/// A kind of person: an order of strategies for each of their collections.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PedestrianType {
    /// The name that populations use.
    pub name: String,
    /// The orders, by the collection's name.
    pub collections: BTreeMap<String, BehaviourTypeOrder>,
}

impl PedestrianType {
    /// A type with no collections yet.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            collections: BTreeMap::new(),
        }
    }

    /// Sets one collection to these behaviours, each certain and with its defaults.
    #[must_use]
    pub fn with(mut self, collection: &str, behaviours: &[&str]) -> Self {
        let order = behaviours.iter().copied().map(BehaviourType::new).collect();
        self.collections.insert(collection.to_owned(), order);
        self
    }
}
