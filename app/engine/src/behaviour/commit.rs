//! Commits what people decided, one after another, since they share routes and alert each other.

use super::{Alert, Decisions, Perception};
use crate::{events::Event, parallel::CHUNK, walking::Mode, world::World};
use glam::Vec2;
use outflow_sdk::{EVACUATION, Motion, NORMAL};

impl Decisions {
    /// Ends the pre-movement of those who were alerted, and their ordinary life. They decide in the next step.
    pub fn spread_alerts(&mut self, world: &mut World) {
        for &alert in (self.live.iter()).flat_map(|&chunk| &self.outboxes[chunk].alerts) {
            match alert {
                Alert::Own(index) => self.alerted.push(index),
                Alert::Others { by, metres } => Perception::new(world, &mut self.scratch.get())
                    .within_call(by as usize, metres, &mut self.alerted),
            }
        }
        for at in 0..self.alerted.len() {
            let index = self.alerted[at] as usize;
            if !world.alarm_has_sounded {
                world.life.flee(index);
            }
            self.deciders[index].is_steady = false;
            if !world.life.alert(index) || world.crowd.walker(index).is_settled {
                continue;
            }
            let (decider, person) = (&mut self.deciders[index], &world.people[index]);
            let normal = person.spec(&world.model).collection(NORMAL);
            if !world.is_evacuating(index) && decider.controller.active_index() == normal {
                decider.restart(&world.model, person, EVACUATION);
                self.outboxes[index / CHUNK].note_changed(index);
            }
            self.enlist(index);
        }
        self.alerted.clear();
    }

    /// Whoever leaves before the alarm has fled too if a strategy began their evacuation, or if they
    /// go with a group of whom someone has.
    pub fn note_flight(&self, world: &mut World) {
        for at in 0..world.life.events.len() {
            let Event::Left { id, time, .. } = world.life.events[at] else {
                continue;
            };
            if time >= world.model.setup().settings.alarm {
                continue;
            }
            let index = id as usize - 1;
            let evacuation = world.people[index]
                .spec(&world.model)
                .collection(EVACUATION);
            let mut group = world.groups.of(index).map_or(0..0, |(_, members)| members);
            if evacuation.is_some() && self.deciders[index].controller.active_index() == evacuation
                || group.any(|member| world.life.has_fled(member))
            {
                world.life.flee(index);
            }
        }
    }

    /// Gives everyone whose intent has changed its pace, route and motion.
    pub fn commit_intents(&self, world: &mut World) {
        for &chunk in &self.live {
            let changed =
                || (self.outboxes[chunk].changed.iter()).map(|&at| chunk * CHUNK + usize::from(at));
            world.prefetch(changed());
            changed().for_each(|index| self.commit_intent(world, index));
        }
    }

    fn commit_intent(&self, world: &mut World, index: usize) {
        let (settings, decider) = (world.model.setup().settings, &self.deciders[index]);
        if world.alarms.is_unaware(index) {
            let evacuation = world.people[index]
                .spec(&world.model)
                .collection(EVACUATION);
            if evacuation.is_some() && decider.controller.active_index() == evacuation {
                world.alarms.rouse(index);
            }
        }
        if decider.motion() != Motion::Wait
            && world.is_evacuating(index)
            && !world.teams.holds(index)
        {
            world.life.set_off(index, world.time, settings.alarm);
        }
        (world.speeds).set_pace(index, decider.pace.of(decider.in_smoke));
        if world.routes.destination(world.crowd.walker(index).route) != decider.destination() {
            world.set_route(index, decider.destination());
        }
        let (&mut body, walker) = world.crowd.get_mut(index);
        if walker.mode.waits() || walker.mode == Mode::Steering {
            walker.nearest_yet = f32::INFINITY;
        }
        let motion = match decider.motion() {
            // Without a path there is nothing to follow, which is not the same as being cut off.
            motion if motion.follows_path() && decider.destination().is_none() => Motion::Wait,
            Motion::Drive { speed, turn_rate } if !walker.is_rigid => {
                let heading = world.in_plan(body.spot(), body.heading);
                let turn = Vec2::from_angle(turn_rate * settings.time_step as f32);
                Motion::Steer(turn.rotate(heading.normalize_or(Vec2::X)) * speed)
            }
            motion => {
                world.command_vehicle(index, motion);
                motion
            }
        };
        world.set_motion(index, motion);
    }
}
