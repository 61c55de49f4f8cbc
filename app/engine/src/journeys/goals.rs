//! People who go to a goal instead of an exit, or roam from one to the next.

use crate::{
    behaviour::{Decisions, Request},
    environment::Spot,
    people::{Goal, Stage},
    world::World,
};
use glam::DVec2;

/// Metres, on top of their radius, from someone who has the same goal and is there already,
/// within which a person has come as near to it as they can.
const NEAR_ENOUGH: f32 = 0.25;
/// Metres a second from which someone is not held up.
const GETTING_ON: f32 = 0.3;

pub(crate) struct GoalSeekers {
    /// Those who have a goal from the start.
    all: Vec<usize>,
    arrived: Vec<usize>,
    obstacles: usize,
    /// Those who have arrived and are no obstacles.
    done: usize,
}

impl GoalSeekers {
    pub fn new(world: &World) -> Self {
        let people = &world.people;
        let all: Vec<usize> = (0..people.len())
            .filter(|&index| people[index].goal().is_some())
            .collect();
        Self {
            arrived: Vec::with_capacity(all.len()),
            all,
            obstacles: people
                .iter()
                .filter(|person| person.is_obstacle(&world.model))
                .count(),
            done: 0,
        }
    }

    /// Whether all who are still inside have arrived or are obstacles. Obstacles alone go on.
    pub fn are_done(&self, world: &World) -> bool {
        self.obstacles + self.done >= world.life.inside() && self.obstacles < world.people.len()
    }

    /// Takes in what strategies asked of their goals, and notes who has got there.
    pub fn update(&mut self, world: &mut World, decisions: &Decisions) {
        self.arrived.retain(|&index| {
            let has_fallen = !world.life.is_inside(index);
            self.done -= usize::from(has_fallen);
            !has_fallen
        });
        for (index, request) in decisions.requests() {
            match request {
                Request::RoamTo(point) => roam(world, decisions, index, point),
                Request::Arrive if world.people[index].goal().is_some() => {
                    self.arrive(world, index)
                }
                _ => {}
            }
        }
        for at in 0..self.all.len() {
            let index = self.all[at];
            if world.alarm_has_sounded
                && world.life.stage(index) == Stage::Inside
                && (world.people[index].goal())
                    .is_some_and(|goal| self.has_reached(world, index, goal))
            {
                self.arrive(world, index);
            }
        }
    }

    fn has_reached(&self, world: &World, index: usize, goal: Goal) -> bool {
        let (here, radius) = (world.spot(index), world.people[index].radius);
        let stands_before_it = |&other: &usize| {
            let them = &world.people[other];
            them.goal().is_some_and(|theirs| theirs.spot == goal.spot)
                && world.spot(other).at.distance(here.at) < 2.0 * radius + them.radius + NEAR_ENOUGH
        };
        // Those who have arrived cannot cover more ground than this, however they stand.
        let crowd = 4.0 * (radius + NEAR_ENOUGH) * (self.arrived.len() as f32).sqrt();
        // Whoever is on foot and still gets on walks round them, or a file would grow a long tail.
        let gets_on = !world.crowd.walker(index).is_rigid
            && world.crowd.body(index).velocity().length() > GETTING_ON;
        let crowd = if gets_on { crowd / 2.0 } else { crowd };
        let distance = here.at.distance(goal.spot.at);
        here.sheet == goal.spot.sheet
            && (distance <= goal.threshold
                || (distance < crowd && self.arrived.iter().any(stands_before_it)))
    }

    fn arrive(&mut self, world: &mut World, index: usize) {
        if world.life.arrive(index, world.time) {
            self.arrived.push(index);
            self.done += usize::from(!world.people[index].is_obstacle(&world.model));
            world.settle(index);
        }
    }
}

fn roam(world: &mut World, decisions: &Decisions, index: usize, point: DVec2) {
    let floor = world.spot(index).sheet as usize;
    if floor >= world.model.setup().plan.floors.len() {
        return;
    }
    let goal = Spot::from_plan(world.model.building(), floor, point);
    world.people[index].set_goal(&world.model, goal);
    world.life.roam(index);
    let decider = &decisions.deciders[index];
    if let Some(destination) = decider.destination() {
        world.reroute(index, destination, decider.motion());
    }
}
