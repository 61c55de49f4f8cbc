//! What a program does to a run between two steps.

use super::Simulation;
use crate::{
    behaviour::Command,
    environment::Spot,
    model::{Capsule, show},
    people::{Person, Stage},
    setup::MAX_PEOPLE,
    walking::CORE_SHARE,
};
use glam::DVec2;

/// Metres from a point within which the centre of any body that covers it lies.
const REACH: f32 = 3.0;

impl Simulation {
    /// Tells people what to do from the next step on, or with no command lets them decide for
    /// themselves again. If that is refused for one, it is for all.
    pub fn command(&mut self, commands: &[(u32, Option<Command>)]) -> Result<(), String> {
        for &(id, command) in commands {
            self.check_command(id, command)?;
        }
        for &(id, command) in commands {
            (self.decisions).command(&mut self.world, id as usize - 1, command);
            self.stall.wait(self.world.time);
        }
        Ok(())
    }

    fn check_command(&self, id: u32, command: Option<Command>) -> Result<(), String> {
        let world = &self.world;
        world.check_person(id)?;
        let index = id as usize - 1;
        let Some(command) = command else {
            return Ok(());
        };
        match command {
            Command::Go { destination, .. } => world.check_destination(destination)?,
            Command::Steer(velocity) if !velocity.is_finite() => {
                return Err(format!("the velocity for person {id} is not finite"));
            }
            _ => {}
        }
        let why_not = match world.life.stage(index) {
            Stage::Expected => "has not come in yet",
            Stage::Out(_) => "has left",
            Stage::Fallen(_) => "has fallen",
            Stage::Arrived { .. } => "is at their goal for good",
            _ if world.teams.of_patient(index).is_some() => "moves only with staff",
            _ => return Ok(()),
        };
        Err(format!("person {id} {why_not}"))
    }

    /// Puts new members of a population at points of a floor, and gives their ids. They hear the
    /// alarm as those from a source do. If one has no room, none is added.
    pub fn add_people(
        &mut self,
        population: usize,
        floor: usize,
        points: &[DVec2],
    ) -> Result<Vec<u32>, String> {
        let (model, first) = (self.world.model.clone(), self.world.people.len());
        let given = &model.setup().populations[population];
        let is_walker = model.setup().types[given.pedestrian_type].chassis.is_none();
        let is_in_team = given.assistance.is_some() || !given.assists.is_empty();
        if !is_walker || is_in_team || !given.journey.needs_exit() {
            return Err(format!(
                "nobody can be added to population `{}`: only walkers without a goal, who neither give nor need assistance",
                given.name
            ));
        }
        if first + points.len() > MAX_PEOPLE {
            return Err("that would pass the limit of 5 million people".into());
        }
        let people = Vec::from_iter(points.iter().zip(first..).map(|(&point, number)| {
            let mut person = Person::draw(self.key, &model, population, number);
            person.start = Spot::from_plan(model.building(), floor, point);
            person
        }));
        self.check_room(&people, points)?;
        for person in people {
            self.enrol(person);
        }
        self.stall.wait(self.world.time);
        Ok((first as u32 + 1..=self.world.people.len() as u32).collect())
    }

    /// Bodies may press on each other as far as listed positions may.
    fn check_room(&self, people: &[Person], points: &[DVec2]) -> Result<(), String> {
        let (world, mut edges) = (&self.world, Vec::new());
        let refuse = |at: usize, why: &str| Err(format!("a person at {} {why}", show(points[at])));
        for (at, person) in people.iter().enumerate() {
            let (spot, radius) = (person.start, person.radius);
            let core = Capsule::disc(spot.at, radius * CORE_SHARE);
            if !(spot.at.is_finite() && world.sheet(spot).contains(spot.at)) {
                let floor = &world.model.building().surfaces()[spot.sheet as usize].name;
                return refuse(at, &format!("would not be on floor `{floor}`"));
            }
            if !world.is_clear(spot.sheet, core, &mut edges) {
                return refuse(at, "would overlap a wall");
            }
            let near = (world.crowd.grid).in_box(spot.sheet, spot.at - REACH, spot.at + REACH);
            for other in near.flatten().map(|slot| world.crowd.bodies[slot].index) {
                let (mut theirs, them) = (world.capsule(other as usize), other as usize);
                if world.people[them].wheels().is_none() {
                    theirs.radius *= CORE_SHARE;
                }
                if theirs.gap(&core) < 0.0 {
                    return refuse(at, &format!("would overlap person {}", other + 1));
                }
            }
        }
        let mut by_x = Vec::from_iter(0..people.len());
        by_x.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
        for (place, &at) in by_x.iter().enumerate() {
            let is_near = |other: &&usize| points[**other].x - points[at].x < f64::from(REACH);
            for &other in by_x[place + 1..].iter().take_while(is_near) {
                let least = (people[at].radius + people[other].radius) * CORE_SHARE;
                if points[at].distance(points[other]) < f64::from(least) {
                    let there = show(points[other]);
                    return refuse(at, &format!("would overlap the one at {there}"));
                }
            }
        }
        Ok(())
    }

    /// Gives one more person their place in every system that keeps something for each.
    fn enrol(&mut self, person: Person) {
        let (index, spot) = (self.world.people.len(), person.start);
        self.world.enrol(person);
        let (world, count) = (&self.world, index + 1);
        self.decisions.enrol(world);
        self.route_choices.grow(world);
        self.walking.grow(count);
        self.escalators.grow(count);
        self.crossings.grow(count);
        self.hold_ups.grow(count);
        self.reprieves.grow(count);
        self.occupancy.grow(count, world.alarm_has_sounded);
        if world.alarm_has_sounded {
            self.occupancy.enter(world.model.building(), index, spot);
        }
    }
}
