//! Pilots round bodies, `omni` and `diff`: ORCA picks a velocity, and the wheels follow it.

use super::{
    Situation,
    lane::out_of_lane,
    rider::{Hindrance, Rider, Stride},
    shape::Capsule,
    survey::Other,
};
use glam::Vec2;
use outflow_orca::kernel::{Encounter, HalfPlane, closest_allowed};
use outflow_sdk::{Kinematics, Motion};
use outflow_simd::Pair;

/// Seconds for which a velocity must be clear of bodies, and of walls.
pub(super) const HORIZON: f32 = 0.6;
const WALL_HORIZON: f32 = 0.4;
/// Metres that avoidance tries to keep on top of the radii.
const COMFORT: f32 = 0.03;
/// Metres of free way that a detour must offer, at least.
pub(super) const LOOK: f32 = 0.6;
/// The turns that a detour tries to either side, and the radians between them.
const TURNS: u8 = 11;
const TURN: f32 = 0.2;
/// The most radians by which it turns towards its lane.
const LANE_TURN: f32 = 0.6;
/// The directions in which it looks for room to make way, and the strides of 0.2 m along each.
const ESCAPES: u8 = 16;
const ESCAPE_STRIDES: u8 = 20;
/// Metres from that room within which it is there.
const NEAR: f32 = 0.08;

pub(super) fn pilot(
    rider: &mut Rider,
    situation: &Situation,
    planes: &mut Vec<HalfPlane<f32>>,
) -> Stride {
    let time_step = situation.time_step;
    find_planes(rider, situation, planes);
    if rider.motion.follows_path() {
        give_way(rider, situation);
    }
    rider.hindrance = None;
    let mut wanted = rider.wanted;
    if rider.yields() {
        wanted = retreating(rider, situation);
    } else if let Motion::Drive { speed, turn_rate } = rider.motion {
        if let Some(stride) = as_told(rider, situation, planes, speed, turn_rate) {
            return stride;
        }
        // The commands know nothing of what is in the way, so the goal is the better guide.
        let towards = rider.goal.map_or(wanted, |(goal, _)| goal - rider.pose.at);
        wanted = towards.normalize_or_zero() * speed.abs().max(situation.top_speed / 2.0);
    }
    if !rider.yields() {
        wanted = detour(rider, situation, keeping_right(rider, situation, wanted));
    }
    rider.wanted = wanted;
    let (at, ahead) = (rider.pose.at, wanted.normalize_or_zero() * 0.3);
    let end = if rider.yields() {
        rider.retreat
    } else {
        at + ahead
    };
    rider.way = rider
        .motion
        .follows_path()
        .then_some([Capsule::new(at, end, rider.size.radius); _]);
    let (safe, _) = closest_allowed(planes, Pair::splat(wanted), wanted.length());
    let safe = Vec2::new(safe.x, safe.y);

    let full = match rider.kinematics {
        Kinematics::Diff => on_wheels(rider, planes, safe, time_step),
        _ => {
            let velocity = rider
                .velocity
                .move_towards(safe, rider.chassis.acceleration * time_step);
            let facing = velocity.normalize_or(rider.pose.facing);
            Stride { facing, velocity }
        }
    };
    let braking = rider.braking(time_step);
    let slowest = match rider.kinematics {
        Kinematics::Diff => full.facing * rider.reachable(0.0, time_step),
        _ => braking.velocity,
    };
    let strides = [1.0, 0.5, 0.2, 0.0].map(|share| Stride {
        velocity: slowest.lerp(full.velocity, share),
        ..full
    });
    let stride = situation.first_safe(rider, strides);
    if rider.hindrance.is_none() && safe.dot(wanted) < 0.5 * wanted.length_squared() {
        rider.hindrance = nearest_ahead(rider, situation);
    }
    stride.unwrap_or(braking)
}

/// Nobody is obliged to move, so standing still is always allowed and a solution exists.
fn find_planes(rider: &Rider, situation: &Situation, planes: &mut Vec<HalfPlane<f32>>) {
    let (at, radius) = (rider.pose.at, rider.size.radius);
    let braking = rider.velocity.length() / (2.0 * rider.chassis.acceleration);
    planes.clear();
    planes.extend(situation.survey.walls.solid.iter().map(|wall| {
        let offset = wall.nearest(at) - at;
        let towards = Pair::splat(offset.normalize_or_zero());
        HalfPlane::of_wall(
            towards,
            offset.length(),
            radius - 0.003,
            WALL_HORIZON + braking,
        )
    }));
    for other in &situation.survey.others {
        let offset = other.shape.nearest(at) - at;
        let (distance, radii) = (offset.length(), radius + other.shape.radius);
        let closing = situation.top_speed * 2.0 + other.velocity.length() + rider.velocity.length();
        if distance - radii > closing * (HORIZON + braking) || distance < 1e-6 {
            continue;
        }
        let encounter = Encounter {
            offset: Pair::splat(offset),
            velocity: Pair::splat(rider.velocity),
            their_velocity: Pair::splat(other.velocity),
            clearance: (radii + COMFORT).min(distance * 0.999),
            share: if other.holds { 1.0 } else { 0.5 },
        };
        let plane = HalfPlane::of_neighbour(&encounter, HORIZON + braking);
        let limit = plane.limit.max(0.0);
        planes.extend((limit < situation.top_speed).then_some(HalfPlane { limit, ..plane }));
    }
}

/// The stride that a command asks for, if nothing is in its way.
fn as_told(
    rider: &mut Rider,
    situation: &Situation,
    planes: &[HalfPlane<f32>],
    speed: f32,
    turn_rate: f32,
) -> Option<Stride> {
    let (most, time_step) = (rider.chassis.turn_rate, situation.time_step);
    let turn = Vec2::from_angle(turn_rate.clamp(-most, most) * time_step);
    let facing = turn.rotate(rider.pose.facing).normalize();
    let wanted = facing * speed.clamp(-situation.top_speed, situation.top_speed);
    let velocity = match rider.kinematics {
        Kinematics::Diff => facing * rider.reachable(wanted.dot(facing), time_step),
        _ => rider
            .velocity
            .move_towards(wanted, rider.chassis.acceleration * time_step),
    };
    let onward = rider.goal.map_or(wanted, |(goal, _)| goal - rider.pose.at);
    let is_free = share_allowed(planes, velocity) == 1.0
        && !is_barred(
            rider,
            situation,
            onward.normalize_or_zero(),
            look(rider, wanted),
        );
    situation.first_safe(rider, is_free.then_some(Stride { facing, velocity }))
}

/// Turns towards `velocity`, and rolls as far as the heading agrees with it.
fn on_wheels(rider: &Rider, planes: &[HalfPlane<f32>], velocity: Vec2, time_step: f32) -> Stride {
    let aim = velocity.normalize_or_zero();
    let backs = rider.yields() && aim.dot(rider.pose.facing) < 0.0;
    let sign = if backs { -1.0 } else { 1.0 };
    let mut facing = rider.pose.facing;
    if velocity.length() > 1e-3 {
        let most = rider.chassis.turn_rate * time_step;
        let error = libm::atan2f(facing.perp_dot(aim * sign), facing.dot(aim * sign));
        facing = Vec2::from_angle(error.clamp(-most, most))
            .rotate(facing)
            .normalize();
    }
    let agreement = (2.0 * sign * aim.dot(facing) - 1.0).max(0.0);
    let speed = sign * velocity.length() * agreement;
    let speed = speed * share_allowed(planes, facing * speed);
    Stride {
        facing,
        velocity: facing * rider.reachable(speed, time_step),
    }
}

fn share_allowed(planes: &[HalfPlane<f32>], velocity: Vec2) -> f32 {
    planes.iter().fold(1.0, |share, plane| {
        let (closing, limit) = (plane.normal.dot(Pair::splat(velocity)), plane.limit + 1e-3);
        if closing * share > limit {
            limit / closing
        } else {
            share
        }
    })
}

fn keeping_right(rider: &Rider, situation: &Situation, wanted: Vec2) -> Vec2 {
    if rider.wary == 0.0 || rider.bypass.is_some() {
        return wanted;
    }
    let (walls, radius) = (&situation.survey.walls.solid, rider.size.radius);
    let astray = out_of_lane(walls, rider.pose.at, rider.onward, radius);
    Vec2::from_angle(-astray.min(LANE_TURN)).rotate(wanted)
}

fn retreating(rider: &Rider, situation: &Situation) -> Vec2 {
    let offset = rider.retreat - rider.pose.at;
    if offset.length() < NEAR {
        Vec2::ZERO
    } else {
        (offset * 2.0).clamp_length_max(situation.top_speed)
    }
}

fn give_way(rider: &mut Rider, situation: &Situation) {
    if rider.yields() {
        rider.wanted = retreating(rider, situation);
    }
    situation.keep_turn(rider, rider.wanted != Vec2::ZERO);
    if let Some(rank) = situation.request(rider) {
        let room = room_aside(rider, situation, rank);
        rider.retreat = room.unwrap_or(rider.pose.at);
        rider.answer(rank, room.is_some());
    }
}

/// The nearest point in a straight line that is in nobody's way. Whoever has to move for it too
/// makes it seem further.
fn room_aside(rider: &Rider, situation: &Situation, rank: f32) -> Option<Vec2> {
    let (at, survey) = (rider.pose.at, situation.survey);
    let is_clear = |point: Vec2| {
        let body = Capsule::disc(point, rider.size.radius);
        (situation.wanted_ground(rider)).all(|part| body.gap(&part) > NEAR)
    };
    let escapes = (0..ESCAPES).filter_map(|number| {
        let direction =
            Vec2::from_angle(std::f32::consts::TAU * f32::from(number) / f32::from(ESCAPES));
        let mut lengths = (1..=ESCAPE_STRIDES).map(|strides| 0.2 * f32::from(strides));
        let length = lengths.find(|&length| is_clear(at + direction * length))?;
        let meets = |shape: &Capsule| runs_into(rider, direction, length, shape);
        let portals = survey
            .walls
            .portals
            .iter()
            .map(|&at| situation.terrain.building.portals()[at as usize].line);
        let mut cost = length;
        for other in survey.others.iter().filter(|other| meets(&other.shape)) {
            cost += match situation.rider_of(other) {
                _ if situation.is_fixed(other, rank) => return None,
                Some(them) => {
                    if them.is_long() {
                        4.0
                    } else {
                        1.5
                    }
                }
                None => 0.3,
            };
        }
        let mut lines = survey
            .walls
            .solid
            .iter()
            .copied()
            .chain(portals.map(|[a, b]| Capsule::new(a, b, 0.0)));
        (!lines.any(|line| meets(&line))).then_some((cost, at + direction * length))
    });
    escapes
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, point)| point)
}

fn nearest_ahead(rider: &Rider, situation: &Situation) -> Option<Hindrance> {
    let ahead = rider.pose.at + rider.wanted.normalize_or_zero() * 0.15;
    let probe = Capsule::disc(ahead, rider.size.radius);
    let gaps = (situation.survey.others.iter()).map(|other| (other.shape.gap(&probe), other));
    let (gap, other) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (gap < COMFORT).then(|| Hindrance {
        at: other.shape.nearest(ahead),
        cause: other.cause,
    })
}

fn look(rider: &Rider, wanted: Vec2) -> f32 {
    let look = (wanted.length() * HORIZON).max(LOOK);
    let short = |(goal, near): (Vec2, f32)| (goal.distance(rider.pose.at) - near).clamp(0.0, look);
    rider.goal.map_or(look, short)
}

/// Whether something must be gone round rather than waited for. On a path, people queue.
fn stays(rider: &Rider, situation: &Situation, other: &Other) -> bool {
    let is_slow =
        other.velocity.length_squared() < 0.04 * situation.top_speed * situation.top_speed;
    let comes_head_on =
        |them: &Rider| other.through.is_none() && them.wanted.dot(rider.wanted) < 0.0;
    other.holds
        || situation
            .rider_of(other)
            .is_some_and(|them| them.priority.cornered > 0.0)
        || if rider.motion.follows_path() {
            situation.rider_of(other).is_some_and(comes_head_on)
        } else {
            is_slow
        }
}

fn runs_into(rider: &Rider, direction: Vec2, look: f32, shape: &Capsule) -> bool {
    let (at, radius) = (rider.pose.at, rider.size.radius);
    let gap = Capsule::new(at, at + direction * look, radius).gap(shape);
    gap < 0.0 && gap < shape.gap(&Capsule::disc(at, radius)) - 0.01
}

fn is_barred(rider: &Rider, situation: &Situation, direction: Vec2, look: f32) -> bool {
    let bars = |shape| runs_into(rider, direction, look, shape);
    let mut others = situation.survey.others.iter();
    others.any(|other| stays(rider, situation, other) && bars(&other.shape))
        || (!rider.motion.follows_path() && situation.survey.walls.solid.iter().any(bars))
}

/// The free heading that is nearest to the wanted one. ORCA alone stops in the notch between two.
fn detour(rider: &mut Rider, situation: &Situation, wanted: Vec2) -> Vec2 {
    let (direction, look) = (wanted.normalize_or_zero(), look(rider, wanted));
    if !is_barred(rider, situation, direction, look) {
        if rider.velocity.dot(wanted) > 0.9 * wanted.length_squared() {
            rider.side = -1.0;
        }
        return wanted;
    }
    // A turn to the other side must be a third as wide to be worth the change.
    let turns = (1..=3 * TURNS).flat_map(|cost| {
        let same = (cost <= TURNS).then_some((cost, rider.side));
        same.into_iter()
            .chain((cost % 3 == 0).then_some((cost / 3, -rider.side)))
    });
    let turned = |(steps, side): (u8, f32)| {
        (
            Vec2::from_angle(f32::from(steps) * TURN * side).rotate(direction),
            side,
        )
    };
    let free = turns.map(turned).find(|&(heading, _)| {
        let mut walls = situation.survey.walls.solid.iter();
        !is_barred(rider, situation, heading, look)
            && !walls.any(|wall| runs_into(rider, heading, look, wall))
    });
    match free {
        // Where the way is shut, someone on a path waits rather than turn back.
        Some((heading, side)) if heading.dot(direction) > -0.1 || !rider.motion.follows_path() => {
            rider.side = side;
            heading * wanted.length()
        }
        _ => wanted,
    }
}
