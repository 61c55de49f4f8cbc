use crate::{
    choice::{Choice, current_exit, is_acceptable},
    parameter::{Amount, Positive, Share},
};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Exit, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<QuickestExit>(
        "quickest_exit",
        "Changes to an exit that promises to be clearly quicker, given the queues in sight.",
    )
    .parameter(
        "flow",
        "People a second whom they expect a metre of exit to pass.",
    )
    .parameter(
        "saving",
        "The share of the expected time that a change must save.",
    )
    .parameter("interval", "Mean seconds between looks.")
    .parameter("changes", "The most times that they change their mind.")
}

/// Seconds that a change must save however short the way is.
const LEAST_SAVING: f32 = 2.0;
/// The `flow` for which an exit's delay is reckoned.
const USUAL_FLOW: f32 = 1.5;

#[derive(Clone, Deserialize, Serialize)]
struct QuickestExit {
    flow: Positive,
    saving: Share,
    interval: Amount,
    changes: u32,
    #[serde(skip)]
    choice: Choice,
    /// The exits that they have given up, each with when its queue would have let them out.
    #[serde(skip)]
    given_up: Vec<(u32, f64)>,
    /// The exit to leave, when it would let them out, and the one to take.
    #[serde(skip)]
    found: (u32, f64, u32),
}

impl Default for QuickestExit {
    fn default() -> Self {
        Self {
            flow: Positive(USUAL_FLOW),
            saving: Share(0.2),
            interval: Amount(3.0),
            changes: 2,
            choice: Choice::default(),
            given_up: Vec::new(),
            found: (0, 0.0, 0),
        }
    }
}

impl QuickestExit {
    fn seconds(&self, me: &Pedestrian, exit: &Exit) -> f32 {
        let remembered = self
            .given_up
            .iter()
            .filter(|(index, _)| *index == exit.index && !exit.in_sight);
        let seen = exit.distance / me.speed + exit.delay * USUAL_FLOW / self.flow.0;
        remembered.fold(seen, |seconds, (_, until)| {
            seconds.max((until - me.time) as f32)
        })
    }

    fn find_better(&self, me: &Pedestrian) -> Option<(u32, f64, u32)> {
        let own = current_exit(me)?;
        // Nothing beats the nearest exit while the way to it is free.
        let is_free =
            |exit: Exit| self.seconds(me, &exit) < exit.distance / me.speed + LEAST_SAVING;
        if me.destination == Some(Destination::NearestExit) && is_free(me.exit(own)?) {
            return None;
        }
        let (mut present, mut best) = (None, None::<(f32, u32)>);
        for exit in me.exits() {
            let seconds = self.seconds(me, &exit);
            if exit.index == own {
                present = Some(seconds);
            } else if is_acceptable(me, &exit) && best.is_none_or(|best| seconds < best.0) {
                best = Some((seconds, exit.index));
            }
        }
        let (present, (seconds, exit)) = present.zip(best)?;
        let is_better = present - seconds > (present * self.saving.0).max(LEAST_SAVING);
        is_better.then_some((own, me.time + f64::from(present), exit))
    }
}

impl BehaviourStrategy for QuickestExit {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let looks = self.choice.changes < self.changes && self.choice.is_due(me, self.interval.0);
        let found = looks.then(|| self.find_better(me)).flatten();
        self.found = found.unwrap_or(self.found);
        found.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let (left, until, exit) = self.found;
        self.given_up.push((left, until));
        self.choice.choose(me, exit, intent);
    }
}
