//! The way round people who hold their ground. ORCA alone walks into the notch between two.

use super::{block::Block, neighbours::Neighbours, state::HOLDING, walls::Walls};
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

/// Of a fan of headings, the one whose free length ends nearest to the aim (after Moussaïd,
/// Helbing and Theraulaz, 2011).
#[inline(always)]
pub(super) fn round_the_standing<L: Simd>(
    block: &Block<L>,
    heading: Pair<L>,
    walls: &Walls<L>,
    others: &Neighbours<L>,
) -> Pair<L> {
    let mut anyone_stands = block.sheet.under(0.0);
    for (other, present) in others.nearest() {
        anyone_stands = anyone_stands | (*present & other.stance.equals(L::splat(HOLDING)));
    }
    if !anyone_stands.any() {
        return heading;
    }
    let look = (block.to_aim + 0.4).at_most(LOOK_AHEAD);
    let straight_on = free_of_people(block, heading, look, others);
    let is_barred = straight_on.below(look);
    if !is_barred.any() {
        return heading;
    }
    let (mut best, mut least) = (heading, look - straight_on);
    for [cos, sin] in TURNS {
        for sin in [-sin, sin] {
            let direction = heading * L::splat(cos) + heading.left() * L::splat(sin);
            let free = free_of_walls(
                direction,
                free_of_people(block, direction, look, others),
                walls,
            );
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
    }
    best
}

/// Metres along `direction`, up to `most`, before the body touches someone who stands.
#[inline(always)]
fn free_of_people<L: Simd>(
    block: &Block<L>,
    direction: Pair<L>,
    most: L,
    others: &Neighbours<L>,
) -> L {
    let mut free = most;
    for (other, present) in others.nearest() {
        let stands = *present & other.stance.equals(L::splat(HOLDING));
        let touch = free_of_disc(
            direction,
            other.position,
            block.shape.radius + other.radius,
            free,
        );
        free = L::select(stands, touch, free);
    }
    free
}

#[inline(always)]
fn free_of_walls<L: Simd>(direction: Pair<L>, most: L, walls: &Walls<L>) -> L {
    let mut free = most;
    for slot in walls.slots {
        let ([a, b], margin) = (slot.ends(), slot.margin::<L>());
        let (span, length) = (b - a, (b - a).length());
        let closing = direction.cross(span);
        let reach = (a.cross(b) - margin * length).at_least(0.0) / closing.at_least(1e-6);
        let along = (direction * reach - a).dot(span);
        let meets = (length * 0.05).below(closing) & along.over(0.0) & along.below(length * length);
        let touch = free_of_disc(
            direction,
            a,
            margin,
            free_of_disc(direction, b, margin, free),
        );
        free = L::select(
            slot.is_solid::<L>(),
            L::select(meets, touch.min(reach), touch),
            free,
        );
    }
    free
}

#[inline(always)]
fn free_of_disc<L: Real>(direction: Pair<L>, centre: Pair<L>, radius: L, most: L) -> L {
    let (along, aside) = (direction.dot(centre), direction.cross(centre));
    let depth = radius * radius - aside * aside;
    let touch = (along - depth.at_least(0.0).sqrt()).at_least(0.0);
    L::select(depth.over(0.0) & along.over(0.0), most.min(touch), most)
}
