//! Behaviours that steer straight for a goal, with the names and parameters of IR-SIM's.

mod dash;
mod orca;
mod rvo;
mod wander;

use crate::parameter::{Amount, Positive};
use outflow_sdk::{BehaviourDefinition, Neighbour, Pedestrian, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) fn definitions() -> [BehaviourDefinition; 4] {
    [
        dash::definition(),
        rvo::definition(),
        orca::definition(),
        wander::definition(),
    ]
}

/// Whom a behaviour avoids. The simulator keeps a body from hitting the rest all the same.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Roles {
    #[default]
    All,
    Robot,
    Obstacle,
}

const ROLES: &str = "Whom it avoids: all, robot or obstacle.";

impl Roles {
    fn include(self, neighbour: &Neighbour) -> bool {
        match self {
            Self::All => true,
            Self::Robot => !neighbour.is_obstacle,
            Self::Obstacle => neighbour.is_obstacle,
        }
    }
}

/// The velocity straight for the goal, no faster than `speed`, from which it can still stop there.
fn homing(me: &Pedestrian, speed: f32) -> Vec2 {
    let offset = me.goal.map_or(Vec2::ZERO, |goal| me.offset_to(goal));
    let stopping = (2.0 * me.max_acceleration * offset.length()).sqrt();
    (offset / me.time_step as f32).clamp_length_max(speed.min(me.speed).min(stopping))
}
