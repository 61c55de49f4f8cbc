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
mod surroundings;
#[cfg(test)]
mod tests;

pub(crate) use bends::BroadBends;
pub(crate) use boundaries::Boundaries;
pub(crate) use capacity::{capacities, next_design_turn};
pub(crate) use gates::{Gates, INSTANT};
pub(crate) use places::{PlaceArea, Places, doorstep};
pub(crate) use plume::Plume;
pub(crate) use refuges::RefugeRoom;
pub(crate) use route_cache::{Landmark, Route, RouteCache, closed};
pub use smoke::MAX_HAZARDS;
pub(crate) use smoke::{ComputedFire, Smoke, Snapshot, speed_share};
pub(crate) use surroundings::{Face, Kind, Surroundings};

use glam::{DVec2, DVec3, Vec2};
use outflow_building::{Building, Ground, Sheet};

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

    /// A point in plan of a floor or a flight.
    pub fn from_plan(building: &Building, surface: usize, point: DVec2) -> Self {
        let sheet = &building.sheets()[surface];
        match sheet.ground {
            Ground::Slope(_) => Self::new(surface, on_flight(sheet, point)),
            _ => Self::new(surface, sheet.from_plan(point)),
        }
    }

    /// East, north and height.
    #[inline]
    pub fn to_plan(self, building: &Building) -> DVec3 {
        building.sheets()[self.sheet as usize].to_plan(self.at)
    }
}

/// A flight's sheet need not have its shape in plan, so the point is searched for on ever finer grids.
fn on_flight(sheet: &Sheet, point: DVec2) -> Vec2 {
    let [low, high] = sheet.bounds();
    let miss = |at: &Vec2| sheet.to_plan(*at).truncate().distance_squared(point);
    let best = |centre: Vec2, spacing: Vec2, reach: i32| {
        let rows = (-reach..=reach)
            .flat_map(|row| (-reach..=reach).map(move |it| Vec2::new(it as f32, row as f32)));
        let grid = rows
            .map(|steps| centre + steps * spacing)
            .map(|at| (miss(&at), at));
        grid.min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(centre, |it| it.1)
    };
    let mut spacing = (high - low) / 12.0;
    let mut found = best(low.midpoint(high), spacing, 6);
    for _ in 0..20 {
        (found, spacing) = (best(found, spacing, 1), spacing * 0.7);
    }
    found
}
