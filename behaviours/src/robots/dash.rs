use super::{Amount, Roles, homing};
use outflow_sdk::{BehaviourDefinition, Intent, Kinematics, Pedestrian};
use serde::{Deserialize, Serialize};

pub(super) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function("dash", "Makes straight for the goal.", dash)
        .parameter(
            "angle_tolerance",
            "Radians off the goal within which wheels are not turned.",
        )
        .parameter("target_roles", "Has no effect, as it looks at nobody.")
}

#[derive(Deserialize, Serialize)]
struct Dash {
    angle_tolerance: Amount,
    target_roles: Roles,
}

impl Default for Dash {
    fn default() -> Self {
        Self {
            angle_tolerance: Amount(0.1),
            target_roles: Roles::All,
        }
    }
}

fn dash(parameters: &Dash, me: &Pedestrian, intent: &mut Intent) -> bool {
    let velocity = homing(me, me.speed);
    let is_lined_up = || me.heading.angle_to(velocity).abs() < parameters.angle_tolerance.0;
    if me.kinematics != Kinematics::Omni && is_lined_up() {
        intent.drive(velocity.length(), 0.0);
    } else {
        intent.steer(velocity);
    }
    intent.decide_again_at(me.time + me.time_step);
    me.goal.is_some()
}
