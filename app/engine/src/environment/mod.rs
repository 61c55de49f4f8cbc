//! What surrounds people: gates, smoke, places, and the routes between them.

mod gates;
mod places;
mod route_cache;
mod smoke;

pub(crate) use gates::{Gates, INSTANT};
pub(crate) use places::{PlaceArea, Places, doorstep};
pub(crate) use route_cache::{Route, RouteCache, closed};
pub use smoke::MAX_HAZARDS;
pub(crate) use smoke::{Plume, Smoke, VISIBILITY, speed_share};

use glam::Vec2;

/// A point of a sheet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub sheet: u32,
    pub at: Vec2,
}
