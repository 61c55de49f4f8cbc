//! Turning aside from the shortest way. Turns are tangents of the angle to the aim, positive to the left.

use super::{
    block::Block,
    neighbours::{Ahead, KERNEL_AREA, Neighbours},
    parameters::{TOUCH, bend, blocked::PRESS_AFTER, turn},
    view::View,
    walls::Walls,
};
use outflow_building::SIGHT;
use outflow_simd::{Mask, Real, Simd};

/// Brings the turn that each wants up to date.
#[inline(always)]
pub(super) fn adjust<L: Simd>(
    block: &mut Block<L>,
    others: &Neighbours<L>,
    view: &View<L>,
    time_step: f32,
) {
    let (sums, one) = (&others.ahead, L::splat(1.0));
    let swing = swing(block, time_step);
    block.condition.swing = swing;
    // To turn towards a near corner would put its wall between them and their way.
    let free_to = [
        (one + swing.at_most(0.0) * turn::NOT_INWARD).at_least(0.0),
        (one - swing.at_least(0.0) * turn::NOT_INWARD).at_least(0.0),
    ];
    let wanted = with_the_stream(block, others, view, free_to)
        + against_the_stream(block, sums, view, free_to);
    let (wanted, course) = (
        wanted.only(block.condition.blocked.under(PRESS_AFTER)),
        &mut block.course,
    );
    let turned =
        course.turn + (wanted - course.turn) * (time_step / (turn::RELAXATION + time_step));
    course.turn = turned
        .min(towards(view.room[0]))
        .max(-towards(view.room[1]));
}

/// The turn that passes the next corner in their lane, or what is left of that for the last one.
#[inline(always)]
fn swing<L: Simd>(block: &Block<L>, time_step: f32) -> L {
    let model = block.model;
    let reach = (block.lane.abs() - bend::WIDEST_LANE).at_least(0.0) * bend::SOONER + bend::REACH;
    let nearness = (block.to_aim.at_least(1e-3).inverse() - reach.inverse()).at_least(0.0);
    let next = (block.lane * nearness)
        .at_least(-bend::SHARPEST)
        .at_most(bend::SHARPEST);
    let length = block.bend_length.at_least(model.bend_length);
    let kept = L::splat(1.0) - block.course.speed * time_step / length;
    let last = block.condition.swing * kept.at_least(0.0);
    L::select(last.abs().below(next.abs()), next, last)
}

/// People keep their lane round a corner, and those who are slowed make for the emptier side.
#[inline(always)]
fn with_the_stream<L: Simd>(
    block: &Block<L>,
    others: &Neighbours<L>,
    view: &View<L>,
    [left, right]: [L; 2],
) -> L {
    let (model, course, swing) = (block.model, &block.course, block.condition.swing);
    let sums = &others.ahead;
    let slowed = L::splat(1.0) - course.speed / course.free_speed.at_least(1e-3);
    // A file along a wall has nobody to either side, and would never make for the open one.
    let in_file = (L::splat(1.0) - sums.beside * turn::OUT_OF_FILE).at_least(0.0);
    let shunned = in_file + block.density * model.wall_weight;
    let to_the_open = (view.room[0] - view.room[1]) * shunned * (1.0 / SIGHT);
    let spread = (to_the_open - sums.leftward * (model.spread / KERNEL_AREA)) * slowed;
    let inside = (sums.beside + L::select(swing.over(0.0), -sums.leftward, sums.leftward)) * 0.5;
    let beside = inside + (sums.beside - inside) * model.outside_weight;
    let turn = spread
        + overtaking(block, others)
        + swing * (beside * (model.lane_keeping / KERNEL_AREA)).at_most(1.0);
    turn.min(left * model.turn_limit + swing.at_least(0.0) * bend::OUTWARD)
        .max(swing.at_most(0.0) * bend::OUTWARD - right * model.turn_limit)
}

/// Where the crowd is thin, people draw out from behind someone slower.
#[inline(always)]
fn overtaking<L: Simd>(block: &Block<L>, others: &Neighbours<L>) -> L {
    let (one, mut turn) = (L::splat(1.0), L::splat(0.0));
    let thin = (one - block.density * (1.0 / turn::TOO_DENSE_TO_PASS)).at_least(0.0);
    if !thin.over(0.0).any() {
        return turn;
    }
    let per_speed = block.course.free_speed.at_least(1e-3).inverse();
    for neighbour in others.nearest().iter().take(turn::PASSED).rev() {
        let (other, present) = (&neighbour.shape, &neighbour.present);
        let (aside, onward) = (
            block.ahead.cross(other.position),
            block.ahead.dot(other.velocity),
        );
        let gain = one - onward * per_speed;
        let in_the_way = *present
            & block.ahead.dot(other.position).over(0.0)
            & aside.abs().below(block.shape.radius + other.radius + TOUCH)
            & onward.over(turn::UNDER_WAY)
            & gain.over(0.0);
        turn = L::select(in_the_way, L::select(aside.over(0.0), -gain, gain), turn);
    }
    turn * thin * block.model.overtaking
}

/// People dodge those who come the other way, and keep right.
#[inline(always)]
fn against_the_stream<L: Simd>(
    block: &Block<L>,
    sums: &Ahead<L>,
    view: &View<L>,
    [left, right]: [L; 2],
) -> L {
    let model = block.model;
    let against = (sums.oncoming_leftward * model.dodge + sums.oncoming * model.keep_right)
        / (view.open * KERNEL_AREA);
    // Whoever is already by the wall on their right holds that lane, and the rest make for it.
    let astray = ((view.room[1] - turn::OWN_LANE) * (1.0 / (SIGHT - turn::OWN_LANE))).at_least(0.0);
    (-against * astray)
        .min(left * turn::SHARPEST_DODGE)
        .max(-right * turn::SHARPEST_DODGE)
}

/// The sharpest turn towards a side with this many metres of room.
#[inline(always)]
fn towards<L: Real>(room: L) -> L {
    let spare = (room - turn::WALL_CLEARANCE).at_least(0.0);
    spare * (spare + turn::A_METRE_OF_ROOM)
}

/// The turn that keeps a distance from the walls alongside. Those of a narrow passage cancel.
#[inline(always)]
pub(super) fn from_walls<L: Simd>(block: &Block<L>, walls: &Walls<L>) -> L {
    let (mut left, mut right) = (L::splat(0.0), L::splat(0.0));
    for slot in walls.slots {
        let (closest, distance) = (slot.closest::<L>(), slot.distance::<L>().at_least(1e-6));
        let too_near = (slot.margin::<L>() + block.urgency.wall_distance - distance).at_least(0.0);
        let leftward =
            (too_near * block.ahead.cross(closest) / distance).only(slot.is_solid::<L>());
        (left, right) = (left.max(leftward), right.min(leftward));
    }
    ((left + right) * -turn::FROM_WALL).only(block.condition.blocked.under(PRESS_AFTER))
}
