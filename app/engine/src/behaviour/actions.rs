//! What strategies do once: records, words to one person, doors, and the end of the run.

use super::{Decisions, Fault, Outbox, individual::Context};
use crate::{
    model::StrategySpec, outcome::Recorded, people::Stage, setup::GateChange, world::World,
};
use outflow_sdk::{Action, Ending, Kind};

/// The most bytes in the name of a value.
const LONGEST_NAME: usize = 256;

impl Context<'_> {
    /// Says what is wrong with the first action that cannot be done.
    #[inline]
    pub fn check_actions(&self, actions: &[Action]) -> Result<(), String> {
        let count = self.world.people.len();
        let person = |id: u32| match (1..=count).contains(&(id as usize)) {
            true => Ok(()),
            false => Err(format!(
                "there is no person {id}; the scenario has {count}, counted from 1"
            )),
        };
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

    /// Keeps someone's sound actions for after the decisions. What they recorded earlier in this
    /// step under the same names is replaced.
    pub fn post(&self, index: usize, actions: &[Action], outbox: &mut Outbox) {
        let is_replaced = |(who, old): &mut (usize, Action)| {
            let is_again = |name: &String| {
                (actions.iter())
                    .any(|new| matches!(new, Action::Record { name: it, .. } if it == name))
            };
            *who == index && matches!(old, Action::Record { name, .. } if is_again(name))
        };
        let first = self.world.groups.first_of(index);
        let others =
            (outbox.actions.iter()).rposition(|it| self.world.groups.first_of(it.0) != first);
        (outbox
            .actions
            .extract_if(others.map_or(0, |at| at + 1).., is_replaced))
        .for_each(drop);
        (outbox.actions).extend(actions.iter().map(|action| (index, action.clone())));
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
            actions.sort_by_key(|it| it.0);
            for (index, action) in actions.drain(..) {
                self.perform(world, index, action);
            }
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
            let unsound = || (ending.records.iter()).find_map(|it| check_value(&it.0, it.1).err());
            if let Some(cause) = ending.failure.clone().or_else(unsound) {
                let (plugin, behaviour) = (spec.plugin.clone(), spec.behaviour.clone());
                return Err(Fault {
                    plugin,
                    behaviour,
                    id,
                    time,
                    cause,
                });
            }
            let own = ending.records.into_iter();
            records.extend(own.map(|(name, value)| Recorded {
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
