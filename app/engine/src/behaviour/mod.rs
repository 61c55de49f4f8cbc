//! Asks each person's controller what they want.

mod actions;
mod commands;
mod commit;
mod controller;
mod crowd;
mod decider;
mod detours;
mod group;
mod individual;
mod intent;
mod perception;
mod route_choice;

pub use commands::Command;
pub use controller::CollectionState;
pub(crate) use decider::Decider;
pub(crate) use detours::Detours;
pub use intent::Fault;
pub(crate) use perception::{Perception, Scratch};
pub(crate) use route_choice::RouteChoices;

use crate::{
    environment::INSTANT,
    events::Event,
    outcome::Recorded,
    parallel::{CHUNK, PerThread, in_parallel},
    world::World,
};
use actions::Posted;
use crowd::{CrowdControllers, CrowdSession};
use group::GroupControllers;
use individual::Context;
use outflow_sdk::Motion;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Seconds between the decisions that everyone makes.
const INTERVAL: f64 = 0.5;
/// The most decisions that one person makes in one step.
const MOST_AT_ONCE: usize = 4;
/// The tick of a decision that nobody has asked for, and of someone who is not inside.
const NOT_ASKED: u32 = u32::MAX - 1;
const NEVER: u32 = u32::MAX;

/// Someone asked to alert others or themselves.
#[derive(Clone, Copy)]
enum Alert {
    Others { by: u32, metres: f32 },
    Own(u32),
}

/// What someone asked of their goal or their way.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    RoamTo(glam::DVec2),
    Arrive,
    /// The metres that they would walk to avoid smoke, and within which they tell others.
    Detour {
        metres: f32,
        warn: f32,
    },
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
    /// Those whose intent changed, by their place in the chunk.
    changed: Vec<u8>,
    alerts: Vec<Alert>,
    requests: Vec<(usize, Request)>,
    actions: Vec<Posted>,
    changes: Vec<Change>,
    fault: Option<Fault>,
    /// Whether nobody of the chunk is to decide again, as all have left or are yet to come.
    is_idle: bool,
}

pub(crate) struct Decisions {
    /// By index of id.
    pub deciders: Vec<Decider>,
    /// Whether [`changes`](Self::changes) are kept.
    pub keeps_changes: bool,
    /// The tick at which each has asked to decide again.
    next: Vec<u32>,
    outboxes: Vec<Outbox>,
    /// The chunks that were not idle before the last decisions, rising. Only they cost anything.
    live: Vec<usize>,
    scratch: PerThread<Scratch>,
    groups: GroupControllers,
    /// None unless a type has a strategy for a crowd.
    crowds: Option<CrowdControllers>,
    /// By index of id.
    commands: BTreeMap<usize, Command>,
    next_round: f64,
    /// Those whom the last decisions alerted.
    alerted: Vec<u32>,
    /// What they recorded.
    pub records: Vec<Recorded>,
    /// Whether the strategies have heard that the run is over.
    has_ended: bool,
}

impl Decisions {
    pub fn new(world: &World) -> Self {
        let count = world.people.len();
        let outbox = |_| Outbox {
            changed: Vec::with_capacity(CHUNK),
            ..Outbox::default()
        };
        let first = |index| {
            if world.life.is_inside(index) {
                0
            } else {
                NEVER
            }
        };
        Self {
            deciders: (0..count).map(|_| Decider::default()).collect(),
            keeps_changes: false,
            next: (0..count).map(first).collect(),
            outboxes: (0..count.div_ceil(CHUNK)).map(outbox).collect(),
            live: (0..count.div_ceil(CHUNK)).collect(),
            scratch: PerThread::new(count, Scratch::default),
            groups: GroupControllers::new(world),
            crowds: (world.model.controllers.iter())
                .any(|spec| spec.has_crowd_strategy)
                .then(CrowdControllers::default),
            commands: BTreeMap::new(),
            next_round: 0.0,
            alerted: Vec::new(),
            records: Vec::new(),
            has_ended: false,
        }
    }

    /// Lets those decide who are due, or everyone if the first alarm sounds or there is other news.
    pub fn decide(
        &mut self,
        world: &World,
        alarm_sounds: bool,
        is_news: bool,
    ) -> Result<(), Fault> {
        let is_round = world.time + INSTANT >= self.next_round;
        if is_round {
            self.next_round += INTERVAL;
        }
        let is_news = is_news || alarm_sounds;
        let due = if is_round || is_news {
            NOT_ASKED
        } else {
            world.tick
        };
        let context = Context {
            world,
            due,
            alarm_sounds,
            is_news,
            keeps_changes: self.keeps_changes,
        };
        self.live.retain(|&chunk| !self.outboxes[chunk].is_idle);
        let scratch = &self.scratch;
        type Parts<'a> = ((&'a mut [Decider], &'a mut [u32]), &'a mut Outbox);
        let work = |(chunk, ((deciders, next), outbox)): (usize, Parts)| {
            if outbox.is_idle {
                return;
            }
            outbox.changed.clear();
            outbox.alerts.clear();
            outbox.requests.clear();
            outbox.actions.clear();
            outbox.changes.clear();
            let soonest = next.iter().fold(NEVER, |soonest, &next| soonest.min(next));
            outbox.is_idle = soonest == NEVER;
            if soonest <= due {
                let mut scratch = scratch.get();
                let senses = Perception::new(world, &mut scratch);
                outbox.fault = context
                    .decide_chunk(&senses, chunk * CHUNK, deciders, next, outbox)
                    .err();
            }
        };
        if in_parallel(world.crowd.bodies.len()) {
            (self
                .deciders
                .par_chunks_mut(CHUNK)
                .zip(self.next.par_chunks_mut(CHUNK)))
            .zip(&mut self.outboxes)
            .enumerate()
            .with_min_len(4)
            .for_each(work);
        } else {
            for &chunk in &self.live {
                let own = chunk * CHUNK..self.next.len().min((chunk + 1) * CHUNK);
                let parts = (&mut self.deciders[own.clone()], &mut self.next[own]);
                work((chunk, (parts, &mut self.outboxes[chunk])));
            }
        }
        if let Some(fault) = (self.live.iter()).find_map(|&chunk| self.outboxes[chunk].fault.take())
        {
            return Err(fault);
        }
        let mut scratch = scratch.get();
        let senses = Perception::new(world, &mut scratch);
        (self.groups).decide(
            &context,
            &senses,
            &mut self.deciders,
            &mut self.next,
            &mut self.outboxes,
        )?;
        let mut session = CrowdSession {
            context: &context,
            senses: &senses,
            deciders: &mut self.deciders,
            next: &mut self.next,
            outboxes: &mut self.outboxes,
        };
        (self.crowds.as_mut()).map_or(Ok(()), |crowds| session.decide(crowds, &self.live))
    }

    /// Takes in the person who was last added to the world. They decide in the next step.
    pub fn enrol(&mut self, world: &World) {
        let index = self.deciders.len();
        self.deciders.push(Decider::default());
        self.next.push(NEVER);
        (self.outboxes).resize_with(index / CHUNK + 1, Outbox::default);
        self.groups.add(world, index..index + 1);
        self.enlist(index);
    }

    /// The last decisions' changes of collection or strategy.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.live_outboxes().flat_map(|outbox| &outbox.changes)
    }

    /// The last decisions' requests, each with the person's index.
    pub fn requests(&self) -> impl Iterator<Item = (usize, Request)> {
        self.live_outboxes()
            .flat_map(|outbox| &outbox.requests)
            .copied()
    }

    fn live_outboxes(&self) -> impl Iterator<Item = &Outbox> {
        self.live.iter().map(|&chunk| &self.outboxes[chunk])
    }

    /// Has someone decide in the next step, whatever they did before.
    fn enlist(&mut self, index: usize) {
        let chunk = index / CHUNK;
        (self.next[index], self.outboxes[chunk].is_idle) = (0, false);
        if let Err(at) = self.live.binary_search(&chunk) {
            self.live.insert(at, chunk);
        }
    }

    /// Has someone decide in the next step, unless they are done.
    pub fn wake(&mut self, index: usize) {
        if self.next[index] != NEVER {
            self.next[index] = 0;
        }
    }

    /// Stops someone and takes their destination from them. They decide in the next step, if they can.
    pub fn drop_path(&mut self, world: &mut World, index: usize) {
        self.deciders[index].intend(None, Motion::Wait);
        if world.life.is_inside(index) {
            world.set_route(index, None);
            world.impose(index, Motion::Wait);
            world.crowd.get_mut(index).1.is_settled = false;
            self.wake(index);
        }
    }

    /// Has someone keep to their last decision for good.
    pub fn retire(&mut self, index: usize) {
        self.next[index] = NEVER;
    }

    /// Those who have come in decide in the next step, and those who are done never again.
    pub fn follow(&mut self, events: &[Event]) {
        for event in events {
            let index = event.id() as usize - 1;
            match event {
                Event::Entered { .. } | Event::Alighted { .. } => self.enlist(index),
                Event::Boarded { .. }
                | Event::Left { .. }
                | Event::Arrived { .. }
                | Event::Fell { .. } => self.retire(index),
                _ => {}
            }
        }
    }
}
