//! People breathe, and those who pass their own limit fall.

use crate::{
    environment::{INSTANT, Spot},
    events::Event,
    people::{Breathing, Fall, Stage},
    world::World,
};

/// Seconds between two breaths, which come just before the decisions that everyone makes.
const INTERVAL: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Falls {
    next_round: f64,
}

impl Falls {
    /// Those who are inside take their first breath.
    pub fn new(world: &mut World) -> Self {
        let (model, now) = (&world.model, world.model.smoke.at(0.0));
        for body in world.crowd.bodies.iter().filter(|_| model.smoke.exists()) {
            world.breathing[body.index as usize].breathe(model, &now, body.spot());
        }
        Self {
            next_round: INTERVAL,
        }
    }

    /// Comes after the strides of a step, and before the crowd is sorted.
    pub fn update(&mut self, world: &mut World) {
        if world.breathing.is_empty() {
            return;
        }
        for at in 0..world.life.events.len() {
            if let Event::Left { id, .. } = world.life.events[at] {
                last_breath(world, id as usize - 1);
            }
        }
        let time = world.span().end();
        if time + INSTANT < self.next_round {
            return;
        }
        self.next_round += INTERVAL;
        let model = world.model.clone();
        let now = model.smoke.at(time);
        // A passenger who is overcome has nowhere to fall until their car lets them out.
        for passenger in world.lifts.cars.iter().flat_map(|car| &car.passengers) {
            if let Some(landing) = world.whereabouts(passenger.index) {
                world.breathing[passenger.index].breathe(&model, &now, landing);
            }
        }
        for slot in 0..world.crowd.moved.len() {
            let body = &world.crowd.moved[slot];
            let (index, spot) = (body.index as usize, body.spot());
            if world.life.is_inside(index)
                && !world.people[index].is_obstacle(&model)
                && let Some(time) = world.breathing[index].breathe(&model, &now, spot)
            {
                let condition = world.crowd.walkers[slot].condition();
                let (distance, queueing) = (condition.distance, condition.queueing);
                world.set_route(index, None);
                world.remove_body(index);
                world.life.fall(
                    index,
                    Fall {
                        time,
                        spot,
                        distance,
                        queueing,
                    },
                );
            }
        }
    }
}

/// Whoever has reached an exit gets through it, whatever the last stride has given them.
fn last_breath(world: &mut World, index: usize) {
    if let Stage::Out(departure) = world.life.stage(index) {
        let model = &world.model;
        let floor = model.building().gates()[departure.exit as usize].floor;
        let now = model.smoke.at(departure.time);
        world.breathing[index].breathe(model, &now, Spot::new(floor, departure.at));
    }
}

/// What someone who is inside has breathed by now, and when they fell if that felled them. Once the run
/// `is_over` they stay where they are for as long as the air is known.
pub(crate) fn breathe_on(world: &World, index: usize, is_over: bool) -> (Breathing, Option<f64>) {
    let (model, spot, mut breathing) = (
        &world.model,
        world.spot(index),
        world.breathing[index].clone(),
    );
    let horizon = model.smoke.horizon(model.setup().settings.max_time);
    let later = is_over.then(|| model.smoke.changes(spot, world.time, horizon));
    let mut times = [world.time].into_iter().chain(later.into_iter().flatten());
    let fell = times.find_map(|time| breathing.breathe(model, &model.smoke.at(time), spot));
    (breathing, fell)
}
