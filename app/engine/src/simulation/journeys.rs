//! The ends that are no exit: arriving at a goal, roaming for ever, and waiting in a refuge.

use super::{Simulation, refuges::Stay};
use crate::{
    behaviour::Request,
    environment::Spot,
    model::Model,
    outcome::{Footprint, Location, Status},
    people::{Goal, Person},
    walking::{self},
};
use outflow_sdk::{Destination, Motion};

/// Metres, on top of their radius, from someone who has the same goal and is there already,
/// within which a person has come as near to it as they can.
const NEAR_ENOUGH: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Underway,
    Roaming,
    /// At this many seconds from the start.
    Arrived(f64),
    Sheltered(Stay),
}

#[derive(Default)]
pub(super) struct Journeys {
    /// By index of id; empty where everyone walks out.
    pub stages: Vec<Stage>,
    /// Those who have a goal or wheels.
    pub travellers: Vec<usize>,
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
        let (world, size) = (world!(self), self.size_of(index));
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
            Some(Stage::Sheltered(stay)) if !stay.is_in => return None,
            Some(Stage::Sheltered(stay)) => Status::InRefuge {
                place: stay.place as usize,
                time: stay.since - alarm,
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
                (Stage::Underway | Stage::Sheltered(_), None) => self.seek_shelter(index, time),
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

    pub(super) fn reroute(&mut self, index: usize, destination: Destination) {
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

    pub(super) fn settle(&mut self, index: usize) {
        let slot = self.crowd.slots[index] as usize;
        let (body, walker) = (&mut self.crowd.bodies[slot], &mut self.crowd.walkers[slot]);
        walking::set_motion(&navigator!(self), body, walker, Motion::Wait);
        walker.is_settled = true;
    }
}
