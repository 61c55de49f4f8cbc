//! Why nobody collides although nobody can stop at once.
//!
//! Each rider claims the ground that it needs to stop, and takes a stride only if its new claim is
//! clear of the walls, the walkers and the other claims. If none is, it brakes within its old one.

use super::{
    Situation,
    rider::{Cause, Hindrance, RESERVED, Rider, Stride},
    shape::Capsule,
    survey::Other,
};
use outflow_building::WALL_GIVE;

/// Seconds after which a blocked body's reservation lapses.
const RESERVATION_LAPSES: f32 = 10.0;

impl Situation<'_> {
    /// The first of `strides` that is safe. It notes what is wrong with those before.
    pub fn first_safe(
        &self,
        rider: &mut Rider,
        strides: impl IntoIterator<Item = Stride>,
    ) -> Option<Stride> {
        strides.into_iter().find(|&stride| {
            let found = self.objection(rider, stride);
            rider.hindrance = found.or(rider.hindrance);
            found.is_none()
        })
    }

    fn objection(&self, rider: &Rider, stride: Stride) -> Option<Hindrance> {
        let pose = rider.pose_after(stride, self.time_step);
        let new = rider.claim_at(pose, stride.velocity, self.time_step);
        // What is too close already, such as a door that has shut on it, may be left.
        let intrudes = |shape: &Capsule, least: f32| {
            let gap = new.gap(shape);
            gap < least && gap < rider.claim.gap(shape)
        };
        let hindrance = |shape: &Capsule, cause| {
            let at = shape.nearest(new.nearest((shape.a + shape.b) / 2.0));
            Some(Hindrance { at, cause })
        };
        if let Some(wall) = (self.survey.walls.solid.iter()).find(|wall| intrudes(wall, -WALL_GIVE))
        {
            return hindrance(wall, Cause::Wall);
        }
        for other in &self.survey.others {
            if intrudes(&other.shape, 0.0) {
                return hindrance(&other.shape, other.cause);
            }
            if let Some(way) = self.reservation(rider, other)
                && way.iter().all(|part| rider.claim.gap(part) >= 0.0)
                && way.iter().any(|part| new.gap(part) < 0.0)
            {
                return hindrance(&other.shape, Cause::Reservation);
            }
        }
        None
    }

    /// The way that `other` has reserved, if it goes before `rider`.
    #[inline]
    fn reservation(&self, rider: &Rider, other: &Other) -> Option<[Capsule; RESERVED]> {
        let them = self.rider_of(other)?;
        let binds = them.reserved.is_some() && them.blocked < RESERVATION_LAPSES;
        (binds && goes_before(them, rider)).then(|| self.way_of(other))?
    }

    pub fn way_of(&self, other: &Other) -> Option<[Capsule; RESERVED]> {
        let portal = other
            .through
            .map(|at| &self.terrain.building.portals()[at as usize]);
        let way = self.rider_of(other)?.reserved?;
        Some(way.map(|part| portal.map_or(part, |portal| part.carried(portal))))
    }

    #[inline]
    pub fn rider_of(&self, other: &Other) -> Option<&Rider> {
        match other.cause {
            Cause::Rider(number) => self.company.rider(number),
            _ => None,
        }
    }
}

/// Long bodies go first, since they are the worst at backing out.
pub(super) fn goes_before(one: &Rider, other: &Rider) -> bool {
    (!one.is_long(), one.rank, one.index) < (!other.is_long(), other.rank, other.index)
}
