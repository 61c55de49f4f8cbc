use crate::{Ending, Intent, Pedestrian};

/// One behaviour of one person, with state of its own.
///
/// Of the strategies in a person's active collection, the first that triggers is performed and
/// the rest are not asked. People decide twice a second, whenever the building changes, and at
/// any earlier time that [`Intent::decide_again_at`] asks for.
pub trait BehaviourStrategy: Send {
    /// Whether this behaviour applies now.
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool;

    /// Says what the person wants. Whatever it leaves unsaid stays as it was.
    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent);

    /// Performs the behaviour if it triggers, and says whether it did. The simulator calls this.
    fn decide(&mut self, me: &Pedestrian, intent: &mut Intent) -> bool {
        let triggers = self.should_trigger_behaviour(me);
        if triggers {
            self.perform_behaviour(me, intent);
        }
        triggers
    }

    /// Called once as the run ends, also for someone who left long before, if the strategy's
    /// collection was ever active.
    fn end_run(&mut self, ending: &mut Ending) {
        let _ = ending;
    }
}

/// One behaviour of a whole group, with state of its own.
///
/// It has a place in a collection like any other strategy, and is asked once for all the members
/// whom no strategy above it has taken, in the order of their ids. A population without a
/// `group_size` is one group.
pub trait GroupStrategy: Send {
    /// Whether this behaviour applies now. There is at least one member.
    fn should_trigger_behaviour(&mut self, members: &[Pedestrian]) -> bool;

    /// Says what each member wants, in the intent of the same index.
    fn perform_behaviour(&mut self, members: &[Pedestrian], intents: &mut [Intent]);

    /// Performs the behaviour if it triggers, and says whether it did. The simulator calls this.
    fn decide(&mut self, members: &[Pedestrian], intents: &mut [Intent]) -> bool {
        let triggers = self.should_trigger_behaviour(members);
        if triggers {
            self.perform_behaviour(members, intents);
        }
        triggers
    }

    /// Called once as the run ends, with the group's first member, if the strategy was ever asked.
    fn end_run(&mut self, ending: &mut Ending) {
        let _ = ending;
    }
}

/// One behaviour of all who have it, with one state for a run: Python's behaviours are such.
///
/// It is asked once for all who are to decide and whom no strategy above it has taken, in the
/// order of their ids. It cannot cross the boundary of a plugin.
#[doc(hidden)]
pub trait CrowdStrategy: Send {
    /// Fills in the answer of the same index for each person, or says why it cannot.
    fn decide(&mut self, people: &[Pedestrian], answers: &mut Vec<Answer>) -> Result<(), String>;
}

/// What a [`CrowdStrategy`] says for one person.
#[doc(hidden)]
#[derive(Default)]
pub struct Answer {
    /// It is taken in whether or not the strategy triggers.
    pub intent: Intent,
    /// Whether the strategies below are not to be asked.
    pub triggers: bool,
}

/// A function is a strategy that says whether it triggered. If not, its intent is dropped, but for
/// its [actions](crate::Action).
impl<F: Fn(&Pedestrian, &mut Intent) -> bool + Send> BehaviourStrategy for F {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        self(me, &mut Intent::default())
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        self(me, intent);
    }

    fn decide(&mut self, me: &Pedestrian, intent: &mut Intent) -> bool {
        let triggered = self(me, intent);
        if !triggered {
            intent.withdraw();
        }
        triggered
    }
}

/// A function is a strategy that says whether it triggered. If not, its intents are dropped, but for
/// their [actions](crate::Action).
impl<F: Fn(&[Pedestrian], &mut [Intent]) -> bool + Send> GroupStrategy for F {
    fn should_trigger_behaviour(&mut self, members: &[Pedestrian]) -> bool {
        self(members, &mut vec![Intent::default(); members.len()])
    }

    fn perform_behaviour(&mut self, members: &[Pedestrian], intents: &mut [Intent]) {
        self(members, intents);
    }

    fn decide(&mut self, members: &[Pedestrian], intents: &mut [Intent]) -> bool {
        let triggered = self(members, intents);
        if !triggered {
            intents.iter_mut().for_each(Intent::withdraw);
        }
        triggered
    }
}
