//! Poses, and the capsules that stand for bodies and walls.

use glam::Vec2;
use outflow_building::Portal;

/// Where a body's centre is and which way it faces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub sheet: u32,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Pose {
    /// After `length` metres, negative in reverse, of an arc that bends left by `curvature`.
    pub fn along(self, curvature: f32, length: f32) -> Self {
        let half_turn = Vec2::from_angle(curvature * length / 2.0);
        let chord = half_turn.rotate(self.facing);
        Self {
            at: self.at + chord * length,
            facing: half_turn.rotate(chord).normalize(),
            ..self
        }
    }

    pub fn carried(self, portal: &Portal) -> Self {
        Self {
            sheet: portal.to,
            at: portal.carry(self.at),
            facing: portal.turn(self.facing),
        }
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

    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self::new(centre, centre, radius)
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
