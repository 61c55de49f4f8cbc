//! Reads what the fire has done to people, without changing the run.

use super::Simulation;
use crate::{
    journeys::breathe_on,
    outcome::{Exposure, PersonState},
    people::Stage,
};
use glam::Vec2;

impl Simulation {
    /// Someone's exposure so far. It is none without a fire, for an obstacle, and before they come in.
    pub fn exposure_of(&self, id: u32) -> Option<Exposure> {
        let (world, index) = (&self.world, (id as usize).checked_sub(1)?);
        let (so_far, person) = (world.breathing.get(index)?, &world.people[index]);
        let (breathing, fell) = match world.life.stage(index) {
            _ if person.is_obstacle(&world.model) => return None,
            Stage::Fallen(fall) => (so_far.clone(), Some(fall.time)),
            Stage::InLift { .. } => (so_far.clone(), so_far.overcome),
            _ if world.life.is_inside(index) => breathe_on(world, index, self.is_over()),
            _ => (so_far.clone(), None),
        };
        let alarm = world.model.setup().settings.alarm;
        let due = world.alarm_of(index) + person.pre_movement;
        let cut = match world.life.set_off_after(index) {
            _ if !world.life.is_alerted(index) => 0.0,
            Some(set_off) => due - alarm - f64::from(set_off),
            None if world.life.has_fled(index) => person.pre_movement,
            None => 0.0,
        };
        Some(Exposure {
            fell: fell.map(|time| time - alarm),
            pre_movement_cut: cut.clamp(0.0, person.pre_movement),
            ..breathing.outcome(&world.model, |spot| self.location(spot))?
        })
    }

    /// Whether the run has gone on after the end of a computed fire's data.
    pub fn outlasts_fire(&self) -> bool {
        let step = self.world.model.setup().settings.time_step;
        (self.world.model.computed_fire()).is_some_and(|fire| self.time() > fire.end + step)
    }

    /// Someone who lies where they fell. They have no body that others would have to go round.
    pub(super) fn fallen(&self, index: usize) -> Option<PersonState> {
        let Stage::Fallen(fall) = self.world.life.stage(index) else {
            return None;
        };
        Some(PersonState {
            id: index as u32 + 1,
            location: self.location(fall.spot),
            velocity: Vec2::ZERO,
            wanted_velocity: Vec2::ZERO,
            free_speed: 0.0,
            radius: self.world.people[index].radius,
            density: 0.0,
            exit: None,
            cut_off: false,
            has_fallen: true,
            lift: None,
        })
    }
}
