use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<LeaveBuilding>(
        "leave_building",
        "Sets off along the path to the exit.",
    )
}

#[derive(Clone, Default, Deserialize, Serialize)]
struct LeaveBuilding {}

impl BehaviourStrategy for LeaveBuilding {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.destination.is_some() && !me.motion.follows_path()
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, intent: &mut Intent) {
        intent.follow_path();
    }
}
