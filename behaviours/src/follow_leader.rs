use outflow_sdk::{BehaviourDefinition, Destination, Intent, Pedestrian};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "follow_leader",
        "Takes the destination of the group's leader, if there is a way to it.",
        follow,
    )
}

fn follow(_: &(), me: &Pedestrian, intent: &mut Intent) -> bool {
    let Some(destination) =
        leaders_destination(me).filter(|&theirs| me.destination != Some(theirs))
    else {
        return false;
    };
    intent.create_path(destination);
    // After the alarm the strategies below say when to set off.
    if me.time < me.alarm {
        intent.follow_path();
    }
    intent.decide_again_at(me.time);
    me.way_to(destination).is_some()
}

fn leaders_destination(me: &Pedestrian) -> Option<Destination> {
    if me.leads() || me.waypoint.is_some() {
        return None;
    }
    let leader = me.members().find(|member| member.id == me.leader)?;
    match leader.destination? {
        // The nearest exit is another from where the follower stands.
        Destination::NearestExit => leader.exit.map(Destination::Exit),
        // A refuge, and a bay in it, are for those who need them.
        Destination::Place(_) | Destination::Point { .. }
            if leader.on_wheels && me.time >= me.alarm =>
        {
            None
        }
        // Smoke may alert a follower while the leader is still about their day.
        Destination::Place(_) if me.alerted => None,
        // Each decides on a lift or a patient, and makes a journey, for themselves.
        Destination::Lift(_) | Destination::Person(_) | Destination::Waypoint(_) => None,
        other => Some(other),
    }
}
