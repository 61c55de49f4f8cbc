use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::steady::<PathCreation>(
        "path_creation",
        "Makes a path to the nearest exit for someone who has none, or is cut off from the one that they chose.",
    )
}

#[derive(Default)]
struct PathCreation;

impl BehaviourStrategy for PathCreation {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        match me.destination {
            None | Some(Destination::Place(_)) => true,
            Some(Destination::Exit(_) | Destination::ExitAvoiding(_)) => me.cut_off,
            _ => false,
        }
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.create_path(Destination::NearestExit);
        intent.decide_again_at(me.time);
    }
}
