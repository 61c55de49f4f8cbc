//! The apparatus of an experiment: sources, the stops of journeys, gauges, signs and values.

use super::Quantity;
use geo::MultiPolygon;
use glam::DVec2;
use outflow_sdk::Kind;
use std::collections::BTreeMap;

/// A steady stream of people who appear in their population's area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// People a second.
    pub rate: f64,
    /// Seconds from the start at which the first is due.
    pub from: f64,
    /// Seconds from the start after which nobody appears.
    pub until: f64,
}

impl Source {
    /// How many are due before it ends.
    pub fn count(&self) -> usize {
        ((self.until - self.from) * self.rate - 1e-6).ceil() as usize
    }

    /// Seconds from the start at which the person of this number, from 0, is due.
    pub(crate) fn due(&self, number: usize) -> f64 {
        self.from + number as f64 / self.rate
    }
}

/// One stop of a journey.
#[derive(Clone, Debug)]
pub struct Stop {
    /// Where it is.
    pub site: StopSite,
    /// Seconds that people stay.
    pub wait: Quantity,
}

/// Where a stop is.
#[derive(Clone, Copy, Debug)]
pub enum StopSite {
    /// A point.
    Point {
        /// The floor's index.
        floor: usize,
        /// In plan.
        at: DVec2,
        /// Metres within which someone is there.
        within: f64,
    },
    /// The place of this index, which is entered.
    Place(usize),
    /// The door of this index among the gates, which is passed.
    Door(usize),
}

/// Measures the crowd, and changes nothing.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// Its name in results.
    pub name: String,
    /// Index among the floors, then the stairs.
    pub surface: usize,
    /// What it covers.
    pub shape: GaugeShape,
}

/// What a gauge covers, in plan.
#[derive(Clone, Debug)]
pub enum GaugeShape {
    /// It counts those who cross.
    Line([DVec2; 2]),
    /// It counts those who are in it.
    Area(MultiPolygon),
}

/// Points people to an exit.
#[derive(Clone, Debug)]
pub struct Sign {
    /// Its name in messages.
    pub name: String,
    /// The floor's index.
    pub floor: usize,
    /// In plan.
    pub at: DVec2,
    /// The unit vector that its face looks along; it is read from all sides if `None`.
    pub facing: Option<DVec2>,
    /// Metres from which it can be read.
    pub range: f64,
    /// The exit's index.
    pub exit: usize,
    /// The chance that someone who reads it follows it.
    pub compliance: f64,
}

/// The numbers that a scenario attaches to one part of the building, for behaviours to read.
#[derive(Clone, Debug)]
pub struct Values {
    /// What it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// By their names.
    pub numbers: BTreeMap<String, f64>,
}
