//! Whether a place outside is on the ground, from which people can walk away.

use crate::{
    geometry::Solid,
    model::{Kind, Model},
    role::mentions,
};
use glam::DVec3;

/// The most metres from a sill down to the ground. Models often leave out the steps at a door.
pub(super) const STOOP: f64 = 1.3;

const GROUND: &str = "gf ground groundfloor eg erdgeschoss rdc rez baja terra begane";

pub(super) struct Ground {
    /// The site's surface, if the model has one that meets its doors.
    terrain: Solid,
    /// The height of the ground storey, or else of the lowest outer door; never under the lowest floor.
    pub(super) z: f64,
}

impl Ground {
    /// `lowest` is the height of the lowest floor, and `sills` are the places before the outer doors.
    pub(super) fn new(model: &Model, lowest: f64, sills: &[DVec3], by_storeys: bool) -> Self {
        let storeys = || model.storeys.iter().filter(|_| by_storeys);
        let at_zero = storeys().filter(|own| own.elevation.abs() <= STOOP);
        let at_zero = at_zero.min_by(|a, b| a.elevation.abs().total_cmp(&b.elevation.abs()));
        let named = storeys()
            .filter(|own| mentions(&own.name, GROUND))
            .map(|own| own.z)
            .reduce(f64::min);
        let storey = at_zero
            .map(|own| own.z)
            .into_iter()
            .chain(named)
            .reduce(f64::max);
        // Heights may be those over the sea.
        let lowest_door = || sills.iter().map(|sill| sill.z).reduce(f64::min);
        let z = storey
            .or_else(lowest_door)
            .map_or(lowest, |z| z.max(lowest));
        let terrain = Solid::union(model.with(Kind::Terrain).map(|own| &own.body));
        let meets = |sill: &DVec3| {
            terrain
                .height_at(sill.truncate())
                .is_some_and(|z| (z - sill.z).abs() <= STOOP)
        };
        let terrain = if sills.iter().any(meets) {
            terrain
        } else {
            Solid::default()
        };
        Self { terrain, z }
    }

    /// Metres from a place down to the ground; less than 0 if it is below.
    pub(super) fn drop_from(&self, place: DVec3) -> f64 {
        place.z - self.terrain.height_at(place.truncate()).unwrap_or(self.z)
    }

    /// Without a terrain, a door below the ground storey is taken to be on a slope. With one, it
    /// must have paving before it, since terrains are seldom cut back for it.
    pub(super) fn holds(&self, place: DVec3, is_paved: bool) -> bool {
        let drop = self.drop_from(place);
        drop <= STOOP && (drop >= -STOOP || is_paved || self.terrain.is_empty())
    }
}
