//! The ways to exits and elsewhere, and what can be seen along them.

use super::Perception;
use crate::environment::{Route, Spot};
use outflow_sdk::{Destination, Exit, Way};

/// The shortest and, in smoke, the longest stride of a look along a way, in metres.
const STRIDE: [f32; 2] = [0.3, 1.0];
/// Metres beyond the last point in sight within which a queue is still noticed.
const ROUND_THE_CORNER: f32 = 3.0;

/// Metres of a way that are in sight, and of those the metres in smoke.
#[derive(Default)]
struct View {
    seen: f32,
    smoke: f32,
}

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
            way.smoke = self.look_along(index, &guide).smoke;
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
            || population.exits.iter().all(|&own| !world.gates.open[own]);
        if !(world.gates.open[at] && is_allowed) {
            return Some(exit);
        }
        let guide = world.guide(index, Destination::Exit(number));
        let Some(way) = guide.way(world.spot(index)) else {
            return Some(exit);
        };
        let view = self.look_along(index, &guide);
        let nearest = way.distance - view.seen - ROUND_THE_CORNER;
        (exit.distance, exit.smoke) = (way.distance, view.smoke);
        exit.queue = self
            .queues
            .borrow_mut()
            .between(world, at, [nearest, way.distance]);
        let middle = Spot::from_plan(world.model.building(), gate.floor, exit.position);
        exit.in_sight = self.sees(&self.eye(index), middle);
        Some(exit)
    }

    /// Follows a way until it leaves sight. Whoever weighs a way turns to look along it.
    fn look_along(&self, index: usize, guide: &Route) -> View {
        let (eye, smoke, time) = (self.eye(index), &self.world.model.smoke, self.world.time);
        let longest = if smoke.has_begun(time) {
            STRIDE[1]
        } else {
            eye.range
        };
        let (mut spot, mut view, mut depth) = (eye.spot, View::default(), 0.0);
        while let Some(way) = guide.way(spot) {
            let left = way.distance.min(eye.range - view.seen);
            let stride = way.straight.min(longest).max(STRIDE[0]).min(left);
            let middle = Spot {
                at: spot.at + way.heading * (stride / 2.0),
                ..spot
            };
            spot.at += way.heading * stride;
            if self.first_wall(eye.spot, middle.at).is_some() {
                break;
            }
            let extinction = smoke.extinction(middle, time);
            view.seen += stride;
            view.smoke += if extinction > 0.0 { stride } else { 0.0 };
            depth += extinction * stride;
            if stride >= left || depth > crate::environment::VISIBILITY {
                break;
            }
        }
        view
    }
}
