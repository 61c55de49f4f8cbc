//! ORCA, and the two guarantees beneath it: no wall is crossed and no core is entered.

use super::{
    block::Block,
    neighbours::{Neighbour, Neighbours},
    parameters::{NEIGHBOURS, TOUCH, orca},
    state::{Disc, HOLDING},
    walls::Walls,
};
use outflow_orca::kernel::{Encounter, HalfPlane, closest_allowed};
use outflow_simd::{Mask, Pair, Simd};

/// The most walls that ORCA slides a person along. Any more can still stop them.
const WALLS: usize = 4;

/// The velocity nearest to `wanted` that is safe, and where the person is behind another in a queue.
#[inline(always)]
pub(super) fn safe_velocity<L: Simd>(
    block: &mut Block<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
    wanted: Pair<L>,
    time_step: f32,
) -> (Pair<L>, L::Mask) {
    let me = block.shape;
    let mut planes = [HalfPlane::open(); WALLS + NEIGHBOURS];
    let (mut count, mut parting) =
        tightest_walls(walls, block.course.free_speed, &mut planes[..WALLS]);
    let wanted = along_walls(&planes[..count], wanted, block.course.free_speed);
    // Whoever backs along a wall presses on those behind them there, not on the wall.
    let backs = block.condition.yielding.over(0.0) & wanted.dot(wanted).over(1e-4);
    if backs.any() {
        block.heading = Pair::select(backs, wanted.unit(), block.heading);
    }
    let (rate, mut in_queue) = (L::splat(1.0 / block.model.horizon), block.to_aim.under(0.0));
    let mut boundaries = [(me.velocity, in_queue); NEIGHBOURS];
    for (other, boundary) in others.nearest().iter().zip(&mut boundaries) {
        *boundary = encounter(&me, other).nearest_boundary(rate);
    }
    let free_planes = planes[count..].iter_mut().zip(&boundaries);
    for (other, (to, &boundary)) in others.nearest().iter().zip(free_planes) {
        let mut plane = HalfPlane::beyond(boundary, &encounter(&me, other), rate);
        // Nobody is obliged to move, so standing still is always allowed and a solution exists.
        plane.limit = plane.limit.at_least(0.0);
        *to = HalfPlane::select(other.present, &plane, &HalfPlane::open());
    }
    count += others.nearest().len();
    for other in others.nearest() {
        let (offset, distance) = (other.shape.position, other.distance);
        let radii = me.radius + other.shape.radius;
        let touches = other.present & distance.below(radii + TOUCH);
        parting = parting - offset * ((radii - distance).at_least(0.0) / distance).only(touches);
        let is_ahead = (distance * 0.3).below(offset.dot(block.ahead));
        in_queue = in_queue | (touches & other.shape.rank.below(me.rank) & is_ahead);
    }
    let wanted = wanted + parting * L::splat(orca::PARTING);
    let (velocity, _) = closest_allowed(&planes[..count], wanted, block.course.free_speed);
    (
        velocity * safe_share(block, walls, others, velocity * L::splat(time_step)),
        in_queue,
    )
}

#[inline(always)]
fn encounter<L: Simd>(me: &Disc<L>, other: &Neighbour<L>) -> Encounter<L> {
    let (them, distance) = (&other.shape, other.distance);
    let radii = me.radius + them.radius;
    let share = L::select(
        them.rank.below(me.rank),
        L::splat(orca::GIVE_WAY),
        L::splat(1.0 - orca::GIVE_WAY),
    );
    let takes_all = them.stance.equals(L::splat(HOLDING)) | distance.below(radii);
    Encounter {
        offset: them.position,
        velocity: me.velocity,
        their_velocity: them.velocity,
        // Bodies that overlap only keep from closing in; `parting` eases them apart.
        clearance: (radii + orca::COMFORT).min(distance * 0.999),
        share: L::select(takes_all, L::splat(1.0), share),
    }
}

/// Brushing past a wall or a post turns people more than it slows them.
#[inline(always)]
fn along_walls<L: Simd>(planes: &[HalfPlane<L>], wanted: Pair<L>, top_speed: L) -> Pair<L> {
    let Some(tightest) = planes.first() else {
        return wanted;
    };
    let (along, _) = closest_allowed(planes, wanted, top_speed);
    let lost = wanted.dot(wanted) / along.dot(along).at_least(1e-6);
    let slid = along * lost.sqrt().at_least(1.0).at_most(orca::SLIDE);
    Pair::select(tightest.limit.below(top_speed), slid, wanted)
}

/// Fills `planes` with the tightest of the walls' half-planes. Returns how many, and the metres
/// by which a body that is in a wall has to move to be out of it.
#[inline(always)]
fn tightest_walls<L: Simd>(
    walls: &Walls<L>,
    top_speed: L,
    planes: &mut [HalfPlane<L>],
) -> (usize, Pair<L>) {
    let (mut count, mut parting) = (0, Pair::splat([0.0; 2]));
    for slot in walls.barriers {
        let (closest, distance) = (slot.closest::<L>(), slot.distance::<L>());
        let towards = closest * distance.at_least(1e-6).inverse();
        let mut plane = HalfPlane::of_wall(towards, distance, slot.margin(), orca::WALL_HORIZON);
        let mut matters = plane.limit.below(top_speed);
        if !matters.any() {
            continue;
        }
        parting = parting
            - towards
                * ((slot.margin::<L>() - distance).at_least(0.0)
                    * (orca::WALL_PARTING / orca::PARTING));
        // Walls that meet at a corner give the same half-plane twice.
        for known in &planes[..count] {
            matters = matters
                & !(known.normal.dot(towards).over(0.9999)
                    & (known.limit - 1e-3).below(plane.limit));
        }
        plane = HalfPlane::select(matters, &plane, &HalfPlane::open());
        for known in planes.iter_mut() {
            let swaps = plane.limit.below(known.limit);
            (*known, plane) = (
                HalfPlane::select(swaps, &plane, known),
                HalfPlane::select(swaps, known, &plane),
            );
        }
        if count < planes.len() && planes[count].limit.below(top_speed).any() {
            count += 1;
        }
    }
    (count, parting)
}

/// The share of `stride` that keeps the body out of every wall, and within its own half of the
/// gap to every neighbour's core. As both keep to their halves, two cores can never meet.
#[inline(always)]
fn safe_share<L: Simd>(
    block: &Block<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
    stride: Pair<L>,
) -> L {
    let mut share = L::splat(1.0);
    for slot in walls.barriers {
        let (closest, distance) = (slot.closest::<L>(), slot.distance::<L>());
        // Rounding may take a body a little further in, but never through.
        let room = (distance - slot.margin::<L>()).max(distance * 1e-4);
        share = shortened(share, stride.dot(closest), room * distance);
    }
    for (index, neighbour) in others.nearest().iter().enumerate() {
        let (other, distance, present) = (&neighbour.shape, neighbour.distance, &neighbour.present);
        let half_gap = (distance - block.shape.core - other.core).at_least(0.0) * 0.5;
        // The last neighbour stands in for everyone further off, in any direction.
        let closing = if index + 1 == NEIGHBOURS {
            stride.length() * distance
        } else {
            stride.dot(other.position)
        };
        share = shortened(share, closing.only(*present), (half_gap + 1e-6) * distance);
    }
    share
}

#[inline(always)]
fn shortened<L: Simd>(share: L, closing: L, room: L) -> L {
    L::select(room.below(closing * share), room / closing, share)
}
