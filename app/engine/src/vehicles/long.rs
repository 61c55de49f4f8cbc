//! Steers `acker` vehicles: they plan a few metres of arcs, and then keep to them.

use super::{
    norm::Norm,
    parameters::{
        STILL,
        long::*,
        planner::{ARC, ROOMY},
    },
    planner::{Planner, Target},
    priority::{self, is_fixed},
    safety::first_safe,
    situation::Situation,
    traffic::Neighbour,
    vehicle::{Leg, Obstacle, Reservation, Stride, Vehicle},
};
use crate::model::{Capsule, angle_between};
use glam::Vec2;
use outflow_sdk::Motion;

#[derive(Default)]
pub(super) struct Controller {
    planner: Planner,
    wanted_ground: Vec<Capsule>,
}

impl Controller {
    pub fn steer(&mut self, me: &mut Vehicle, now: &Situation) -> Stride {
        me.manoeuvre.pause = (me.manoeuvre.pause - now.time_step).max(0.0);
        if me.manoeuvre.drift > 0.03 {
            me.manoeuvre.legs.clear();
        }
        let is_under_way = !me.manoeuvre.legs.is_empty();
        if me.yields() && !is_under_way {
            me.wanted = Vec2::ZERO;
        }
        priority::give_way(me, now, is_under_way, |me, rank| {
            self.pull_over(me, now, rank)
        });
        if !me.yields() {
            self.replan(me, now);
        }
        me.blocker = None;
        let stride = match me.manoeuvre.legs.is_empty() {
            false => follow_legs(me, now),
            true if now.field.is_none() && !me.yields() => steer_freely(me, now),
            true => None,
        };
        let stride = stride.unwrap_or_else(|| me.braking(now.time_step));
        me.reservation = reserve(me, stride, now.time_step);
        stride
    }

    fn replan(&mut self, me: &mut Vehicle, now: &Situation) {
        let (plan, is_free) = (&me.manoeuvre, now.field.is_none());
        let is_stalled = me.blocked >= RETHINK_AFTER && !priority::waits_in_line(me, now);
        let is_met = me.keep_right > 0.0 && !plan.keeps_right;
        let is_due = !is_free && (plan.legs.is_empty() || is_met || now.to_go < plan.renew_at);
        let may_search = plan.pause == 0.0 || (is_due && plan.failures == 0);
        if !(may_search && (is_stalled || is_due)) {
            return;
        }
        let (target, facing, blocked) = (target(me, now), me.pose.facing, me.blocked);
        // It goes round as many as it can, and asks the rest to move.
        let firmness = |other: &Neighbour| match now.vehicle_of(other) {
            _ if is_free || is_fixed(now, other, f32::MIN) => 3,
            Some(them) if is_stalled || them.wanted.dot(facing) < 0.0 => 2,
            None if blocked > 2.0 * RETHINK_AFTER && other.velocity.norm() < STILL => 1,
            _ => 0,
        };
        let may_ignore_all = !is_free && (is_due || me.blocked_by() == Some(Obstacle::Wall));
        let mut tried = usize::MAX;
        let found = (1..=if may_ignore_all { 4 } else { 3 }).any(|least| {
            let count = self.avoid(now, |other| firmness(other) >= least);
            std::mem::replace(&mut tried, count) != count
                && self.planner.plan(me, now.terrain, target)
        });
        let plan = &mut me.manoeuvre;
        (plan.keeps_right, plan.renew_at) = (me.keep_right > 0.0, now.to_go - RENEW_AFTER);
        plan.failures = match found || !plan.legs.is_empty() {
            true => 0,
            false => (plan.failures + 1).min(3),
        };
        if is_stalled || !found {
            plan.pause = RETHINK_EVERY * f32::from(plan.failures + 1);
        }
    }

    /// Plans to get out of the way of those who go first, and if it can, round everyone else.
    fn pull_over(&mut self, me: &mut Vehicle, now: &Situation, rank: f32) -> bool {
        self.wanted_ground.clear();
        self.wanted_ground.extend(priority::wanted_ground(me, now));
        let pinned = priority::room_for_pinned(me);
        let is_pinned = |body| pinned.is_some_and(|room| room.gap(&body) < -room.radius / 2.0);
        [true, false].into_iter().any(|is_polite| {
            self.avoid(now, |other| match other.kind {
                _ if is_fixed(now, other, rank) => true,
                Obstacle::Walker => is_pinned(other.shape),
                _ => is_polite,
            });
            (self.planner).plan(me, now.terrain, Target::Aside(&self.wanted_ground, None))
        })
    }

    /// Has the planner go round the neighbours who count, and says how many they are.
    fn avoid(&mut self, now: &Situation, counts: impl Fn(&&Neighbour) -> bool) -> usize {
        let obstacles = &mut self.planner.obstacles;
        obstacles.clear();
        obstacles.extend(now.neighbours.iter().filter(counts).map(|it| it.shape));
        obstacles.len()
    }
}

fn target<'a>(me: &Vehicle, now: &Situation<'a>) -> Target<'a> {
    let (half_length, goal) = (me.size.half_length(), me.orders.goal);
    let ahead = LOOK_AHEAD + 2.0 * half_length;
    let near = goal.map_or(half_length, |(_, near)| near * 0.8);
    match (now.field, goal) {
        // The whole body has to get through an exit, not only its centre.
        (Some(field), _) if now.terrain.exit.only().is_some() => {
            let end = now.to_go.min(0.0) - half_length - ARC;
            Target::Route(field, end.max(now.to_go - ahead))
        }
        (Some(field), _) => Target::Route(field, near.max(now.to_go - ahead)),
        (None, Some((goal, _))) => Target::Point(goal, near.max(goal.distance(me.pose.at) - ahead)),
        (None, None) => {
            let direction = me.wanted.unit_or(me.pose.facing);
            Target::Point(me.pose.at + direction * 2.0 * ahead, ahead)
        }
    }
}

/// The next stride of its plan, if that is safe.
fn follow_legs(me: &mut Vehicle, now: &Situation) -> Option<Stride> {
    let wanted = planned_speed(me, now);
    me.wanted = me.pose.facing * now.top_speed.copysign(wanted);
    let length = |stride: Stride| stride.velocity.norm() * now.time_step;
    let braking = length(me.braking(now.time_step));
    if me.speed() * wanted < 0.0 {
        me.manoeuvre.drift += braking;
        return None;
    }
    let stride = along_arc(me, now, wanted, |me, speed| {
        mean_curvature(&me.manoeuvre.legs, speed.abs() * now.time_step)
    });
    let (mut metres, plan) = (stride.map_or(braking, length), &mut me.manoeuvre);
    if stride.is_none() {
        plan.drift += metres * mean_curvature(&plan.legs, metres).abs();
    }
    while let Some(leg) = plan.legs.pop_if(|leg| leg.length.abs() <= metres + 0.002) {
        metres -= leg.length.abs();
    }
    if let Some(leg) = plan.legs.last_mut() {
        leg.shorten(metres.max(0.0));
    }
    stride
}

/// The greatest speed from which it can slow down for every leg to come, and stop to turn back.
fn planned_speed(me: &Vehicle, now: &Situation) -> f32 {
    let legs = me.manoeuvre.legs.iter().rev();
    let direction = legs.clone().next().map_or(1.0, |leg| leg.length.signum());
    let (mut speed, mut metres) = (now.top_speed, 0.0);
    for leg in legs.take_while(|leg| leg.length.signum() == direction) {
        let sooner = me.stopping_within(metres, now.time_step);
        if sooner > speed {
            return direction * speed;
        }
        let room = if direction < 0.0 { 0.0 } else { leg.clearance };
        let share = (2.0 * room / ROOMY).clamp(CAREFUL, 1.0);
        let there = (now.top_speed * share).min(me.chassis.turn_rate / leg.curvature.abs());
        speed = speed.min((there * there + sooner * sooner).sqrt());
        metres += leg.length.abs();
    }
    direction * speed.min(me.stopping_within(metres, now.time_step))
}

fn mean_curvature(legs: &[Leg], metres: f32) -> f32 {
    let (mut turn, mut rest) = (0.0, metres.max(1e-6));
    for leg in legs.iter().rev() {
        let part = rest.min(leg.length.abs());
        (turn, rest) = (turn + leg.curvature * part, rest - part);
        if rest == 0.0 {
            break;
        }
    }
    turn / metres.max(1e-6)
}

/// The fastest safe stride, from the speed `wanted` down, with the curvature for its speed.
fn along_arc(
    me: &mut Vehicle,
    now: &Situation,
    wanted: f32,
    bend: impl Fn(&Vehicle, f32) -> f32,
) -> Option<Stride> {
    let [slowest, fastest] = [0.0, wanted].map(|speed| me.reachable(speed, now.time_step));
    first_safe(me, now, |me, share| {
        let speed = slowest + (fastest - slowest) * share;
        let most = me.chassis.turn_rate / speed.abs().max(1e-6);
        let curvature = bend(me, speed).clamp(-most, most);
        let facing = me.pose.along(curvature, speed * now.time_step).facing;
        let velocity = (facing + me.pose.facing).unit_or(facing) * speed;
        Stride { facing, velocity }
    })
}

/// Does as a strategy says, as far as the turning circle allows.
fn steer_freely(me: &mut Vehicle, now: &Situation) -> Option<Stride> {
    let (pose, radius) = (me.pose, me.chassis.turning_radius);
    let (speed, curvature) = match me.orders.motion {
        Motion::Drive { speed, turn_rate } if speed != 0.0 => (speed, turn_rate / speed),
        _ => {
            let (error, speed) = (angle_between(pose.facing, me.wanted), me.wanted.norm());
            (speed, error / (2.0 * speed * now.time_step).max(ARC))
        }
    };
    // A goal inside the turning circle would be circled for ever.
    let centre = pose.at + pose.facing.perp() * radius.copysign(curvature);
    let curvature = match me.orders.goal {
        Some((goal, near)) if goal.distance(centre) < radius - near / 2.0 => 0.0,
        _ => curvature.clamp(-1.0 / radius, 1.0 / radius),
    };
    let speed = speed.clamp(-now.top_speed, now.top_speed);
    along_arc(me, now, speed, |_, _| curvature)
}

/// The body at every second leg to come.
fn reserve(me: &Vehicle, stride: Stride, time_step: f32) -> Option<Reservation> {
    if me.manoeuvre.legs.is_empty() || me.wanted == Vec2::ZERO {
        return None;
    }
    let mut legs = me.manoeuvre.legs.iter().rev();
    let (mut pose, mut way) = (me.pose_after(stride, time_step), Reservation::default());
    for part in &mut way {
        // As `Leg::end`, but so few turns leave the heading a unit vector.
        for leg in legs.by_ref().take(2) {
            let chord = leg.half_turn.rotate(pose.facing);
            (pose.at, pose.facing) = (pose.at + chord * leg.length, leg.half_turn.rotate(chord));
        }
        *part = me.size.at(pose);
    }
    Some(way)
}
