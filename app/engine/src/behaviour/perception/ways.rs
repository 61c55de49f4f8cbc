//! The ways to exits and elsewhere, and what can be seen along them.

use super::Perception;
use crate::environment::{Route, Spot};
use outflow_building::GateId;
use outflow_sdk::{Destination, Exit, Way};

/// The shortest and the longest stride of a look along a way, in metres.
const STRIDE: [f32; 2] = [0.3, 1.0];

impl Perception<'_> {
    pub(super) fn find_way(&self, index: usize, destination: Destination) -> Option<Way> {
        let (world, spot) = (self.world, self.world.spot(index));
        world.model.check_destination(destination).ok()?;
        if matches!(destination, Destination::Place(place) if !world.has_room(index, place)) {
            return None;
        }
        let guide = world.guide(index, destination);
        let found = guide.way_near(spot, world.crowd.walker(index).node)?;
        let mut way = Way::default();
        way.heading = world.in_plan(spot, found.heading);
        (way.straight, way.distance, way.exit) = (found.straight, found.distance, found.exit);
        if world.model.smoke.has_begun(world.time) {
            way.smoke = self.smoke_along(index, &guide);
        }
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
        if world.model.smoke.has_begun(world.time) {
            exit.smoke = self.smoke_along(index, &guide);
        }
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

    /// Metres in smoke of the part of a way that is in sight. Whoever weighs a way turns to look along it.
    fn smoke_along(&self, index: usize, guide: &Route) -> f32 {
        let (eye, smoke, time) = (self.eye(index), &self.world.model.smoke, self.world.time);
        let (mut spot, mut seen, mut smoky, mut depth) = (eye.spot, 0.0, 0.0, 0.0);
        while let Some(way) = guide.way(spot) {
            let left = way.distance.min(eye.range - seen);
            let stride = way.straight.clamp(STRIDE[0], STRIDE[1]).min(left);
            let middle = Spot {
                at: spot.at + way.heading * (stride / 2.0),
                ..spot
            };
            spot.at += way.heading * stride;
            if self.first_wall(eye.spot, middle.at).is_some() {
                break;
            }
            let extinction = smoke.extinction(middle, time);
            seen += stride;
            smoky += if extinction > 0.0 { stride } else { 0.0 };
            depth += extinction * stride;
            if stride >= left || depth > crate::environment::VISIBILITY {
                break;
            }
        }
        smoky
    }
}
