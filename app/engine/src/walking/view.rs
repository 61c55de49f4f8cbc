//! How much of the view ahead is open ground.

use super::{parameters::crowd::LEAST_OPEN, walls::Walls};
use outflow_building::SIGHT;
use outflow_simd::{Pair, Real, Simd};

/// The cosines and sines of the directions, to either side, that each stand for a sixth of the view.
const RAYS: [[f32; 2]; 3] = [[0.991, 0.131], [0.915, 0.404], [0.672, 0.741]];

/// What the walls ahead leave of the view.
pub(super) struct View<L> {
    /// The share of the kernel that is open.
    pub open: L,
    /// Metres to the nearest wall half left and half right.
    pub room: [L; 2],
}

#[inline(always)]
pub(super) fn view<L: Simd>(ahead: Pair<L>, walls: &Walls<L>) -> View<L> {
    if walls.slots.is_empty() {
        return View {
            open: L::splat(1.0),
            room: [L::splat(SIGHT); 2],
        };
    }
    let mut reach = [[L::splat(SIGHT); 2]; RAYS.len()];
    for slot in walls.slots {
        let [a, b] = slot.ends();
        let (a, b) = (
            Pair::new(ahead.dot(a), ahead.cross(a)),
            Pair::new(ahead.dot(b), ahead.cross(b)),
        );
        let (area, solid) = (a.cross(b).at_least(0.0), slot.is_solid::<L>());
        for (reach, [cos, sin]) in reach.iter_mut().zip(RAYS) {
            for (reach, sin) in reach.iter_mut().zip([sin, -sin]) {
                let ray = Pair::splat([cos, sin]);
                let (first, second) = (a.cross(ray), ray.cross(b));
                let hits = solid & first.min(second).over(0.0);
                *reach = L::select(hits, reach.min(area / (first + second)), *reach);
            }
        }
    }
    let mut walled = L::splat(0.0);
    for [left, right] in reach {
        walled = walled + beyond(left) + beyond(right);
    }
    let [_, inner, outer] = reach;
    let room = [inner[0].min(outer[0]), inner[1].min(outer[1])];
    View {
        open: (L::splat(1.0) - walled).at_least(LEAST_OPEN),
        room,
    }
}

/// The share of the kernel that a wall at this distance takes from one ray.
#[inline(always)]
fn beyond<L: Real>(reach: L) -> L {
    let rest = (L::splat(SIGHT) - reach) * (reach + SIGHT) * (1.0 / (SIGHT * SIGHT));
    rest * rest * (0.5 / RAYS.len() as f32)
}
