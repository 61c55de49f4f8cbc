use super::{
    Area, Assistance, Circle, Colours, ExitChoice, Goal, Heading, Kinematics, Load, Positions,
    Role, RouteChoice, values::by_shape,
};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// People who are placed and drawn alike. Give one of `count`, `density`, `load`, `positions` and `rate`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Population {
    /// Its name in results and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// Where their figures come from, for the report.
    pub(crate) reference: Option<String>,
    /// The floor's name. With `*`, so many on each floor that fits. Default: shared by all floors.
    pub(crate) floor: Option<String>,
    /// Where they are placed at random. Default: the whole floor.
    pub(crate) area: Option<Area>,
    /// The rooms that they are placed in, in place of `area`. `*` stands for any letters.
    pub(crate) rooms: Option<Vec<String>>,
    /// How many to place at random.
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) count: Option<u64>,
    /// How many to place on each square metre.
    #[schemars(extend("x-unit" = "people/m²"))]
    pub(crate) density: Option<f64>,
    /// The occupant load: square metres for each person, or a preset such as "ibc-office".
    #[schemars(extend("x-unit" = "m²/person"))]
    pub(crate) load: Option<Load>,
    /// Whether they start in the floor's `seats`: `count` of them at random, or else all.
    #[serde(default)]
    pub(crate) seated: bool,
    /// One person at each point.
    pub(crate) positions: Option<Positions>,
    /// A source: so many people a second appear in their `area` or `rooms`, evenly spaced in time.
    #[schemars(extend("x-unit" = "people/s"))]
    pub(crate) rate: Option<f64>,
    /// Seconds from the start at which the source begins. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) from: Option<f64>,
    /// Seconds from the start at which it ends. Default: `simulation.max_time`.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) until: Option<f64>,
    /// Points, places and doors to visit in order, and last perhaps an exit.
    #[serde(default)]
    pub(crate) journey: Vec<super::StopEntry>,
    /// Free walking speed on the level, in metres a second. Default "weidmann".
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed: Option<Quantity>,
    /// Free speed down a stair, along the slope. Default: the preset's, or a share of `speed`.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed_down: Option<Quantity>,
    /// Free speed up a stair, along the slope. Default: the preset's, or a share of `speed`.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed_up: Option<Quantity>,
    /// How urgently they move. Default: the scenario's, which alone decides on design flows.
    pub(crate) movement: Option<super::Movement>,
    /// The body's radius in metres. Default 0.2.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) radius: Option<Quantity>,
    /// Seconds from the alarm until they set off. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) pre_movement: Option<Quantity>,
    /// The only exits that they use while any of them is open.
    #[serde(default)]
    pub(crate) exits: Vec<String>,
    /// How they choose between exits. Default "nearest".
    pub(crate) exit_choice: Option<ExitChoice>,
    /// How they choose among the doors, corridors and stairs to their exit. Default "quickest".
    pub(crate) route_choice: Option<RouteChoice>,
    /// Doors, stairs or stairwells, of which they use one while they can. `*` stands for any letters.
    #[serde(default)]
    pub(crate) via: Vec<String>,
    /// Doors, stairs or stairwells that they never use. `*` stands for any letters.
    #[serde(default)]
    pub(crate) avoid: Vec<String>,
    /// The share who take a lift; the rest never do. Default: those on wheels, and anyone with no other way.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) lift_share: Option<f64>,
    /// Seconds in a lift's lobby after which they walk, if they can. Default: they wait for good.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) lift_patience: Option<Quantity>,
    pub(crate) assistance: Option<Assistance>,
    /// The populations that these staff fetch, in order. `*` stands for any letters.
    #[serde(default)]
    pub(crate) assists: Vec<String>,
    /// The exits that they know from everyday use, and come in by.
    #[serde(default)]
    pub(crate) familiar_exits: Vec<String>,
    /// How many walk together. Default: alone, or 3 to 5 for type "friends".
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) group_size: Option<Quantity>,
    /// Makes one group of all the populations with this name here, which must follow each other.
    pub(crate) group: Option<String>,
    /// Seconds from the start at which they come in. Default: they are inside from the start.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) arrival: Option<Quantity>,
    /// Degrees that they see about their heading. Default 300.
    #[schemars(extend("x-unit" = "°"))]
    pub(crate) field_of_view: Option<f64>,
    /// Metres that they see in clear air. Default 30.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) sight: Option<f64>,
    /// A ring on which `count` of them start.
    pub(crate) circle: Option<Circle>,
    /// Where they go instead of an exit.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) goal: Option<Goal>,
    /// The floor of the goal. Default: the one that each starts on.
    pub(crate) goal_floor: Option<String>,
    /// Metres from the goal within which they have arrived. Default: their radius.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) goal_threshold: Option<f64>,
    /// Which way rigid bodies face at the start, anticlockwise from east. Default: along their way.
    #[schemars(extend("x-unit" = "rad"))]
    pub(crate) heading: Option<Heading>,
    /// What they are there for. Default "agent".
    pub(crate) role: Option<Role>,
    /// The colour that they are drawn in.
    #[serde(alias = "color")]
    pub(crate) colour: Option<Colours>,
    /// Seconds of their track to draw behind them. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) trail: Option<f64>,
    /// Whether their goals are drawn. Default false.
    #[serde(default)]
    pub(crate) show_goal: bool,
    /// The name of their type. Default "adult".
    pub(crate) r#type: Option<String>,
    /// Numbers or distributions that behaviours may read of each of them, by name.
    #[serde(default)]
    pub(crate) values: BTreeMap<String, Quantity>,
}

/// A number, a distribution, or the name of a published preset.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Quantity {
    Number(f64),
    Preset(String),
    Distribution(Distribution),
}

by_shape!(Quantity, "a number, a distribution or the name of a preset",
    number => Number, text => Preset, table => Distribution);

/// Values that differ from person to person.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distribution {
    /// The family, which says what other keys it takes.
    pub(crate) distribution: Option<Family>,
    /// In place of `distribution`: the name of a published preset.
    pub(crate) preset: Option<String>,
    /// Added to every value, after the cut.
    pub(crate) offset: Option<f64>,
    /// The most likely value of a triangular distribution.
    pub(crate) mode: Option<f64>,
    /// The 1st percentile of a lognormal distribution.
    pub(crate) p01: Option<f64>,
    /// Its 99th percentile.
    pub(crate) p99: Option<f64>,
    /// The mean of the values before the cut.
    pub(crate) mean: Option<f64>,
    /// The standard deviation of the values before the cut.
    pub(crate) sd: Option<f64>,
    /// Weibull's scale.
    pub(crate) scale: Option<f64>,
    /// Weibull's shape.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) shape: Option<f64>,
    /// Nobody draws less.
    pub(crate) min: Option<f64>,
    /// Nobody draws more.
    pub(crate) max: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    /// Takes `min` and `max`.
    Uniform,
    /// Takes `mean` and `sd`.
    Normal,
    /// Takes the `mean` and `sd` of the values, not of their logarithms; or `p01` and `p99`.
    LogNormal,
    /// Takes `scale` and `shape`.
    Weibull,
    /// Takes `min`, `mode` and `max`.
    Triangular,
}

/// A kind of person: an order of strategies for each collection.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Type {
    /// The name that populations use.
    pub(crate) name: String,
    /// The type whose collections it starts from. Default "adult".
    pub(crate) extends: Option<String>,
    /// How their bodies move.
    pub(crate) kinematics: Option<Kinematics>,
    /// A rigid body's width in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) width: Option<f64>,
    /// An `acker` body's length in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) length: Option<f64>,
    /// A rigid body's top speed in metres a second, unless its population gives one.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed: Option<f64>,
    /// The most metres a second squared by which a rigid body speeds up or brakes.
    #[schemars(extend("x-unit" = "m/s²"))]
    pub(crate) acceleration: Option<f64>,
    /// The most radians a second that a `diff` or `acker` body turns.
    #[schemars(extend("x-unit" = "rad/s"))]
    pub(crate) turn_rate: Option<f64>,
    /// Metres: the tightest circle that an `acker` body's centre can follow.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) turning_radius: Option<f64>,
    /// Strategies, highest priority first: `normal` before the alarm and `evacuation` after it.
    #[serde(default)]
    pub(crate) collections: BTreeMap<String, Vec<StrategyEntry>>,
    /// By behaviour: parameters or a `chance` that hold wherever the type has it, inherited or not.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, BTreeMap<String, serde_json::Value>>")]
    pub(crate) parameters: super::Tuning,
}

/// A behaviour's name, a behaviour with its parameters, or "inherited" for the extended type's list.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum StrategyEntry {
    Name(String),
    Strategy(Strategy),
}

by_shape!(StrategyEntry, "a behaviour's name, `{ behaviour = … }` or \"inherited\"",
    text => Name, table => Strategy);

/// A behaviour; other keys are its parameters.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Strategy {
    /// A name from `outflow behaviours`.
    pub(crate) behaviour: String,
    /// The chance that a person has it, from 0 to 1, rolled once. Default 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) chance: Option<f64>,
    #[serde(flatten)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub(crate) parameters: BTreeMap<String, toml::Value>,
}
