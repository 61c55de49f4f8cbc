//! A behaviour of a group that needs no state: a plain function.

use outflow_sdk::{BehaviourDefinition, DVec2, Intent, Kinematics, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::group_function(
        "swarm",
        "Draws each member to the group's centre and to its own goal.",
        swarm
    )
    .parameter(
        "cohesion_gain",
        "Metres a second for each metre from the group's centre."
    )
    .parameter("goal_gain", "Metres a second for each metre from the goal.")
    .supports(&[Kinematics::Omni])
];

#[derive(Serialize, Deserialize)]
struct Gains {
    cohesion_gain: f32,
    goal_gain: f32,
}

impl Default for Gains {
    fn default() -> Self {
        Self {
            cohesion_gain: 0.5,
            goal_gain: 1.0,
        }
    }
}

fn swarm(gains: &Gains, members: &[Pedestrian], intents: &mut [Intent]) -> bool {
    let centre = members.iter().map(|member| member.position).sum::<DVec2>() / members.len() as f64;
    let pull = |me: &Pedestrian| {
        let to_goal = me.offset_to(me.goal.unwrap_or(me.position));
        me.offset_to(centre) * gains.cohesion_gain + to_goal * gains.goal_gain
    };
    // Where goals differ, the two pulls balance short of them, and that is as far as a swarm goes.
    let is_at_rest = members
        .iter()
        .all(|me| pull(me).length() <= me.goal_threshold * gains.goal_gain);
    for (me, intent) in members.iter().zip(intents) {
        intent.steer(pull(me));
        intent.decide_again_at(me.time + me.time_step);
        if is_at_rest {
            intent.arrive();
        }
    }
    true
}
