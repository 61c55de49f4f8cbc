//! The ends that are no exit: arriving at a goal, roaming for ever, and waiting in a refuge.

use super::Simulation;
use crate::{
    Footprint, Location, Model, Status,
    decide::Request,
    movement::{self, Mode},
    person::{Goal, Person, Spot},
    random::Key,
};
use glam::Vec2;
use outflow_building::Node;
use outflow_sdk::{Destination, Motion, PlaceKind};
use rand::Rng;

/// Metres, on top of their radius, from someone who has the same goal and is there already,
/// within which a person has come as near to it as they can.
const NEAR_ENOUGH: f32 = 0.25;
/// Points of a refuge that are tried for a bay, and metres kept between two bays.
const BAYS: usize = 100;
const BAY_GAP: f32 = 0.1;
/// Seconds that someone inside a refuge tries to get further in.
const PARKING: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Underway,
    Roaming,
    /// At this many seconds from the start.
    Arrived(f64),
    /// Inside a refuge since `time`, and making for a free spot at its back or at rest there.
    Sheltered {
        place: u32,
        time: f64,
        bay: Option<Vec2>,
    },
}

#[derive(Default)]
pub(super) struct Journeys {
    /// By index of id; empty where everyone walks out.
    stages: Vec<Stage>,
    /// Those who have a goal or wheels.
    travellers: Vec<usize>,
    arrived: Vec<usize>,
    obstacles: usize,
    /// Those who have arrived and are no obstacles.
    done: usize,
}

impl Journeys {
    pub fn new(model: &Model, people: &[Person]) -> Self {
        let travels =
            |&index: &usize| people[index].goal().is_some() || people[index].wheels().is_some();
        let travellers: Vec<usize> = (0..people.len()).filter(travels).collect();
        Self {
            stages: vec![Stage::Underway; travellers.last().map_or(0, |last| last + 1)],
            arrived: Vec::with_capacity(travellers.len()),
            travellers,
            obstacles: people
                .iter()
                .filter(|person| person.is_obstacle(model))
                .count(),
            done: 0,
        }
    }
}

impl Simulation {
    /// The length and the heading of someone inside who has a rigid body.
    pub fn footprint_of(&self, id: u32) -> Option<Footprint> {
        self.person(id)?;
        let index = id as usize - 1;
        let (world, (_, size)) = (world!(self), self.fleet.as_ref()?.body_of(index)?);
        Some(Footprint {
            kinematics: self.people[index].wheels()?,
            facing: world.in_plan(world.spot(index), world.body(index).heading),
            length: 2.0 * size.half_length(),
        })
    }

    /// The point that someone is making for instead of an exit.
    pub fn goal_of(&self, id: u32) -> Option<Location> {
        let person = self.people.get((id as usize).checked_sub(1)?)?;
        Some(self.location(person.goal()?.spot))
    }

    /// The colour that the scenario gives someone: red, green and blue.
    pub fn colour_of(&self, id: u32) -> Option<[u8; 3]> {
        let population = self.people.get((id as usize).checked_sub(1)?)?.population;
        let colours = &self.model.setup().populations[population as usize]
            .look
            .colours;
        let first = self
            .people
            .partition_point(|person| person.population < population);
        Some(colours[(id as usize - 1 - first).checked_rem(colours.len())?])
    }

    /// Whether all who are still inside have arrived or are obstacles. Obstacles alone go on.
    pub(super) fn journeys_are_over(&self) -> bool {
        let Journeys {
            obstacles, done, ..
        } = self.journeys;
        obstacles + done >= self.inside && obstacles < self.people.len()
    }

    pub(super) fn journey_status(&self, index: usize) -> Option<Status> {
        let alarm = self.model.setup().settings.alarm;
        Some(match self.journeys.stages.get(index) {
            _ if self.people[index].is_obstacle(&self.model) => Status::Obstacle,
            None | Some(Stage::Underway) => return None,
            Some(Stage::Roaming) => Status::Roaming,
            Some(Stage::Arrived(time)) => Status::Arrived { time: time - alarm },
            Some(&Stage::Sheltered { place, time, .. }) => Status::InRefuge {
                place: place as usize,
                time: time - alarm,
            },
        })
    }

    /// Takes in what strategies asked of their goals, and notes who has got where.
    pub(super) fn follow_journeys(&mut self, time: f64) {
        while let Some((index, request)) = self.minds.take_request() {
            match request {
                Request::RoamTo(point) => self.roam(index, point),
                Request::Arrive if self.people[index].goal().is_some() => self.arrive(index, time),
                Request::Arrive => {}
            }
        }
        for at in 0..self.journeys.travellers.len() {
            let index = self.journeys.travellers[at];
            if !self.minds.alarm_has_sounded() || !world!(self).is_inside(index) {
                continue;
            }
            match (self.journeys.stages[index], self.people[index].goal()) {
                (Stage::Underway, Some(goal)) if self.has_reached(index, goal) => {
                    self.arrive(index, time)
                }
                (Stage::Underway | Stage::Sheltered { .. }, None) => self.seek_shelter(index, time),
                _ => {}
            }
        }
    }

    fn roam(&mut self, index: usize, point: glam::DVec2) {
        let (slot, floors) = (
            self.crowd.slots[index] as usize,
            self.model.setup().plan.floors.len(),
        );
        let sheet = self.crowd.bodies[slot].sheet;
        if sheet as usize >= floors {
            return;
        }
        let person = &mut self.people[index];
        let journey = &self.model.setup().populations[person.population as usize].journey;
        person.extras().goal = Some(Goal {
            spot: Spot {
                sheet,
                at: self.model.building().sheets()[sheet as usize].from_plan(point),
            },
            threshold: journey
                .goal_threshold
                .map_or(person.radius, |metres| metres as f32),
        });
        let stages = &mut self.journeys.stages;
        stages.resize(stages.len().max(index + 1), Stage::Underway);
        stages[index] = Stage::Roaming;
        if let Some(destination) = self.minds.minds[index].destination {
            self.reroute(index, destination);
        }
    }

    fn reroute(&mut self, index: usize, destination: Destination) {
        let walker = &mut self.crowd.walkers[self.crowd.slots[index] as usize];
        self.routes.release(walker.route);
        walker.route = self.routes.number(
            &self.model,
            &self.gates.open,
            &self.people[index],
            destination,
        );
        walker.nearest_yet = f32::INFINITY;
        walker.change(|course, _| course.leeway = 0.0);
        if let Some(fleet) = self.fleet.as_mut().filter(|_| walker.is_rigid) {
            fleet.command(index, self.minds.minds[index].motion);
        }
    }

    fn has_reached(&self, index: usize, goal: Goal) -> bool {
        let (world, radius) = (world!(self), self.people[index].radius);
        let here = world.spot(index);
        let stands_before_it = |&other: &usize| {
            let them = &self.people[other];
            them.goal().is_some_and(|theirs| {
                theirs.spot.at == goal.spot.at && theirs.spot.sheet == goal.spot.sheet
            }) && world.spot(other).at.distance(here.at) < 2.0 * radius + them.radius + NEAR_ENOUGH
        };
        // Those who have arrived cannot cover more ground than this, however they stand.
        let crowd = 4.0 * (radius + NEAR_ENOUGH) * (self.journeys.arrived.len() as f32).sqrt();
        let distance = here.at.distance(goal.spot.at);
        here.sheet == goal.spot.sheet
            && (distance <= goal.threshold
                || (distance < crowd && self.journeys.arrived.iter().any(stands_before_it)))
    }

    fn arrive(&mut self, index: usize, time: f64) {
        if self.journeys.stages[index] == Stage::Underway {
            self.journeys.stages[index] = Stage::Arrived(time);
            self.journeys.arrived.push(index);
            self.journeys.done += usize::from(!self.people[index].is_obstacle(&self.model));
            self.minds.retire(index);
            self.watch.note_progress(time);
            self.settle(index);
        }
    }

    fn settle(&mut self, index: usize) {
        let slot = self.crowd.slots[index] as usize;
        let (body, walker) = (&mut self.crowd.bodies[slot], &mut self.crowd.walkers[slot]);
        movement::set_motion(&navigator!(self), body, walker, Motion::Wait);
        walker.is_settled = true;
    }

    /// Takes someone who has come into their refuge on to its back, to leave room for the next.
    fn seek_shelter(&mut self, index: usize, now: f64) {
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
        let region = &self.model.places.venues[place as usize].region;
        let is_in = here.sheet as usize == region.floor() && region.contains(here.at);
        let (time, bay) = match self.journeys.stages[index] {
            Stage::Sheltered {
                place: theirs,
                time,
                bay,
            } if theirs == place => (time, bay),
            _ if is_in => (now, self.free_bay(index, place)),
            _ => return self.journeys.stages[index] = Stage::Underway,
        };
        let (walker, blocked) = (
            &self.crowd.walkers[slot],
            self.fleet
                .as_ref()
                .map_or(0.0, |fleet| fleet.blocked(index)),
        );
        let is_there = |bay: &Vec2| {
            bay.distance(here.at) < self.reach(index)
                || blocked > PARKING
                || walker.mode == Mode::CutOff
        };
        let bay = bay.filter(|bay| !is_there(bay));
        self.journeys.stages[index] = if is_in || bay.is_some() {
            Stage::Sheltered { place, time, bay }
        } else {
            Stage::Underway
        };
        match bay {
            Some(bay) => {
                let position = self.model.building().sheets()[region.floor()]
                    .to_plan(bay)
                    .truncate();
                let destination = Destination::Point {
                    floor: region.floor() as u32,
                    position,
                };
                if self.routes.destination(walker.route) != Some(destination) {
                    self.reroute(index, destination);
                }
            }
            None if is_in && walker.mode != Mode::Holding => self.settle(index),
            None => {}
        }
    }

    /// Metres from a rider's centre to its end.
    fn reach(&self, index: usize) -> f32 {
        let body = self.fleet.as_ref().and_then(|fleet| fleet.body_of(index));
        body.map_or(self.people[index].radius, |(_, size)| size.half_length())
    }

    /// The spot of a refuge that is furthest from someone who has just come in, and is nobody's.
    fn free_bay(&self, index: usize, place: u32) -> Option<Vec2> {
        let (world, region) = (
            world!(self),
            &self.model.places.venues[place as usize].region,
        );
        let (here, network) = (
            world.spot(index),
            &self.routes.guide(world.walker(index).route)?.network,
        );
        let is_theirs = |at: Vec2, other: usize| match self.journeys.stages[other] {
            Stage::Sheltered {
                place: theirs, bay, ..
            } if theirs == place => {
                let room = self.people[index].radius + self.people[other].radius + BAY_GAP;
                bay.unwrap_or(world.spot(other).at).distance(at) < room.max(self.reach(other))
            }
            _ => false,
        };
        let is_free = |&at: &Vec2| {
            network
                .locate(region.floor(), at, Node::default())
                .is_some()
                && !self
                    .journeys
                    .travellers
                    .iter()
                    .any(|&other| is_theirs(at, other))
        };
        let mut random = Key::of_run(0, 0).generator();
        let spots = (0..BAYS)
            .map(|_| region.point(random.random()))
            .filter(is_free);
        spots.max_by(|a, b| a.distance(here.at).total_cmp(&b.distance(here.at)))
    }
}
