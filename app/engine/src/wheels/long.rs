//! Pilots `acker` bodies: they plan a few metres of arcs, and then keep to them.

use super::{
    Situation,
    guard::goes_before,
    planner::{ARC, Leg, Planner, ROOMY, Request, Target},
    rider::{Cause, RESERVED, Rider, Stride},
    shape::Capsule,
    survey::Other,
};
use glam::Vec2;
use outflow_sdk::Motion;

/// Metres that a plan looks ahead on top of its body's length, and after which it is renewed.
const LOOK_AHEAD: f32 = 4.0;
const RENEW_AFTER: f32 = 2.5;
/// Metres round a body within which it takes notice of others.
pub(super) const NOTICE: f32 = 4.0;
/// How many poses a search may try among walls alone, and among bodies.
const FULL_EFFORT: usize = 20_000;
const SOME_EFFORT: usize = 2_500;
/// The share of its speed that a body makes in reverse, and where it only just fits.
const CAREFUL: f32 = 0.5;
/// Seconds of being blocked after which it looks for another way, and lets another go first.
const RETHINK_AFTER: f32 = 1.5;
const DEFER_AFTER: f32 = 8.0;
const DEFER_FOR: f32 = 20.0;

#[derive(Default)]
pub(super) struct Workshop {
    planner: Planner,
    obstacles: Vec<Capsule>,
}

pub(super) fn pilot(rider: &mut Rider, situation: &Situation, workshop: &mut Workshop) -> Stride {
    let time_step = situation.time_step;
    let manoeuvre = &mut rider.manoeuvre;
    manoeuvre.pause = (manoeuvre.pause - time_step).max(0.0);
    manoeuvre.deferring = (manoeuvre.deferring - time_step).max(0.0);
    if manoeuvre.drift > 0.03 {
        manoeuvre.legs.clear();
    }
    workshop.think(rider, situation);
    rider.hindrance = None;
    let stride = if !rider.manoeuvre.legs.is_empty() {
        follow_legs(rider, situation)
    } else if situation.guide.is_none() {
        steer_freely(rider, situation)
    } else {
        rider.braking(time_step)
    };
    rider.reserved = reserve(rider, stride, time_step);
    stride
}

impl Workshop {
    fn think(&mut self, rider: &mut Rider, situation: &Situation) {
        let manoeuvre = &rider.manoeuvre;
        let is_stalled = rider.blocked >= RETHINK_AFTER;
        let is_due = manoeuvre.legs.is_empty() || situation.to_go < manoeuvre.renew_at;
        if manoeuvre.pause > 0.0 || !(is_stalled || (is_due && situation.guide.is_some())) {
            return;
        }
        if is_stalled && self.pull_over(rider, situation) {
            return;
        }
        let target = target(rider, situation);
        let waits_in_line = rider.is_hindered_by(Cause::Reservation);
        let is_in_the_way = |other: &Other| match situation.rider_of(other) {
            _ if other.holds || situation.guide.is_none() => true,
            // Walkers and round bodies are asked to move, and gone round only if they do not.
            Some(them) if them.is_long() => is_stalled && !waits_in_line && them.blocked > 0.0,
            _ => rider.blocked > 2.0 * RETHINK_AFTER && other.velocity.length() < 0.1,
        };
        let keeps_plan = is_stalled && !is_due && !rider.is_hindered_by(Cause::Wall);
        self.list(situation, is_in_the_way);
        let mut found =
            !self.obstacles.is_empty() && self.search(rider, situation, target, SOME_EFFORT);
        let is_free = self.obstacles.is_empty();
        if !found && !keeps_plan && (is_free || situation.guide.is_some()) {
            self.obstacles.clear();
            found = self.search(rider, situation, target, FULL_EFFORT);
        }
        let manoeuvre = &mut rider.manoeuvre;
        manoeuvre.renew_at = situation.to_go - RENEW_AFTER;
        manoeuvre.failures = if found {
            0
        } else {
            (manoeuvre.failures + 1).min(4)
        };
        if is_stalled || !found {
            manoeuvre.pause = f32::from(1_u8 << manoeuvre.failures);
        }
    }

    /// Gets out of the way of a long body that goes first and that this one blocks.
    fn pull_over(&mut self, rider: &mut Rider, situation: &Situation) -> bool {
        let me = Cause::Rider(situation.company.own_number());
        for other in &situation.survey.others {
            let them = situation.rider_of(other);
            let Some(them) = them.filter(|them| them.is_long() && them.is_hindered_by(me)) else {
                continue;
            };
            if goes_before(rider, them) {
                if rider.blocked > DEFER_AFTER && them.manoeuvre.deferring == 0.0 {
                    rider.manoeuvre.deferring = DEFER_FOR;
                }
            } else if let Some(way) = situation.way_of(other) {
                self.list(situation, |other| {
                    other.holds || situation.rider_of(other).is_some_and(Rider::is_long)
                });
                if self.search(rider, situation, Target::Aside(&way), SOME_EFFORT) {
                    (rider.manoeuvre.renew_at, rider.manoeuvre.pause) = (f32::MIN, RETHINK_AFTER);
                    return true;
                }
            }
        }
        false
    }

    fn list(&mut self, situation: &Situation, counts: impl Fn(&Other) -> bool) {
        let others = situation.survey.others.iter().filter(|other| counts(other));
        self.obstacles.clear();
        self.obstacles.extend(others.map(|other| other.shape));
    }

    fn search(
        &mut self,
        rider: &mut Rider,
        situation: &Situation,
        target: Target,
        effort: usize,
    ) -> bool {
        let request = Request {
            terrain: situation.terrain,
            target,
            obstacles: &self.obstacles,
            effort,
        };
        self.planner.plan(rider, &request)
    }
}

fn target<'a>(rider: &Rider, situation: &Situation<'a>) -> Target<'a> {
    let ahead = LOOK_AHEAD + 2.0 * rider.size.half_length();
    let near = rider
        .goal
        .map_or(rider.size.half_length(), |(_, near)| near * 0.8);
    match (situation.guide, rider.goal) {
        // The whole body has to get through an exit, not only its centre.
        (Some(guide), _) if situation.terrain.exit >= 0.0 => {
            let end = situation.to_go.min(0.0) - rider.size.half_length() - ARC;
            Target::Route(guide, end.max(situation.to_go - ahead))
        }
        (Some(guide), _) => Target::Route(guide, near.max(situation.to_go - ahead)),
        (None, Some((goal, _))) => {
            Target::Point(goal, near.max(goal.distance(rider.pose.at) - ahead))
        }
        (None, None) => {
            let direction = rider.wanted.normalize_or(rider.pose.facing);
            Target::Point(rider.pose.at + direction * 2.0 * ahead, ahead)
        }
    }
}

fn follow_legs(rider: &mut Rider, situation: &Situation) -> Stride {
    let time_step = situation.time_step;
    let wanted = planned_speed(rider, situation);
    rider.wanted = rider.pose.facing * situation.top_speed.copysign(wanted);
    let legs = std::mem::take(&mut rider.manoeuvre.legs);
    let goes_wrong_way = rider.speed() * wanted < 0.0;
    let curvature = |speed: f32| mean_curvature(&legs, speed.abs() * time_step);
    let stride = if goes_wrong_way {
        None
    } else {
        roll(rider, situation, wanted, curvature)
    };
    rider.manoeuvre.legs = legs;
    let taken = stride.unwrap_or_else(|| rider.braking(time_step));
    let (mut metres, manoeuvre) = (taken.velocity.length() * time_step, &mut rider.manoeuvre);
    if goes_wrong_way {
        manoeuvre.drift += metres;
        return taken;
    } else if stride.is_none() {
        manoeuvre.drift += metres * mean_curvature(&manoeuvre.legs, metres).abs();
    }
    while let Some(leg) = manoeuvre
        .legs
        .pop_if(|leg| leg.length.abs() <= metres + 0.002)
    {
        metres -= leg.length.abs();
    }
    if let Some(leg) = manoeuvre.legs.last_mut() {
        leg.length -= metres.max(0.0).copysign(leg.length);
    }
    taken
}

/// The greatest speed from which it can slow down for every leg to come, and stop to turn back.
fn planned_speed(rider: &Rider, situation: &Situation) -> f32 {
    let legs = &rider.manoeuvre.legs;
    let direction = legs.last().map_or(1.0, |leg| leg.length.signum());
    let (mut speed, mut metres) = (situation.top_speed, 0.0);
    for leg in legs
        .iter()
        .rev()
        .take_while(|leg| leg.length.signum() == direction)
    {
        let share = if direction < 0.0 {
            CAREFUL
        } else {
            (2.0 * leg.clearance / ROOMY).clamp(CAREFUL, 1.0)
        };
        let there =
            (situation.top_speed * share).min(rider.chassis.turn_rate / leg.curvature.abs());
        let sooner = rider.stopping_within(metres, situation.time_step);
        speed = speed.min((there * there + sooner * sooner).sqrt());
        metres += leg.length.abs();
    }
    direction * speed.min(rider.stopping_within(metres, situation.time_step))
}

fn mean_curvature(legs: &[Leg], metres: f32) -> f32 {
    let (mut turn, mut rest) = (0.0, metres.max(1e-6));
    for leg in legs.iter().rev() {
        let part = rest.min(leg.length.abs());
        (turn, rest) = (turn + leg.curvature * part, rest - part);
    }
    turn / metres.max(1e-6)
}

/// The fastest safe stride along an arc, up to the speed `wanted`.
fn roll(
    rider: &mut Rider,
    situation: &Situation,
    wanted: f32,
    curvature: impl Fn(f32) -> f32,
) -> Option<Stride> {
    let time_step = situation.time_step;
    let [slowest, fastest] = [0.0, wanted].map(|speed| rider.reachable(speed, time_step));
    let strides = [1.0, 0.5, 0.2, 0.0].map(|share| {
        let speed = slowest + (fastest - slowest) * share;
        let most = rider.chassis.turn_rate / speed.abs().max(1e-6);
        let pose = rider
            .pose
            .along(curvature(speed).clamp(-most, most), speed * time_step);
        let chord = (pose.facing + rider.pose.facing).normalize_or(pose.facing);
        Stride {
            facing: pose.facing,
            velocity: chord * speed,
        }
    });
    situation.first_safe(rider, strides)
}

/// Does as a strategy says, as far as the turning circle allows.
fn steer_freely(rider: &mut Rider, situation: &Situation) -> Stride {
    let (pose, radius) = (rider.pose, rider.chassis.turning_radius);
    let (speed, mut curvature) = match rider.motion {
        Motion::Drive { speed, turn_rate } if speed != 0.0 => (speed, turn_rate / speed),
        _ => {
            let (wanted, speed) = (rider.wanted, rider.wanted.length());
            let error = libm::atan2f(pose.facing.perp_dot(wanted), pose.facing.dot(wanted));
            (speed, error / (2.0 * speed * situation.time_step).max(ARC))
        }
    };
    // A goal inside the turning circle would be circled for ever.
    let centre = pose.at + pose.facing.perp() * radius.copysign(curvature);
    if rider
        .goal
        .is_some_and(|(goal, near)| goal.distance(centre) < radius - near / 2.0)
    {
        curvature = 0.0;
    }
    let speed = speed.clamp(-situation.top_speed, situation.top_speed);
    let stride = roll(rider, situation, speed, |_| {
        curvature.clamp(-1.0 / radius, 1.0 / radius)
    });
    stride.unwrap_or_else(|| rider.braking(situation.time_step))
}

/// The body at every second leg to come.
fn reserve(rider: &Rider, stride: Stride, time_step: f32) -> Option<[Capsule; RESERVED]> {
    let mut legs = rider.manoeuvre.legs.iter().rev();
    let mut pose = rider.pose_after(stride, time_step);
    let has_plan = legs.len() > 0 && rider.wanted != Vec2::ZERO;
    has_plan.then(|| {
        std::array::from_fn(|_| {
            pose = (legs.by_ref().take(2))
                .fold(pose, |pose, leg| pose.along(leg.curvature, leg.length));
            rider.size.at(pose)
        })
    })
}
