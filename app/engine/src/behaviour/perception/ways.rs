//! The ways to exits and elsewhere, and what can be seen along them.

use super::Perception;
use crate::environment::Spot;
use outflow_building::GateId;
use outflow_sdk::{Destination, Exit, Way};

impl Perception<'_> {
    pub(super) fn find_way(&self, index: usize, destination: Destination) -> Option<Way> {
        let (world, spot) = (self.world, self.world.spot(index));
        world.check_destination(destination).ok()?;
        if matches!(destination, Destination::Place(place) if !world.has_room(index, place)) {
            return None;
        }
        let on_foot = |destination| {
            let guide = world.guide(index, destination);
            let found = guide.way_near(spot, world.crowd.walker(index).node)?;
            Some((guide, found))
        };
        let (guide, found) = on_foot(destination).or_else(|| match destination {
            Destination::Person(id) => {
                let (lift, ride) = world.ride_to(index, id as usize - 1)?;
                on_foot(world.way_in(index, lift, Some(ride)))
            }
            _ => None,
        })?;
        let mut way = Way::default();
        way.heading = world.in_plan(spot, found.heading);
        (way.straight, way.distance, way.exit) = (found.straight, found.distance, found.exit);
        let ahead = self.smoke_ahead(index, &guide, &found);
        (way.smoke, way.smoke_distance) = (ahead.metres, ahead.distance);
        (way.extinction, way.obscuration) = (ahead.extinction, ahead.obscuration);
        Some(way)
    }

    pub(super) fn weigh_exit(&self, index: usize, number: u32) -> Option<Exit> {
        let (world, at) = (self.world, number as usize);
        let setup = world.model.setup();
        setup.plan.exits.get(at)?;
        let population = world.people[index].population(&world.model);
        let gate = &world.model.building().gates()[at];
        let mut exit = Exit::default();
        (exit.index, exit.width, exit.distance) = (number, gate.width as f32, f32::INFINITY);
        exit.position = gate.line[0].midpoint(gate.line[1]);
        exit.familiar = population.familiar_exits.contains(&at)
            || world.people[index].entrance() == Some(number);
        let is_allowed = population.exits.contains(&at)
            || population.exits.iter().all(|&own| !world.gates.usable[own]);
        if !(world.gates.usable[at] && is_allowed) {
            return Some(exit);
        }
        let (spot, walker) = (world.spot(index), world.crowd.walker(index));
        let own = world.routes.guide(walker.route);
        let own = own.and_then(|route| Some((route, route.way_near(spot, walker.node)?)));
        let guide = match own {
            Some((route, way)) if way.exit == Some(number) => route.clone(),
            _ => world.guide(index, Destination::Exit(number)),
        };
        let Some(way) = guide.way_near(spot, walker.node) else {
            return Some(exit);
        };
        exit.distance = way.distance;
        exit.smoke = self.smoke_ahead(index, &guide, &way).metres;
        let survey = self.survey(index, own.as_ref().map_or(&way, |own| &own.1));
        exit.queue = survey.bound_for(number, way.distance) as f32;
        let is_via = |gate: GateId| population.via.contains(&gate.index());
        let leaves_via = !population.via.is_empty()
            && own.is_some_and(|(route, way)| route.leads_through(&way, is_via))
            && !guide.leads_through(&way, is_via);
        exit.delay = match leaves_via {
            true => f32::INFINITY,
            false => {
                survey
                    .forecast(&guide, &way, |passage, seconds, metres| {
                        survey.passing(passage, seconds, metres)
                    })
                    .delay
            }
        };
        let middle = Spot::from_plan(world.model.building(), gate.floor, exit.position);
        exit.in_sight = self.sees(&self.eye(index), middle);
        Some(exit)
    }
}
