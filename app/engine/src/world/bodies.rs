//! Where people are, and bodies that go into a lift and come out of it.

use super::World;
use crate::{
    environment::Spot,
    lifts::{Phase, Ride},
    model::{Capsule, Pose},
    people::Stage,
    walking::Mode,
};
use outflow_building::EdgeKind;
use outflow_sdk::{Destination, Motion};
use std::hint::black_box;

/// Metres before a lift's doorway that stand for someone who is in its car.
const DOORSTEP: f32 = 0.3;

/// Up to so many bodies stay in the processor's caches.
const CACHED: usize = 20_000;

impl World {
    /// Brings some people's bodies into the cache. In a large crowd they lie far apart, and a short
    /// loop waits for many at once where a long one would wait for each.
    #[inline]
    pub fn prefetch(&self, indices: impl Iterator<Item = usize>) {
        if self.crowd.bodies.len() > CACHED {
            for index in indices {
                let (body, walker) = (self.crowd.body(index), self.crowd.walker(index));
                black_box((
                    body.position(),
                    body.index,
                    walker.course().aim.x,
                    walker.mode,
                ));
            }
        }
    }

    /// The ground that someone who is inside covers.
    pub fn capsule(&self, index: usize) -> Capsule {
        let body = self.crowd.body(index);
        (self.people[index].size(&self.model)).at(body.spot().facing(body.heading))
    }

    /// Where to go to find someone. For a passenger, that is where their car next lets anyone by.
    pub fn whereabouts(&self, index: usize) -> Option<Spot> {
        let Stage::InLift { lift } = self.life.stage(index) else {
            return self.life.is_inside(index).then(|| self.spot(index));
        };
        let car = &self.lifts.cars[lift];
        let floor = match car.phase {
            Phase::Boarding => car.floor,
            _ => car.bound_for()?,
        };
        Some(self.model.landing(lift, floor).spot(0.0, DOORSTEP))
    }

    /// The same for a destination that is a person.
    pub(super) fn sought(&self, destination: Destination) -> Option<Spot> {
        match destination {
            Destination::Person(id) => self.whereabouts(id as usize - 1),
            _ => None,
        }
    }

    /// Notes whom a new route takes to a lift or after someone.
    pub(super) fn note_route(&mut self, index: usize, destination: Destination) {
        match destination {
            Destination::Lift(lift) => self.lifts.expect(index, lift as usize, None),
            Destination::Person(_) => {
                let follower = (index, self.sought(destination));
                match self.followers.binary_search_by_key(&index, |it| it.0) {
                    Ok(at) => self.followers[at] = follower,
                    Err(at) => self.followers.insert(at, follower),
                }
            }
            _ => {}
        }
    }

    /// Has the turns of long bodies tried anew, from where they are now.
    pub(super) fn replan_long_bodies(&mut self) {
        if self.fleet.is_none() {
            return;
        }
        for slot in 0..self.crowd.bodies.len() {
            let (body, walker) = (self.crowd.bodies[slot], self.crowd.walkers[slot]);
            let index = body.index as usize;
            if walker.is_rigid
                && walker.mode != Mode::Leaving
                && self.people[index].size(&self.model).half_axis > 0.0
            {
                self.people[index].extras().planned_from = Some(body.spot());
                if !self.routes.has_path(walker.route) {
                    self.set_route(index, self.routes.destination(walker.route));
                }
            }
        }
    }

    /// Whether some ground of a sheet meets no wall, no closed door and no way off the sheet.
    pub fn is_clear(&self, sheet: u32, ground: Capsule, edges: &mut Vec<u32>) -> bool {
        let (sheet, Capsule { a, b, radius }) =
            (&self.model.building().sheets()[sheet as usize], ground);
        sheet.edges_near(a.min(b) - radius, a.max(b) + radius, edges);
        edges.iter().all(|&edge| {
            let edge = &sheet.edges()[edge as usize];
            let gap = || ground.gap(&Capsule::line([edge.a, edge.b]));
            match edge.kind {
                EdgeKind::Door { gate, .. } if self.gates.open[gate.index()] => true,
                EdgeKind::Portal { .. } => gap() > -radius,
                EdgeKind::WallBehind { .. } => true,
                _ => gap() >= 0.0,
            }
        })
    }

    /// Changes how someone moves, on foot or on wheels, without a decision of theirs. Whoever is
    /// stopped like this waits for others, and does not keep a run going by themselves.
    pub fn impose(&mut self, index: usize, motion: Motion) {
        self.command_vehicle(index, motion);
        self.set_motion(index, motion);
        self.crowd.get_mut(index).1.is_settled = motion == Motion::Wait;
    }

    /// Takes someone's body out of the crowd, between two steps.
    pub fn withdraw_body(&mut self, index: usize) {
        self.set_route(index, None);
        self.crowd.stand_still();
        self.remove_body(index);
        self.crowd.sort();
    }

    /// Puts it back, at rest.
    pub fn restore_body(&mut self, index: usize, pose: Pose) {
        let (person, spot) = (
            &mut self.people[index],
            Spot::new(pose.sheet as usize, pose.at),
        );
        self.crowd.add(index, person, spot);
        if let Some(fleet) = &mut self.fleet
            && person.wheels().is_some()
        {
            person.extras().planned_from = Some(spot);
            fleet.put_back(index, pose, &mut self.crowd);
        }
    }

    /// Where someone stands just before a lift's doorway on a floor.
    pub fn doorstep(&self, index: usize, lift: usize, floor: usize) -> Spot {
        (self.model.landing(lift, floor)).spot(0.0, self.people[index].radius + 0.1)
    }

    /// Where someone walks to get into a lift.
    pub fn way_in(&self, index: usize, lift: usize, ride: Option<Ride>) -> Destination {
        ride.map_or(Destination::Lift(lift as u32), |ride| Destination::Point {
            floor: ride.from as u32,
            position: self.position(self.doorstep(index, lift, ride.from)),
        })
    }

    /// The places that someone takes in a car with their staff, if they would ride it now.
    pub fn places_in(&self, lift: usize, index: usize) -> Option<u32> {
        let (person, is_running) = (&self.people[index], |&lift: &usize| {
            self.lifts.cars[lift].in_service
        });
        let (via, [a, b]) = (
            &person.population(&self.model).lifts.via,
            self.model.setup().plan.lifts[lift].line,
        );
        let is_theirs = via.contains(&lift) || !via.iter().any(is_running);
        let passes = 2.0 * f64::from(person.radius) <= a.distance(b) + 1e-3;
        (self.model.places_in(lift, person.population as usize))
            .filter(|_| is_running(&lift) && is_theirs && passes)
    }
}
