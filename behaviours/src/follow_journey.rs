use outflow_sdk::{BehaviourDefinition, Destination, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "follow_journey",
        "Makes for the next stop of the population's `journey`, and stays there for its time.",
        follow,
    )
}

/// It triggers only for a change, so that the strategies below can keep a group together on the way.
fn follow(_: &(), me: &Pedestrian, intent: &mut Intent) -> bool {
    match me.waypoint {
        Some(_) if me.at_waypoint => intent.wait(),
        Some(next) if me.destination != Some(next) => {
            intent.create_path(next);
            intent.follow_path();
            intent.decide_again_at(me.time);
        }
        None if matches!(me.destination, Some(Destination::Waypoint(_))) => {
            intent.drop_path();
            intent.wait();
            intent.decide_again_at(me.time);
        }
        _ => return false,
    }
    true
}
