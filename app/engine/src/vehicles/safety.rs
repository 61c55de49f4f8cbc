//! Why nobody collides although nobody can stop at once.
//!
//! A vehicle's envelope is the ground that it needs to stop. It takes a stride only if its new one
//! is clear of the walls, the walkers and the other envelopes. If none is, it brakes within the old.

use super::{
    boxes::Bounds,
    norm::Norm,
    parameters::THROTTLES,
    priority,
    situation::Situation,
    vehicle::{Obstacle, Stride, Vehicle},
};
use crate::model::Capsule;
use glam::Vec2;
use outflow_routing::WALL_GIVE;

/// The stride of the first of [`THROTTLES`] that is safe. It notes what is in the way of those before.
pub(super) fn first_safe(
    me: &mut Vehicle,
    now: &Situation,
    stride_at: impl Fn(&Vehicle, f32) -> Stride,
) -> Option<Stride> {
    (THROTTLES.into_iter()).find_map(|share| if_safe(me, now, stride_at(me, share)))
}

/// The stride, unless something is in its way, which it notes.
pub(super) fn if_safe(me: &mut Vehicle, now: &Situation, stride: Stride) -> Option<Stride> {
    let found = blocker(me, now, stride);
    me.blocker = found.or(me.blocker);
    found.is_none().then_some(stride)
}

fn blocker(me: &Vehicle, now: &Situation, stride: Stride) -> Option<(Obstacle, Vec2)> {
    let pose = me.pose_after(stride, now.time_step);
    // The ground that a long body is leaving is its own already.
    let swept = if me.is_long() { 0.0 } else { now.time_step };
    let new = me.envelope_at(pose, stride.velocity, swept);
    let bounds = Bounds::round(&new, 0.0);
    // What is too close already, such as a door that has shut on it, may be left.
    let intrudes = |shape: &Capsule, least: f32| {
        bounds.meets(shape) && {
            let gap = new.gap(shape);
            gap < least && gap < me.envelope.gap(shape)
        }
    };
    let found =
        |kind, shape: &Capsule| Some((kind, shape.nearest(new.nearest((shape.a + shape.b) / 2.0))));
    let stop = stride.velocity * stride.velocity.norm() / (2.0 * me.chassis.acceleration);
    let wall = (now.walls.solid.iter()).find(|wall| intrudes(wall, -WALL_GIVE));
    // One that is caught in a closed door may not go on through it.
    if let Some(wall) = wall.or_else(|| now.walls.bar(me.pose.at, pose.at + stop)) {
        return found(Obstacle::Wall, wall);
    }
    for other in now.neighbours {
        if intrudes(&other.shape, 0.0) {
            return found(other.kind, &other.shape);
        } else if priority::trespasses(me, now, &new, other) {
            return found(Obstacle::Reservation, &other.shape);
        }
    }
    None
}
