//! What people respond to: places and the choice of exits.

use super::{Area, Quantity};
use schemars::JsonSchema;
use serde::Deserialize;

/// Where people go in ordinary life, before the alarm; or a refuge.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    /// Its name in messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The floor's name. May be left out where there is one floor.
    pub(crate) floor: Option<String>,
    pub(crate) area: Area,
    /// What people do there. Default "work".
    pub(crate) kind: Option<PlaceKind>,
    /// Seconds that a visit lasts. Default 300.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) dwell: Option<Quantity>,
    /// How many people a refuge holds. Default: as many as fit.
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) capacity: Option<u32>,
    /// Numbers that behaviours may read, by name.
    #[serde(default)]
    pub(crate) values: super::Numbers,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlaceKind {
    Work,
    Hospitality,
    Recreation,
    Shopping,
    /// Where people who cannot take stairs wait for help.
    Refuge,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ExitChoice {
    /// By walking distance.
    Nearest,
    /// By walking time and the queues that they see.
    Quickest,
    /// The nearest of their `familiar_exits`.
    Familiar,
    /// The one that most people in sight are making for.
    Follow,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RouteChoice {
    /// They weigh the queues that they see.
    Quickest,
    /// By distance alone.
    Shortest,
}
