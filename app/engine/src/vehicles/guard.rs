//! Why nobody collides although nobody can stop at once.
//!
//! Each rider claims the ground that it needs to stop, and takes a stride only if its new claim is
//! clear of the walls, the walkers and the other claims. If none is, it brakes within its old one.

use super::{
    Situation,
    rider::{Cause, Hindrance, Rider, Stride},
    shape::Capsule,
};
use outflow_building::WALL_GIVE;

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
        // The ground that a long body is leaving is its own already.
        let swept = if rider.is_long() { 0.0 } else { self.time_step };
        let new = rider.claim_at(pose, stride.velocity, swept);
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
        // One that is caught in a closed door may not go on through it.
        let stop = stride.velocity * stride.velocity.length() / (2.0 * rider.chassis.acceleration);
        if let Some(line) = self.survey.walls.bar(rider.pose.at, pose.at + stop) {
            return hindrance(line, Cause::Wall);
        }
        for other in &self.survey.others {
            if intrudes(&other.shape, 0.0) {
                return hindrance(&other.shape, other.cause);
            }
            if self.trespasses(rider, &new, other) {
                return hindrance(&other.shape, Cause::Reservation);
            }
        }
        None
    }
}
