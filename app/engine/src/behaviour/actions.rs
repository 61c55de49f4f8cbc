//! What strategies do once: records, words to one person, doors, and the end of the run.

use super::{Decisions, Fault, Outbox, individual::Context};
use crate::{
    model::StrategySpec, outcome::Recorded, people::Stage, setup::GateChange, world::World,
};
use outflow_sdk::{Action, Ending, Intent, Kind};

/// The most bytes in the name of a value.
const LONGEST_NAME: usize = 256;

/// An action that waits for the decisions to end.
pub(super) struct Posted {
    index: usize,
    action: Action,
    /// How many more came with it, from the same intent.
    following: usize,
}

impl Outbox {
    /// Keeps someone's sound actions for after the decisions.
    pub(super) fn post(&mut self, index: usize, actions: &[Action]) {
        let each = actions.iter().cloned().zip((0..actions.len()).rev());
        self.actions.extend(each.map(|(action, following)| Posted {
            index,
            action,
            following,
        }));
    }
}

impl Posted {
    /// Whether it is a record that a later intent of the same person makes anew. `rest` are the
    /// actions after it, by person.
    fn is_replaced(&self, rest: &[Self]) -> bool {
        let Action::Record { name, .. } = &self.action else {
            return false;
        };
        let mut later = rest[self.following..]
            .iter()
            .take_while(|it| it.index == self.index);
        later.any(|it| matches!(&it.action, Action::Record { name: again, .. } if again == name))
    }
}

impl Context<'_> {
    /// Says what is wrong with the first action that cannot be done.
    #[inline]
    pub fn check_actions(&self, actions: &[Action]) -> Result<(), String> {
        let person = |id| self.world.check_person(id);
        actions.iter().try_for_each(|action| match action {
            Action::Record { name, value, .. } => check_value(name, *value),
            Action::Alert(id) => person(*id),
            Action::Tell {
                id, name, value, ..
            } => person(*id).and(check_value(name, *value)),
            Action::Operate {
                kind: kind @ (Kind::Exit | Kind::Door),
                index,
                ..
            } => self.world.model.directory.check(*kind, *index),
            _ => Err("only an exit or a door can be opened or closed".to_owned()),
        })
    }

    /// Says whether a strategy's answer ends someone's decision. Of one that does not trigger only
    /// the actions count, and a fault in them is its own.
    pub fn ends_decision(
        &self,
        index: usize,
        triggers: bool,
        intent: &Intent,
        outbox: &mut Outbox,
    ) -> bool {
        let ends = triggers || self.check_actions(&intent.actions).is_err();
        if !ends {
            outbox.post(index, &intent.actions);
        }
        ends
    }
}

fn check_value(name: &str, value: f64) -> Result<(), String> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        Err(format!(
            "the name of a value must have 1 to {LONGEST_NAME} bytes"
        ))
    } else if !value.is_finite() {
        Err(format!(
            "its value `{name}` is not a finite number (NaN or infinity)"
        ))
    } else {
        Ok(())
    }
}

impl Decisions {
    /// Does what the last decisions asked for, in a fixed order.
    pub fn act(&mut self, world: &mut World) {
        self.records.clear();
        for at in 0..self.live.len() {
            let chunk = self.live[at];
            let mut actions = std::mem::take(&mut self.outboxes[chunk].actions);
            actions.sort_by_key(|it| it.index);
            let mut rest = actions.drain(..);
            while let Some(posted) = rest.next() {
                if !posted.is_replaced(rest.as_slice()) {
                    self.perform(world, posted.index, posted.action);
                }
            }
            drop(rest);
            self.outboxes[chunk].actions = actions;
        }
    }

    fn perform(&mut self, world: &mut World, by: usize, action: Action) {
        let time = world.time;
        match action {
            Action::Record { name, value, .. } => {
                let id = by as u32 + 1;
                self.records.push(Recorded {
                    id,
                    time,
                    name,
                    value,
                });
            }
            Action::Alert(id) => self.alerted.extend(world.index_of(id).map(|it| it as u32)),
            Action::Tell {
                id, name, value, ..
            } => {
                let index = id as usize - 1;
                let before = world.told.entry(index).or_default().insert(name, value);
                if index != by && before != Some(value) {
                    self.wake(index);
                }
            }
            Action::Operate {
                kind, index, open, ..
            } => {
                let exits = world.model.setup().plan.exits.len();
                let gate = index as usize + if kind == Kind::Door { exits } else { 0 };
                if world.gates.open[gate] != open {
                    world.gates.schedule(GateChange { time, gate, open });
                }
            }
            _ => {}
        }
    }

    /// Lets every strategy that was made have its last word, once.
    pub fn end_run(&mut self, world: &World) -> Result<(), Fault> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(());
        }
        let records = &mut self.records;
        let mut hear = |index: usize, spec: &StrategySpec, hook: &mut dyn FnMut(&mut Ending)| {
            let (id, time, mut ending) = (index as u32 + 1, world.time, Ending::default());
            (ending.id, ending.time) = (id, time);
            if let Stage::Out(departure) = world.life.stage(index) {
                (ending.exit, ending.left_at) = (Some(departure.exit), Some(departure.time));
            }
            hook(&mut ending);
            let own = ending.into_records().and_then(|own| {
                own.iter().try_for_each(|it| check_value(&it.0, it.1))?;
                Ok(own)
            });
            let own = own.map_err(|cause| Fault {
                plugin: spec.plugin.clone(),
                behaviour: spec.behaviour.clone(),
                id,
                time,
                cause,
            })?;
            records.extend(own.into_iter().map(|(name, value)| Recorded {
                id,
                time,
                name,
                value,
            }));
            Ok(())
        };
        for (index, decider) in self.deciders.iter_mut().enumerate() {
            for (spec, strategy) in decider
                .controller
                .strategies(world.people[index].spec(&world.model))
            {
                hear(index, spec, &mut |ending| strategy.end_run(ending))?;
            }
        }
        let in_crowds = self.crowds.iter_mut().flat_map(|it| it.of_groups(world));
        for (index, spec, strategy) in self.groups.strategies(world).chain(in_crowds) {
            hear(index, spec, &mut |ending| strategy.end_run(ending))?;
        }
        Ok(())
    }
}
