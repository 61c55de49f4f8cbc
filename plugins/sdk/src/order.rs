use crate::Kinematics;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The collection that is active before the alarm.
pub const NORMAL: &str = "normal";
/// The collection that the alarm makes active.
pub const EVACUATION: &str = "evacuation";

/// How a population chooses between exits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExitChoice {
    /// By walking distance.
    #[default]
    Nearest,
    /// By walking time and the queues in sight.
    Quickest,
    /// The nearest of those that they know.
    Familiar,
    /// The one that most people in sight are making for.
    Follow,
}

/// What a scenario must have for an entry of a built-in order to be of any use. Without it
/// people do not get the entry, and it costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The scenario has a hazard or a computed fire.
    Hazards,
    /// The scenario has a place.
    Places,
    /// The population arrives over time.
    Arrivals,
    /// The population has a group size.
    Groups,
    /// The population chooses exits in this way.
    ExitChoice(ExitChoice),
    /// The scenario has a lift.
    Lifts,
    /// The population moves only with staff.
    Assistance,
    /// The population assists another.
    Patients,
    /// The population comes from a source.
    Source,
    /// The population has a journey.
    Journey,
    /// The scenario has a sign.
    Signs,
    /// The population walks, in a group with someone on wheels.
    Companion,
}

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
    /// What it is left out without.
    pub need: Option<Need>,
}

impl BehaviourType {
    /// A behaviour that everyone has, with its default parameters.
    pub fn new(behaviour: &str) -> Self {
        Self {
            behaviour: behaviour.to_owned(),
            chance: 1.0,
            parameters: Map::new(),
            need: None,
        }
    }

    /// Leaves it out where `need` is not met.
    #[must_use]
    pub fn needing(mut self, need: Need) -> Self {
        self.need = Some(need);
        self
    }
}

/// The strategies of one collection, highest priority first.
pub type BehaviourTypeOrder = Vec<BehaviourType>;

/// The size and the limits of a rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chassis {
    /// Metres from side to side.
    pub width: f32,
    /// Metres from end to end, if it is `acker`; other bodies are round.
    pub length: f32,
    /// Metres a second on the level.
    pub speed: f32,
    /// Metres a second squared, in speeding up and in braking; may be infinite.
    pub acceleration: f32,
    /// Radians a second, unless it is `omni`; may be infinite.
    pub turn_rate: f32,
    /// Metres: the tightest circle that its centre can follow, if it is `acker`.
    pub turning_radius: f32,
}

/// A kind of person: an order of strategies for each of their collections.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PedestrianType {
    /// The name that populations use.
    pub name: String,
    /// The orders, by the collection's name.
    pub collections: BTreeMap<String, BehaviourTypeOrder>,
    /// How their bodies move.
    pub kinematics: Kinematics,
    /// Their rigid body; none for walkers.
    pub chassis: Option<Chassis>,
    /// The smallest and the largest group, for a population that gives no size.
    pub group_size: Option<[u32; 2]>,
}

impl PedestrianType {
    /// A type with no collections yet.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            collections: BTreeMap::new(),
            kinematics: Kinematics::Omni,
            chassis: None,
            group_size: None,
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
