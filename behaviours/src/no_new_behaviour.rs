use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<NoNewBehaviour>(
        "no_new_behaviour",
        "Always triggers, and lets the person carry on as they were.",
    )
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct NoNewBehaviour {}

impl BehaviourStrategy for NoNewBehaviour {
    fn should_trigger_behaviour(&mut self, _: &Pedestrian) -> bool {
        true
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, _: &mut Intent) {}
}
