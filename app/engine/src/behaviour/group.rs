//! The decisions of groups whose type has a strategy for the whole group.
//!
//! The members go down their order side by side. Each drops out at the first strategy that
//! triggers for them, and a group strategy is asked once for all who have come so far.

use super::{Decider, Fault, MOST_AT_ONCE, NEVER, Outbox, Perception, individual::Context};
use crate::{
    model::{CollectionSpec, Model},
    people::{Groups, Person},
    walking::CHUNK,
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
    teams: Vec<GroupController>,
    buffers: Buffers,
}

struct Session<'a, 'w> {
    moment: &'a Context<'a>,
    senses: &'a Perception<'w>,
    minds: &'a mut [Decider],
    next: &'a mut [u32],
    outboxes: &'a mut [Outbox],
    buffers: &'a mut Buffers,
}

impl GroupControllers {
    pub fn new(model: &Model, people: &[Person], groups: &Groups) -> Self {
        let teams = (groups.all())
            .filter(|members| people[members.start].spec(model).has_group_strategy)
            .map(|members| GroupController {
                members,
                strategies: Vec::new(),
            });
        Self {
            teams: teams.collect(),
            buffers: Buffers::default(),
        }
    }

    /// A group decides as soon as any of its members is due.
    pub fn decide(
        &mut self,
        moment: &Context,
        senses: &Perception,
        minds: &mut [Decider],
        next: &mut [u32],
        outboxes: &mut [Outbox],
    ) -> Result<(), Fault> {
        let buffers = &mut self.buffers;
        let mut session = Session {
            moment,
            senses,
            minds,
            next,
            outboxes,
            buffers,
        };
        for team in &mut self.teams {
            if session.next[team.members.clone()]
                .iter()
                .any(|&tick| tick <= moment.due)
            {
                session.decide(team)?;
            }
        }
        Ok(())
    }
}

impl Session<'_, '_> {
    fn decide(&mut self, team: &mut GroupController) -> Result<(), Fault> {
        let world = self.moment.world;
        let spec = world.people[team.members.start].spec(world.model);
        self.buffers.again.clear();
        for index in team.members.clone() {
            if self.next[index] != NEVER {
                (self.moment).prepare(
                    index,
                    &mut self.minds[index],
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
                    self.minds[*index].controller.active_index() == Some(collection)
                };
                self.buffers.undecided.clear();
                (self.buffers.undecided).extend(self.buffers.asking.extract_if(.., is_active));
                self.go_down(team, collection, order)?;
            }
        }
        Ok(())
    }

    fn go_down(
        &mut self,
        team: &mut GroupController,
        collection: usize,
        order: &CollectionSpec,
    ) -> Result<(), Fault> {
        for (place, entry) in order.strategies.iter().enumerate() {
            let (undecided, minds) = (&self.buffers.undecided, &*self.minds);
            if !undecided
                .iter()
                .any(|&index| minds[index].controller.has(place))
            {
                continue;
            }
            match &entry.make {
                StrategyFactory::Person(_) => self.ask_each(order, place)?,
                StrategyFactory::Group(make) => {
                    let key = [collection, place];
                    let known = team.strategies.iter().position(|known| known.0 == key);
                    let at = known.unwrap_or_else(|| {
                        team.strategies.push((key, make()));
                        team.strategies.len() - 1
                    });
                    self.ask_all(&mut *team.strategies[at].1, place)?;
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
            let mind = &mut self.minds[index];
            if mind.controller.has(place) {
                let (me, mut intent) = (
                    self.moment.perceive(self.senses, index, mind),
                    Intent::default(),
                );
                if mind
                    .controller
                    .strategy(order, place)
                    .decide(&me, &mut intent)
                {
                    self.settle(at, Some(place), &intent)?;
                }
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
            .filter(|&&index| self.minds[index].controller.has(place));
        views.extend(
            asked.map(|&index| self.moment.perceive(self.senses, index, &self.minds[index])),
        );
        let mut intents = std::mem::take(&mut self.buffers.intents);
        intents.clear();
        intents.resize(views.len(), Intent::default());
        if strategy.decide(&views, &mut intents) {
            let mut given = intents.iter();
            for at in 0..self.buffers.undecided.len() {
                if self.minds[self.buffers.undecided[at]].controller.has(place)
                    && let Some(intent) = given.next()
                {
                    self.settle(at, Some(place), intent)?;
                }
            }
        }
        (self.buffers.views, self.buffers.intents) = (recycled(views), intents);
        Ok(())
    }

    /// Ends the decision of the undecided member at `at`.
    fn settle(&mut self, at: usize, place: Option<usize>, intent: &Intent) -> Result<(), Fault> {
        let index = std::mem::replace(&mut self.buffers.undecided[at], DECIDED);
        let (mind, outbox) = (&mut self.minds[index], &mut self.outboxes[index / CHUNK]);
        let tick = self.moment.adopt(index, mind, place, intent, outbox)?;
        self.next[index] = tick.unwrap_or(self.moment.world.tick + 1);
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
