//! Reads what people perceive and decide, without changing the run.

use super::Simulation;
use crate::{
    behaviour::{Perception, Scratch},
    environment::Spot,
    outcome::{Decision, Location},
};
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// The rays that outline a whole circle of sight.
const RAYS: f32 = 180.0;

impl Simulation {
    /// The number of a person's group, from 1.
    pub fn group_of(&self, id: u32) -> Option<u32> {
        Some(self.groups.of((id as usize).checked_sub(1)?)?.0)
    }

    /// The id of the leader of a person's group, while it has one.
    pub fn leader_of(&self, id: u32) -> Option<u32> {
        let (_, members) = self.groups.of((id as usize).checked_sub(1)?)?;
        Some(world!(self).leader(members)? as u32 + 1)
    }

    /// The outline in plan of what someone who is inside sees, as a fan about their position,
    /// which is its first point. Walls and the smoke where they stand cut it short.
    pub fn field_of_view(&self, id: u32) -> Vec<DVec2> {
        if self.person(id).is_none() {
            return Vec::new();
        }
        let (world, mut scratch) = (world!(self), Scratch::default());
        let senses = Perception::new(&world, &mut scratch);
        let eye = senses.eye(id as usize - 1);
        let degrees = self.model.setup().populations[self.population_of(id)].field_of_view;
        let angle = if eye.heading == Vec2::ZERO {
            TAU
        } else {
            degrees.to_radians() as f32
        };
        let rays = (RAYS * angle / TAU).ceil();
        let ends = (0..=rays as u32).map(|ray| {
            let turn = Vec2::from_angle(angle * (ray as f32 / rays - 0.5));
            let reach = turn.rotate(eye.heading.normalize_or(Vec2::X)) * eye.range;
            let share = senses
                .first_wall(eye.spot, eye.spot.at + reach)
                .unwrap_or(1.0);
            world.position(eye.spot) + world.in_plan(eye.spot, reach * share).as_dvec2()
        });
        std::iter::once(world.position(eye.spot))
            .chain(ends)
            .collect()
    }

    /// The smoke's extinction coefficient now, in 1/m, at a point in plan of a floor.
    pub fn smoke_at(&self, floor: usize, position: DVec2) -> f32 {
        let at = self.model.building().sheets()[floor].from_plan(position);
        self.model.smoke.extinction(
            Spot {
                sheet: floor as u32,
                at,
            },
            self.time(),
        )
    }

    /// Has every later step keep its [`decisions`](Self::decisions).
    pub fn keep_decisions(&mut self) {
        self.minds.keeps_changes = true;
    }

    /// The changes of collection or strategy at the start of the last step.
    pub fn decisions(&self) -> impl Iterator<Item = Decision<'_>> {
        self.minds.changes().map(|change| {
            let spec = self.people[change.index as usize].spec(&self.model);
            let collection = change.collection.map(|index| &spec.collections[index]);
            let strategy = collection
                .zip(change.strategy)
                .map(|(order, place)| &order.strategies[place]);
            let (_, spot, ..) = self.ending(change.index as usize);
            let location: Location = self.location(spot);
            Decision {
                id: change.index + 1,
                time: self.time_at(self.tick - 1),
                collection: collection.map(|collection| collection.name.as_str()),
                behaviour: strategy.map(|strategy| strategy.behaviour.as_str()),
                location,
            }
        })
    }
}
