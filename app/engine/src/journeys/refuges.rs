//! Parking in a refuge: as far in as a body can get, so that the door stays free for the next.

use crate::{
    behaviour::{Decider, Decisions},
    model::{Capsule, Pose},
    random::Key,
    walking::Mode,
    world::World,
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

#[derive(Clone, Copy)]
struct Stay {
    place: u32,
    /// Seconds from the start at which they came in, and where.
    since: f64,
    entrance: Vec2,
    /// Whether they are in it now: the way to a bay may lead out again.
    is_in: bool,
    /// The point that their front is making for, until they are at rest.
    bay: Option<Vec2>,
    chosen_at: f64,
    tries: u8,
}

/// The index of everyone on wheels, and their stay in a refuge if it has begun.
pub(crate) struct Refuges(Vec<(usize, Option<Stay>)>);

impl Refuges {
    pub fn new(world: &World) -> Self {
        let on_wheels =
            (0..world.people.len()).filter(|&index| world.people[index].wheels().is_some());
        Self(on_wheels.map(|index| (index, None)).collect())
    }

    pub fn update(&mut self, world: &mut World, decisions: &Decisions) {
        for at in 0..self.0.len() {
            let (index, stay) = self.0[at];
            if world.alarm_has_sounded
                && world.life.is_inside(index)
                && world.people[index].goal().is_none()
            {
                let stay = self.seek_shelter(world, index, &decisions.deciders[index], stay);
                let refuge = stay
                    .filter(|stay| stay.is_in)
                    .map(|stay| (stay.place, stay.since));
                world.life.shelter(index, refuge);
                self.0[at].1 = stay;
            }
        }
    }

    fn seek_shelter(
        &self,
        world: &mut World,
        index: usize,
        decider: &Decider,
        stay: Option<Stay>,
    ) -> Option<Stay> {
        let (here, now) = (world.spot(index), world.time);
        let place = match decider.destination {
            Some(Destination::Place(place))
                if world.model.setup().places[place as usize].kind == PlaceKind::Refuge =>
            {
                place
            }
            _ => {
                world.crowd.get_mut(index).1.is_settled = world.people[index].speed == 0.0;
                return None;
            }
        };
        let region = &world.model.places.areas[place as usize].region;
        let stop = here.at + world.crowd.body(index).velocity() * BRAKING;
        let is_in = here.sheet as usize == region.floor()
            && region.contains(here.at)
            && region.contains(stop);
        let walker = world.crowd.walker(index);
        let is_at_rest = walker.mode == Mode::Holding;
        let mut stay = match stay.filter(|stay| stay.place == place) {
            Some(stay) if stay.bay.is_none() && is_at_rest => return Some(stay),
            Some(stay) => stay,
            None if is_in => Stay {
                place,
                since: now,
                entrance: here.at,
                is_in,
                bay: None,
                chosen_at: now,
                tries: 0,
            },
            None => return None,
        };
        let blocked = (world.fleet.as_ref()).map_or(0.0, |fleet| fleet.blocked(index));
        let tried_for = (now - stay.chosen_at) as f32;
        let gives_up = blocked.min(tried_for) > PATIENCE || tried_for > LONGEST_TRY;
        stay.is_in = is_in;
        if stay.tries == 0 || (stay.bay.is_some() && gives_up) {
            (stay.chosen_at, stay.tries) = (now, stay.tries + 1);
            stay.bay = (stay.tries <= TRIES)
                .then(|| self.free_bay(world, index, &stay))
                .flatten();
        }
        let is_there = |bay: &Vec2| {
            is_in && bay.distance(here.at) < world.people[index].size(&world.model).half_length()
        };
        stay.bay = (stay.bay).filter(|bay| !is_there(bay) && walker.mode != Mode::CutOff);
        match stay.bay {
            Some(bay) => {
                let (floor, sheet) = (
                    region.floor(),
                    &world.model.building().sheets()[region.floor()],
                );
                let destination = Destination::Point {
                    floor: floor as u32,
                    position: sheet.to_plan(bay).truncate(),
                };
                if world.routes.destination(walker.route) != Some(destination) {
                    world.reroute(index, destination, decider.motion);
                }
            }
            None if !is_in => world.reroute(index, Destination::Place(place), decider.motion),
            None if !is_at_rest => world.settle(index),
            None => {}
        }
        (is_in || stay.bay.is_some()).then_some(stay)
    }

    /// The point furthest from the entrance to which nobody's place bars the way.
    fn free_bay(&self, world: &World, index: usize, stay: &Stay) -> Option<Vec2> {
        let region = &world.model.places.areas[stay.place as usize].region;
        let network = &world.routes.guide(world.crowd.walker(index).route)?.network;
        let (here, radius) = (world.spot(index).at, world.people[index].radius);
        let depth = |at: Vec2| at.distance(stay.entrance);
        let is_free = |bay: Vec2| {
            let way = Capsule::new(here, parked(world, index, Some(bay)).b, radius);
            let bars = |&(other, theirs): &(usize, Option<Stay>)| match theirs {
                Some(theirs) if theirs.place == stay.place && other != index => {
                    let place = parked(world, other, theirs.bay);
                    way.gap(&place) < BAY_GAP.min(Capsule::disc(here, radius).gap(&place) - 1e-3)
                }
                _ => false,
            };
            let node = network.locate(region.floor(), bay, Node::default());
            node.is_some() && !self.0.iter().any(bars)
        };
        let mut random = Key::of_run(0, stay.tries.into()).generator();
        let mut best = (
            depth(here) + world.people[index].size(&world.model).half_length(),
            None,
        );
        for bay in (0..BAYS).map(|_| region.point(random.random())) {
            if depth(bay) > best.0 && is_free(bay) {
                best = (depth(bay), Some(bay));
            }
        }
        best.1
    }
}

/// Where a vehicle will stand once its front is at `bay`, or else where it stands now.
fn parked(world: &World, index: usize, bay: Option<Vec2>) -> Capsule {
    let (body, size) = (
        world.crowd.body(index),
        world.people[index].size(&world.model),
    );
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
