//! Steers round vehicles, `omni` and `diff`: ORCA picks a velocity, and the wheels follow it.

use super::{
    boxes::Bounds,
    lane::out_of_lane,
    norm::Norm,
    parameters::{lane, round::*},
    priority,
    safety::{first_safe, if_safe},
    situation::Situation,
    traffic::Neighbour,
    vehicle::{Obstacle, Stride, Vehicle},
};
use crate::model::{Capsule, angle_between};
use glam::Vec2;
use outflow_orca::kernel::{Encounter, HalfPlane, closest_allowed};
use outflow_sdk::{Kinematics, Motion};
use outflow_simd::Pair;
use std::f32::consts::TAU;

type Plane = HalfPlane<f32>;

pub(super) fn steer(me: &mut Vehicle, now: &Situation, planes: &mut Vec<Plane>) -> Stride {
    let (at, radius, time_step) = (me.pose.at, me.size.radius, now.time_step);
    let follows_path = me.orders.motion.follows_path() || me.yields();
    find_planes(me, now, planes);
    if follows_path {
        give_way(me, now);
    }
    me.blocker = None;
    let mut wanted = me.wanted;
    let end = if me.yields() {
        wanted = retreating(me, now);
        me.priority.retreat
    } else {
        if let Motion::Drive { speed, turn_rate } = me.orders.motion {
            if let Some(stride) = as_told(me, now, planes, speed, turn_rate) {
                return stride;
            }
            // The commands know nothing of what is in the way, so the goal is the better field.
            wanted = towards_goal(me, wanted) * speed.abs().max(now.top_speed / 2.0);
        }
        if me.keep_right > 0.0 && me.orders.bypass.is_none() {
            let astray = out_of_lane(&now.walls.solid, at, me.orders.onward, radius);
            wanted = Vec2::from_angle(-astray.min(lane::TURN)).rotate(wanted);
        }
        wanted = detour(me, now, wanted);
        at + wanted.unit_or_zero() * 0.3
    };
    me.wanted = wanted;
    me.reservation = follows_path.then_some([Capsule::new(at, end, radius); _]);
    let (safe, _) = closest_allowed(planes, Pair::splat(wanted), wanted.norm());
    let mut safe = Vec2::new(safe.x, safe.y);
    // A strategy that steers gets no turn that it did not ask for.
    if follows_path {
        safe = parting(me, now, safe);
    }

    let (facing, fastest) = match me.kinematics {
        Kinematics::Diff => on_wheels(me, planes, safe, time_step),
        _ => {
            let velocity = me.accelerated(me.pose.facing, safe, time_step);
            (velocity.unit_or(me.pose.facing), velocity)
        }
    };
    let slowest = me.accelerated(facing, Vec2::ZERO, time_step);
    let stride = first_safe(me, now, |_, share| {
        let velocity = slowest.lerp(fastest, share);
        Stride { facing, velocity }
    });
    if me.blocker.is_none() && safe.dot(wanted) < 0.5 * wanted.length_squared() {
        me.blocker = nearest_ahead(me, now);
    }
    stride.unwrap_or_else(|| me.braking(time_step))
}

/// Turns a velocity a little off whatever the body touches. Along it, rounding would take each
/// stride further in, and then none would be safe.
fn parting(me: &Vehicle, now: &Situation, velocity: Vec2) -> Vec2 {
    let body = me.size.at(me.pose);
    let bounds = Bounds::round(&body, BRUSH);
    let is_within = |shape: &Capsule, metres| bounds.meets(shape) && shape.gap(&body) < metres;
    let walls = (now.walls.solid.iter()).filter(|wall| is_within(wall, -1.5 * BRUSH));
    let others = now.neighbours.iter().map(|other| &other.shape);
    let touched = walls.chain(others.filter(|shape| is_within(shape, BRUSH)));
    let away = touched.map(|shape| (body.a - shape.nearest(body.a)).unit_or_zero());
    let speed = velocity.norm();
    (velocity + away.sum::<Vec2>() * PARTING * speed).clamp_length_max(speed)
}

/// Nobody is obliged to move, so standing still is always allowed and a solution exists.
fn find_planes(me: &Vehicle, now: &Situation, planes: &mut Vec<Plane>) {
    let (at, radius, braking) = (me.pose.at, me.size.radius, me.braking_time(me.velocity));
    planes.clear();
    planes.extend(now.walls.solid.iter().map(|wall| {
        let offset = wall.nearest(at) - at;
        let (towards, distance) = (Pair::splat(offset.unit_or_zero()), offset.norm());
        HalfPlane::of_wall(towards, distance, radius - BRUSH, WALL_HORIZON + braking)
    }));
    for other in now.neighbours {
        let offset = other.shape.nearest(at) - at;
        let (distance, radii) = (offset.norm(), radius + other.shape.radius);
        let closing = now.top_speed * 2.0 + other.velocity.norm() + me.velocity.norm();
        if distance - radii > closing * (HORIZON + braking) || distance < 1e-6 {
            continue;
        }
        let encounter = Encounter {
            offset: Pair::splat(offset),
            velocity: Pair::splat(me.velocity),
            their_velocity: Pair::splat(other.velocity),
            clearance: (radii + COMFORT).min(distance * 0.999),
            share: if other.holds { 1.0 } else { 0.5 },
        };
        let plane = HalfPlane::of_neighbour(&encounter, HORIZON + braking);
        let limit = plane.limit.max(0.0);
        planes.extend((limit < now.top_speed).then_some(HalfPlane { limit, ..plane }));
    }
}

/// The stride that a command asks for, if nothing is in its way.
fn as_told(
    me: &mut Vehicle,
    now: &Situation,
    planes: &[Plane],
    speed: f32,
    turn_rate: f32,
) -> Option<Stride> {
    let most = me.chassis.turn_rate;
    let turn = Vec2::from_angle(turn_rate.clamp(-most, most) * now.time_step);
    let facing = turn.rotate(me.pose.facing).normalize();
    let wanted = facing * speed.clamp(-now.top_speed, now.top_speed);
    let velocity = me.accelerated(facing, wanted, now.time_step);
    let is_free = share_allowed(planes, velocity) == 1.0
        && !is_barred(me, now, towards_goal(me, wanted), look(me, wanted));
    is_free.then(|| if_safe(me, now, Stride { facing, velocity }))?
}

fn towards_goal(me: &Vehicle, otherwise: Vec2) -> Vec2 {
    let offset = me.orders.goal.map(|(goal, _)| goal - me.pose.at);
    offset.unwrap_or(otherwise).unit_or_zero()
}

/// The heading after turning towards `velocity`, and the part of it that agrees with that heading.
fn on_wheels(me: &Vehicle, planes: &[Plane], velocity: Vec2, time_step: f32) -> (Vec2, Vec2) {
    let (aim, mut facing) = (velocity.unit_or_zero(), me.pose.facing);
    let backs = me.yields() && aim.dot(facing) < 0.0;
    let sign = if backs { -1.0 } else { 1.0 };
    if velocity.norm() > 1e-3 {
        let most = me.chassis.turn_rate * time_step;
        let turn = Vec2::from_angle(angle_between(facing, aim * sign).clamp(-most, most));
        facing = turn.rotate(facing).normalize();
    }
    let agreement = (2.0 * sign * aim.dot(facing) - 1.0).max(0.0);
    let speed = sign * velocity.norm() * agreement;
    let speed = speed * share_allowed(planes, facing * speed);
    (facing, facing * me.reachable(speed, time_step))
}

fn share_allowed(planes: &[Plane], velocity: Vec2) -> f32 {
    planes.iter().fold(1.0, |share, plane| {
        let (closing, limit) = (plane.normal.dot(Pair::splat(velocity)), plane.limit + 1e-3);
        match closing * share > limit {
            true => limit / closing,
            false => share,
        }
    })
}

fn retreating(me: &Vehicle, now: &Situation) -> Vec2 {
    match me.priority.retreat - me.pose.at {
        offset if offset.norm() < NEAR => Vec2::ZERO,
        offset => (offset * 2.0).clamp_length_max(now.top_speed),
    }
}

fn give_way(me: &mut Vehicle, now: &Situation) {
    if me.yields() {
        me.wanted = retreating(me, now);
    }
    priority::give_way(me, now, me.wanted != Vec2::ZERO, |me, rank| {
        let room = room_aside(me, now, rank);
        me.priority.retreat = room.unwrap_or(me.pose.at);
        room.is_some()
    });
}

/// The nearest point in a straight line that is in nobody's way. Whoever has to move for it too
/// makes it seem further.
fn room_aside(me: &Vehicle, now: &Situation, rank: f32) -> Option<Vec2> {
    let is_clear = |offset: Vec2| {
        let body = Capsule::disc(me.pose.at + offset, me.size.radius);
        priority::wanted_ground(me, now).all(|part| body.gap(&part) > NEAR)
    };
    let escapes = (0..ESCAPES).filter_map(|number| {
        let direction = Vec2::from_angle(TAU * f32::from(number) / f32::from(ESCAPES));
        let mut lengths = (1..=ESCAPE_STRIDES).map(|strides| 0.2 * f32::from(strides));
        let length = lengths.find(|&length| is_clear(direction * length))?;
        let meets = |shape: &Capsule| runs_into(me, direction, length, shape);
        let mut cost = length;
        for other in now.neighbours.iter().filter(|other| meets(&other.shape)) {
            cost += match now.vehicle_of(other) {
                _ if priority::is_fixed(now, other, rank) => return None,
                Some(them) if them.is_long() => 4.0,
                Some(_) => 1.5,
                None => 0.3,
            };
        }
        let leaves = |&portal| meets(&Capsule::line(now.terrain.portal(portal).line));
        let is_shut = now.walls.solid.iter().any(meets) || now.walls.portals.iter().any(leaves);
        (!is_shut).then_some((cost, me.pose.at + direction * length))
    });
    Some(escapes.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

fn nearest_ahead(me: &Vehicle, now: &Situation) -> Option<(Obstacle, Vec2)> {
    let ahead = me.pose.at + me.wanted.unit_or_zero() * 0.15;
    let probe = Capsule::disc(ahead, me.size.radius);
    let gaps = (now.neighbours.iter()).map(|other| (other.shape.gap(&probe), other));
    let (gap, other) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (gap < COMFORT).then(|| (other.kind, other.shape.nearest(ahead)))
}

/// Metres that it looks ahead, which end at its goal.
fn look(me: &Vehicle, wanted: Vec2) -> f32 {
    let look = (wanted.norm() * HORIZON).max(LOOK);
    let short = |(goal, near): (Vec2, f32)| (goal.distance(me.pose.at) - near).clamp(0.0, look);
    me.orders.goal.map_or(look, short)
}

/// Whether something must be gone round rather than waited for. On a path, people queue.
fn stays(me: &Vehicle, now: &Situation, other: &Neighbour) -> bool {
    let is_head_on = |them: &Vehicle| other.through.is_none() && them.wanted.dot(me.wanted) < 0.0;
    match now.vehicle_of(other) {
        _ if other.holds => true,
        Some(them) if them.priority.cornered > 0.0 => true,
        them if me.orders.motion.follows_path() => them.is_some_and(is_head_on),
        _ => other.velocity.length_squared() < 0.04 * now.top_speed * now.top_speed,
    }
}

fn runs_into(me: &Vehicle, direction: Vec2, look: f32, shape: &Capsule) -> bool {
    let (at, radius) = (me.pose.at, me.size.radius);
    let way = Capsule::new(at, at + direction * look, radius);
    if !Bounds::round(&way, 0.0).meets(shape) {
        return false;
    }
    let gap = way.gap(shape);
    gap < 0.0 && gap < shape.gap(&Capsule::disc(at, radius)) - 0.01
}

fn is_barred(me: &Vehicle, now: &Situation, direction: Vec2, look: f32) -> bool {
    let bars = |shape| runs_into(me, direction, look, shape);
    (now.neighbours.iter()).any(|other| stays(me, now, other) && bars(&other.shape))
        || (!me.orders.motion.follows_path() && now.walls.solid.iter().any(bars))
}

/// The free heading that is nearest to the wanted one. ORCA alone stops in the notch between two.
fn detour(me: &mut Vehicle, now: &Situation, wanted: Vec2) -> Vec2 {
    let (direction, look) = (wanted.unit_or_zero(), look(me, wanted));
    if !is_barred(me, now, direction, look) {
        if me.velocity.dot(wanted) > 0.9 * wanted.length_squared() {
            me.side = -1.0;
        }
        return wanted;
    }
    // A turn to the other side must be a third as wide to be worth the change.
    let mut turns = (1..=3 * TURNS).flat_map(|cost| {
        let same = (cost <= TURNS).then_some((cost, me.side));
        (same.into_iter()).chain((cost % 3 == 0).then_some((cost / 3, -me.side)))
    });
    let free = turns.find_map(|(steps, side)| {
        let heading = Vec2::from_angle(f32::from(steps) * TURN * side).rotate(direction);
        let is_shut = is_barred(me, now, heading, look)
            || (now.walls.solid.iter()).any(|wall| runs_into(me, heading, look, wall));
        (!is_shut).then_some((heading, side))
    });
    match free {
        // Where the way is shut, one on a path waits rather than turn back.
        Some((heading, side))
            if heading.dot(direction) > -0.1 || !me.orders.motion.follows_path() =>
        {
            me.side = side;
            heading * wanted.norm()
        }
        _ => wanted,
    }
}
