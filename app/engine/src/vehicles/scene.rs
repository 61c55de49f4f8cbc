//! What the undoing of a gridlock reads and changes.

use super::{parameters::MAKING_WAY, vehicle::Vehicle, walls::Terrain};
use crate::{
    environment::Route,
    model::{Model, Size},
    walking::{Crowd, Mode, Navigator},
};
use outflow_building::Region;
use outflow_sdk::Destination;

pub(super) struct Scene<'a> {
    pub model: &'a Model,
    pub navigator: &'a Navigator<'a>,
    pub open: &'a [bool],
    pub crowd: &'a mut Crowd,
    pub vehicles: &'a mut [Vehicle],
}

impl<'a> Scene<'a> {
    pub fn number_of(&self, index: usize) -> Option<usize> {
        (self.vehicles.binary_search_by_key(&index, |it| it.index)).ok()
    }

    /// The metres that someone has left, unless a rank stands in for them.
    pub fn to_go(&self, index: usize) -> Option<f32> {
        let rank = self.crowd.walker(index).course().to_go;
        (rank > MAKING_WAY).then(|| rank + self.navigator.ranks.head_start(index as u32))
    }

    pub fn route(&self, index: usize) -> Option<&'a Route> {
        let walker = self.crowd.walker(index);
        (self.navigator.routes.guide(walker.route)).filter(|_| walker.mode == Mode::Following)
    }

    /// The refuge that someone is making for.
    pub fn refuge(&self, index: usize) -> Option<u32> {
        match self
            .navigator
            .routes
            .destination(self.crowd.walker(index).route)?
        {
            Destination::Place(place) if self.crowd.walker(index).is_rigid => Some(place),
            _ => None,
        }
    }

    pub fn region(&self, place: u32) -> &'a Region {
        &self.model.places.areas[place as usize].region
    }

    pub fn terrain(&self, index: usize) -> Terrain<'a> {
        let walker = self.crowd.walker(index);
        let round = Size::round(walker.condition().radius);
        let size = (self.number_of(index)).map_or(round, |at| self.vehicles[at].size);
        Terrain::new(self.navigator, self.open, walker, size)
    }

    /// Nobody leaves a refuge for someone who wants their place in it.
    pub fn keeps_place(&self, number: usize, leader: usize) -> bool {
        (self.vehicles[number].orders.refuge)
            .is_some_and(|place| self.refuge(leader) == Some(place))
    }
}
