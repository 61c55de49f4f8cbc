//! The apparatus of an experiment: the stops of journeys, gauges and signs.

use super::{Area, Facing, Line, Point, Quantity, values::by_shape};
use schemars::JsonSchema;
use serde::Deserialize;

/// A point, the name of a place, a door or an exit, or a table that says more.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum StopEntry {
    Point(Point),
    Name(String),
    Stop(Box<Stop>),
}

by_shape!(StopEntry, "a point, a name or a table such as `{ at = [x, y], wait = 10 }`",
    list => Point, text => Name, table => Stop);

/// One stop of a journey. Give one of `at`, `place`, `door` and `exit`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stop {
    pub(crate) at: Option<Point>,
    /// The floor of that point. Default: that of the stop before, or else the population's.
    pub(crate) floor: Option<String>,
    /// Metres from that point within which someone is there. Default 0.5.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) within: Option<f64>,
    /// The name of a place to enter.
    pub(crate) place: Option<String>,
    /// The name of a door to pass.
    pub(crate) door: Option<String>,
    /// The name of the exit that the journey ends at.
    pub(crate) exit: Option<String>,
    /// Seconds to stay at a point or in a place. Default: the `dwell` that the place gives, or 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) wait: Option<Quantity>,
}

/// Measures the crowd once a second, and changes nothing. Give `line` or `area`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gauge {
    /// Its name in results.
    #[serde(default)]
    pub(crate) name: String,
    /// The name of a floor or a stair. May be left out where there is one floor.
    pub(crate) floor: Option<String>,
    /// It counts those who cross from the left to the right, as seen from the first point, less those who go back.
    pub(crate) line: Option<Line>,
    /// It counts those who are in it.
    pub(crate) area: Option<Area>,
}

/// Whoever sees it takes its exit.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    /// Its name in messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The floor's name. May be left out where there is one floor.
    pub(crate) floor: Option<String>,
    pub(crate) at: Point,
    /// The way that its face looks, and so the side that it is read from. Default: all sides.
    #[schemars(extend("x-unit" = "°"))]
    pub(crate) facing: Option<Facing>,
    /// Metres from which it can be read. Default 30.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) range: Option<f64>,
    /// The name of the exit that it points to.
    pub(crate) exit: String,
    /// The chance that someone who sees it follows it, from 0 to 1. Default 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) compliance: Option<f64>,
}
