//! Poses, and the capsules that stand for bodies and walls.

use crate::environment::Spot;
use glam::Vec2;
use outflow_building::Portal;
use outflow_sdk::{Kinematics, PedestrianType};

/// How far `vector` goes along the unit vector `facing`, and to the left of it.
pub(crate) fn seen_from(facing: Vec2, vector: Vec2) -> Vec2 {
    Vec2::new(facing.dot(vector), facing.perp_dot(vector))
}

/// Radians anticlockwise. glam's own is only an estimate near zero.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

/// Where a body's centre is and which way it faces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub sheet: u32,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Spot {
    pub fn facing(self, facing: Vec2) -> Pose {
        Pose::new(self.sheet, self.at, facing)
    }
}

impl Pose {
    pub fn new(sheet: u32, at: Vec2, facing: Vec2) -> Self {
        Self { sheet, at, facing }
    }

    /// After `length` metres, negative in reverse, of an arc that bends left by `curvature`.
    pub fn along(self, curvature: f32, length: f32) -> Self {
        self.round(Vec2::from_angle(curvature * length / 2.0), length)
    }

    /// The same, given the cosine and the sine of half the arc's turn.
    #[inline]
    pub fn round(self, half_turn: Vec2, length: f32) -> Self {
        let chord = half_turn.rotate(self.facing);
        let facing = half_turn.rotate(chord);
        let facing = facing * facing.length_squared().sqrt().recip();
        Self::new(self.sheet, self.at + chord * length, facing)
    }

    pub fn carried(self, portal: &Portal) -> Self {
        Self::new(portal.to, portal.carry(self.at), portal.turn(self.facing))
    }
}

/// The size of a body: a capsule about its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub radius: f32,
    /// Metres from the centre to the centre of either round end.
    pub half_axis: f32,
}

impl Size {
    pub fn of(kind: &PedestrianType, radius: f32) -> Self {
        let long = (kind.chassis).filter(|_| kind.kinematics == Kinematics::Acker);
        let half_axis = long.map_or(0.0, |chassis| (chassis.length / 2.0 - radius).max(0.0));
        Self { radius, half_axis }
    }

    pub fn round(radius: f32) -> Self {
        let half_axis = 0.0;
        Self { radius, half_axis }
    }

    pub fn at(self, pose: Pose) -> Capsule {
        let axis = pose.facing * self.half_axis;
        Capsule::new(pose.at - axis, pose.at + axis, self.radius)
    }

    pub fn half_length(self) -> f32 {
        self.half_axis + self.radius
    }
}

/// All points within `radius` of the segment from `a` to `b`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Capsule {
    pub a: Vec2,
    pub b: Vec2,
    pub radius: f32,
}

impl Capsule {
    pub fn new(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self { a, b, radius }
    }

    pub fn line([a, b]: [Vec2; 2]) -> Self {
        Self::new(a, b, 0.0)
    }

    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self::new(centre, centre, radius)
    }

    pub fn grown(self, metres: f32) -> Self {
        Self::new(self.a, self.b, self.radius + metres)
    }

    pub fn carried(self, portal: &Portal) -> Self {
        Self::new(portal.carry(self.a), portal.carry(self.b), self.radius)
    }

    /// The point of its axis that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let span = self.b - self.a;
        let share = (point - self.a).dot(span) / span.length_squared().max(1e-12);
        self.a + span * share.clamp(0.0, 1.0)
    }

    /// Metres between the two; negative where they overlap.
    #[inline]
    pub fn gap(&self, other: &Self) -> f32 {
        let to = |capsule: &Self, point| capsule.nearest(point).distance_squared(point);
        let squared = if other.a == other.b {
            to(self, other.a)
        } else if self.parts(other) && other.parts(self) {
            0.0
        } else {
            (to(self, other.a).min(to(self, other.b))).min(to(other, self.a).min(to(other, self.b)))
        };
        squared.sqrt() - self.radius - other.radius
    }

    /// Whether the other's ends lie on both sides of this one's line.
    fn parts(&self, other: &Self) -> bool {
        let side = |point: Vec2| (self.b - self.a).perp_dot(point - self.a);
        side(other.a) * side(other.b) < 0.0
    }
}
