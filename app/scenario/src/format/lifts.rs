//! Lifts, and the help that some people need.

use super::{Line, Quantity};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// One car, behind a doorway on the edge of each of its floors.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lift {
    /// Its name in results, events and messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The floors that it stops at. `*` stands for any letters.
    pub(crate) floors: Vec<String>,
    pub(crate) line: Line,
    /// The cars that have the same name here share their calls.
    pub(crate) bank: Option<String>,
    /// Whether it is in service at the start. Default true.
    pub(crate) open: Option<bool>,
    /// The car's width and depth in metres. Default: to suit its capacity.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) size: Option<[f64; 2]>,
    /// How many people on foot it takes. Default: to suit its size, or else 13.
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) capacity: Option<u32>,
    /// The places that a type takes. Default { wheelchair = 4, bed = 10 }.
    #[serde(default)]
    pub(crate) places: BTreeMap<String, u32>,
    /// The floor at which it unloads. Default: the lowest of its floors that has an exit.
    pub(crate) discharge: Option<String>,
    /// Seconds from the alarm until it serves. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) start: Option<f64>,
    /// The floors that it serves first, in order. It serves the rest from the top.
    #[serde(default)]
    pub(crate) priority: Vec<String>,
    /// Metres a second. Default 1.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) speed: Option<f64>,
    /// Metres a second squared. Default 1.
    #[schemars(extend("x-unit" = "m/s²"))]
    pub(crate) acceleration: Option<f64>,
    /// Seconds for one opening and one closing of its doors. Default 5.3.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) door_time: Option<f64>,
    /// Seconds for one person to step in or out; for a wheelchair or a bed, for each of its places. Default 1.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) transfer_time: Option<f64>,
}

/// What it takes to move someone who cannot leave alone.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Assistance {
    /// What they are moved in.
    pub(crate) device: Device,
    /// How many staff it takes. Default: the device's.
    #[schemars(extend("x-unit" = "people"))]
    pub(crate) staff: Option<u32>,
    /// Seconds from when all of those are at hand until they set off. Default: the device's.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) preparation: Option<Quantity>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Device {
    /// A chair that slides down stairs on tracks.
    EvacuationChair,
    /// A chair that is carried on stairs.
    CarryChair,
    Stretcher,
    /// A sheet or a mattress that is dragged.
    RescueSheet,
    /// Their own wheelchair, bed or feet.
    Own,
}
