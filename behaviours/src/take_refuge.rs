use outflow_sdk::{BehaviourDefinition, Destination, Intent, Pedestrian, PlaceKind};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "take_refuge",
        "Goes to the nearest refuge with room for as long as the body has no way out.",
        take_refuge,
    )
}

#[derive(Default, Deserialize, Serialize)]
struct TakeRefuge {}

fn take_refuge(_: &TakeRefuge, me: &Pedestrian, intent: &mut Intent) -> bool {
    if me.waypoint.is_some() {
        return false;
    }
    let refuges = || {
        let refuges = me.places().filter(|place| place.kind == PlaceKind::Refuge);
        refuges.map(|place| Destination::Place(place.index))
    };
    let is_refuge = |index| {
        me.place(index)
            .is_some_and(|it| it.kind == PlaceKind::Refuge)
    };
    let chosen =
        (me.destination).filter(|&it| matches!(it, Destination::Place(index) if is_refuge(index)));
    let distance = |refuge| Some((me.way_to(refuge)?.distance, refuge));
    let nearest = || {
        refuges()
            .filter_map(distance)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let refuge = match me.way_to(Destination::NearestExit) {
        Some(_) => None,
        None => chosen.and_then(distance).or_else(nearest),
    };
    match refuge {
        Some((_, refuge)) => {
            intent.create_path(refuge);
            intent.follow_path();
        }
        None if chosen.is_some() => {
            intent.drop_path();
            intent.decide_again_at(me.time);
        }
        None => return false,
    }
    true
}
