//! Parking in a refuge: as far in as a body can get, so that the door stays free for the next.

use super::{Simulation, journeys::Stage};
use crate::{
    model::{Capsule, Pose, Size},
    random::Key,
    walking::Mode,
};
use glam::Vec2;
use outflow_routing::Node;
use outflow_sdk::{Destination, PlaceKind};
use rand::Rng;

/// Points of a refuge that are tried for a bay, and metres kept between two bodies.
const BAYS: usize = 400;
const BAY_GAP: f32 = 0.05;
/// Seconds of being blocked, and in all, after which someone tries another bay; and how many they try.
const PATIENCE: f32 = 4.0;
const LONGEST_TRY: f32 = 40.0;
const TRIES: u8 = 8;
/// Seconds for which someone rolls on when they stop. They are in once that too leaves them inside.
const BRAKING: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stay {
    pub place: u32,
    /// Seconds from the start at which they came in, and where.
    pub since: f64,
    entrance: Vec2,
    /// Whether they are in it now: the way to a bay may lead out again.
    pub is_in: bool,
    /// The point that their front is making for, until they are at rest.
    bay: Option<Vec2>,
    chosen_at: f64,
    tries: u8,
}

impl Simulation {
    pub(super) fn seek_shelter(&mut self, index: usize, now: f64) {
        let (slot, here) = (self.crowd.slots[index] as usize, world!(self).spot(index));
        let place = match self.minds.minds[index].destination {
            Some(Destination::Place(place))
                if self.model.setup().places[place as usize].kind == PlaceKind::Refuge =>
            {
                place
            }
            _ => {
                self.crowd.walkers[slot].is_settled = self.people[index].speed == 0.0;
                return self.journeys.stages[index] = Stage::Underway;
            }
        };
        let region = &self.model.places.areas[place as usize].region;
        let stop = here.at + self.crowd.bodies[slot].velocity() * BRAKING;
        let is_in = here.sheet as usize == region.floor()
            && region.contains(here.at)
            && region.contains(stop);
        let is_at_rest = self.crowd.walkers[slot].mode == Mode::Holding;
        let mut stay = match self.journeys.stages[index] {
            Stage::Sheltered(stay) if stay.place == place && stay.bay.is_none() && is_at_rest => {
                return;
            }
            Stage::Sheltered(stay) if stay.place == place => stay,
            _ if is_in => Stay {
                place,
                since: now,
                entrance: here.at,
                is_in,
                bay: None,
                chosen_at: now,
                tries: 0,
            },
            _ => return self.journeys.stages[index] = Stage::Underway,
        };
        let blocked = (self.fleet.as_ref()).map_or(0.0, |fleet| fleet.blocked(index));
        let tried_for = (now - stay.chosen_at) as f32;
        let gives_up = blocked.min(tried_for) > PATIENCE || tried_for > LONGEST_TRY;
        stay.is_in = is_in;
        if stay.tries == 0 || (stay.bay.is_some() && gives_up) {
            (stay.chosen_at, stay.tries) = (now, stay.tries + 1);
            stay.bay = (stay.tries <= TRIES)
                .then(|| self.free_bay(index, &stay))
                .flatten();
        }
        let walker = &self.crowd.walkers[slot];
        let is_there =
            |bay: &Vec2| is_in && bay.distance(here.at) < self.size_of(index).half_length();
        stay.bay = (stay.bay).filter(|bay| !is_there(bay) && walker.mode != Mode::CutOff);
        self.journeys.stages[index] = match is_in || stay.bay.is_some() {
            true => Stage::Sheltered(stay),
            false => Stage::Underway,
        };
        match stay.bay {
            Some(bay) => {
                let sheet = &self.model.building().sheets()[region.floor()];
                let destination = Destination::Point {
                    floor: region.floor() as u32,
                    position: sheet.to_plan(bay).truncate(),
                };
                if self.routes.destination(walker.route) != Some(destination) {
                    self.reroute(index, destination);
                }
            }
            None if !is_in => self.reroute(index, Destination::Place(place)),
            None if !is_at_rest => self.settle(index),
            None => {}
        }
    }

    pub(super) fn size_of(&self, index: usize) -> Size {
        let person = &self.people[index];
        Size::of(person.kind(&self.model), person.radius)
    }

    /// Where a vehicle will stand once its front is at `bay`, or else where it stands now.
    fn parked(&self, index: usize, bay: Option<Vec2>) -> Capsule {
        let (body, size) = (*world!(self).body(index), self.size_of(index));
        let mut pose = Pose {
            sheet: body.sheet,
            at: body.position(),
            facing: body.heading,
        };
        if let Some(bay) = bay {
            pose.facing = (bay - pose.at).normalize_or_zero();
            pose.at = bay - pose.facing * size.half_length();
        }
        size.at(pose)
    }

    /// The point furthest from the entrance to which nobody's place bars the way.
    fn free_bay(&self, index: usize, stay: &Stay) -> Option<Vec2> {
        let world = world!(self);
        let region = &self.model.places.areas[stay.place as usize].region;
        let network = &self.routes.guide(world.walker(index).route)?.network;
        let (here, radius) = (world.spot(index).at, self.people[index].radius);
        let depth = |at: Vec2| at.distance(stay.entrance);
        let is_free = |bay: Vec2| {
            let way = Capsule::new(here, self.parked(index, Some(bay)).b, radius);
            let bars = |&other: &usize| match self.journeys.stages[other] {
                Stage::Sheltered(theirs) if theirs.place == stay.place && other != index => {
                    let place = self.parked(other, theirs.bay);
                    way.gap(&place) < BAY_GAP.min(Capsule::disc(here, radius).gap(&place) - 1e-3)
                }
                _ => false,
            };
            network
                .locate(region.floor(), bay, Node::default())
                .is_some()
                && !self.journeys.travellers.iter().any(bars)
        };
        let mut random = Key::of_run(0, stay.tries.into()).generator();
        let mut best = (depth(here) + self.size_of(index).half_length(), None);
        for bay in (0..BAYS).map(|_| region.point(random.random())) {
            if depth(bay) > best.0 && is_free(bay) {
                best = (depth(bay), Some(bay));
            }
        }
        best.1
    }
}
