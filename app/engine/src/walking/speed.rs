//! The speed that the people ahead allow.

use super::{
    block::Block,
    neighbours::{Ahead, KERNEL_AREA, Neighbours},
    parameters::crowd,
    view::View,
    walls::Walls,
};
use crate::setup::Parameters;
use outflow_simd::{Pair, Simd};

/// The share of the way to their targets that speed and squeezing go in one step.
#[inline(always)]
pub(super) fn eased(model: &Parameters, time_step: f32) -> f32 {
    time_step / (model.relaxation - time_step * crowd::STEP_LAG).max(time_step)
}

/// The gaps that people keep on their ground.
pub(super) struct Gaps<L> {
    /// Seconds.
    time: L,
    /// Metres from centre to centre at a standstill.
    spacing: L,
}

/// The rhythm of a stair holds on its landings too, and some of its spacing.
#[inline(always)]
pub(super) fn gaps<L: Simd>(block: &Block<L>, walls: &Walls<L>) -> Gaps<L> {
    let (model, own, on_steps) = (block.model, &block.urgency, block.on_steps);
    let in_rhythm = L::select(walls.by_steps, L::splat(1.0), on_steps);
    let spaced = on_steps + (in_rhythm - on_steps) * model.landing_spacing;
    Gaps {
        time: own.time_gap + (L::splat(model.stair_time_gap) - own.time_gap) * in_rhythm,
        spacing: L::select(
            walls.before_climb,
            own.spacing * crowd::BEFORE_CLIMB,
            own.spacing + (L::splat(model.stair_spacing) - own.spacing) * spaced,
        ),
    }
}

/// Keeps a time gap to the crowd ahead, whose headway is the length of a lane that each has.
#[inline(always)]
pub(super) fn keep_time_gap<L: Simd>(
    block: &mut Block<L>,
    gaps: &Gaps<L>,
    sums: &Ahead<L>,
    view: &View<L>,
    time_step: f32,
) {
    let (model, area, one) = (block.model, view.open * KERNEL_AREA, L::splat(1.0));
    block.density = sums.people / area;
    let others = sums.people
        - sums.oncoming * (1.0 - model.oncoming_weight)
        - sums.crossing * (1.0 - model.crossing_weight);
    let others = others.at_least(0.0);
    let felt = others + (others * 2.0).at_most(1.0) * model.own_weight;
    let of_use = (view.open + (1.0 - crowd::SINGLE_FILE)).at_most(1.0);
    let headway = area * of_use / (felt * crowd::LANE_WIDTH).at_least(1e-4);

    let course = &mut block.course;
    let kept = ((headway - gaps.spacing) / gaps.time).at_least(0.0);
    let allowed = (kept * kept + model.creep * model.creep).sqrt() * course.crowd_factor;
    let in_bend = block.condition.swing.abs().at_most(1.0)
        * block.density.at_most(1.0)
        * (one - block.on_steps)
        / block.bend_length.at_least(1.0);
    let free = course.free_speed * (one - in_bend * model.bend_cost);
    // Climbers are slow enough to have no need to ease off early.
    let target = smooth_min(free, allowed);
    let target = target + (free.min(allowed) - target) * block.climbing;
    course.speed =
        (course.speed + (target - course.speed) * eased(model, time_step)).min(course.free_speed);
}

/// The lesser of two speeds, and less again where they are alike: people slow down before they must.
#[inline(always)]
fn smooth_min<L: Simd>(free: L, allowed: L) -> L {
    let ratio = free / allowed.at_least(1e-6);
    free / ((ratio * ratio) * (ratio * ratio) + 1.0).sqrt().sqrt()
}

/// Metres a second that keep clear of whoever is in the way and has the right of way.
/// People who merge thereby take turns, where ORCA alone would wedge them side by side.
#[inline(always)]
pub(super) fn behind_leaders<L: Simd>(
    block: &Block<L>,
    gaps: &Gaps<L>,
    heading: Pair<L>,
    others: &Neighbours<L>,
) -> L {
    let (model, mut speed) = (block.model, block.course.free_speed);
    let least_gap = (gaps.spacing - crowd::CLOSE_SPACING).at_least(0.0);
    let (rate, [share, slack]) = (1.0 / crowd::FOLLOW_TIME, crowd::LEADING);
    for neighbour in others.nearest() {
        let (other, present) = (&neighbour.shape, &neighbour.present);
        let (spacing, onward) = (
            block.shape.radius + other.radius + least_gap,
            heading.dot(other.velocity),
        );
        let aside = heading.cross(other.position).abs();
        let in_the_way = *present
            & heading.dot(other.position).over(0.0)
            & aside.below(spacing * model.follow_strip);
        let leads = in_the_way
            & other.rank.below(block.shape.rank)
            & (other.velocity.length() * share - slack).below(onward);
        let allowed =
            (neighbour.distance - spacing) * rate + onward.at_least(0.0) * model.follow_trust;
        speed = L::select(leads, speed.min(allowed), speed);
    }
    speed.at_least(0.0)
}
