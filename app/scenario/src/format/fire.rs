//! The fire, and what people can bear of it.

use super::{Area, Quantity};
use schemars::JsonSchema;
use serde::Deserialize;

/// Smoke that fills an area and spreads from it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hazard {
    /// Its name in messages.
    #[serde(default)]
    pub(crate) name: String,
    /// The name of the floor or the stair. May be left out where there is one floor.
    pub(crate) floor: Option<String>,
    /// What it fills at once.
    pub(crate) area: Area,
    /// Seconds from the start of the run. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) start: Option<f64>,
    /// The extinction coefficient in 1/m. Default 1.
    #[schemars(extend("x-unit" = "1/m"))]
    pub(crate) extinction: Option<f64>,
    /// Metres a second at which its edge advances. Default 0.
    #[schemars(extend("x-unit" = "m/s"))]
    pub(crate) spread: Option<f64>,
    /// °C in it. Default 20.
    #[schemars(extend("x-unit" = "°C"))]
    pub(crate) temperature: Option<f64>,
    /// The radiant flux in it, in kW/m². Default 0.
    #[schemars(extend("x-unit" = "kW/m²"))]
    pub(crate) radiation: Option<f64>,
    /// The share by volume of carbon monoxide: 0.001 is 1,000 ppm. Default 0.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) co: Option<f64>,
    /// The share by volume of carbon dioxide. Default 0.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) co2: Option<f64>,
    /// The share by volume of oxygen. Default 0.209.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) o2: Option<f64>,
    /// The share by volume of hydrogen cyanide. Default 0.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) hcn: Option<f64>,
}

/// A fire that FDS has computed, and the dose at which people fall.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fire {
    /// FDS's .smv file, relative to this one. Its slices lie beside it.
    pub(crate) fds: Option<String>,
    /// Seconds on FDS's clock at the start of the run. Default 0.
    #[schemars(extend("x-unit" = "s"))]
    pub(crate) time: Option<f64>,
    /// Degrees anticlockwise by which FDS's coordinates are turned to give the plan's. Default 0.
    #[schemars(extend("x-unit" = "°"))]
    pub(crate) rotation: Option<f64>,
    /// Metres by which they are then shifted: [x, y, z]. Default none.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) offset: Option<[f64; 3]>,
    /// The factor C with which FDS wrote a slice of visibility. Default 3.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) visibility_factor: Option<f64>,
    /// Metres over the floor at which people breathe and look. Default 1.8.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) head_height: Option<f64>,
    /// The dose at which people fall, or false for never. Default: lognormal with a median of 1.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) incapacitation: Option<Incapacitation>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum Incapacitation {
    Switch(bool),
    Dose(Quantity),
}

impl TryFrom<toml::Value> for Incapacitation {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::Boolean(is_on) => Ok(Self::Switch(is_on)),
            dose => (dose.try_into().map(Self::Dose))
                .map_err(|error: toml::de::Error| error.message().to_owned()),
        }
    }
}

/// The limits that people are held against, wherever and whenever they are.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tenability {
    /// The least visibility in metres. Default 10.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) visibility: Option<f64>,
    /// The most °C. Default 60.
    #[schemars(extend("x-unit" = "°C"))]
    pub(crate) temperature: Option<f64>,
    /// The most radiant flux in kW/m². Default 2.5.
    #[schemars(extend("x-unit" = "kW/m²"))]
    pub(crate) radiation: Option<f64>,
    /// The greatest fractional effective dose of gases. Default 0.3.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) fed: Option<f64>,
    /// The greatest fractional effective dose of heat. Default 0.3.
    #[schemars(extend("x-unit" = ""))]
    pub(crate) fed_heat: Option<f64>,
}
