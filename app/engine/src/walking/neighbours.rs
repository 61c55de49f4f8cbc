//! The people whom each person of a block can see.

use super::{
    block::Block,
    candidates::{Candidates, Counts},
    least::{keep_least, sort},
    others::Others,
    parameters::{
        NEIGHBOURS, TOUCH,
        crowd::{BESIDE, HOLDING_WEIGHT, ONCOMING},
    },
    state::{Disc, HOLDING, LAST_RANK, PRESSING},
    walls::Walls,
};
use outflow_building::SIGHT;
use outflow_simd::{Mask, Pair, Simd, WIDTH};

/// What the weights of the people ahead add up to at one person a square metre, in the open.
pub(super) const KERNEL_AREA: f32 = std::f32::consts::PI * SIGHT * SIGHT / 8.0;
/// The squared distance of a neighbour who is not there.
const ABSENT: f32 = 100.0;

/// Sums over the people ahead, each weighted by how near and how straight ahead they are.
pub(super) struct Ahead<L> {
    pub people: L,
    /// Those on the left less those on the right.
    pub leftward: L,
    /// Those on both sides.
    pub beside: L,
    /// Those who are bound elsewhere and go across.
    pub crossing: L,
    /// The first two again, for those who come the other way.
    pub oncoming: L,
    pub oncoming_leftward: L,
}

/// The highest-ranking person who presses on someone.
pub(super) struct Pressure<L> {
    /// Their rank, or [`LAST_RANK`] where nobody presses.
    pub rank: L,
    /// The way to give.
    pub away: Pair<L>,
}

/// One of the nearest for each lane.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<L: Simd> {
    /// With its position given from the person.
    pub shape: Disc<L>,
    /// Metres between the centres.
    pub distance: L,
    /// Where there is one.
    pub present: L::Mask,
}

/// Filled anew for each block.
pub(super) struct Neighbours<L: Simd> {
    pub ahead: Ahead<L>,
    pub pressure: Pressure<L>,
    nearest: [Neighbour<L>; NEIGHBOURS],
    count: usize,
}

impl<L: Simd> Neighbours<L> {
    #[inline(always)]
    pub fn none() -> Self {
        let zero = L::splat(0.0);
        let absent = Neighbour {
            shape: Disc::from_fields([zero; WIDTH]),
            distance: zero,
            present: zero.under(0.0),
        };
        Self {
            ahead: Ahead::nobody(),
            pressure: Pressure::none(),
            nearest: [absent; NEIGHBOURS],
            count: 0,
        }
    }

    /// The nearest first.
    #[inline(always)]
    pub fn nearest(&self) -> &[Neighbour<L>] {
        &self.nearest[..self.count]
    }

    /// Takes one candidate of every lane at a time.
    #[inline(always)]
    pub fn find(
        &mut self,
        block: &Block<L>,
        walls: &Walls<L>,
        candidates: &Candidates,
        counts: Counts<L>,
    ) {
        let (mut ahead, absent) = (Ahead::nobody(), L::splat(ABSENT));
        self.pressure = Pressure::none();
        // Squared distances, each tagged with its place in the lane's list.
        let mut least = [absent; NEIGHBOURS];
        let mut left = counts.all;
        for first in (0..counts.longest).step_by(NEIGHBOURS) {
            let mut keys = [absent; NEIGHBOURS];
            for (place, key) in (first..counts.longest).zip(&mut keys) {
                let others = candidates.at([place; WIDTH]);
                let (position, stance, stream) = others.glance::<L>();
                let offset = position - block.shape.position;
                let mut seen = left.over(0.0);
                left = left - 1.0;
                if !walls.slots.is_empty() {
                    seen = seen & !is_hidden(walls, offset, &others, &counts);
                }
                *key = L::select(seen, offset.dot(offset), absent).tagged(place as u32);
                ahead.add(block, &others, offset, seen, [stance, stream]);
                let presses = seen & stance.equals(L::splat(PRESSING));
                if presses.any() {
                    self.pressure.add(block, &others, offset, presses);
                }
            }
            sort(&mut keys);
            match first {
                0 => least = keys,
                _ => keep_least(&mut least, keys),
            }
        }
        self.ahead = ahead;
        self.take_nearest(block, candidates, &least);
    }

    #[inline(always)]
    fn take_nearest(&mut self, block: &Block<L>, candidates: &Candidates, keys: &[L; NEIGHBOURS]) {
        self.count = 0;
        for (key, nearest) in keys.iter().zip(&mut self.nearest) {
            let present = key.under(ABSENT / 2.0);
            if !present.any() {
                break;
            }
            let mut shape = candidates.at(key.tags()).shape::<L>();
            shape.position = Pair::select(
                present,
                shape.position - block.shape.position,
                Pair::splat([ABSENT, 0.0]),
            );
            (nearest.shape, nearest.present) = (shape, present);
            self.count += 1;
        }
        // In a loop of their own, the roots do not hold up the loads.
        for nearest in &mut self.nearest[..self.count] {
            nearest.distance = nearest.shape.position.length();
        }
    }
}

/// Any edge hides those on a person's own sheet, and only a wall those who are behind a portal.
#[inline(always)]
fn is_hidden<L: Simd>(
    walls: &Walls<L>,
    offset: Pair<L>,
    others: &Others,
    counts: &Counts<L>,
) -> L::Mask {
    let nowhere = counts.all.under(0.0);
    let (mut by_any, mut by_wall) = (nowhere, nowhere);
    let Some(first_beyond) = counts.first_beyond else {
        for slot in walls.slots {
            by_any = by_any | slot.hides(offset);
        }
        return by_any;
    };
    for slot in walls.slots {
        let hides = slot.hides(offset);
        (by_any, by_wall) = (by_any | hides, by_wall | (hides & slot.is_solid::<L>()));
    }
    by_wall | (by_any & others.come_before::<L>(first_beyond))
}

impl<L: Simd> Ahead<L> {
    #[inline(always)]
    fn nobody() -> Self {
        let zero = L::splat(0.0);
        Self {
            people: zero,
            leftward: zero,
            beside: zero,
            crossing: zero,
            oncoming: zero,
            oncoming_leftward: zero,
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        block: &Block<L>,
        others: &Others,
        offset: Pair<L>,
        seen: L::Mask,
        [stance, stream]: [L; 2],
    ) {
        let stands = stance.equals(L::splat(HOLDING));
        let counts = L::select(stands, L::splat(HOLDING_WEIGHT), L::splat(1.0));
        let (forward, left) = (block.facing.dot(offset), block.facing.cross(offset));
        let weight = (counts / offset.dot(offset) - counts * (1.0 / (SIGHT * SIGHT))).only(seen);
        let straight = weight * forward.at_least(0.0) * forward;
        // Those who stand are no stream to keep a lane in: they are walked round.
        let sideways = (weight * (forward + BESIDE).at_least(0.0) * left).only(!stands);
        self.people = self.people + straight;
        self.leftward = self.leftward + sideways;
        self.beside = self.beside + sideways.abs();
        let crosses = seen & !(stands | block.stream.equals(stream));
        if crosses.any() {
            let against = -block.ahead.dot(others.heading());
            let oncoming = ((against - ONCOMING) * (1.0 / (1.0 - ONCOMING)))
                .at_least(0.0)
                .only(crosses);
            self.crossing =
                self.crossing + (straight * (L::splat(1.0) - against * against)).only(crosses);
            self.oncoming = self.oncoming + straight * oncoming;
            self.oncoming_leftward = self.oncoming_leftward + sideways * oncoming;
        }
    }
}

impl<L: Simd> Pressure<L> {
    #[inline(always)]
    fn none() -> Self {
        Self {
            rank: L::splat(LAST_RANK),
            away: Pair::splat([0.0; 2]),
        }
    }

    #[inline(always)]
    fn add(&mut self, block: &Block<L>, others: &Others, offset: Pair<L>, is_pressing: L::Mask) {
        let (Disc { rank, radius, .. }, heading) = (others.shape::<L>(), others.heading());
        let radii = block.shape.radius + radius;
        let in_their_way = (-offset.dot(heading)).over(0.0)
            & offset.cross(heading).abs().below(radii + 0.02)
            & offset.length().below(radii + TOUCH);
        let presses = is_pressing & in_their_way & rank.below(block.course.to_go.min(self.rank));
        self.rank = L::select(presses, rank, self.rank);
        self.away = Pair::select(presses, -offset, self.away);
    }
}
