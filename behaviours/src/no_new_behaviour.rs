use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::steady::<NoNewBehaviour>(
        "no_new_behaviour",
        "Always triggers, and lets the person carry on as they were.",
    )
}

#[derive(Default)]
struct NoNewBehaviour;

impl BehaviourStrategy for NoNewBehaviour {
    fn should_trigger_behaviour(&mut self, _: &Pedestrian) -> bool {
        true
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, _: &mut Intent) {}
}
