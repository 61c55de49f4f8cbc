//! What passes in each step between a vehicle and its person's place in the crowd.

use super::{
    norm::Norm,
    parameters,
    vehicle::{Role, Vehicle},
};
use crate::{
    model::{Pose, seen_from},
    walking::{Body, Mode, Navigator, Walker, vector},
};
use glam::Vec2;
use outflow_building::Building;
use outflow_sdk::Motion;

/// Takes in where the last step's portals and gates left a vehicle's body.
pub(super) fn catch_up(me: &mut Vehicle, body: &Body, building: &Building) {
    let before = me.pose;
    if body.sheet != before.sheet {
        let miss = |pose: &Pose| pose.at.distance(body.position());
        let carried = (building.portals().iter())
            .filter(|portal| (portal.from, portal.to) == (before.sheet, body.sheet))
            .map(|portal| before.carried(portal))
            .min_by(|a, b| miss(a).total_cmp(&miss(b)));
        (me.pose, me.orders.bypass) = (carried.unwrap_or(before), None);
        me.velocity = (me.pose.facing).rotate(seen_from(before.facing, me.velocity));
    } else if body.position() != before.at {
        // A gate that limits the flow took its stride back.
        (me.velocity, me.manoeuvre.drift) = (Vec2::ZERO, 1.0);
    }
    (me.pose.sheet, me.pose.at) = (body.sheet, body.position());
    me.envelope = me.envelope_at(me.pose, me.velocity, 0.0);
}

pub(super) fn take_orders(
    me: &mut Vehicle,
    body: &Body,
    walker: &mut Walker,
    navigator: &Navigator,
) {
    if matches!(walker.mode, Mode::Following | Mode::CutOff) {
        navigator.look_at_route(body, walker);
    }
    let (course, pose) = (walker.course(), me.pose);
    let sheet = &navigator.building.sheets()[pose.sheet as usize];
    let aim = me.orders.bypass.unwrap_or(vector(course.aim));
    me.wanted = match (walker.mode, me.orders.motion) {
        (Mode::Steering, Motion::Steer(velocity)) => sheet.direction_from_plan(pose.at, velocity),
        (Mode::Steering, Motion::Drive { speed, .. }) => pose.facing * speed,
        (Mode::Following | Mode::Leaving, _) => (aim - pose.at).unit_or_zero() * course.free_speed,
        _ => Vec2::ZERO,
    }
    .clamp_length_max(course.free_speed);
    me.orders.onward = match walker.mode {
        Mode::Following => me.wanted.unit_or_zero(),
        _ => Vec2::ZERO,
    };
    let goal = (navigator.people[me.index].goal()).filter(|goal| goal.spot.sheet == pose.sheet);
    me.orders.goal = goal.map(|goal| (goal.spot.at, goal.threshold));
    me.orders.stream = walker.stream(body);
    me.is_parked = match me.orders.role {
        Role::Waits => true,
        Role::MakesWay => false,
        _ => matches!(walker.mode, Mode::Holding | Mode::CutOff),
    };
    if me.orders.role == Role::Waits {
        me.wanted = Vec2::ZERO;
    }
}

/// Metres a second. One that is parked has no pace, and one that is nearly there a slow one.
pub(super) fn top_speed(me: &Vehicle, walker: &Walker, navigator: &Navigator) -> f32 {
    match me.orders.role {
        Role::MakesWay => navigator.people[me.index].speed * parameters::clearing::PACE,
        _ => walker.course().free_speed,
    }
}

pub(super) fn keep_counts(me: &Vehicle, walker: &mut Walker, time_step: f32) {
    let (speed, is_leaving) = (me.velocity.norm(), walker.mode == Mode::Leaving);
    let has_way = !matches!(walker.mode, Mode::Holding | Mode::CutOff);
    let is_held = has_way && (me.wanted != Vec2::ZERO || me.orders.role == Role::Waits);
    walker.change(|course, condition| {
        course.speed = me.wanted.norm();
        condition.distance += speed * condition.slope * time_step;
        if is_held && speed < course.free_speed / 2.0 {
            condition.queueing += time_step;
        }
        if is_leaving {
            let away = (vector(course.aim) - me.pose.at).unit_or_zero();
            course.to_go -= me.velocity.dot(away) * time_step;
        }
    });
}
