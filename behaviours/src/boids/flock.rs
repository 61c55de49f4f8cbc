//! Flocking with whoever is in sight, on the way somewhere or with nowhere to go.

use super::{Boids, LOOK_AHEAD, Mates, explained};
use outflow_sdk::{BehaviourDefinition, Intent, Pedestrian, Vec2};
use std::f32::consts::TAU;

pub(crate) fn definition() -> BehaviourDefinition {
    explained(BehaviourDefinition::function(
        "flock",
        "Flocks with the nearest who are on the move, in a group or not: along the path, or freely without one.",
        flock,
    ))
}

/// How many of the nearest count.
const NOTICED: usize = 7;
/// Metres a second below which someone stands.
const STILL: f32 = 0.05;

fn flock(boids: &Boids, me: &Pedestrian, intent: &mut Intent) -> bool {
    let way = me.destination.map(|to| me.way_to(to));
    let heading = match way {
        Some(Some(way)) if way.straight > LOOK_AHEAD => way.heading,
        // Doors and corners are taken by the path, which also finds out who is cut off.
        Some(_) => {
            intent.follow_path();
            return true;
        }
        None if me.velocity.length() > STILL => me.velocity.normalize(),
        None => Vec2::from_angle(TAU * me.random("flock") as f32),
    };
    let mut mates = Mates::default();
    let moving = me
        .neighbours(boids.range.0)
        .filter(|other| !other.holds_ground);
    for other in moving.take(NOTICED) {
        boids.notice(
            &mut mates,
            heading,
            me.offset_to(other.position),
            other.velocity,
        );
    }
    let direction = boids
        .velocity(me, &mates, heading * me.speed)
        .normalize_or(heading);
    match way {
        Some(_) if direction.dot(heading) > 0.0 => intent.veer(direction),
        Some(_) => intent.follow_path(),
        None => intent.steer(direction * me.speed),
    }
    true
}
