//! When a place is untenable.

use crate::{Air, VISIBILITY_FACTOR};

/// The tenability limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The least metres.
    pub visibility: f64,
    /// The most °C.
    pub temperature: f64,
    /// The most kW/m².
    pub radiation: f64,
    /// The greatest dose of gases.
    pub fed: f64,
    /// The greatest dose of heat.
    pub fed_heat: f64,
}

/// One of the fields of [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields describe them")]
pub enum Limit {
    Visibility,
    Temperature,
    Radiation,
    Fed,
    FedHeat,
}

impl Limit {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] = [
        Self::Visibility,
        Self::Temperature,
        Self::Radiation,
        Self::Fed,
        Self::FedHeat,
    ];

    /// Its key in scenarios and results.
    pub fn name(self) -> &'static str {
        ["visibility", "temperature", "radiation", "fed", "fed_heat"][self as usize]
    }
}

impl Default for Limits {
    /// Those of PD 7974-6.
    fn default() -> Self {
        Self {
            visibility: 10.0,
            temperature: 60.0,
            radiation: 2.5,
            fed: 0.3,
            fed_heat: 0.3,
        }
    }
}

impl Limits {
    /// The extinction coefficient in 1/m above which the visibility is too short.
    #[inline]
    pub fn extinction(&self) -> f32 {
        (f64::from(VISIBILITY_FACTOR) / self.visibility) as f32
    }

    /// Whether air is past the limit of visibility, of temperature and of radiation.
    #[inline]
    pub fn passed_by(&self, air: &Air) -> [bool; 3] {
        [
            air.extinction > self.extinction(),
            air.temperature > self.temperature as f32,
            air.radiation > self.radiation as f32,
        ]
    }
}
