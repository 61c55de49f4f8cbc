//! Reads what people perceive and decide, without changing the run.

use super::Simulation;
use crate::{
    behaviour::{CollectionState, Perception, Scratch},
    environment::Spot,
    outcome::{Decision, Location},
};
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// The rays that outline a whole circle of sight.
const RAYS: f32 = 180.0;
/// Metres between the points of a path that is shown, at most.
const PATH_STRIDE: f32 = 0.25;

impl Simulation {
    /// The name of the behaviour that a person last performed.
    pub fn behaviour_of(&self, id: u32) -> Option<&str> {
        let spec = self.world.people[id as usize - 1].spec(&self.world.model);
        let controller = &self.decisions.deciders[id as usize - 1].controller;
        Some(&controller.performed(spec)?.behaviour)
    }

    /// A person's collections and their strategies.
    pub fn controller_of(&self, id: u32) -> Vec<CollectionState<'_>> {
        let person = &self.world.people[id as usize - 1];
        let controller = &self.decisions.deciders[id as usize - 1].controller;
        controller.describe(person.spec(&self.world.model), person.key)
    }

    /// Points along the way that a person's route takes from where they are; none without one.
    pub fn path_of(&self, id: u32) -> Vec<Location> {
        let world = &self.world;
        let trace = |index: usize| {
            let guide = world.routes.guide(world.crowd.walker(index).route)?;
            let Spot { sheet, at } = world.spot(index);
            Some(guide.trace(sheet as usize, at, PATH_STRIDE))
        };
        let points = world.index_of(id).and_then(trace).into_iter().flatten();
        points
            .map(|(sheet, at)| self.location(Spot::new(sheet, at)))
            .collect()
    }

    /// The outline in plan of what someone who is inside sees, as a fan about their position,
    /// which is its first point. Walls and the smoke where they stand cut it short.
    pub fn field_of_view(&self, id: u32) -> Vec<DVec2> {
        if self.world.index_of(id).is_none() {
            return Vec::new();
        }
        let (world, mut scratch) = (&self.world, Scratch::default());
        let senses = Perception::new(world, &mut scratch);
        let eye = senses.eye(id as usize - 1);
        let degrees = world.people[id as usize - 1]
            .population(&world.model)
            .field_of_view;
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

    /// Has every later step keep its [`decisions`](Self::decisions).
    pub fn keep_decisions(&mut self) {
        self.decisions.keeps_changes = true;
    }

    /// The changes of collection or strategy at the start of the last step.
    pub fn decisions(&self) -> impl Iterator<Item = Decision<'_>> {
        self.decisions.changes().map(|change| {
            let spec = self.world.people[change.index as usize].spec(&self.world.model);
            let collection = change.collection.map(|index| &spec.collections[index]);
            let strategy = collection
                .zip(change.strategy)
                .map(|(order, place)| &order.strategies[place]);
            Decision {
                id: change.index + 1,
                time: self.world.time_at(self.world.tick - 1),
                collection: collection.map(|collection| collection.name.as_str()),
                behaviour: strategy.map(|strategy| strategy.behaviour.as_str()),
                location: self.last_seen(change.index as usize),
            }
        })
    }
}
