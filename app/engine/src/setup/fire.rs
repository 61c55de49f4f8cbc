//! The fire, and what people can bear of it.

use super::Quantity;
use geo::MultiPolygon;
use outflow_fire::{Air, Limits, Source};
use std::sync::Arc;

/// Smoke that fills an area and spreads from it.
#[derive(Clone, Debug)]
pub struct Hazard {
    /// Its name in messages.
    pub name: String,
    /// The index among the floors, then the stairs.
    pub surface: usize,
    /// What it fills at once, in plan.
    pub area: MultiPolygon,
    /// Seconds from the start of the run.
    pub start: f64,
    /// The air in it.
    pub air: Air,
    /// The names of the quantities that it leaves as they are in fresh air.
    pub unstated: Vec<&'static str>,
    /// Metres a second at which its edge advances.
    pub spread: f64,
}

/// What holds for hazards and for a computed fire alike.
#[derive(Clone, Debug)]
pub struct Fire {
    /// The results of a fire model.
    pub source: Option<Arc<dyn Source>>,
    /// The dose at which people fall; none if nobody does.
    pub incapacitation: Option<Quantity>,
    /// When air is untenable.
    pub limits: Limits,
    /// The rooms that have their own least visibility: the index of each among the plan's, and metres.
    pub room_visibility: Vec<(usize, f64)>,
    /// Indices among the gates of the doors that no hazard spreads past, open or not.
    pub smoke_doors: Vec<usize>,
}

impl Default for Fire {
    fn default() -> Self {
        // A median of 1 and a σ of 1, so that 11.4% fall at under 0.3, as ISO 13571 assumes.
        let mean = libm::exp(0.5);
        Self {
            source: None,
            incapacitation: Some(Quantity::LogNormal {
                mean,
                sd: mean * libm::expm1(1.0).sqrt(),
                min: 0.0,
                max: f64::INFINITY,
            }),
            limits: Limits::default(),
            room_visibility: Vec::new(),
            smoke_doors: Vec::new(),
        }
    }
}
