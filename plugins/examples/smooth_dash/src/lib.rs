//! A behaviour of one robot that remembers something from step to step.

use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Kinematics, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::of::<SmoothDash>(
        "smooth_dash",
        "Drives a wheeled robot at its goal without jolts."
    )
    .parameter(
        "smoothing",
        "The share of the last command that is kept, from 0 to 1."
    )
    .supports(&[Kinematics::Diff])
];

/// Seconds in which it means to make up the distance or the angle that is left.
const EASING: f32 = 0.3;

#[derive(Clone, Serialize, Deserialize)]
struct SmoothDash {
    smoothing: f32,
    #[serde(skip)]
    speed: f32,
    #[serde(skip)]
    turn_rate: f32,
}

impl Default for SmoothDash {
    fn default() -> Self {
        Self {
            smoothing: 0.3,
            speed: 0.0,
            turn_rate: 0.0,
        }
    }
}

impl BehaviourStrategy for SmoothDash {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.goal.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let offset = me.offset_to(me.goal.unwrap_or(me.position));
        let bearing = me.heading.angle_to(offset.normalize_or(me.heading));
        let speed = me.speed.min(offset.length() / EASING) * bearing.cos();
        let turn_rate = (bearing / EASING).clamp(-me.max_turn_rate, me.max_turn_rate);

        let fresh = 1.0 - self.smoothing.clamp(0.0, 1.0);
        self.speed += (speed - self.speed) * fresh;
        self.turn_rate += (turn_rate - self.turn_rate) * fresh;
        intent.drive(self.speed, self.turn_rate);
        intent.decide_again_at(me.time + me.time_step);
    }
}
