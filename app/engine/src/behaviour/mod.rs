//! Asks each person's controller what they want.

mod controller;
mod group;
mod individual;
mod intent;
mod perception;

pub use controller::CollectionState;
pub use intent::Fault;
pub(crate) use perception::{Perception, Queues, Scratch, World};

use controller::BehaviourController;

use crate::{
    environment::INSTANT,
    model::Model,
    people::{Groups, Person, Share},
    walking::{CHUNK, in_parallel},
};
use group::GroupControllers;
use individual::Context;
use outflow_sdk::{Destination, EVACUATION, Motion, NORMAL};
use rayon::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Seconds between the decisions that everyone makes.
const INTERVAL: f64 = 0.5;
/// The most decisions that one person makes in one step.
const MOST_AT_ONCE: usize = 4;
/// The tick of a decision that nobody has asked for, and of someone who is not inside.
const NOT_ASKED: u32 = u32::MAX - 1;
const NEVER: u32 = u32::MAX;

/// A person's controller, and the intent that it has built up.
#[derive(Default)]
pub(crate) struct Decider {
    pub controller: BehaviourController,
    pub destination: Option<Destination>,
    pub motion: Motion,
    /// Of their own speed: what they have chosen, and what the smoke leaves them.
    pub pace: Share,
    pub in_smoke: Share,
}

impl Decider {
    /// Makes a collection active, if it is not, and starts it from a standstill.
    fn restart(&mut self, model: &Model, person: &Person, collection: &str) {
        let spec = person.spec(model);
        if (self.controller).switch_collection(spec, spec.collection(collection), person.key) {
            (self.destination, self.motion, self.pace) = (None, Motion::Wait, Share::WHOLE);
        }
    }
}

/// Someone asked to alert others or themselves.
#[derive(Clone, Copy)]
pub(crate) enum Alert {
    Others { by: u32, metres: f32 },
    Own(u32),
}

/// What someone asked of their goal.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    RoamTo(glam::DVec2),
    Arrive,
}

/// A change of collection or strategy: the person's index, and the places in their spec.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub index: u32,
    pub collection: Option<usize>,
    pub strategy: Option<usize>,
}

/// What one chunk of people decided.
#[derive(Default)]
struct Outbox {
    /// Those whose intent changed, by index.
    changed: Vec<u32>,
    alerts: Vec<Alert>,
    requests: std::collections::VecDeque<(usize, Request)>,
    changes: Vec<Change>,
    fault: Option<Fault>,
}

pub(crate) struct Decisions {
    /// By index of id.
    pub minds: Vec<Decider>,
    /// Whether [`changes`](Self::changes) are kept.
    pub keeps_changes: bool,
    /// The tick at which each has asked to decide again.
    next: Vec<u32>,
    outboxes: Vec<Outbox>,
    /// One for each thread.
    scratch: Vec<Mutex<Scratch>>,
    teams: GroupControllers,
    next_round: f64,
    alarm_has_sounded: bool,
}

impl Decisions {
    pub fn new(model: &Model, people: &[Person], groups: &Groups) -> Self {
        let count = people.len();
        let outbox = |_| Outbox {
            changed: Vec::with_capacity(CHUNK),
            ..Outbox::default()
        };
        let threads = if in_parallel(count) {
            rayon::current_num_threads()
        } else {
            1
        };
        Self {
            minds: (0..count).map(|_| Decider::default()).collect(),
            keeps_changes: false,
            next: vec![0; count],
            outboxes: (0..count.div_ceil(CHUNK)).map(outbox).collect(),
            scratch: (0..threads).map(|_| Mutex::default()).collect(),
            teams: GroupControllers::new(model, people, groups),
            next_round: 0.0,
            alarm_has_sounded: false,
        }
    }

    /// Lets those decide who are due, or everyone if the building has changed.
    pub fn decide(&mut self, world: &World, building_changed: bool) -> Result<(), Fault> {
        let alarm = world.model.setup().settings.alarm;
        let alarm_sounds = !self.alarm_has_sounded && world.time + INSTANT >= alarm;
        self.alarm_has_sounded |= alarm_sounds;
        let is_round = world.time + INSTANT >= self.next_round;
        if is_round {
            self.next_round += INTERVAL;
        }
        let everyone = is_round || alarm_sounds || building_changed;
        let due = if everyone { NOT_ASKED } else { world.tick };
        let moment = Context {
            world,
            due,
            alarm_sounds,
            keeps_changes: self.keeps_changes,
        };
        let scratch = &self.scratch;
        type Parts<'a> = ((&'a mut [Decider], &'a mut [u32]), &'a mut Outbox);
        let work = |(chunk, ((minds, next), outbox)): (usize, Parts)| {
            outbox.changed.clear();
            outbox.alerts.clear();
            outbox.changes.clear();
            if next.iter().fold(NEVER, |soonest, &next| soonest.min(next)) <= due {
                let mut scratch = of_this_thread(scratch);
                let senses = Perception::new(world, &mut scratch);
                outbox.fault = moment
                    .decide_chunk(&senses, chunk * CHUNK, minds, next, outbox)
                    .err();
            }
        };
        if in_parallel(world.crowd.bodies.len()) {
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
        if let Some(fault) = self
            .outboxes
            .iter_mut()
            .find_map(|outbox| outbox.fault.take())
        {
            return Err(fault);
        }
        let mut scratch = of_this_thread(scratch);
        let senses = Perception::new(world, &mut scratch);
        (self.teams).decide(
            &moment,
            &senses,
            &mut self.minds,
            &mut self.next,
            &mut self.outboxes,
        )
    }

    /// The indices of those whose intent the last decisions changed.
    pub fn changed(&self) -> impl Iterator<Item = usize> {
        self.outboxes
            .iter()
            .flat_map(|outbox| &outbox.changed)
            .map(|&index| index as usize)
    }

    /// The last decisions' changes of collection or strategy.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.outboxes.iter().flat_map(|outbox| &outbox.changes)
    }

    /// The next of the last decisions' requests, with the person's index.
    pub fn take_request(&mut self) -> Option<(usize, Request)> {
        self.outboxes
            .iter_mut()
            .find_map(|outbox| outbox.requests.pop_front())
    }

    /// Adds to `found` the indices of those whom the last decisions alert.
    pub fn find_alerted(&self, world: &World, found: &mut Vec<u32>) {
        for &alert in self.outboxes.iter().flat_map(|outbox| &outbox.alerts) {
            match alert {
                Alert::Own(index) => found.push(index),
                Alert::Others { by, metres } => {
                    let mut scratch = of_this_thread(&self.scratch);
                    Perception::new(world, &mut scratch).within_call(by as usize, metres, found);
                }
            }
        }
    }

    /// Has someone who has just been alerted decide in the next step, and end ordinary life.
    pub fn rouse(&mut self, model: &Model, index: usize, person: &Person) {
        let mind = &mut self.minds[index];
        if !self.alarm_has_sounded
            && mind.controller.active_index() == person.spec(model).collection(NORMAL)
        {
            mind.restart(model, person, EVACUATION);
            self.outboxes[index / CHUNK].changed.push(index as u32);
        }
        self.admit(index);
    }

    /// Has someone decide in the next step.
    pub fn admit(&mut self, index: usize) {
        self.next[index] = 0;
    }

    /// Ends the decisions of someone who is not inside.
    pub fn retire(&mut self, index: usize) {
        self.next[index] = NEVER;
    }

    pub fn alarm_has_sounded(&self) -> bool {
        self.alarm_has_sounded
    }
}

fn of_this_thread(scratch: &[Mutex<Scratch>]) -> MutexGuard<'_, Scratch> {
    let thread = rayon::current_thread_index().unwrap_or(0) % scratch.len();
    scratch[thread]
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}
