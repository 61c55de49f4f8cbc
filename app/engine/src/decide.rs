//! Asks each person's controller what they want.

use crate::{
    Model,
    controller::BehaviourController,
    crowd::{CHUNK, Crowd, in_parallel},
    gates::INSTANT,
    person::Person,
};
use outflow_sdk::{Destination, EVACUATION, Intent, Motion, NORMAL, Pedestrian};
use rayon::prelude::*;

/// Seconds between the decisions that everyone makes.
const INTERVAL: f64 = 0.5;
/// The most decisions that one person makes in one step.
const MOST_AT_ONCE: usize = 4;
/// The tick of a decision that nobody has asked for, and of someone who is out.
const NOT_ASKED: u32 = u32::MAX - 1;
const NEVER: u32 = u32::MAX;

/// A strategy asked for something impossible.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("behaviour `{behaviour}` of person {id} at {time:.2} s: {cause}")]
#[non_exhaustive]
pub struct Fault {
    /// The behaviour's name.
    pub behaviour: String,
    /// The person, from 1.
    pub id: u32,
    /// Seconds from the start.
    pub time: f64,
    /// What it asked for.
    pub cause: String,
}

/// A person's controller, and the intent that it has built up.
#[derive(Default)]
pub(crate) struct Mind {
    pub controller: BehaviourController,
    pub destination: Option<Destination>,
    pub motion: Motion,
}

/// What one chunk of people decided.
struct Outbox {
    /// Those whose intent changed, by index.
    changed: Vec<u32>,
    fault: Option<Fault>,
}

/// What a decision reads.
struct Moment<'a> {
    model: &'a Model,
    people: &'a [Person],
    crowd: &'a Crowd,
    tick: u32,
    time: f64,
    everyone: bool,
    /// The collection that the start or the alarm makes active now.
    switch_to: Option<&'static str>,
}

pub(crate) struct Minds {
    /// By index of id.
    pub minds: Vec<Mind>,
    /// The tick at which each has asked to decide again.
    next: Vec<u32>,
    outboxes: Vec<Outbox>,
    next_round: f64,
    alarm_has_sounded: bool,
}

impl Minds {
    pub fn new(people: usize) -> Self {
        let outbox = |_| Outbox {
            changed: Vec::with_capacity(CHUNK),
            fault: None,
        };
        Self {
            minds: (0..people).map(|_| Mind::default()).collect(),
            next: vec![0; people],
            outboxes: (0..people.div_ceil(CHUNK)).map(outbox).collect(),
            next_round: 0.0,
            alarm_has_sounded: false,
        }
    }

    /// Lets those decide who are due, or everyone if the building has changed.
    pub fn decide(
        &mut self,
        model: &Model,
        people: &[Person],
        crowd: &Crowd,
        (tick, time): (u32, f64),
        building_changed: bool,
    ) -> Result<(), Fault> {
        let sounds = !self.alarm_has_sounded && time + INSTANT >= model.setup().settings.alarm;
        self.alarm_has_sounded |= sounds;
        let is_round = time + INSTANT >= self.next_round;
        if is_round {
            self.next_round += INTERVAL;
        }
        let switch_to = if sounds {
            Some(EVACUATION)
        } else {
            (tick == 0).then_some(NORMAL)
        };
        let everyone = is_round || sounds || building_changed;
        let moment = Moment {
            model,
            people,
            crowd,
            tick,
            time,
            everyone,
            switch_to,
        };
        type Parts<'a> = ((&'a mut [Mind], &'a mut [u32]), &'a mut Outbox);
        let work = |(chunk, ((minds, next), outbox)): (usize, Parts)| {
            moment.decide_chunk(chunk * CHUNK, minds, next, outbox)
        };
        if in_parallel(crowd.bodies.len()) {
            (self
                .minds
                .par_chunks_mut(CHUNK)
                .zip(self.next.par_chunks_mut(CHUNK)))
            .zip(&mut self.outboxes)
            .enumerate()
            .with_min_len(4)
            .for_each(work);
        } else {
            (self
                .minds
                .chunks_mut(CHUNK)
                .zip(self.next.chunks_mut(CHUNK)))
            .zip(&mut self.outboxes)
            .enumerate()
            .for_each(work);
        }
        self.outboxes
            .iter_mut()
            .find_map(|outbox| outbox.fault.take())
            .map_or(Ok(()), Err)
    }

    /// The indices of those whose intent the last decisions changed, rising.
    pub fn changed(&self) -> impl Iterator<Item = usize> {
        self.outboxes
            .iter()
            .flat_map(|outbox| &outbox.changed)
            .map(|&index| index as usize)
    }

    /// Ends the decisions of someone who is out.
    pub fn retire(&mut self, index: usize) {
        self.next[index] = NEVER;
    }

    pub fn alarm_has_sounded(&self) -> bool {
        self.alarm_has_sounded
    }
}

impl Moment<'_> {
    fn decide_chunk(
        &self,
        first: usize,
        minds: &mut [Mind],
        next: &mut [u32],
        outbox: &mut Outbox,
    ) {
        outbox.changed.clear();
        let due = if self.everyone { NOT_ASKED } else { self.tick };
        if next.iter().fold(NEVER, |soonest, &next| soonest.min(next)) > due {
            return;
        }
        for (at, (mind, next)) in minds
            .iter_mut()
            .zip(next)
            .enumerate()
            .filter(|(_, (_, next))| **next <= due)
        {
            let before = (mind.destination, mind.motion);
            match self.decide_for(first + at, mind) {
                Ok(tick) => *next = tick,
                Err(fault) => return outbox.fault = Some(fault),
            }
            // A steering direction holds in plan, and so is given anew wherever the person is now.
            if before != (mind.destination, mind.motion) || matches!(mind.motion, Motion::Steer(_))
            {
                outbox.changed.push((first + at) as u32);
            }
        }
    }

    /// Returns the tick at which the person asks to decide again.
    fn decide_for(&self, index: usize, mind: &mut Mind) -> Result<u32, Fault> {
        let person = &self.people[index];
        if let Some(name) = self.switch_to {
            let recipe = person.recipe(self.model);
            mind.controller
                .switch_collection(recipe, recipe.collection(name), person.key);
            (mind.destination, mind.motion) = (None, Motion::Wait);
        }
        let mut me = self.perceive(index, person);
        for _ in 0..MOST_AT_ONCE {
            (me.destination, me.motion) = (mind.destination, mind.motion);
            let mut intent = Intent::default();
            mind.controller.perform_behaviours(&me, &mut intent);
            self.adopt(&intent, mind, person).map_err(|cause| Fault {
                behaviour: mind
                    .controller
                    .performed(person.recipe(self.model))
                    .unwrap_or_default()
                    .to_owned(),
                id: me.id,
                time: self.time,
                cause,
            })?;
            match intent.next_decision {
                _ if intent.collection.is_some() => {}
                None => return Ok(NOT_ASKED),
                Some(time) if time <= self.time => {}
                Some(time) => {
                    let tick = (time / self.model.setup().settings.time_step - 1e-6).ceil() as u32;
                    return Ok(tick.clamp(self.tick + 1, NOT_ASKED));
                }
            }
        }
        Ok(self.tick + 1)
    }

    fn perceive(&self, index: usize, person: &Person) -> Pedestrian {
        let body = &self.crowd.bodies[self.crowd.slots[index] as usize];
        let sheet = &self.model.building().sheets()[body.sheet as usize];
        let mut me = Pedestrian::default();
        (me.id, me.time, me.alarm) = (
            index as u32 + 1,
            self.time,
            self.model.setup().settings.alarm,
        );
        me.position = sheet.to_plan(body.position()).truncate();
        me.velocity = sheet.direction_to_plan(body.position(), body.velocity());
        (me.radius, me.speed, me.pre_movement) = (person.radius, person.speed, person.pre_movement);
        me
    }

    /// Checks an intent, and makes it the person's own.
    fn adopt(&self, intent: &Intent, mind: &mut Mind, person: &Person) -> Result<(), String> {
        if let Some(Destination::Exit(exit)) = intent.destination
            && exit as usize >= self.model.setup().plan.exits.len()
        {
            return Err(format!("there is no exit number {exit}"));
        }
        if matches!(intent.motion, Some(Motion::Steer(velocity)) if !velocity.is_finite()) {
            return Err("its velocity is not a finite number".to_owned());
        }
        if intent.next_decision.is_some_and(f64::is_nan) {
            return Err("the time of its next decision is not a number".to_owned());
        }
        if let Some(name) = intent.collection {
            let recipe = person.recipe(self.model);
            let index = recipe
                .collection(name)
                .ok_or_else(|| format!("the person's type has no collection `{name}`"))?;
            mind.controller
                .switch_collection(recipe, Some(index), person.key);
        }
        mind.destination = intent.destination.or(mind.destination);
        mind.motion = intent.motion.unwrap_or(mind.motion);
        Ok(())
    }
}
