use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<PathCreation>(
        "path_creation",
        "Makes a path to an exit for someone who has none.",
    )
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct PathCreation {}

impl BehaviourStrategy for PathCreation {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.destination.is_none()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.create_path(Destination::NearestExit);
        intent.decide_again_at(me.time);
    }
}
