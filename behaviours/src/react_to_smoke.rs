use crate::parameter::Amount;
use outflow_sdk::{BehaviourDefinition, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) const FEAR_DISTANCE: Amount = Amount(5.0);
pub(crate) const FEAR_DISTANCE_MEANS: &str =
    "Metres within which smoke in sight causes full fear (D₀).";

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "react_to_smoke",
        "Cuts the pre-movement time by the share of fear. Full fear needs no alarm.",
        react,
    )
    .parameter("fear_distance", FEAR_DISTANCE_MEANS)
}

#[derive(Deserialize, Serialize)]
struct ReactToSmoke {
    fear_distance: Amount,
}

impl Default for ReactToSmoke {
    fn default() -> Self {
        Self {
            fear_distance: FEAR_DISTANCE,
        }
    }
}

fn react(parameters: &ReactToSmoke, me: &Pedestrian, intent: &mut Intent) -> bool {
    if !me.is_in_pre_movement() {
        return false;
    }
    let fear = f64::from(me.fear(parameters.fear_distance.0));
    intent.take_alarm();
    fear >= 1.0 || me.time >= me.alarm + me.pre_movement * (1.0 - fear)
}
