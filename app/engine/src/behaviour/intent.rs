//! Checks what a strategy asked for, and makes it the person's own.

use super::{Alert, Change, Decider, NOT_ASKED, Outbox, Request, individual::Context};
use crate::people::Share;
use outflow_sdk::{Destination, Intent, Motion};
use std::fmt;

/// Metres a second beyond which an exact velocity is a movement model that has blown up.
const FASTEST: f32 = 20.0;

/// A strategy failed, or asked for something impossible.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The plugin's file, unless the behaviour is built in.
    pub plugin: Option<String>,
    /// The behaviour's name.
    pub behaviour: String,
    /// The person, from 1.
    pub id: u32,
    /// Seconds from the start.
    pub time: f64,
    /// What went wrong.
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            plugin,
            behaviour,
            id,
            time,
            cause,
        } = self;
        if let Some(plugin) = plugin {
            write!(out, "plugin {plugin}: ")?;
        }
        write!(
            out,
            "behaviour `{behaviour}` of person {id} at {time:.2} s: {cause}"
        )
    }
}

impl std::error::Error for Fault {}

impl Context<'_> {
    /// Takes in the intent of the strategy at `place`. Returns the tick at which the person asks
    /// to decide again, or none for at once.
    #[inline]
    pub fn adopt(
        &self,
        index: usize,
        decider: &mut Decider,
        place: Option<usize>,
        intent: &Intent,
        outbox: &mut Outbox,
    ) -> Result<Option<u32>, Fault> {
        if decider.controller.note_performed(place) && self.keeps_changes {
            let collection = decider.controller.active_index();
            outbox.changes.push(Change {
                index: index as u32,
                collection,
                strategy: place,
            });
        }
        self.take_in(index, decider, intent, outbox)
            .map_err(|cause| self.fault(index, decider, cause))?;
        Ok(self.next_decision(intent))
    }

    /// The tick that an intent asks for, or none for at once.
    #[inline]
    pub fn next_decision(&self, intent: &Intent) -> Option<u32> {
        let world = self.world;
        match intent.next_decision {
            _ if intent.collection.is_some() => None,
            None => Some(NOT_ASKED),
            Some(time) if time <= world.time => None,
            Some(time) => {
                let tick = (time / world.model.setup().settings.time_step - 1e-6).ceil() as u32;
                Some(tick.clamp(world.tick + 1, NOT_ASKED))
            }
        }
    }

    #[cold]
    fn fault(&self, index: usize, decider: &Decider, cause: String) -> Fault {
        let strategy = decider
            .controller
            .performed(self.world.people[index].spec(&self.world.model));
        Fault {
            plugin: strategy.and_then(|strategy| strategy.plugin.clone()),
            behaviour: strategy
                .map(|strategy| strategy.behaviour.clone())
                .unwrap_or_default(),
            id: index as u32 + 1,
            time: self.world.time,
            cause,
        }
    }

    #[inline]
    pub fn take_in(
        &self,
        index: usize,
        decider: &mut Decider,
        intent: &Intent,
        outbox: &mut Outbox,
    ) -> Result<(), String> {
        let (model, person) = (&self.world.model, &self.world.people[index]);
        if let Some(cause) = &intent.failure {
            return Err(cause.clone());
        }
        if let Some(what) = not_a_number(intent) {
            return Err(format!("{what} is not a finite number (NaN or infinity)"));
        }
        match intent.motion {
            Some(Motion::Exact(_)) if person.wheels().is_some() => {
                return Err("an exact velocity is for walkers, not for rigid bodies".to_owned());
            }
            Some(Motion::Exact(velocity)) if velocity.length() > FASTEST => {
                return Err(format!(
                    "its exact velocity is over the limit of {FASTEST} m/s"
                ));
            }
            _ => {}
        }
        if !intent.actions.is_empty() {
            self.check_actions(&intent.actions)?;
            outbox.post(index, &intent.actions);
        }
        // A direction holds in plan, and so is given anew wherever the person is now.
        let mut changed = matches!(decider.motion(), Motion::Steer(_) | Motion::Drive { .. });
        if let Some(destination) = intent.destination {
            self.world.check_destination(destination)?;
        }
        let has_new_path = intent.drop_path || intent.destination.is_some();
        if has_new_path || intent.motion.is_some() {
            let destination = match has_new_path {
                true => intent.destination,
                false => decider.destination(),
            };
            changed |= decider.intend(destination, intent.motion.unwrap_or(decider.motion()));
            changed |= matches!(intent.motion, Some(Motion::Veer(_)));
        }
        if let Some(speed) = intent.pace {
            let share = Share::new(speed / person.speed);
            changed |= std::mem::replace(&mut decider.pace, share) != share;
        }
        if changed {
            outbox.note_changed(index);
        }
        if let Some(metres) = intent.alert_within {
            outbox.alerts.push(Alert::Others {
                by: index as u32,
                metres,
            });
        }
        if let Some(point) = intent.roam_to {
            outbox.requests.push((index, Request::RoamTo(point)));
        }
        if intent.arrive {
            outbox.requests.push((index, Request::Arrive));
        }
        if let Some(metres) = intent.detour {
            let (metres, warn) = (metres.clamp(0.0, 1e6), intent.warn_within.unwrap_or(0.0));
            outbox
                .requests
                .push((index, Request::Detour { metres, warn }));
        }
        if intent.take_alarm {
            outbox.alerts.push(Alert::Own(index as u32));
        }
        if let Some(name) = &intent.collection {
            let spec = person.spec(model);
            let found = (spec.collection(name))
                .ok_or_else(|| format!("the person's type has no collection `{name}`"))?;
            decider
                .controller
                .switch_collection(spec, Some(found), person.key);
        }
        Ok(())
    }
}

/// The first part of an intent that should be finite and is not.
#[inline]
fn not_a_number(intent: &Intent) -> Option<&'static str> {
    match intent.motion {
        Some(Motion::Steer(velocity) | Motion::Exact(velocity)) if !velocity.is_finite() => {
            return Some("its velocity");
        }
        Some(Motion::Veer(direction)) if !direction.is_finite() => return Some("its direction"),
        Some(Motion::Drive { speed, turn_rate })
            if !(speed.is_finite() && turn_rate.is_finite()) =>
        {
            return Some("its speed or its rate of turning");
        }
        _ => {}
    }
    if matches!(intent.destination, Some(Destination::Point { position, .. }) if !position.is_finite())
    {
        Some("its destination")
    } else if intent.roam_to.is_some_and(|point| !point.is_finite()) {
        Some("its goal")
    } else if intent.pace.is_some_and(f32::is_nan) {
        Some("its pace")
    } else if intent.alert_within.is_some_and(f32::is_nan) {
        Some("the range of its alert")
    } else if intent.detour.is_some_and(f32::is_nan) {
        Some("the length of its detour")
    } else if intent.warn_within.is_some_and(f32::is_nan) {
        Some("the range of its warning")
    } else if intent.next_decision.is_some_and(f64::is_nan) {
        Some("the time of its next decision")
    } else {
        None
    }
}
