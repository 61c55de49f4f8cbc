//! A behaviour of one robot that needs no state: a plain function.

use outflow_sdk::{BehaviourDefinition, Intent, Kinematics, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::function("dash_custom", "Drives a wheeled robot at its goal.", dash)
        .parameter(
            "angle_tolerance",
            "Radians off the goal within which it does not turn."
        )
        .supports(&[Kinematics::Diff])
];

#[derive(Serialize, Deserialize)]
struct Parameters {
    angle_tolerance: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            angle_tolerance: 0.1,
        }
    }
}

fn dash(parameters: &Parameters, me: &Pedestrian, intent: &mut Intent) -> bool {
    let Some(goal) = me.goal else {
        return false;
    };
    let (offset, step) = (me.offset_to(goal), me.time_step as f32);
    let bearing = me.heading.angle_to(offset.normalize_or(me.heading));
    let turn = if bearing.abs() < parameters.angle_tolerance {
        0.0
    } else {
        bearing
    };
    // The simulator cuts both to the robot's limits.
    intent.drive(
        me.speed.min(offset.length() / step) * bearing.cos(),
        turn / step,
    );
    intent.decide_again_at(me.time + me.time_step);
    true
}
