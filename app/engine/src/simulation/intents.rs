//! Commits what people decided, one after another, since they share routes and alert each other.

use super::Simulation;
use crate::walking::{self, Mode};
use glam::Vec2;
use outflow_sdk::Motion;

impl Simulation {
    /// Ends the pre-movement of those who were alerted.
    pub(super) fn spread_alerts(&mut self) {
        let mut found = std::mem::take(&mut self.newly_alerted);
        self.minds.find_alerted(&world!(self), &mut found);
        for index in found.drain(..).map(|index| index as usize) {
            self.alerted.resize(self.people.len(), false);
            if !std::mem::replace(&mut self.alerted[index], true)
                && !world!(self).walker(index).is_settled
            {
                self.minds.rouse(&self.model, index, &self.people[index]);
            }
        }
        self.newly_alerted = found;
    }

    pub(super) fn adopt_intents(&mut self, time: f64) {
        let settings = &self.model.setup().settings;
        for index in self.minds.changed() {
            let (mind, person) = (&self.minds.minds[index], &mut self.people[index]);
            if mind.motion != Motion::Wait
                && person.set_off.is_nan()
                && self.minds.alarm_has_sounded()
            {
                person.set_off = (time - settings.alarm).max(0.0) as f32;
            }
            person.pace = mind.pace.of(mind.in_smoke);
            let slot = self.crowd.slots[index] as usize;
            let (body, walker) = (&mut self.crowd.bodies[slot], &mut self.crowd.walkers[slot]);
            if self.routes.destination(walker.route) != mind.destination {
                self.routes.release(walker.route);
                walker.route = mind.destination.map_or(u32::MAX, |destination| {
                    self.routes
                        .number(&self.model, &self.gates.open, person, destination)
                });
                walker.nearest_yet = f32::INFINITY;
            }
            if matches!(walker.mode, Mode::Holding | Mode::Steering) {
                walker.nearest_yet = f32::INFINITY;
            }
            let motion = match mind.motion {
                // Without a path there is nothing to follow, which is not the same as being cut off.
                motion if motion.follows_path() && mind.destination.is_none() => Motion::Wait,
                motion if walker.is_rigid => {
                    (self.fleet.as_mut()).map_or(motion, |fleet| fleet.command(index, motion))
                }
                Motion::Drive { speed, turn_rate } => {
                    let sheet = &self.model.building().sheets()[body.sheet as usize];
                    let heading = sheet.direction_to_plan(body.position(), body.heading);
                    let turn = Vec2::from_angle(turn_rate * settings.time_step as f32);
                    Motion::Steer(turn.rotate(heading.normalize_or(Vec2::X)) * speed)
                }
                motion => motion,
            };
            walking::set_motion(&navigator!(self), body, walker, motion);
        }
    }

    /// What people walked and queued in ordinary life is no part of their evacuation.
    pub(super) fn restart_counts(&mut self) {
        for walker in &mut self.crowd.walkers {
            walker.change(|_, condition| (condition.distance, condition.queueing) = (0.0, 0.0));
        }
    }

    /// Lets in those who arrive. Nobody comes in once the alarm has sounded.
    pub(super) fn admit_arrivals(&mut self, time: f64) {
        if self.expects_arrivals() && time < self.model.setup().settings.alarm {
            self.arrivals
                .admit(&mut self.crowd, &self.people, &self.gates.open, time);
            for &index in &self.arrivals.admitted {
                self.minds.admit(index);
                self.inside += 1;
            }
        }
    }

    pub(super) fn expects_arrivals(&self) -> bool {
        self.arrivals.to_come().len() > 0 && !self.minds.alarm_has_sounded()
    }
}
