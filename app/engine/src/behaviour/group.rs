//! The decisions of groups whose type has a strategy for the whole group.
//!
//! The members go down their order side by side. Each drops out at the first strategy that
//! triggers for them, and a group strategy is asked once for all who have come so far.
//! In a group of several types, those of each type decide apart.

use super::{Decider, Fault, MOST_AT_ONCE, NEVER, Outbox, Perception, individual::Context};
use crate::{
    model::{CollectionSpec, StrategySpec},
    parallel::CHUNK,
    world::World,
};
use outflow_sdk::{GroupStrategy, Intent, Pedestrian, StrategyFactory};
use std::ops::Range;

struct GroupController {
    members: Range<usize>,
    /// Its strategies by collection and place, made when they are first asked.
    strategies: Vec<([usize; 2], Box<dyn GroupStrategy>)>,
}

#[derive(Default)]
struct Buffers {
    /// Members who are to decide, who are on their way down an order, and who decide once more.
    asking: Vec<usize>,
    undecided: Vec<usize>,
    again: Vec<usize>,
    /// Always empty between calls: only its allocation is kept.
    views: Vec<[u64; size_of::<Pedestrian>() / 8]>,
    intents: Vec<Intent>,
}

pub(super) struct GroupControllers {
    groups: Vec<GroupController>,
    buffers: Buffers,
}

struct Session<'a, 'w> {
    context: &'a Context<'a>,
    senses: &'a Perception<'w>,
    deciders: &'a mut [Decider],
    next: &'a mut [u32],
    outboxes: &'a mut [Outbox],
    buffers: &'a mut Buffers,
}

impl GroupControllers {
    pub fn new(world: &World) -> Self {
        let spec = |index: usize| world.people[index].spec(&world.model);
        let alike = |mut rest: Range<usize>| {
            std::iter::from_fn(move || {
                let first = rest.clone().next()?;
                rest.start =
                    (rest.clone().find(|&it| !spec(it).is_like(spec(first)))).unwrap_or(rest.end);
                Some(first..rest.start)
            })
        };
        let mut controllers = Self {
            groups: Vec::new(),
            buffers: Buffers::default(),
        };
        (world.groups.all().flat_map(alike)).for_each(|members| controllers.add(world, members));
        controllers
    }

    /// Takes charge of a group, if it needs that. One with a strategy for a crowd decides with that.
    pub fn add(&mut self, world: &World, members: Range<usize>) {
        let spec = world.people[members.start].spec(&world.model);
        if spec.has_group_strategy && !spec.has_crowd_strategy {
            self.groups.push(GroupController {
                members,
                strategies: Vec::new(),
            });
        }
    }

    /// Those that have been made, each with the index of its group's first member.
    pub fn strategies<'a>(
        &'a mut self,
        world: &'a World,
    ) -> impl Iterator<Item = (usize, &'a StrategySpec, &'a mut Box<dyn GroupStrategy>)> {
        self.groups.iter_mut().flat_map(|group| {
            let first = group.members.start;
            let orders = &world.people[first].spec(&world.model).collections;
            (group.strategies.iter_mut()).map(move |([collection, place], strategy)| {
                (first, &orders[*collection].strategies[*place], strategy)
            })
        })
    }

    /// A group decides as soon as any of its members is due.
    pub fn decide(
        &mut self,
        context: &Context,
        senses: &Perception,
        deciders: &mut [Decider],
        next: &mut [u32],
        outboxes: &mut [Outbox],
    ) -> Result<(), Fault> {
        let buffers = &mut self.buffers;
        let mut session = Session {
            context,
            senses,
            deciders,
            next,
            outboxes,
            buffers,
        };
        for group in &mut self.groups {
            if session.next[group.members.clone()]
                .iter()
                .any(|&tick| tick <= context.due)
            {
                session.decide(group)?;
            }
        }
        Ok(())
    }
}

impl Session<'_, '_> {
    fn decide(&mut self, group: &mut GroupController) -> Result<(), Fault> {
        let world = self.context.world;
        let spec = world.people[group.members.start].spec(&world.model);
        self.buffers.again.clear();
        for index in group.members.clone() {
            if self.next[index] != NEVER {
                (self.context).prepare(
                    index,
                    &mut self.deciders[index],
                    &mut self.outboxes[index / CHUNK],
                );
                self.next[index] = super::NOT_ASKED;
                self.buffers.again.push(index);
            }
        }
        for _ in 0..MOST_AT_ONCE {
            let buffers = &mut *self.buffers;
            std::mem::swap(&mut buffers.asking, &mut buffers.again);
            buffers.again.clear();
            buffers.asking.sort_unstable();
            for (collection, order) in spec.collections.iter().enumerate() {
                let is_active = |index: &mut usize| {
                    self.deciders[*index].controller.active_index() == Some(collection)
                };
                self.buffers.undecided.clear();
                (self.buffers.undecided).extend(self.buffers.asking.extract_if(.., is_active));
                self.go_down(group, collection, order)?;
            }
        }
        Ok(())
    }

    fn go_down(
        &mut self,
        group: &mut GroupController,
        collection: usize,
        order: &CollectionSpec,
    ) -> Result<(), Fault> {
        for (place, entry) in order.strategies.iter().enumerate() {
            let (undecided, deciders) = (&self.buffers.undecided, &*self.deciders);
            if !undecided
                .iter()
                .any(|&index| deciders[index].controller.has(place))
            {
                continue;
            }
            match &entry.make {
                StrategyFactory::Person(_) | StrategyFactory::Stateless { .. } => {
                    self.ask_each(order, place)?
                }
                StrategyFactory::Crowd(_) => unreachable!("their group is not decided here"),
                StrategyFactory::Group(make) => {
                    let key = [collection, place];
                    let known = group.strategies.iter().position(|known| known.0 == key);
                    let at = known.unwrap_or_else(|| {
                        group.strategies.push((key, make()));
                        group.strategies.len() - 1
                    });
                    self.ask_all(&mut *group.strategies[at].1, place)?;
                }
            }
            self.buffers.undecided.retain(|&index| index != DECIDED);
        }
        for at in 0..self.buffers.undecided.len() {
            self.settle(at, None, &Intent::default())?;
        }
        Ok(())
    }

    fn ask_each(&mut self, order: &CollectionSpec, place: usize) -> Result<(), Fault> {
        for at in 0..self.buffers.undecided.len() {
            let index = self.buffers.undecided[at];
            let decider = &mut self.deciders[index];
            if decider.controller.has(place) {
                let (me, mut intent) = (
                    self.context.perceive(self.senses, index, decider),
                    Intent::default(),
                );
                let triggers = decider.controller.ask(order, place, &me, &mut intent);
                self.take_answer(at, place, triggers, &intent)?;
            }
        }
        Ok(())
    }

    fn ask_all(&mut self, strategy: &mut dyn GroupStrategy, place: usize) -> Result<(), Fault> {
        let mut views: Vec<Pedestrian> = recycled(std::mem::take(&mut self.buffers.views));
        let asked = self
            .buffers
            .undecided
            .iter()
            .filter(|&&index| self.deciders[index].controller.has(place));
        views.extend(asked.map(|&index| {
            self.context
                .perceive(self.senses, index, &self.deciders[index])
        }));
        let mut intents = std::mem::take(&mut self.buffers.intents);
        intents.clear();
        intents.resize(views.len(), Intent::default());
        let (triggers, mut given) = (strategy.decide(&views, &mut intents), intents.iter());
        for at in 0..self.buffers.undecided.len() {
            if self.deciders[self.buffers.undecided[at]]
                .controller
                .has(place)
                && let Some(intent) = given.next()
            {
                self.take_answer(at, place, triggers, intent)?;
            }
        }
        (self.buffers.views, self.buffers.intents) = (recycled(views), intents);
        Ok(())
    }

    fn take_answer(
        &mut self,
        at: usize,
        place: usize,
        triggers: bool,
        intent: &Intent,
    ) -> Result<(), Fault> {
        let index = self.buffers.undecided[at];
        let outbox = &mut self.outboxes[index / CHUNK];
        match self.context.ends_decision(index, triggers, intent, outbox) {
            true => self.settle(at, Some(place), intent),
            false => Ok(()),
        }
    }

    /// Ends the decision of the undecided member at `at`.
    fn settle(&mut self, at: usize, place: Option<usize>, intent: &Intent) -> Result<(), Fault> {
        let index = std::mem::replace(&mut self.buffers.undecided[at], DECIDED);
        let (decider, outbox) = (&mut self.deciders[index], &mut self.outboxes[index / CHUNK]);
        let tick = self.context.adopt(index, decider, place, intent, outbox)?;
        self.next[index] = tick.unwrap_or(self.context.world.tick + 1);
        self.buffers.again.extend(tick.is_none().then_some(index));
        Ok(())
    }
}

const DECIDED: usize = usize::MAX;

/// An empty vector of another type of the same layout. Collecting in place keeps the allocation,
/// which lets a buffer outlive the borrows that it held.
fn recycled<T, U>(old: Vec<T>) -> Vec<U> {
    old.into_iter().filter_map(|_| None).collect()
}
