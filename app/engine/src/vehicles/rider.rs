//! One rigid body.

use super::{
    planner::Manoeuvre,
    priority::Priority,
    shape::{Capsule, Pose},
};
use glam::Vec2;
use outflow_sdk::{Chassis, Kinematics, Motion};

/// Where a body means to be next.
pub(super) type Way = [Capsule; 6];

/// The size of a body: a capsule about its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub radius: f32,
    /// Metres from the centre to the centre of either round end.
    pub half_axis: f32,
}

impl Size {
    pub fn new(chassis: &Chassis, kinematics: Kinematics, radius: f32) -> Self {
        let length = if kinematics == Kinematics::Acker {
            chassis.length
        } else {
            0.0
        };
        Self {
            radius,
            half_axis: (length / 2.0 - radius).max(0.0),
        }
    }

    pub fn round(radius: f32) -> Self {
        Self {
            radius,
            half_axis: 0.0,
        }
    }

    pub fn at(self, pose: Pose) -> Capsule {
        let axis = pose.facing * self.half_axis;
        Capsule::new(pose.at - axis, pose.at + axis, self.radius)
    }

    pub fn half_length(self) -> f32 {
        self.half_axis + self.radius
    }
}

/// One step's motion.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// The way that the body faces at its end.
    pub facing: Vec2,
    pub velocity: Vec2,
}

/// What keeps a body from moving.
#[derive(Clone, Copy)]
pub(super) struct Hindrance {
    /// A point of it.
    pub at: Vec2,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Wall,
    Walker,
    /// By its place in the fleet.
    Rider(usize),
    /// The way that a long body has reserved.
    Reservation,
}

#[derive(Clone)]
pub(super) struct Rider {
    /// One less than their id.
    pub index: usize,
    pub kinematics: Kinematics,
    pub chassis: Chassis,
    pub size: Size,
    pub pose: Pose,
    pub velocity: Vec2,
    /// The body and the ground that it needs to stop. Nobody else enters it.
    pub claim: Capsule,
    pub motion: Motion,
    /// Where it is going in the end, if that is a point of this sheet, and how near will do.
    pub goal: Option<(Vec2, f32)>,
    pub priority: Priority,
    /// The velocity that it asked for.
    pub wanted: Vec2,
    /// The direction of its route here, or zero; and a number that those who share it have.
    pub onward: Vec2,
    pub stream: f32,
    /// The point that a round body makes for instead, to get round those that are parked.
    pub bypass: Option<Vec2>,
    /// Whether it stays where it is, by choice or for want of a way.
    pub is_parked: bool,
    /// Seconds for which it still keeps right.
    pub wary: f32,
    /// Seconds for which it has wanted to move and hardly has.
    pub blocked: f32,
    pub hindrance: Option<Hindrance>,
    /// Where a round body is going in order to make way.
    pub retreat: Vec2,
    /// The side on which it last went round something: 1 left, -1 right.
    pub side: f32,
    pub manoeuvre: Manoeuvre,
    pub way: Option<Way>,
    pub is_gone: bool,
}

impl Rider {
    pub fn new(
        index: usize,
        kinematics: Kinematics,
        chassis: Chassis,
        radius: f32,
        pose: Pose,
    ) -> Self {
        let size = Size::new(&chassis, kinematics, radius);
        Self {
            index,
            kinematics,
            chassis,
            size,
            pose,
            velocity: Vec2::ZERO,
            claim: size.at(pose),
            motion: Motion::Wait,
            goal: None,
            priority: Priority::default(),
            wanted: Vec2::ZERO,
            onward: Vec2::ZERO,
            stream: 0.0,
            bypass: None,
            is_parked: true,
            wary: 0.0,
            blocked: 0.0,
            hindrance: None,
            retreat: Vec2::ZERO,
            side: -1.0,
            manoeuvre: Manoeuvre::new(kinematics),
            way: None,
            is_gone: false,
        }
    }

    /// Metres a second along the heading; negative in reverse.
    pub fn speed(&self) -> f32 {
        self.velocity
            .length()
            .copysign(self.velocity.dot(self.pose.facing))
    }

    pub fn is_long(&self) -> bool {
        self.kinematics == Kinematics::Acker
    }

    pub fn is_hindered_by(&self, cause: Cause) -> bool {
        self.hindrance
            .is_some_and(|hindrance| hindrance.cause == cause)
    }

    /// The speed nearest to `wanted` that one step's acceleration reaches.
    pub fn reachable(&self, wanted: f32, time_step: f32) -> f32 {
        let change = self.chassis.acceleration * time_step;
        wanted.clamp(self.speed() - change, self.speed() + change)
    }

    /// The greatest speed from which it stops within `metres`.
    pub fn stopping_within(&self, metres: f32, time_step: f32) -> f32 {
        let half = time_step / 2.0;
        let lag = half + (half * half + metres / (2.0 * self.chassis.acceleration)).sqrt();
        metres / lag
    }

    /// Full braking in a straight line, which stays within the claim and so is always safe.
    pub fn braking(&self, time_step: f32) -> Stride {
        let (facing, change) = (self.pose.facing, self.chassis.acceleration * time_step);
        let velocity = match self.kinematics {
            Kinematics::Omni => self.velocity.move_towards(Vec2::ZERO, change),
            _ => facing * self.reachable(0.0, time_step),
        };
        Stride { facing, velocity }
    }

    pub fn pose_after(&self, stride: Stride, time_step: f32) -> Pose {
        Pose {
            at: self.pose.at + stride.velocity * time_step,
            facing: stride.facing,
            ..self.pose
        }
    }

    /// The ground that a body at `pose` needs to stop, and that it covered in the last `seconds`.
    pub fn claim_at(&self, pose: Pose, velocity: Vec2, seconds: f32) -> Capsule {
        let braking = velocity.length() / (2.0 * self.chassis.acceleration);
        if self.size.half_axis == 0.0 {
            let (from, to) = (pose.at - velocity * seconds, pose.at + velocity * braking);
            return Capsule::new(from, to, self.size.radius);
        }
        let (body, speed) = (self.size.at(pose), velocity.dot(pose.facing));
        let (back, on) = (-speed * seconds, speed * braking);
        Capsule::new(
            body.a + pose.facing * back.min(on),
            body.b + pose.facing * back.max(on),
            body.radius,
        )
    }
}
