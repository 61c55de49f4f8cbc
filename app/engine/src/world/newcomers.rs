//! People whom the scenario does not have, and who are added while it runs.

use super::World;
use crate::people::{Breathing, Person};
use outflow_sdk::Destination;

impl World {
    /// Adds a walker at their start, between two steps.
    pub fn enrol(&mut self, person: Person) {
        let (model, index, spot) = (&self.model, self.people.len(), person.start);
        if model.smoke.exists() {
            let mut breathing = Breathing::new(model, &person);
            breathing.breathe(model, &model.smoke.at(self.time), spot);
            self.breathing.push(breathing);
            self.smoke_memories.push(Default::default());
        }
        if model.smoke.computed.is_some() {
            self.lookouts.push(Default::default());
        }
        if !model.apparatus.waypoints.is_empty() {
            self.itineraries.push(Default::default());
        }
        if !self.lifts.cars.is_empty() {
            self.lifts.ridden.push(None);
        }
        if person.spec(model).has_group_strategy {
            self.groups.add_alone(index);
        }
        if let Some(fleet) = &mut self.fleet {
            fleet.add_walker(index, person.radius);
        }
        let now = (self.tick, self.time);
        (self.alarms).enrol(model, index, spot, now, self.alarm_has_sounded);
        self.life.enrol();
        self.speeds.add(model, &person);
        self.crowd.slots.push(u32::MAX);
        self.crowd.add(index, &person, spot);
        self.people.push(person);
    }

    /// Says what is wrong with a destination that a strategy or a program has named.
    pub fn check_destination(&self, destination: Destination) -> Result<(), String> {
        match destination {
            Destination::Person(id) => self.check_person(id),
            _ => self.model.check_destination(destination),
        }
    }

    /// The same for an id.
    pub fn check_person(&self, id: u32) -> Result<(), String> {
        let count = self.people.len();
        match (1..=count).contains(&(id as usize)) {
            true => Ok(()),
            false => Err(format!(
                "there is no person {id}; the scenario has {count}, counted from 1"
            )),
        }
    }
}
