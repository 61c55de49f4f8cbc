//! One vehicle: its state, and what its limits allow.

use super::norm::Norm;
use crate::model::{Capsule, Pose, Size};
use glam::Vec2;
use outflow_sdk::{Chassis, Kinematics, Motion};

/// Where a vehicle means to be next.
pub(super) type Reservation = [Capsule; 6];

/// One step's motion.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// The way that the body faces at its end.
    pub facing: Vec2,
    pub velocity: Vec2,
}

/// What may be in a vehicle's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    Wall,
    Walker,
    /// By its place in the fleet.
    Vehicle(usize),
    Reservation,
}

/// One arc of a plan.
#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub curvature: f32,
    /// Metres; negative in reverse.
    pub length: f32,
    /// Metres from the nearest wall at its end.
    pub clearance: f32,
    /// The cosine and the sine of half the angle through which it turns.
    pub half_turn: Vec2,
}

impl Leg {
    pub fn new(curvature: f32, length: f32) -> Self {
        Self {
            curvature,
            length,
            clearance: 0.0,
            half_turn: Vec2::from_angle(curvature * length / 2.0),
        }
    }

    /// Takes the metres that have been driven off its start.
    pub fn shorten(&mut self, metres: f32) {
        let rest = Self::new(self.curvature, self.length - metres.copysign(self.length));
        (self.length, self.half_turn) = (rest.length, rest.half_turn);
    }

    #[inline]
    pub fn end(&self, start: Pose) -> Pose {
        start.round(self.half_turn, self.length)
    }
}

/// The plan that a long vehicle is carrying out.
#[derive(Default)]
pub(super) struct Manoeuvre {
    /// The next leg is the last.
    pub legs: Vec<Leg>,
    /// Metres to go at which to plan further.
    pub renew_at: f32,
    /// Whether it was made to keep right.
    pub keeps_right: bool,
    /// Radians by which braking has taken the body off it.
    pub drift: f32,
    /// Seconds until the next search, and how many in a row have failed.
    pub pause: f32,
    pub failures: u8,
    /// Seconds until it next looks for room to make way in a gridlock.
    pub rest: f32,
}

/// What settles a vehicle's right of way.
#[derive(Default)]
pub(super) struct Priority {
    /// The fewest metres that it has had to go, so that backing up costs it nothing.
    pub nearest_yet: f32,
    pub handicap: f32,
    /// Seconds for which it still makes way, the rank with which it does, and where, if it is round.
    pub yielding: f32,
    pub borrowed: f32,
    pub retreat: Vec2,
    /// Seconds for which it is not asked again.
    pub cornered: f32,
}

/// A vehicle's part in undoing a gridlock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Free,
    /// It is its turn.
    Leads,
    MakesWay,
    Waits,
}

/// What a vehicle is told in each step.
#[derive(Default)]
pub(super) struct Orders {
    pub motion: Motion,
    /// Where it is going in the end, if that is a point of this sheet, and how near will do.
    pub goal: Option<(Vec2, f32)>,
    /// The direction of its route here, or zero; and a number that those who share it have.
    pub onward: Vec2,
    pub stream: f32,
    /// The point that a round vehicle makes for instead, to get round those that are parked.
    pub bypass: Option<Vec2>,
    pub role: Role,
    pub last_role: Role,
    /// The refuge in which it has a place, and whether it is there.
    pub refuge: Option<u32>,
    pub is_in_refuge: bool,
}

pub(super) struct Vehicle {
    /// One less than the person's id.
    pub index: usize,
    pub kinematics: Kinematics,
    pub chassis: Chassis,
    pub size: Size,
    pub pose: Pose,
    pub velocity: Vec2,
    /// The body and the ground that it needs to stop. Nobody else enters it.
    pub envelope: Capsule,
    pub orders: Orders,
    pub priority: Priority,
    pub manoeuvre: Manoeuvre,
    pub reservation: Option<Reservation>,
    /// The velocity that it asked for.
    pub wanted: Vec2,
    /// Seconds for which it has wanted to move and hardly has.
    pub blocked: f32,
    /// What last held it up, and a point of that.
    pub blocker: Option<(Obstacle, Vec2)>,
    /// Seconds for which it still keeps right.
    pub keep_right: f32,
    /// The side on which it last went round something: 1 left, -1 right.
    pub side: f32,
    /// Whether it stays where it is, by choice or for want of a way.
    pub is_parked: bool,
    /// Whether it may be moved in a gridlock, as those with a goal and fixtures may not.
    pub can_make_way: bool,
    pub is_gone: bool,
}

impl Vehicle {
    pub fn new(
        index: usize,
        kinematics: Kinematics,
        chassis: Chassis,
        size: Size,
        pose: Pose,
    ) -> Self {
        let legs = if kinematics == Kinematics::Acker {
            128
        } else {
            0
        };
        Self {
            index,
            kinematics,
            chassis,
            size,
            pose,
            velocity: Vec2::ZERO,
            envelope: size.at(pose),
            orders: Orders::default(),
            priority: Priority::default(),
            manoeuvre: Manoeuvre {
                legs: Vec::with_capacity(legs),
                ..Manoeuvre::default()
            },
            reservation: None,
            wanted: Vec2::ZERO,
            blocked: 0.0,
            blocker: None,
            keep_right: 0.0,
            side: -1.0,
            is_parked: true,
            can_make_way: false,
            is_gone: false,
        }
    }

    /// Metres a second along the heading; negative in reverse.
    pub fn speed(&self) -> f32 {
        let onward = self.velocity.dot(self.pose.facing);
        self.velocity.norm().copysign(onward)
    }

    pub fn is_long(&self) -> bool {
        self.kinematics == Kinematics::Acker
    }

    pub fn yields(&self) -> bool {
        self.priority.yielding > 0.0 || self.orders.role == Role::MakesWay
    }

    /// Drops what it was doing in its last role, if it has a new one.
    pub fn change_role(&mut self) {
        let Orders {
            role, last_role, ..
        } = self.orders;
        if role != last_role {
            (self.priority.yielding, self.priority.cornered) = (0.0, 0.0);
            if role != Role::MakesWay {
                self.manoeuvre.legs.clear();
                (self.manoeuvre.pause, self.manoeuvre.failures) =
                    (0.0, self.manoeuvre.failures.min(1));
            }
        }
    }

    pub fn blocked_by(&self) -> Option<Obstacle> {
        self.blocker.map(|(obstacle, _)| obstacle)
    }

    /// The speed nearest to `wanted` that one step's acceleration reaches.
    pub fn reachable(&self, wanted: f32, time_step: f32) -> f32 {
        let change = self.chassis.acceleration * time_step;
        wanted.clamp(self.speed() - change, self.speed() + change)
    }

    /// The velocity nearest to `wanted` that one step reaches, if it then faces along `facing`.
    pub fn accelerated(&self, facing: Vec2, wanted: Vec2, time_step: f32) -> Vec2 {
        let change = self.chassis.acceleration * time_step;
        match self.kinematics {
            Kinematics::Omni => self.velocity.move_towards(wanted, change),
            _ => facing * self.reachable(wanted.dot(facing), time_step),
        }
    }

    /// Seconds for which `velocity` would have to be kept, to cover the way that it takes to stop.
    pub fn braking_time(&self, velocity: Vec2) -> f32 {
        velocity.norm() / (2.0 * self.chassis.acceleration)
    }

    /// The greatest speed from which it stops within `metres`.
    pub fn stopping_within(&self, metres: f32, time_step: f32) -> f32 {
        let half = time_step / 2.0;
        metres / (half + (half * half + metres / (2.0 * self.chassis.acceleration)).sqrt())
    }

    /// Full braking in a straight line, which stays within the envelope and so is always safe.
    pub fn braking(&self, time_step: f32) -> Stride {
        let facing = self.pose.facing;
        let velocity = self.accelerated(facing, Vec2::ZERO, time_step);
        Stride { facing, velocity }
    }

    pub fn pose_after(&self, stride: Stride, time_step: f32) -> Pose {
        let at = self.pose.at + stride.velocity * time_step;
        Pose::new(self.pose.sheet, at, stride.facing)
    }

    /// The ground that a body at `pose` needs to stop, and that it covered in the last `seconds`.
    pub fn envelope_at(&self, pose: Pose, velocity: Vec2, seconds: f32) -> Capsule {
        let (braking, radius) = (self.braking_time(velocity), self.size.radius);
        if self.size.half_axis == 0.0 {
            let (from, to) = (pose.at - velocity * seconds, pose.at + velocity * braking);
            return Capsule::new(from, to, radius);
        }
        let (body, speed) = (self.size.at(pose), velocity.dot(pose.facing));
        let (back, on) = (-speed * seconds, speed * braking);
        let [tail, nose] = [back.min(on), back.max(on)].map(|metres| pose.facing * metres);
        Capsule::new(body.a + tail, body.b + nose, radius)
    }

    /// Metres from its centre that its envelope can reach within a step.
    pub fn extent(&self, top_speed: f32, time_step: f32) -> f32 {
        let speed = self.velocity.norm().max(top_speed);
        self.size.half_length() + speed * (time_step + speed / (2.0 * self.chassis.acceleration))
    }

    pub fn take_stride(&mut self, stride: Stride, time_step: f32) {
        (self.pose, self.velocity) = (self.pose_after(stride, time_step), stride.velocity);
        self.envelope = self.envelope_at(self.pose, self.velocity, time_step);
        let is_slow = self.velocity.length_squared() < 0.04 * self.wanted.length_squared();
        // A wall that it steers against is no blocker, but may keep it from where it makes way.
        let is_held = self.blocker.is_some() || self.is_long() || self.yields();
        self.blocked = match is_slow && is_held {
            true => self.blocked + time_step,
            false => (self.blocked.min(3.0) - time_step).max(0.0),
        };
    }
}
