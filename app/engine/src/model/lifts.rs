//! Where lifts meet floors, and who fits in them.

use super::{Capsule, Model};
use crate::environment::Spot;
use glam::Vec2;

/// A lift's doorway on one floor, in that sheet's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub floor: usize,
    pub doorway: Capsule,
    /// The unit vector into the lobby.
    pub outward: Vec2,
}

impl Landing {
    /// The spot so many metres along the doorway from its middle, and out into the lobby.
    pub fn spot(&self, along: f32, out: f32) -> Spot {
        let middle = self.doorway.a.midpoint(self.doorway.b);
        Spot::new(
            self.floor,
            middle + self.outward * out - self.outward.perp() * along,
        )
    }

    /// Metres from a point to the doorway.
    pub fn distance(&self, point: Vec2) -> f32 {
        self.doorway.nearest(point).distance(point)
    }
}

impl Model {
    pub(crate) fn landing(&self, lift: usize, floor: usize) -> Landing {
        let sheet = &self.building.sheets()[floor];
        let [a, b] = self.setup.plan.lifts[lift]
            .line
            .map(|end| sheet.from_plan(end));
        Landing {
            floor,
            doorway: Capsule::line([a, b]),
            outward: (b - a).normalize().perp(),
        }
    }

    /// The places that one of a population takes in a car together with their staff, if the
    /// population may use that lift and it holds so many.
    pub(crate) fn places_in(&self, lift: usize, population: usize) -> Option<u32> {
        let (service, people) = (&self.setup.lifts[lift], &self.setup.populations[population]);
        let staff = (people.assistance.as_ref()).map_or(0, |assistance| assistance.staff as u32);
        let may_use = people.lifts.share != Some(0.0) && !people.lifts.avoid.contains(&lift);
        Some(service.places[population]? + staff).filter(|&it| may_use && it <= service.capacity)
    }
}
