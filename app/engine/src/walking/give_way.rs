//! How blocked people get free: they squeeze, then press, and those in their way step back.
//!
//! Pressure carries the rank of whoever began it, so the best-ranked person of any knot can clear
//! a way through all the rest. Their rank then only improves, which is why no knot lasts.

use super::{
    block::Block,
    neighbours::Neighbours,
    parameters::blocked,
    speed::eased,
    state::{LAST_RANK, PRESSING},
};
use outflow_simd::{Mask, Pair, Simd};

/// Metres by which someone's rank follows that of the person who presses them.
const RANK_STEP: f32 = 0.02;

/// Someone who is pressed steps back, and passes the pressure and its rank on to those behind.
#[inline(always)]
pub(super) fn give_way<L: Simd>(
    block: &mut Block<L>,
    heading: Pair<L>,
    others: &Neighbours<L>,
    time_step: f32,
) -> Pair<L> {
    let (pressure, course, condition) = (&others.pressure, &block.course, &mut block.condition);
    let is_pressed = pressure.rank.below(course.to_go.at_most(LAST_RANK));
    condition.yielding = L::select(
        is_pressed,
        L::splat(blocked::YIELD_FOR),
        (condition.yielding - time_step).at_least(0.0),
    );
    let yields = condition.yielding.over(0.0);
    let presses = is_pressed | (!yields & !condition.blocked.under(blocked::PRESS_AFTER));
    block.shape.stance = L::splat(PRESSING).only(presses);
    block.shape.rank = L::select(
        is_pressed,
        pressure.rank + RANK_STEP,
        L::select(yields, block.shape.rank, course.to_go),
    );
    if !yields.any() {
        block.heading = heading;
        return heading * course.speed;
    }
    block.heading = Pair::select(
        is_pressed,
        pressure.away.unit(),
        Pair::select(yields, block.heading, heading),
    );
    block.heading
        * L::select(
            yields,
            course.free_speed.at_most(blocked::YIELD_SPEED),
            course.speed,
        )
}

/// Keeps count of how long each has been blocked, and returns where they are now.
#[inline(always)]
pub(super) fn note_blockage<L: Simd>(
    block: &mut Block<L>,
    velocity: Pair<L>,
    in_queue: L::Mask,
    time_step: f32,
) -> L::Mask {
    let (shape, condition) = (&mut block.shape, &mut block.condition);
    // Only the head of a queue is blocked. Once it presses it keeps on, so that it gains ground.
    let yields = condition.yielding.over(0.0);
    let is_slow = block
        .heading
        .dot(velocity)
        .below(block.course.speed * blocked::BELOW);
    let is_blocked = is_slow & !in_queue & block.to_aim.over(1e-3) & !yields;
    let longer = condition.blocked + time_step;
    let pressing = L::splat(blocked::PRESS_AFTER + blocked::PRESS_FOR);
    let longer = L::select(longer.under(blocked::PRESS_AFTER), longer, pressing);
    condition.blocked = L::select(
        is_blocked,
        longer,
        (condition.blocked - time_step).at_least(0.0),
    );

    let squeeze = (condition.blocked * (1.0 / blocked::SQUEEZE_AFTER)).at_most(1.0);
    let slowed = L::splat(1.0) - block.course.speed / block.course.free_speed.at_least(1e-3);
    let squeeze = L::select(
        yields,
        L::splat(1.0),
        squeeze.max(slowed * block.urgency.compression),
    );
    let radius = condition.radius + (shape.core - condition.radius) * squeeze;
    shape.radius = shape.radius + (radius - shape.radius) * eased(block.model, time_step);
    is_blocked
}
