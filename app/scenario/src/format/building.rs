use super::{Area, Areas, Line, Point, Repeat, Seats};
use schemars::JsonSchema;
use serde::Deserialize;

/// A level surface: a storey or a landing. Floors may lie over each other.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Floor {
    /// Its name in results and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// Height in metres. Default 0.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) elevation: Option<f64>,
    /// Where people can be.
    pub(crate) walkable: Area,
    /// Areas taken out of `walkable`.
    pub(crate) obstacles: Option<Areas>,
    /// Walls without thickness, each a line through two or more points.
    pub(crate) walls: Option<Areas>,
    /// Multiplies everyone's speed here. Default 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) speed_factor: Option<f64>,
    pub(crate) repeat: Option<Repeat>,
    /// Blocks of seat rows.
    #[serde(default)]
    pub(crate) seats: Vec<Seats>,
    /// Numbers that behaviours may read, by name.
    #[serde(default)]
    pub(crate) values: super::Numbers,
}

/// An exit or a door.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Opening {
    /// Its name in results, events and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The floor's name; may be left out where there is one floor. With `*`, one on each that fits.
    pub(crate) floor: Option<String>,
    pub(crate) line: Line,
    /// Whether it is open at the start. Default true.
    pub(crate) open: Option<bool>,
    /// It closes after so many people have passed.
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) max_people: Option<u64>,
    /// The most people a second that it lets through.
    #[schemars(extend("x-unit" = "people/s"))]
    pub(crate) max_flow: Option<f64>,
    /// For a door that is passed one way only: a point on the side that people pass to.
    pub(crate) one_way: Option<Point>,
    /// Whether people walk up to it and wait while it is closed and due to open. Default false.
    pub(crate) queue_when_closed: Option<bool>,
    /// For a door: whether no hazard spreads past it, open or not. Default false.
    pub(crate) stops_smoke: Option<bool>,
    /// Resizes the line about its middle, in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) width: Option<f64>,
    /// Numbers that behaviours may read, by name.
    #[serde(default)]
    pub(crate) values: super::Numbers,
}

/// Names a room that is found from the walls, or declares one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    /// Its name in results and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The floor's name; may be left out where there is one floor. With `*`, one on each that fits.
    pub(crate) floor: Option<String>,
    /// A point in the room to name.
    pub(crate) at: Option<Point>,
    /// In place of `at`: the room to declare, whatever the walls.
    pub(crate) area: Option<Area>,
    /// The least visibility in metres that is tenable in it. Default: that of `[tenability]`.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) visibility: Option<f64>,
    /// Numbers that behaviours may read, by name.
    #[serde(default)]
    pub(crate) values: super::Numbers,
}

/// A flight between the edges of two floors.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stair {
    /// Its name in results, events and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// What is underfoot. Default "stair".
    pub(crate) kind: Option<StairKind>,
    /// The lower end.
    pub(crate) bottom: StairEnd,
    /// The upper end.
    pub(crate) top: StairEnd,
    /// For a spiral or winding flight: lines across it, in order from the bottom.
    #[serde(default)]
    pub(crate) through: Vec<Line>,
    /// Metres along the slope; by default what the lines and the elevations give.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) length: Option<f64>,
    /// Resizes all its lines about their middles, in metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) width: Option<f64>,
    /// Whether it is open at the start. Default true.
    pub(crate) open: Option<bool>,
    /// The only direction in which it is walked. Default both.
    pub(crate) one_way: Option<OneWay>,
    /// Metres a second along the slope at which a one-way escalator runs.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed: Option<f64>,
    /// The share of people who walk on it. Default 0.25.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) walk_share: Option<f64>,
    /// Numbers that behaviours may read, by name.
    #[serde(default)]
    pub(crate) values: super::Numbers,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OneWay {
    /// From its bottom to its top.
    Up,
    /// From its top to its bottom.
    Down,
}

/// Where a flight meets the edge of a floor, or of a hole in one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StairEnd {
    /// The floor's name.
    pub(crate) floor: String,
    pub(crate) line: Line,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StairKind {
    /// Steps.
    Stair,
    /// A slope without steps.
    Ramp,
    /// An escalator, which without a `speed` has stopped.
    Escalator,
}
