use super::HalfPlane;
use outflow_simd::{Mask, Pair, Real};

/// The sine below which two boundaries count as parallel.
const PARALLEL: f32 = 1e-5;

/// The velocity nearest to `wanted` that all half-planes allow, no faster than `top_speed`, and
/// where there is one (section 5.1 of the paper). A half-plane that cannot be met together with
/// those before it leaves the velocity as it was, so put the ones that matter most first.
#[inline(always)]
pub fn closest_allowed<R: Real>(
    planes: &[HalfPlane<R>],
    wanted: Pair<R>,
    top_speed: R,
) -> (Pair<R>, R::Mask) {
    let mut velocity = wanted * (top_speed / wanted.length().at_least(1e-12)).at_most(1.0);
    let mut feasible = top_speed.equals(top_speed);
    for (index, plane) in planes.iter().enumerate() {
        let violated = plane.limit.below(velocity.dot(plane.normal));
        if violated.any() {
            let (best, exists) = closest_on_boundary(plane, &planes[..index], wanted, top_speed);
            velocity = Pair::select(violated & exists, best, velocity);
            feasible = feasible & (exists | !violated);
        }
    }
    (velocity, feasible)
}

/// The same program in one dimension, along the boundary of `plane`.
#[inline(always)]
fn closest_on_boundary<R: Real>(
    plane: &HalfPlane<R>,
    earlier: &[HalfPlane<R>],
    wanted: Pair<R>,
    top_speed: R,
) -> (Pair<R>, R::Mask) {
    let (foot, along) = (plane.normal * plane.limit, plane.normal.left());
    let chord_squared = top_speed * top_speed - plane.limit * plane.limit;
    let mut high = chord_squared.at_least(0.0).sqrt();
    let mut low = -high;
    for other in earlier {
        let slope = along.dot(other.normal);
        let room = other.limit - foot.dot(other.normal);
        // A parallel boundary is tilted a little, so that it allows all of the line or none.
        let falling = slope.under(-PARALLEL);
        let bound = (room + 1e-6) / R::select(falling, slope, slope.at_least(PARALLEL * 1e-3));
        low = R::select(falling, low.max(bound), low);
        high = R::select(falling, high, high.min(bound));
    }
    let exists = !(chord_squared.under(0.0) | high.below(low));
    (foot + along * wanted.dot(along).max(low).min(high), exists)
}
