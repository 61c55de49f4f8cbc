use crate::choice::is_acceptable;
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian, Sign};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<FollowSigns>(
        "follow_signs",
        "Takes the exit of a sign that has come into sight, with the chance of its `compliance`.",
    )
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct FollowSigns {
    /// The signs that they have made up their mind about.
    #[serde(skip)]
    read: Vec<u32>,
    #[serde(skip)]
    found: Option<u32>,
}

fn heeds(me: &Pedestrian, sign: &Sign) -> bool {
    me.draw("sign", sign.index.into()) < f64::from(sign.compliance)
        && me.exit(sign.exit).is_some_and(|it| is_acceptable(me, &it))
}

impl BehaviourStrategy for FollowSigns {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let is_free = matches!(
            me.destination,
            Some(Destination::NearestExit | Destination::Exit(_))
        );
        if !(is_free && me.leads()) {
            return false;
        }
        let mut nearest = None::<Sign>;
        for sign in me.signs() {
            if !self.read.contains(&sign.index) {
                self.read.push(sign.index);
                if nearest.is_none_or(|it| sign.distance < it.distance) && heeds(me, &sign) {
                    nearest = Some(sign);
                }
            }
        }
        self.found = nearest.map(|sign| sign.exit);
        self.found.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.destination = self.found.map(Destination::Exit);
        intent.decide_again_at(me.time);
    }
}
