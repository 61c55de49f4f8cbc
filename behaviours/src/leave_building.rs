use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::steady::<LeaveBuilding>(
        "leave_building",
        "Sets off along the path to the exit.",
    )
}

#[derive(Default)]
struct LeaveBuilding;

impl BehaviourStrategy for LeaveBuilding {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.destination.is_some() && !me.motion.follows_path()
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, intent: &mut Intent) {
        intent.follow_path();
    }
}
