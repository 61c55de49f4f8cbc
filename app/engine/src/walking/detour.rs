//! The way round people who hold their ground. ORCA alone walks into the notch between two.

use super::{
    block::Block,
    neighbours::{Neighbour, Neighbours},
    state::HOLDING,
    walls::Walls,
};
use outflow_simd::{Mask, Pair, Real, Simd};

/// Metres that people look ahead for a gap.
const LOOK_AHEAD: f32 = 1.4;
/// The cosines and sines of the turns that they try, to either side: 12°, 25°, 42°, 62° and 88°.
const TURNS: [[f32; 2]; 5] = [
    [0.978, 0.208],
    [0.906, 0.423],
    [0.743, 0.669],
    [0.469, 0.883],
    [0.035, 0.999],
];
/// Metres of progress that keeping to the side already chosen is worth.
const PERSISTENCE: f32 = 0.25;

/// A unit vector, and the metres that are free along it.
type Ray<L> = (Pair<L>, L);

/// Of a fan of headings, the one whose free length ends nearest to the aim (after Moussaïd,
/// Helbing and Theraulaz, 2011).
#[inline(always)]
pub(super) fn round_the_standing<L: Simd>(
    block: &Block<L>,
    heading: Pair<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
) -> Pair<L> {
    let mut anyone_stands = block.to_aim.under(0.0);
    for other in others.nearest() {
        anyone_stands = anyone_stands | stands(other);
    }
    if !anyone_stands.any() {
        return heading;
    }
    let look = (block.to_aim + 0.4).at_most(LOOK_AHEAD);
    let mut straight_on = [(heading, look)];
    stop_at_people(&mut straight_on, block, others, anyone_stands);
    let is_barred = straight_on[0].1.below(look);
    if !is_barred.any() {
        return heading;
    }
    let mut rays = [(heading, look); 2 * TURNS.len()];
    for (number, (direction, _)) in rays.iter_mut().enumerate() {
        let [cos, sin] = turn(number);
        *direction = heading * L::splat(cos) + heading.left() * L::splat(sin);
    }
    stop_at_people(&mut rays, block, others, is_barred);
    stop_at_walls(&mut rays, walls, look, is_barred);
    let (mut best, mut least) = (heading, look - straight_on[0].1);
    for (number, &(direction, free)) in rays.iter().enumerate() {
        let [cos, sin] = turn(number);
        let useful = free.min(look * cos.max(0.35));
        let short = (look * look + useful * useful - look * useful * (2.0 * cos))
            .at_least(0.0)
            .sqrt();
        // A clear way to the side is worth more than the last step up to someone's back.
        let cost = short * 0.5 + (look - free) * 0.5
            - (heading.cross(block.heading) * sin).at_most(0.3) * PERSISTENCE;
        let is_better = is_barred & cost.below(least);
        (best, least) = (
            Pair::select(is_better, direction, best),
            L::select(is_better, cost, least),
        );
    }
    best
}

/// Each of [`TURNS`] to the right, and then to the left.
#[inline(always)]
fn turn(number: usize) -> [f32; 2] {
    let [cos, sin] = TURNS[number / 2];
    [cos, [-sin, sin][number % 2]]
}

#[inline(always)]
fn stands<L: Simd>(other: &Neighbour<L>) -> L::Mask {
    other.present & other.shape.stance.equals(L::splat(HOLDING))
}

/// Ends each ray of some lanes where the body would touch someone who stands.
#[inline(always)]
fn stop_at_people<L: Simd>(
    rays: &mut [Ray<L>],
    block: &Block<L>,
    others: &Neighbours<L>,
    lanes: L::Mask,
) {
    for other in others.nearest() {
        let radii = block.shape.radius + other.shape.radius;
        stop_at_discs(rays, other.shape.position, radii, lanes & stands(other));
    }
}

/// The same for walls, of rays that are at most `look` metres long.
#[inline(always)]
fn stop_at_walls<L: Simd>(rays: &mut [Ray<L>], walls: &Walls<L>, look: L, lanes: L::Mask) {
    for slot in walls.slots {
        let ([a, b], margin) = (slot.ends::<L>(), slot.margin::<L>());
        let reach = look + margin + 1e-3;
        let counts = lanes & slot.is_solid::<L>() & slot.distance::<L>().below(reach);
        if !counts.any() {
            continue;
        }
        for end in [a, b] {
            let counts = counts & end.dot(end).below(reach * reach);
            stop_at_discs(rays, end, margin, counts);
        }
        let (span, length) = (b - a, (b - a).length());
        for (direction, free) in rays.iter_mut() {
            let closing = direction.cross(span);
            let reach = (a.cross(b) - margin * length).at_least(0.0) / closing.at_least(1e-6);
            let along = (*direction * reach - a).dot(span);
            let meets =
                (length * 0.05).below(closing) & along.over(0.0) & along.below(length * length);
            *free = L::select(counts & meets, free.min(reach), *free);
        }
    }
}

#[inline(always)]
fn stop_at_discs<L: Real>(rays: &mut [Ray<L>], centre: Pair<L>, radius: L, lanes: L::Mask) {
    if !lanes.any() {
        return;
    }
    for (direction, free) in rays {
        let (along, aside) = (direction.dot(centre), direction.cross(centre));
        let depth = radius * radius - aside * aside;
        let touch = (along - depth.at_least(0.0).sqrt()).at_least(0.0);
        let meets = lanes & depth.over(0.0) & along.over(0.0);
        *free = L::select(meets, free.min(touch), *free);
    }
}
