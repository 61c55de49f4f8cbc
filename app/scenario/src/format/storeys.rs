//! What makes a tall building short to write: floors that repeat, seats, stairwells and phases.

use super::{Area, Line, values::by_shape};
use schemars::JsonSchema;
use serde::Deserialize;

/// One floor for each number, which replaces `{n}` in the name. `elevation` is the first's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repeat {
    /// The first number.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) first: i64,
    /// The last number.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) last: i64,
    /// Metres from one floor up to the next.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) height: f64,
}

/// A block of seat rows between aisles.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seats {
    /// What the rows fill, with the way before the first.
    pub(crate) area: Area,
    /// How many rows share its depth.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) rows: u32,
    /// How many seats share each row.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) per_row: u32,
    #[schemars(extend("x-unit" = "°"))]
    pub(crate) facing: Facing,
}

/// "north", "south", "east" or "west", or degrees anticlockwise from east.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Facing {
    Compass(String),
    Degrees(f64),
}

by_shape!(Facing, "\"north\", \"south\", \"east\", \"west\" or degrees anticlockwise from east",
    text => Compass, number => Degrees);

/// Square metres for each person, or the name of a preset such as "ibc-office".
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Load {
    Area(f64),
    Preset(String),
}

by_shape!(Load, "square metres for each person or the name of a preset",
    number => Area, text => Preset);

/// A whole stair core, with its landings and a door on each floor.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stairwell {
    /// Its name in results, events and messages. Its doors are named `NAME FLOOR`.
    #[serde(default)]
    pub(crate) name: String,
    /// Whether its doors keep a hazard's smoke from spreading past them. Default true.
    pub(crate) stops_smoke: Option<bool>,
    /// The floors that it has a door on. `*` stands for any letters.
    pub(crate) floors: Vec<String>,
    /// Its doorway, on the edge of each of them. It is built on the far side.
    pub(crate) line: Line,
    /// The clear width of its flights in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) width: f64,
    /// Resizes the line about its middle, in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) door_width: Option<f64>,
    /// How its flights lie. Default "dog-leg".
    pub(crate) shape: Option<Shape>,
    /// The way that someone turns who climbs it. Default "right".
    pub(crate) turn: Option<Turn>,
    /// The most metres that a step rises. Default 0.18.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) riser: Option<f64>,
    /// Metres that a step is deep. Default 0.28.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) going: Option<f64>,
    /// Metres that the landing behind each door is deep. Default 1.5, or what the flights need.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) landing: Option<f64>,
    /// Gives it a final exit of so many metres, named `NAME exit`.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) exit_width: Option<f64>,
    /// The floor whose landing has that exit. Default: the lowest.
    pub(crate) exit_floor: Option<String>,
    /// Whether it is open at the start. Default true.
    pub(crate) open: Option<bool>,
    /// The floors on which its door is closed at the start. `*` stands for any letters.
    #[serde(default)]
    pub(crate) closed: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// Two flights side by side for each storey, with a half landing.
    DogLeg,
    /// One flight for each storey, with a corridor back along it.
    Straight,
    /// One flight for each storey round a well.
    Spiral,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turn {
    Left,
    Right,
}

/// A phase of the alarm. With any, every floor needs one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alarm {
    /// The floors that hear it. `*` stands for any letters.
    #[serde(default)]
    pub(crate) floors: Vec<String>,
    /// The rooms that hear it, whatever their floor does. `*` stands for any letters.
    #[serde(default)]
    pub(crate) rooms: Vec<String>,
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) time: AlarmTime,
}

/// Seconds after the first alarm, or `false` for those who stay put.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum AlarmTime {
    Seconds(f64),
    Sounds(bool),
}

by_shape!(AlarmTime, "seconds or `false`", number => Seconds, flag => Sounds);
