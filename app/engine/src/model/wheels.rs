//! The ways out that are open to those on wheels.

use super::Model;
use crate::environment::Route;
use outflow_building::Region;
use outflow_routing::Access;
use outflow_sdk::{Kinematics, PlaceKind};

/// Metres on each side that a long body needs to spare in a gap, since it meets few head on.
const LONG_BODY_ALLOWANCE: f32 = 0.05;

/// The ways that a body of `radius` metres can take while every gate is open.
pub(crate) fn access(wheels: Option<Kinematics>, radius: f32) -> Access {
    let is_long = wheels == Some(Kinematics::Acker);
    Access {
        steps: wheels.is_none(),
        ..Access::on_foot(radius + if is_long { LONG_BODY_ALLOWANCE } else { 0.0 })
    }
}

impl Model {
    /// The routes to a population's own exits, to any, to each refuge, and to each lift that it fits in.
    pub(crate) fn ways_out(&self, index: usize, access: Access) -> Vec<Route> {
        let (population, cache) = (&self.setup.populations[index], &self.route_cache);
        if !population.journey.needs_exit() {
            return Vec::new();
        }
        let places = (0..).zip(&self.setup.places).zip(&self.places.areas);
        let to_refuges = places
            .filter(|((_, place), _)| place.kind == PlaceKind::Refuge)
            .map(|((index, _), area)| cache.to_place(access.clone(), index, area));
        let own = population.exits.iter().map(|&exit| exit as u32);
        let own = (own.len() > 0).then(|| own.collect());
        let to_exits = (own.into_iter().chain([Vec::new()]))
            .map(|exits| cache.to_exits(access.clone(), exits));
        let takes = |&lift: &usize| {
            self.setup.lifts[lift].ever_runs() && self.places_in(lift, index).is_some()
        };
        let to_lifts = (0..self.setup.lifts.len())
            .filter(takes)
            .map(|lift| cache.to_lift(access.clone(), lift));
        to_exits.chain(to_refuges).chain(to_lifts).collect()
    }

    /// A warning if a population on wheels has members who can reach neither an exit nor a refuge.
    pub(super) fn stranded(&self, index: usize) -> Option<String> {
        let (population, site) = (&self.setup.populations[index], &self.sites[index]);
        let kind = &self.setup.types[population.pedestrian_type];
        let [speed, radius] =
            [&population.speed, &population.radius].map(|it| it.quantile(0.5, 0.5));
        kind.chassis.filter(|_| speed > 0.0)?;
        let access = access(Some(kind.kinematics), radius as f32);
        let ways = Some(self.ways_out(index, access.clone())).filter(|ways| !ways.is_empty())?;
        let parts = || site.parts().map(|part| part.0);
        let listed = (parts().flat_map(|part| &part.spots))
            .find(|&&spot| ways.iter().all(|way| way.way(spot).is_none()));
        let is_lost =
            |region: &&Region| !(ways.iter()).any(|way| way.field().reaches_region(region));
        let drawn = (parts().flat_map(|part| &part.regions))
            .find(is_lost)
            .map(Region::floor);
        let floor = listed.map(|spot| spot.sheet as usize).or(drawn)?;
        Some(format!(
            "population `{}` has no way without steps, and wide enough for {:.2} m, from its place on floor `{}` to an exit or a refuge",
            population.name,
            2.0 * access.radius(),
            self.building.surfaces()[floor].name
        ))
    }
}
