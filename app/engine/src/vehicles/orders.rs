//! What passes in each step between a rider and its record in the crowd.

use super::rider::{Rider, Stride};
use crate::walking::{Mode, Navigator, Walker, vector};
use glam::Vec2;
use outflow_sdk::Motion;

/// The most metres that this step can add to a body's claim.
pub(super) fn travel(rider: &Rider, walker: &Walker, time_step: f32) -> f32 {
    let speed = rider.velocity.length().max(walker.course().free_speed);
    speed * (time_step + speed / (2.0 * rider.chassis.acceleration))
}

/// Sets a rider's wanted velocity and its goal.
pub(super) fn take_orders(rider: &mut Rider, walker: &Walker, navigator: &Navigator) {
    let (course, pose) = (walker.course(), rider.pose);
    let sheet = &navigator.building.sheets()[pose.sheet as usize];
    rider.wanted = match (walker.mode, rider.motion) {
        (Mode::Steering, Motion::Steer(velocity)) => sheet.direction_from_plan(pose.at, velocity),
        (Mode::Steering, Motion::Drive { speed, .. }) => pose.facing * speed,
        (Mode::Following | Mode::Leaving, _) => {
            let aim = rider.bypass.unwrap_or(vector(course.aim));
            (aim - pose.at).normalize_or_zero() * course.free_speed
        }
        _ => Vec2::ZERO,
    }
    .clamp_length_max(course.free_speed);
    rider.onward = match walker.mode {
        Mode::Following => rider.wanted.normalize_or_zero(),
        _ => Vec2::ZERO,
    };
    let goal = navigator.people[rider.index]
        .goal()
        .filter(|goal| goal.spot.sheet == pose.sheet);
    rider.goal = goal.map(|goal| (goal.spot.at, goal.threshold));
}

pub(super) fn take_stride(rider: &mut Rider, stride: Stride, time_step: f32) {
    (rider.pose, rider.velocity) = (rider.pose_after(stride, time_step), stride.velocity);
    rider.claim = rider.claim_at(rider.pose, rider.velocity, time_step);
    let is_slow = rider.velocity.length_squared() < 0.04 * rider.wanted.length_squared();
    rider.blocked = match is_slow && (rider.hindrance.is_some() || rider.is_long()) {
        true => rider.blocked + time_step,
        false => (rider.blocked.min(3.0) - time_step).max(0.0),
    };
}

pub(super) fn keep_counts(rider: &Rider, walker: &mut Walker, time_step: f32) {
    let (speed, wanted, is_leaving) = (
        rider.velocity.length(),
        rider.wanted.length(),
        walker.mode == Mode::Leaving,
    );
    walker.change(|course, condition| {
        course.speed = wanted;
        condition.distance += speed * condition.slope * time_step;
        if wanted > 0.0 && speed < course.free_speed / 2.0 {
            condition.queueing += time_step;
        }
        if is_leaving {
            let away = (vector(course.aim) - rider.pose.at).normalize_or_zero();
            course.to_go -= rider.velocity.dot(away) * time_step;
        }
    });
}
