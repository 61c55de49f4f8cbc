//! The velocity that a person wants, given the crowd ahead, and what a stride does to them.

use super::{
    block::Block, detour, neighbours::Company, parameters::P, state::PRESSING, walls::Walls,
};
use outflow_building::SIGHT;
use outflow_lanes::{Lanes, Mask, Pair, Real};

/// What the weights of the people ahead add up to at one person a square metre, in the open.
const KERNEL_AREA: f32 = std::f32::consts::PI * SIGHT * SIGHT / 8.0;
/// The cosines and sines of the directions, to either side, that each stand for a sixth of it.
const RAYS: [[f32; 2]; 3] = [[0.991, 0.131], [0.915, 0.404], [0.672, 0.741]];
/// Metres by which someone's rank follows that of the person who presses them.
const RANK_STEP: f32 = 0.02;

#[inline(always)]
pub(super) fn wanted_velocity<L: Lanes>(
    block: &mut Block<L>,
    walls: &Walls<L>,
    company: &Company<L>,
    time_step: f32,
) -> Pair<L> {
    let (
        sums,
        Outlook {
            open,
            walled_leftward,
            room,
        },
    ) = (&company.ahead, outlook(block.facing, walls));
    let per_area = (open * KERNEL_AREA).inverse();
    let density = sums.people * per_area;
    let felt = (sums.people + P.OWN_DENSITY - sums.oncoming * (1.0 - P.ONCOMING_WEIGHT)) * per_area;
    let (course, condition) = (&mut block.course, &mut block.condition);
    block.density = density;
    condition.wary = (condition.wary - time_step / P.WARY_FOR)
        .greater(sums.oncoming * P.WARY)
        .at_least(0.0)
        .at_most(1.0);

    let target = course
        .free_speed
        .lesser(crowd_speed(felt) * course.crowd_factor);
    course.speed = (course.speed + (target - course.speed) * eased(time_step, P.RELAXATION))
        .lesser(course.free_speed);

    // A wall counts as being as full as the rest, or it would look like room.
    let fuller_on_left =
        sums.leftward * (1.0 / KERNEL_AREA) + walled_leftward * density * P.WALL_FULL;
    let slowed = L::splat(1.0) + P.EAGER - course.speed / course.free_speed.at_least(1e-3);
    let against = (sums.oncoming_leftward * P.DODGE + sums.oncoming * P.KEEP_RIGHT) * per_area;
    // In counterflow people keep to their lane rather than overtake into the other.
    let spread = fuller_on_left * slowed * P.SPREAD;
    let spread = spread - spread.at_most(0.0) * condition.wary * P.LANE_KEEP;
    let turn = -(spread + against + condition.wary * P.WARY_RIGHT);
    let turn = turn.only(condition.blocked.under(P.PRESS_AFTER));
    let most = (block.to_aim * P.FAR_TURN + P.MAX_TURN).at_most(P.TOP_TURN);
    let turn = course.turn
        + (turn.greater(-most).lesser(most) - course.turn)
            * (time_step / (P.TURN_RELAXATION + time_step));
    course.turn = turn.lesser(most_turn(room[0])).greater(-most_turn(room[1]));

    let heading = (block.ahead + block.ahead.left() * course.turn).unit();
    let heading = detour::round_the_standing(block, heading, walls, company);
    block.course.speed = block
        .course
        .speed
        .lesser(headway_speed(block, heading, company));
    give_way(block, heading, company, time_step)
}

/// Metres a second that keep a time gap to whoever is in the way and has the right of way.
/// People who merge thereby take turns, where ORCA alone would wedge them side by side.
#[inline(always)]
fn headway_speed<L: Lanes>(block: &Block<L>, heading: Pair<L>, company: &Company<L>) -> L {
    let mut speed = block.course.free_speed;
    for (other, present) in company.nearest() {
        let (ahead, aside) = (
            heading.dot(other.position),
            heading.cross(other.position).magnitude(),
        );
        let (radii, onward) = (
            block.shape.radius + other.radius,
            heading.dot(other.velocity),
        );
        let leads = *present
            & other.rank.below(block.shape.rank)
            & ahead.over(0.0)
            & aside.below(radii * P.LANE)
            & onward.over(-0.2);
        let gap = other.position.length() - radii - P.GAP;
        speed = L::select(
            leads,
            speed.lesser(gap * (1.0 / P.TIME_GAP) + onward.at_least(0.0) * P.FOLLOW),
            speed,
        );
    }
    speed.at_least(-P.BACK)
}

/// The share of the way to its target that a value with this relaxation time goes in one step.
#[inline(always)]
fn eased(time_step: f32, relaxation: f32) -> f32 {
    (time_step / (relaxation - time_step * P.LAG).max(1e-3)).min(1.0)
}

/// Metres a second that a crowd of this density ahead allows.
#[inline(always)]
fn crowd_speed<L: Real>(density: L) -> L {
    let curve = [
        (0.0, 2.4),
        (0.5, P.V0),
        (1.0, P.V1),
        (1.5, P.V2),
        (2.0, P.V3),
        (2.5, P.V4),
        (3.0, P.V5),
        (4.5, P.V6),
    ];
    let mut speed = L::splat(curve[0].1);
    for piece in curve.windows(2) {
        let ((from, fast), (to, slow)) = (piece[0], piece[1]);
        speed = speed
            + (density - from).at_least(0.0).at_most(to - from) * ((slow - fast) / (to - from));
    }
    speed
}

/// The sharpest turn, as a tangent, towards a side with this many metres of room.
#[inline(always)]
fn most_turn<L: Real>(room: L) -> L {
    let spare = (room - P.TURN_FROM).at_least(0.0);
    spare * (spare + P.TURN_REACH)
}

/// What the walls ahead leave of the view.
struct Outlook<L> {
    /// The share of the kernel that is open.
    open: L,
    /// How much more of it walls take on the left than on the right.
    walled_leftward: L,
    /// Metres to the nearest wall half left and half right.
    room: [L; 2],
}

#[inline(always)]
fn outlook<L: Lanes>(ahead: Pair<L>, walls: &Walls<L>) -> Outlook<L> {
    if walls.slots.is_empty() {
        return Outlook {
            open: L::splat(1.0),
            walled_leftward: L::splat(0.0),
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
                let hits = solid & first.lesser(second).over(0.0);
                *reach = L::select(hits, reach.lesser(area / (first + second)), *reach);
            }
        }
    }
    let (mut walled, mut leftward) = (L::splat(0.0), L::splat(0.0));
    for ([left, right], [cos, sin]) in reach.into_iter().zip(RAYS) {
        let (left, right) = (beyond(left), beyond(right));
        walled = walled + left + right;
        leftward = leftward + (left - right) * (sin / cos);
    }
    let [_, inner, outer] = reach;
    let room = [inner[0].lesser(outer[0]), inner[1].lesser(outer[1])];
    Outlook {
        open: (L::splat(1.0) - walled).at_least(P.MIN_SHARE),
        walled_leftward: leftward,
        room,
    }
}

/// The share of the kernel that a wall at this distance takes from one ray.
#[inline(always)]
fn beyond<L: Real>(reach: L) -> L {
    let rest = (L::splat(SIGHT) - reach) * (reach + SIGHT) * (1.0 / (SIGHT * SIGHT));
    rest * rest * (0.5 / RAYS.len() as f32)
}

/// Someone who is pressed steps back, and passes the pressure and its rank on to those behind.
#[inline(always)]
fn give_way<L: Lanes>(
    block: &mut Block<L>,
    heading: Pair<L>,
    company: &Company<L>,
    time_step: f32,
) -> Pair<L> {
    let (pressure, course, condition) = (&company.pressure, &block.course, &mut block.condition);
    let is_pressed = pressure.rank.below(course.to_go);
    condition.yielding = L::select(
        is_pressed,
        L::splat(P.YIELD_FOR),
        (condition.yielding - time_step).at_least(0.0),
    );
    let yields = condition.yielding.over(0.0);
    let presses = is_pressed | (!yields & !condition.blocked.under(P.PRESS_AFTER));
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
            course.free_speed.at_most(P.YIELD_SPEED),
            course.speed,
        )
}

/// Moves the bodies, and keeps count of distance, queueing and being blocked.
#[inline(always)]
pub(super) fn take_stride<L: Lanes>(
    block: &mut Block<L>,
    velocity: Pair<L>,
    in_queue: L::Mask,
    time_step: f32,
) {
    let (shape, course, condition) = (&mut block.shape, &mut block.course, &mut block.condition);
    shape.velocity = velocity;
    shape.position = shape.position + velocity * L::splat(time_step);

    let (progress, drift) = (block.ahead.dot(velocity), block.ahead.cross(velocity));
    let has_aim = block.to_aim.over(1e-3);
    course.to_go = course.to_go - progress * time_step;
    condition.distance = condition.distance + velocity.length() * condition.slope * time_step;
    condition.queueing = condition.queueing
        + L::splat(time_step).only(has_aim & progress.below(course.free_speed * 0.5));

    // Only the head of a queue is blocked. Once it presses it keeps on, so that it gains ground.
    let yields = condition.yielding.over(0.0);
    let is_blocked = block
        .heading
        .dot(velocity)
        .below(course.speed * P.BLOCKED_SHARE)
        & !in_queue
        & has_aim
        & !yields;
    let longer = condition.blocked + time_step;
    let longer = L::select(
        longer.under(P.PRESS_AFTER),
        longer,
        L::splat(P.PRESS_AFTER + P.PRESS_FOR),
    );
    condition.blocked = L::select(
        is_blocked,
        longer,
        (condition.blocked - time_step).at_least(0.0),
    );

    let squeeze = L::select(
        yields,
        L::splat(1.0),
        ((condition.blocked - P.SQUEEZE_AFTER) * (1.0 / P.SQUEEZE_TIME))
            .at_least(0.0)
            .at_most(1.0),
    );
    let radius = condition.radius + (shape.core - condition.radius) * squeeze;
    shape.radius = shape.radius + (radius - shape.radius) * eased(time_step, P.RELAXATION);

    // Drifting sideways changes the way more than walking along it does.
    course.leeway = course.leeway
        - (progress.magnitude() + drift.magnitude() * 3.0 + L::splat(0.3).only(is_blocked))
            * time_step;
}
