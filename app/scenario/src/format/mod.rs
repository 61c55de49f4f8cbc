//! The keys of a scenario file. The comments on them are what editors show from the schema.

mod building;
mod experiment;
mod fire;
mod life;
mod lifts;
mod mobility;
mod movement;
mod people;
mod report;
mod storeys;
mod values;

pub(crate) use building::{Floor, OneWay, Opening, Room, Stair, StairEnd, StairKind};
pub(crate) use experiment::{Gauge, Sign, Stop, StopEntry};
pub(crate) use fire::{Fire, Hazard, Incapacitation, Tenability};
pub(crate) use life::{ExitChoice, Place, PlaceKind, RouteChoice};
pub(crate) use lifts::{Assistance, Device, Lift};
pub(crate) use mobility::{Circle, Colours, Goal, GoalPart, Heading, Kinematics, Role};
pub(crate) use movement::{ModelValues, Movement};
pub(crate) use people::{
    Distribution, Family, Population, Quantity, Strategy, StrategyEntry, Type,
};
pub(crate) use report::{Notes, Report};
pub(crate) use storeys::{Alarm, AlarmTime, Facing, Load, Repeat, Seats, Shape, Stairwell, Turn};
pub(crate) use values::{Area, Areas, FileName, Line, Point, Positions, Seed};

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

pub(crate) type Numbers = BTreeMap<String, f64>;
/// Parameters by behaviour, and then by name.
pub(crate) type Tuning = BTreeMap<String, BTreeMap<String, toml::Value>>;

/// The version of the format that this program reads.
pub const VERSION: i64 = 1;
/// The entries that a map may hold.
pub const MAP_KINDS: [&str; 9] = [
    "floor",
    "exit",
    "door",
    "stair",
    "stairwell",
    "lift",
    "room",
    "place",
    "sign",
];
/// The entries that have names; one that is given none is numbered, as in `exit 2`.
pub const NAMED_KINDS: [&str; 13] = [
    "floor",
    "exit",
    "door",
    "stair",
    "stairwell",
    "lift",
    "room",
    "place",
    "hazard",
    "gauge",
    "sign",
    "population",
    "type",
];
/// Keys of which an entry has only one, so that overriding one drops the others.
pub const RIVALS: [&[&str]; 1] = [&["count", "density", "load", "positions", "rate"]];

/// The JSON Schema of scenarios and maps. A key that takes a number has its `x-unit`, which is empty
/// for a count or a ratio.
pub fn schema() -> Value {
    // Draft 7 is the one that editors' TOML plugins know.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(drop_null));
    settings
        .into_generator()
        .into_root_schema_for::<File>()
        .to_value()
}

/// TOML has no null: an optional key is left out.
fn drop_null(schema: &mut Schema) {
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
}

/// A building, its people and what happens to them. Metres and seconds; x east and y north.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "outflow scenario")]
pub(crate) struct File {
    /// The version of the format: 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) format: Option<i64>,
    /// The name in results; by default that of the file.
    pub(crate) name: String,
    /// A file that holds floors, exits, doors, stairs, stairwells, lifts, rooms, places and signs, relative to this one.
    map: Option<String>,
    pub(crate) report: Report,
    pub(crate) simulation: Simulation,
    /// Single values of the movement model, in place of those that `movement` names.
    pub(crate) model: ModelValues,
    pub(crate) floor: Vec<Floor>,
    /// Lines that people leave by: along the edge of the walkable area, or across it.
    pub(crate) exit: Vec<Opening>,
    /// Lines across the walkable area that count people and can close.
    pub(crate) door: Vec<Opening>,
    pub(crate) stair: Vec<Stair>,
    pub(crate) stairwell: Vec<Stairwell>,
    pub(crate) lift: Vec<Lift>,
    pub(crate) room: Vec<Room>,
    pub(crate) place: Vec<Place>,
    pub(crate) hazard: Vec<Hazard>,
    pub(crate) gauge: Vec<Gauge>,
    pub(crate) sign: Vec<Sign>,
    pub(crate) fire: Fire,
    pub(crate) tenability: Tenability,
    pub(crate) population: Vec<Population>,
    pub(crate) r#type: Vec<Type>,
    /// By behaviour: parameters or a `chance` that hold in every type, whatever the type says.
    #[schemars(with = "BTreeMap<String, BTreeMap<String, serde_json::Value>>")]
    pub(crate) behaviour: Tuning,
    pub(crate) alarm: Vec<Alarm>,
    pub(crate) event: Vec<Event>,
    underlay: Vec<Underlay>,
}

/// A picture that `outflow edit` shows under the plan. It has no effect on a run.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only the editor reads it, from the text")]
struct Underlay {
    /// The floor's name. `*` stands for any letters. Default: all floors.
    floor: Option<String>,
    /// A PNG or JPEG file, relative to this one.
    file: String,
    /// Where its bottom left corner lies.
    at: Point,
    /// Metres for each pixel.
    #[schemars(extend("x-unit" = "m/pixel"))]
    scale: f64,
}

/// The clock and the movement model.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Simulation {
    /// The seed of the batch. Default 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) seed: Option<Seed>,
    /// Seconds from the start after which a run is given up. Default 3600; at most 86400.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) max_time: Option<f64>,
    /// Seconds a step. Default 0.1.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) time_step: Option<f64>,
    /// Seconds from the start to the alarm, from which egress times count. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) alarm: Option<f64>,
    /// How urgently people move. Default "observed".
    pub(crate) movement: Option<Movement>,
    /// Seconds from the alarm for which the building stays tenable (ASET).
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) available_time: Option<f64>,
}

/// An exit, a door, a stair, a stairwell or a lift closes or opens. `*` stands for any letters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    /// Seconds from the start.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) time: f64,
    /// The name of what closes.
    pub(crate) close: Option<String>,
    /// The name of what opens.
    pub(crate) open: Option<String>,
    /// The name of an escalator that halts.
    pub(crate) stop: Option<String>,
}
