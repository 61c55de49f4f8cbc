use crate::{
    choice::{Choice, current_exit, is_acceptable},
    parameter::Amount,
};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<FollowOthers>("follow_others", "Changes to the exit that most of the nearest people in sight are making for.")
        .parameter("range", "Metres within which others count. Nobody turns away from an exit that is nearer than half of this.")
        .parameter("interval", "Mean seconds between looks.")
        .parameter("changes", "The most times that they change their mind.")
}

/// How many of the nearest walkers count.
const NOTICED: usize = 7;

#[derive(Clone, Deserialize, Serialize)]
struct FollowOthers {
    range: Amount,
    interval: Amount,
    changes: u32,
    #[serde(skip)]
    choice: Choice,
    #[serde(skip)]
    found: u32,
}

impl Default for FollowOthers {
    fn default() -> Self {
        Self {
            range: Amount(10.0),
            interval: Amount(1.0),
            changes: 2,
            choice: Choice::default(),
            found: 0,
        }
    }
}

impl FollowOthers {
    fn find_favourite(&self, me: &Pedestrian) -> Option<u32> {
        let mut seen = [None; NOTICED];
        let walkers = me.neighbours(self.range.0).filter_map(|other| other.exit);
        seen.iter_mut()
            .zip(walkers)
            .for_each(|(slot, exit)| *slot = Some(exit));
        let votes = |exit: u32| seen.iter().filter(|&&vote| vote == Some(exit)).count();
        let favourite = seen.into_iter().flatten().max_by_key(|&exit| votes(exit))?;
        let is_far = me.way_to(me.destination?)?.distance > self.range.0 / 2.0;
        let is_usable = || {
            me.exits()
                .any(|exit| exit.index == favourite && is_acceptable(me, &exit))
        };
        (votes(favourite) > votes(current_exit(me)?) && is_far && is_usable()).then_some(favourite)
    }
}

impl BehaviourStrategy for FollowOthers {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let looks = self.choice.changes < self.changes && self.choice.is_due(me, self.interval.0);
        let found = looks.then(|| self.find_favourite(me)).flatten();
        self.found = found.unwrap_or(self.found);
        found.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        self.choice.choose(me, self.found, intent);
    }
}
