//! A behaviour of a group that remembers something: the shape in which it started.

use outflow_sdk::{BehaviourDefinition, DVec2, GroupStrategy, Intent, Kinematics, Pedestrian};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

outflow_sdk::export_behaviours![
    BehaviourDefinition::of_group::<Formation>(
        "formation",
        "Takes a group's centre to its goal, and keeps the group's shape."
    )
    .parameter(
        "formation_gain",
        "Metres a second for each metre that a member is out of place."
    )
    .parameter(
        "goal_gain",
        "Metres a second for each metre that the centre has to go."
    )
    .supports(&[Kinematics::Omni])
];

#[derive(Clone, Serialize, Deserialize)]
struct Formation {
    formation_gain: f64,
    goal_gain: f64,
    /// Each member's place from the centre, by id.
    #[serde(skip)]
    places: BTreeMap<u32, DVec2>,
}

impl Default for Formation {
    fn default() -> Self {
        Self {
            formation_gain: 1.0,
            goal_gain: 0.5,
            places: BTreeMap::new(),
        }
    }
}

impl GroupStrategy for Formation {
    fn should_trigger_behaviour(&mut self, members: &[Pedestrian]) -> bool {
        members.iter().all(|member| member.goal.is_some())
    }

    fn perform_behaviour(&mut self, members: &[Pedestrian], intents: &mut [Intent]) {
        let count = members.len() as f64;
        let centre = members.iter().map(|member| member.position).sum::<DVec2>() / count;
        let to_go = members
            .iter()
            .filter_map(|member| member.goal)
            .sum::<DVec2>()
            / count
            - centre;
        for (me, intent) in members.iter().zip(intents) {
            let place = *self.places.entry(me.id).or_insert(me.position - centre);
            let out_of_place = centre + place - me.position;
            intent.steer((out_of_place * self.formation_gain + to_go * self.goal_gain).as_vec2());
            intent.decide_again_at(me.time + me.time_step);
            // No member need ever stand on the goal itself.
            if to_go.length() <= me.goal_threshold.into() {
                intent.arrive();
            }
        }
    }
}
