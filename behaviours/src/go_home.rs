use crate::choice::nearest_familiar;
use outflow_sdk::{BehaviourDefinition, Destination, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "go_home",
        "Takes someone with nowhere left to go out by an exit that they know.",
        go_home,
    )
}

fn go_home(_: &(), me: &Pedestrian, intent: &mut Intent) -> bool {
    let is_free =
        me.destination.is_none() || me.cut_off && me.destination != Some(Destination::NearestExit);
    if !(is_free && me.leads()) {
        return false;
    }
    intent.create_path(nearest_familiar(me).map_or(Destination::NearestExit, Destination::Exit));
    intent.follow_path();
    true
}
