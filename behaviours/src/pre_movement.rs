use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::steady::<PreMovement>(
        "pre_movement",
        "Holds the person's ground until their pre-movement time has passed.",
    )
}

#[derive(Default)]
struct PreMovement;

impl BehaviourStrategy for PreMovement {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.is_in_pre_movement()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.wait();
        intent.decide_again_at(me.alarm + me.pre_movement);
    }
}
