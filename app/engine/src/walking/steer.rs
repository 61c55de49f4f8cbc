//! The velocity that a person wants, given the crowd ahead.

use super::{
    block::Block,
    detour,
    give_way::give_way,
    neighbours::{Ahead, Neighbours},
    parameters::{blocked::PRESS_AFTER, crowd, headway, turn},
    view::{View, view},
    walls::Walls,
};
use outflow_building::SIGHT;
use outflow_simd::{Pair, Real, Simd};

/// What the weights of the people ahead add up to at one person a square metre, in the open.
const KERNEL_AREA: f32 = std::f32::consts::PI * SIGHT * SIGHT / 8.0;

#[inline(always)]
pub(super) fn wanted_velocity<L: Simd>(
    block: &mut Block<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
    time_step: f32,
) -> Pair<L> {
    let view = view(block.facing, walls);
    adjust_speed(block, &others.ahead, &view, time_step);
    adjust_turn(block, &others.ahead, &view, time_step);
    let heading = (block.ahead + block.ahead.left() * block.course.turn).unit();
    let heading = detour::round_the_standing(block, heading, walls, others);
    block.course.speed = block
        .course
        .speed
        .min(headway_speed(block, heading, others));
    give_way(block, heading, others, time_step)
}

/// The share of the way to their targets that speed and squeezing go in one step.
#[inline(always)]
pub(super) fn eased(time_step: f32) -> f32 {
    time_step / (crowd::RELAXATION - time_step * crowd::STEP_LAG).max(time_step)
}

#[inline(always)]
fn adjust_speed<L: Simd>(block: &mut Block<L>, sums: &Ahead<L>, view: &View<L>, time_step: f32) {
    let per_area = (view.open * KERNEL_AREA).inverse();
    block.density = sums.people * per_area;
    let felt = sums.people + crowd::OWN_WEIGHT - sums.oncoming * (1.0 - crowd::ONCOMING_WEIGHT);
    let course = &mut block.course;
    // Lanes in counterflow keep their flow up as they fill, where a one-way crowd's falls.
    let in_lane = block.condition.wary * crowd::LANE_FLOW / (felt * per_area).at_least(1.0);
    let allowed = crowd_speed(felt * per_area).max(in_lane) * course.crowd_factor;
    let target = course.free_speed.min(allowed);
    course.speed =
        (course.speed + (target - course.speed) * eased(time_step)).min(course.free_speed);
}

/// Metres a second that a crowd of this density ahead allows.
#[inline(always)]
fn crowd_speed<L: Real>(density: L) -> L {
    let mut speed = L::splat(crowd::SPEEDS[0].1);
    for piece in crowd::SPEEDS.windows(2) {
        let ((from, fast), (to, slow)) = (piece[0], piece[1]);
        speed = speed
            + (density - from).at_least(0.0).at_most(to - from) * ((slow - fast) / (to - from));
    }
    speed
}

/// Turns towards the emptier side, so that a crowd uses the whole width of a door or a bend
/// where shortest ways would all meet at its corner, and away from those who come the other way.
#[inline(always)]
fn adjust_turn<L: Simd>(block: &mut Block<L>, sums: &Ahead<L>, view: &View<L>, time_step: f32) {
    let (course, condition) = (&mut block.course, &mut block.condition);
    let calmer = condition.wary - time_step / turn::WARY_FOR;
    condition.wary = calmer
        .max(sums.oncoming * turn::WARINESS)
        .at_least(0.0)
        .at_most(1.0);

    // A wall has to look full, or it would look like room.
    let fuller_on_left = sums.leftward * (1.0 / KERNEL_AREA)
        + view.walled_leftward * block.density * turn::WALL_FULLNESS;
    let slowed = L::splat(1.0) - course.speed / course.free_speed.at_least(1e-3);
    let spread = fuller_on_left * (slowed * turn::SPREAD[1] + turn::SPREAD[0]);
    // In counterflow people keep to their lane rather than overtake into the other.
    let spread = spread - spread.at_most(0.0) * condition.wary;
    let against = (sums.oncoming_leftward * turn::DODGE + sums.oncoming * turn::KEEP_RIGHT)
        / (view.open * KERNEL_AREA);

    // Whoever is already by the wall on their right holds that lane, and the rest make for it.
    let astray = ((view.room[1] - turn::OWN_LANE) * (1.0 / (SIGHT - turn::OWN_LANE))).at_least(0.0);
    let against = (against + condition.wary * turn::DRIFT) * astray;

    let sharpest = (block.to_aim * turn::A_METRE + turn::AT_AIM).at_most(turn::SHARPEST);
    let wanted = (-(spread + against))
        .max(-sharpest)
        .min(sharpest)
        .only(condition.blocked.under(PRESS_AFTER));
    let turned =
        course.turn + (wanted - course.turn) * (time_step / (turn::RELAXATION + time_step));
    course.turn = turned
        .min(turn_towards(view.room[0]))
        .max(-turn_towards(view.room[1]));
}

/// The sharpest turn towards a side with this many metres of room.
#[inline(always)]
fn turn_towards<L: Real>(room: L) -> L {
    let spare = (room - turn::WALL_CLEARANCE).at_least(0.0);
    spare * (spare + turn::A_METRE_OF_ROOM)
}

/// Metres a second that keep a time gap to whoever is in the way and has the right of way.
/// People who merge thereby take turns, where ORCA alone would wedge them side by side.
#[inline(always)]
fn headway_speed<L: Simd>(block: &Block<L>, heading: Pair<L>, others: &Neighbours<L>) -> L {
    let mut speed = block.course.free_speed;
    for (other, present) in others.nearest() {
        let (radii, onward) = (
            block.shape.radius + other.radius,
            heading.dot(other.velocity),
        );
        let aside = heading.cross(other.position).abs();
        let in_the_way =
            *present & heading.dot(other.position).over(0.0) & aside.below(radii * headway::STRIP);
        let leads =
            in_the_way & other.rank.below(block.shape.rank) & onward.over(-headway::ONCOMING);
        let gap = other.position.length() - radii - headway::GAP;
        let allowed = gap * (1.0 / headway::TIME) + onward.at_least(0.0) * headway::TRUST;
        speed = L::select(leads, speed.min(allowed), speed);
    }
    speed.at_least(0.0)
}
