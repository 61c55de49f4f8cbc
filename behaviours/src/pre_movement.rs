use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<PreMovement>(
        "pre_movement",
        "Holds the person's ground until their pre-movement time has passed.",
    )
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct PreMovement {}

impl BehaviourStrategy for PreMovement {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.is_in_pre_movement()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.wait();
        intent.decide_again_at(me.alarm + me.pre_movement);
    }
}
