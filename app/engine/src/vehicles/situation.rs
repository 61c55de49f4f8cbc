//! All that a vehicle knows when it chooses a stride.

use super::{
    traffic::{Neighbour, Traffic},
    vehicle::{Obstacle, Vehicle},
    walls::{Terrain, Walls},
};
use crate::environment::Route;

pub(super) struct Situation<'a> {
    pub terrain: Terrain<'a>,
    pub traffic: Traffic<'a>,
    pub walls: &'a Walls,
    pub neighbours: &'a [Neighbour],
    /// Its route, if it follows one, and the metres left on that.
    pub field: Option<&'a Route>,
    pub to_go: f32,
    /// Metres a second on this ground.
    pub top_speed: f32,
    pub time_step: f32,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn vehicle_of(&self, neighbour: &Neighbour) -> Option<&'a Vehicle> {
        self.traffic.vehicle(neighbour.kind)
    }

    pub fn walkers(&self) -> impl Iterator<Item = &'a Neighbour> {
        (self.neighbours.iter()).filter(|other| other.kind == Obstacle::Walker)
    }
}
