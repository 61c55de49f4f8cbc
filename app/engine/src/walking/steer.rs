//! The velocity that a person wants, given the crowd ahead.

use super::{
    block::Block, detour, give_way::give_way, neighbours::Neighbours, speed, turn, view::view,
    walls::Walls,
};
use outflow_simd::{Pair, Simd};

#[inline(always)]
pub(super) fn wanted_velocity<L: Simd>(
    block: &mut Block<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
    time_step: f32,
) -> Pair<L> {
    let view = view(block.facing, walls);
    let gaps = speed::gaps(block, walls);
    speed::keep_time_gap(block, &gaps, &others.ahead, &view, time_step);
    turn::adjust(block, others, &view, time_step);
    let turn = block.course.turn + turn::from_walls(block, walls);
    let heading = (block.ahead + block.ahead.left() * turn).unit();
    let heading = detour::round_the_standing(block, heading, walls, others);
    block.course.speed =
        (block.course.speed).min(speed::behind_leaders(block, &gaps, heading, others));
    give_way(block, heading, others, time_step)
}
