//! What surrounds people: gates, smoke, places, and the routes between them.

mod bends;
mod boundaries;
mod capacity;
mod gates;
mod places;
mod plume;
mod refuges;
mod route_cache;
mod smoke;
#[cfg(test)]
mod tests;

pub(crate) use bends::BroadBends;
pub(crate) use boundaries::Boundaries;
pub(crate) use capacity::capacities;
pub(crate) use gates::{Gates, INSTANT};
pub(crate) use places::{PlaceArea, Places, doorstep};
pub(crate) use plume::Plume;
pub(crate) use refuges::RefugeRoom;
pub(crate) use route_cache::{Route, RouteCache, closed};
pub use smoke::MAX_HAZARDS;
pub(crate) use smoke::{ComputedFire, Smoke, Snapshot, speed_share};

use glam::{DVec2, DVec3, Vec2};
use outflow_building::Building;

/// A point of a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub sheet: u32,
    pub at: Vec2,
}

impl Spot {
    pub fn new(sheet: usize, at: Vec2) -> Self {
        let sheet = sheet as u32;
        Self { sheet, at }
    }

    /// A point of a floor's plan.
    pub fn from_plan(building: &Building, floor: usize, point: DVec2) -> Self {
        Self::new(floor, building.sheets()[floor].from_plan(point))
    }

    /// East, north and height.
    #[inline]
    pub fn to_plan(self, building: &Building) -> DVec3 {
        building.sheets()[self.sheet as usize].to_plan(self.at)
    }
}
