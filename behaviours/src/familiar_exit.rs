use crate::choice::{Choice, nearest_familiar};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<FamiliarExit>(
        "familiar_exit",
        "Makes for the nearest exit that the person knows, while one can be used.",
    )
}

/// Mean seconds between looks while no familiar exit can be used.
const INTERVAL: f32 = 5.0;

#[derive(Clone, Default, Deserialize, Serialize)]
struct FamiliarExit {
    #[serde(skip)]
    choice: Choice,
}

impl BehaviourStrategy for FamiliarExit {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.destination == Some(Destination::NearestExit)
            && self.choice.is_due(me, INTERVAL)
            && nearest_familiar(me).is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        if let Some(exit) = nearest_familiar(me) {
            self.choice.choose(me, exit, intent);
            self.choice.look_at_once();
        }
    }
}
