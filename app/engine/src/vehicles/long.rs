//! Pilots `acker` bodies: they plan a few metres of arcs, and then keep to them.

use super::{
    Situation,
    planner::{ARC, Leg, Planner, ROOMY, Request, Target},
    rider::{Cause, Rider, Stride, Way},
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
/// Seconds of being blocked after which it looks for another way, and between such looks.
const RETHINK_AFTER: f32 = 1.5;
const RETHINK_EVERY: f32 = 4.0;

#[derive(Default)]
pub(super) struct Workshop {
    planner: Planner,
    obstacles: Vec<Capsule>,
    ways: Vec<Capsule>,
}

pub(super) fn pilot(rider: &mut Rider, situation: &Situation, workshop: &mut Workshop) -> Stride {
    let time_step = situation.time_step;
    let manoeuvre = &mut rider.manoeuvre;
    manoeuvre.pause = (manoeuvre.pause - time_step).max(0.0);
    if manoeuvre.drift > 0.03 {
        manoeuvre.legs.clear();
    }
    let is_under_way = !manoeuvre.legs.is_empty();
    if rider.yields() && !is_under_way {
        rider.wanted = Vec2::ZERO;
    }
    situation.keep_turn(rider, is_under_way);
    if let Some(rank) = situation.request(rider) {
        let has_room = workshop.pull_over(rider, situation, rank);
        rider.answer(rank, has_room);
    }
    if !rider.yields() {
        workshop.think(rider, situation);
    }
    rider.hindrance = None;
    let stride = if !rider.manoeuvre.legs.is_empty() {
        follow_legs(rider, situation)
    } else if situation.guide.is_none() && !rider.yields() {
        steer_freely(rider, situation)
    } else {
        rider.braking(time_step)
    };
    rider.way = reserve(rider, stride, time_step);
    stride
}

impl Workshop {
    fn think(&mut self, rider: &mut Rider, situation: &Situation) {
        let (manoeuvre, is_free) = (&rider.manoeuvre, situation.guide.is_none());
        let is_stalled = rider.blocked >= RETHINK_AFTER && !situation.waits_in_line(rider);
        let is_lost = manoeuvre.legs.is_empty();
        let meets_traffic = rider.wary > 0.0 && !manoeuvre.keeps_right;
        let is_due = !is_free && (is_lost || meets_traffic || situation.to_go < manoeuvre.renew_at);
        let may_search = manoeuvre.pause == 0.0 || (is_due && manoeuvre.failures == 0);
        if !(may_search && (is_stalled || is_due)) {
            return;
        }
        let (target, facing, blocked) =
            (target(rider, situation), rider.pose.facing, rider.blocked);
        // It goes round as many as it can, and asks the rest to move.
        let firmness = |other: &Other| match situation.rider_of(other) {
            _ if is_free || situation.is_fixed(other, f32::MIN) => 3,
            Some(them) if is_stalled || them.wanted.dot(facing) < 0.0 => 2,
            None if blocked > 2.0 * RETHINK_AFTER && other.velocity.length() < 0.1 => 1,
            _ => 0,
        };
        let may_ignore_all = !is_free && (is_due || rider.is_hindered_by(Cause::Wall));
        let mut tried = usize::MAX;
        let found = (1..=if may_ignore_all { 4 } else { 3 }).any(|least| {
            self.list(situation, |other| firmness(other) >= least);
            let count = self.obstacles.len();
            let effort = if count == 0 { FULL_EFFORT } else { SOME_EFFORT };
            std::mem::replace(&mut tried, count) != count
                && self.search(rider, situation, target, effort)
        });
        let manoeuvre = &mut rider.manoeuvre;
        manoeuvre.keeps_right = rider.wary > 0.0;
        manoeuvre.renew_at = situation.to_go - RENEW_AFTER;
        manoeuvre.failures = if found || !manoeuvre.legs.is_empty() {
            0
        } else {
            (manoeuvre.failures + 1).min(3)
        };
        if is_stalled || !found {
            manoeuvre.pause = RETHINK_EVERY * f32::from(manoeuvre.failures + 1);
        }
    }

    /// Plans to get out of the way of those who go first, and if it can, round everyone else.
    fn pull_over(&mut self, rider: &mut Rider, situation: &Situation, rank: f32) -> bool {
        let mut ways = std::mem::take(&mut self.ways);
        ways.clear();
        ways.extend(situation.wanted_ground(rider));
        let pinned = rider.pins();
        let found = [true, false].into_iter().any(|is_polite| {
            self.list(situation, |other| match other.cause {
                _ if situation.is_fixed(other, rank) => true,
                Cause::Walker => {
                    pinned.is_some_and(|room| room.gap(&other.shape) < -room.radius / 2.0)
                }
                _ => is_polite,
            });
            self.search(rider, situation, Target::Aside(&ways), SOME_EFFORT)
        });
        self.ways = ways;
        found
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
fn reserve(rider: &Rider, stride: Stride, time_step: f32) -> Option<Way> {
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
