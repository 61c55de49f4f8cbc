//! The decisions of people whose type has a strategy for a whole crowd.
//!
//! Each goes down their order until a strategy of their own triggers, or they come to one that
//! they share. That is asked once for all who have come so far, and the others then go on.

use super::{
    Decider, Fault, MOST_AT_ONCE, NEVER, NOT_ASKED, Outbox, Perception, individual::Context,
};
use crate::{model::StrategySpec, parallel::CHUNK, world::World};
use outflow_sdk::{Answer, CrowdStrategy, GroupStrategy, Intent, Pedestrian, StrategyFactory};
use std::collections::BTreeMap;

/// A type, one of its collections, and a place in that order as the type gives it.
type Entry = [u32; 3];

/// Someone who has come to a strategy that they share.
#[derive(Clone, Copy)]
struct Waiting {
    index: usize,
    /// In their own population's order.
    place: usize,
    entry: Entry,
}

/// The strategies, each made when it is first asked.
#[derive(Default)]
pub(super) struct CrowdControllers {
    of_crowds: BTreeMap<Entry, Box<dyn CrowdStrategy>>,
    /// By the group's number too, and with the first member who came to it.
    of_groups: BTreeMap<(u32, Entry), (Waiting, Box<dyn GroupStrategy>)>,
    answers: Vec<Answer>,
}

impl Waiting {
    fn strategy(self, world: &World) -> &StrategySpec {
        let spec = world.people[self.index].spec(&world.model);
        &spec.collections[self.entry[1] as usize].strategies[self.place]
    }
}

impl CrowdControllers {
    /// The groups' strategies that have been made, each with the index of a member.
    pub fn of_groups<'a>(
        &'a mut self,
        world: &'a World,
    ) -> impl Iterator<Item = (usize, &'a StrategySpec, &'a mut Box<dyn GroupStrategy>)> {
        (self.of_groups.values_mut())
            .map(|(who, strategy)| (who.index, who.strategy(world), strategy))
    }
}

pub(super) struct CrowdSession<'a, 'w> {
    pub context: &'a Context<'a>,
    pub senses: &'a Perception<'w>,
    pub deciders: &'a mut [Decider],
    pub next: &'a mut [u32],
    pub outboxes: &'a mut [Outbox],
}

/// Who is on their way down an order, and who is to decide once more.
#[derive(Default)]
struct Pending {
    waiting: Vec<Waiting>,
    again: Vec<usize>,
}

impl CrowdSession<'_, '_> {
    /// `chunks` are those in which anyone may be due.
    pub fn decide(&mut self, shared: &mut CrowdControllers, chunks: &[usize]) -> Result<(), Fault> {
        let mut pending = Pending {
            waiting: Vec::new(),
            again: self.due(chunks),
        };
        for &index in &pending.again {
            let (decider, outbox) = (&mut self.deciders[index], &mut self.outboxes[index / CHUNK]);
            self.context.prepare(index, decider, outbox);
        }
        for _ in 0..MOST_AT_ONCE {
            for index in std::mem::take(&mut pending.again) {
                self.next[index] = NOT_ASKED;
                self.go_down(index, 0, &mut pending)?;
            }
            // Nobody goes up an order, so all who will come to the highest entry are there.
            while let Some(entry) = pending.waiting.iter().map(|it| it.entry).min() {
                let mut asked =
                    Vec::from_iter(pending.waiting.extract_if(.., |it| it.entry == entry));
                asked.sort_unstable_by_key(|it| it.index);
                self.ask(shared, &asked)?;
                for (who, answer) in asked.iter().zip(&shared.answers) {
                    self.heed(*who, answer, &mut pending)?;
                }
            }
        }
        Ok(())
    }

    /// A group with a strategy of its own decides as soon as any of its members is due.
    fn due(&self, chunks: &[usize]) -> Vec<usize> {
        let (world, mut due) = (self.context.world, Vec::new());
        let spec = |index: usize| world.people[index].spec(&world.model);
        for &chunk in chunks {
            for (index, &next) in (chunk * CHUNK..)
                .zip(&self.next[chunk * CHUNK..])
                .take(CHUNK)
            {
                let is_new = due.last().is_none_or(|&last| last < index);
                if next > self.context.due || !is_new || !spec(index).has_crowd_strategy {
                    continue;
                }
                match world.groups.of(index) {
                    Some((_, members)) if spec(index).has_group_strategy => {
                        let after = due.last().map_or(0, |last| last + 1);
                        due.extend((members.start.max(after)..members.end).filter(|&member| {
                            self.next[member] != NEVER && spec(member).has_crowd_strategy
                        }));
                    }
                    _ => due.push(index),
                }
            }
        }
        due
    }

    fn go_down(&mut self, index: usize, from: usize, pending: &mut Pending) -> Result<(), Fault> {
        let (world, decider) = (self.context.world, &mut self.deciders[index]);
        let (person, mut me) = (&world.people[index], None);
        if let Some(collection) = decider.controller.active_index() {
            let order = &person.spec(&world.model).collections[collection];
            for (place, strategy) in order.strategies.iter().enumerate().skip(from) {
                if !decider.controller.has(place) {
                    continue;
                }
                if matches!(
                    strategy.make,
                    StrategyFactory::Group(_) | StrategyFactory::Crowd(_)
                ) {
                    let kind = person.population(&world.model).pedestrian_type;
                    let entry = [kind, collection, strategy.place_in_type].map(|it| it as u32);
                    pending.waiting.push(Waiting {
                        index,
                        place,
                        entry,
                    });
                    return Ok(());
                }
                let me =
                    me.get_or_insert_with(|| self.context.perceive(self.senses, index, decider));
                let mut intent = Intent::default();
                let triggers = decider.controller.ask(order, place, me, &mut intent);
                let outbox = &mut self.outboxes[index / CHUNK];
                if self.context.ends_decision(index, triggers, &intent, outbox) {
                    return self.settle(index, Some(place), &intent, pending);
                }
            }
        }
        self.settle(index, None, &Intent::default(), pending)
    }

    /// Leaves an answer for each of `asked`, who have all come to the same entry.
    fn ask(&self, shared: &mut CrowdControllers, asked: &[Waiting]) -> Result<(), Fault> {
        let view = |who: &Waiting| {
            (self.context).perceive(self.senses, who.index, &self.deciders[who.index])
        };
        let (people, first) = (Vec::from_iter(asked.iter().map(view)), asked[0]);
        shared.answers.clear();
        match &first.strategy(self.context.world).make {
            StrategyFactory::Crowd(make) => {
                shared.answers.resize_with(asked.len(), Answer::default);
                let strategy = shared.of_crowds.entry(first.entry).or_insert_with(make);
                (strategy.decide(&people, &mut shared.answers))
                    .map_err(|cause| self.fault(first, cause))?;
            }
            StrategyFactory::Group(make) => {
                for members in people.chunk_by(|a: &Pedestrian, b| a.group == b.group) {
                    let key = (members[0].group.unwrap_or(0), first.entry);
                    let who = asked[shared.answers.len()];
                    let (_, strategy) =
                        shared.of_groups.entry(key).or_insert_with(|| (who, make()));
                    let mut intents = vec![Intent::default(); members.len()];
                    let triggers = strategy.decide(members, &mut intents);
                    for mut intent in intents {
                        if !triggers {
                            let actions = std::mem::take(&mut intent.actions);
                            intent = Intent::default();
                            intent.actions = actions;
                        }
                        shared.answers.push(Answer { intent, triggers });
                    }
                }
            }
            _ => unreachable!("nobody waits for a strategy of their own"),
        }
        Ok(())
    }

    fn heed(&mut self, who: Waiting, answer: &Answer, pending: &mut Pending) -> Result<(), Fault> {
        let (index, intent) = (who.index, &answer.intent);
        if answer.triggers {
            return self.settle(index, Some(who.place), intent, pending);
        }
        let (decider, outbox) = (&mut self.deciders[index], &mut self.outboxes[index / CHUNK]);
        (self.context.take_in(index, decider, intent, outbox))
            .map_err(|cause| self.fault(who, cause))?;
        let soonest = self.context.world.tick + 1;
        let tick = self.context.next_decision(intent).unwrap_or(soonest);
        self.next[index] = self.next[index].min(tick);
        self.go_down(index, who.place + 1, pending)
    }

    fn settle(
        &mut self,
        index: usize,
        place: Option<usize>,
        intent: &Intent,
        pending: &mut Pending,
    ) -> Result<(), Fault> {
        let (decider, outbox) = (&mut self.deciders[index], &mut self.outboxes[index / CHUNK]);
        let tick = self.context.adopt(index, decider, place, intent, outbox)?;
        self.next[index] = self.next[index].min(tick.unwrap_or(self.context.world.tick + 1));
        pending.again.extend(tick.is_none().then_some(index));
        Ok(())
    }

    #[cold]
    fn fault(&self, who: Waiting, cause: String) -> Fault {
        let strategy = who.strategy(self.context.world);
        Fault {
            plugin: strategy.plugin.clone(),
            behaviour: strategy.behaviour.clone(),
            id: who.index as u32 + 1,
            time: self.context.world.time,
            cause,
        }
    }
}
