//! The people whom each person of a block can see.

use super::{
    Scene,
    block::Block,
    grid::Cursor,
    parameters::{
        NEIGHBOURS, TOUCH,
        crowd::{BESIDE, HOLDING_WEIGHT, ONCOMING},
    },
    state::{Body, Disc, HOLDING, LAST_RANK, PRESSING},
    walls::{Walls, hides},
};
use outflow_building::{PortalId, SIGHT};
use outflow_simd::{Mask, Pair, Simd, TAG_BITS, WIDTH};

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

pub(super) struct Neighbours<L: Simd> {
    pub ahead: Ahead<L>,
    pub pressure: Pressure<L>,
    /// The nearest first, with positions given from the person, and where each is there.
    nearest: [(Disc<L>, L::Mask); NEIGHBOURS],
    count: usize,
}

impl<L: Simd> Neighbours<L> {
    #[inline(always)]
    pub fn nearest(&self) -> &[(Disc<L>, L::Mask)] {
        &self.nearest[..self.count]
    }
}

struct Scan<L> {
    ahead: Ahead<L>,
    pressure: Pressure<L>,
    /// The least squared distances, rising, each tagged with its candidate.
    nearest: [L; NEIGHBOURS],
}

#[inline(always)]
pub(super) fn find<L: Simd>(
    scene: &Scene,
    block: &Block<L>,
    walls: &Walls<L>,
    cursor: &mut Cursor,
    candidates: &mut Vec<Body>,
) -> Neighbours<L> {
    let zero = L::splat(0.0);
    let mut scan = Scan {
        ahead: Ahead {
            people: zero,
            leftward: zero,
            beside: zero,
            crossing: zero,
            oncoming: zero,
            oncoming_leftward: zero,
        },
        pressure: Pressure {
            rank: L::splat(LAST_RANK),
            away: Pair::new(zero, zero),
        },
        nearest: [L::splat(ABSENT).tagged(0); NEIGHBOURS],
    };
    list_on_own_sheets(scene, block, cursor, candidates);
    for (tag, other) in candidates.iter().enumerate() {
        let offset = Pair::splat(other.position()) - block.shape.position;
        let mut seen = in_range(block, other, offset);
        if !walls.slots.is_empty() {
            if !seen.any() {
                continue;
            }
            for slot in walls.slots {
                seen = seen & !hides(slot.ends(), offset);
            }
        }
        scan.add(block, other, tag, offset, seen);
    }
    for &portal in walls.portals {
        scan.add_behind_portal(scene, block, walls, portal, candidates);
    }
    scan.finish(block, candidates)
}

#[inline(always)]
fn in_range<L: Simd>(block: &Block<L>, other: &Body, offset: Pair<L>) -> L::Mask {
    let squared = offset.dot(offset);
    squared.under(SIGHT * SIGHT)
        & squared.over(1e-8)
        & block.sheet.equals(L::splat(other.sheet as f32))
}

/// Everyone near any run of the block, once each and in the order of their slots.
#[inline(always)]
fn list_on_own_sheets<L: Simd>(
    scene: &Scene,
    block: &Block<L>,
    cursor: &mut Cursor,
    candidates: &mut Vec<Body>,
) {
    let mut ranges = [(0, 0); 3 * WIDTH];
    let cells = scene.grid.entries();
    for (run, ranges) in block.runs().iter().zip(ranges.chunks_exact_mut(3)) {
        for (range, found) in ranges.iter_mut().zip(scene.grid.around(
            cells[run.slots[0]],
            cells[run.slots[1]],
            cursor,
        )) {
            *range = (found.start, found.end);
        }
    }
    let ranges = &mut ranges[..3 * block.runs().len()];
    if ranges.len() > 3 {
        ranges.sort_unstable_by_key(|range| range.0);
    }
    candidates.clear();
    let mut listed = 0;
    for &mut (start, end) in ranges {
        candidates.extend_from_slice(&scene.bodies[start.max(listed)..end.max(listed)]);
        listed = end.max(listed);
    }
    if let Some(discs) = scene.discs {
        discs.add_near(
            block.runs().iter().map(|run| (run.sheet, run.bounds)),
            candidates,
        );
    }
    // Bodies that do not overlap their cores cannot be this many.
    candidates.truncate(1 << TAG_BITS);
}

impl<L: Simd> Scan<L> {
    #[inline(always)]
    fn add(&mut self, block: &Block<L>, other: &Body, tag: usize, offset: Pair<L>, seen: L::Mask) {
        let squared = offset.dot(offset);
        let mut key = L::select(seen, squared, L::splat(ABSENT)).tagged(tag as u32);
        for nearest in &mut self.nearest {
            (*nearest, key) = (nearest.min(key), nearest.max(key));
        }

        let stance = other.shape().stance;
        let counts = if stance == HOLDING {
            HOLDING_WEIGHT
        } else {
            1.0
        };
        let (forward, left) = (block.facing.dot(offset), block.facing.cross(offset));
        let weight = (L::splat(counts) / squared - counts / (SIGHT * SIGHT)).only(seen);
        let straight = weight * forward.at_least(0.0) * forward;
        let (sideways, ahead) = (
            weight * (forward + BESIDE).at_least(0.0) * left,
            &mut self.ahead,
        );
        ahead.people = ahead.people + straight;
        // Those who stand are no stream to keep a lane in: they are walked round.
        if stance != HOLDING {
            ahead.leftward = ahead.leftward + sideways;
            ahead.beside = ahead.beside + sideways.abs();
        }
        let crosses = seen & !block.stream.equals(L::splat(other.stream));
        if stance != HOLDING && crosses.any() {
            let against = -block.ahead.dot(Pair::splat(other.heading));
            let oncoming = ((against - ONCOMING) * (1.0 / (1.0 - ONCOMING)))
                .at_least(0.0)
                .only(crosses);
            ahead.crossing =
                ahead.crossing + (straight * (L::splat(1.0) - against * against)).only(crosses);
            ahead.oncoming = ahead.oncoming + straight * oncoming;
            ahead.oncoming_leftward = ahead.oncoming_leftward + sideways * oncoming;
        }

        if stance == PRESSING {
            self.add_pressure(block, other, offset, seen);
        }
    }

    #[inline(always)]
    fn add_pressure(&mut self, block: &Block<L>, other: &Body, offset: Pair<L>, seen: L::Mask) {
        let (them, heading) = (other.shape(), Pair::splat(other.heading));
        let (rank, distance) = (L::splat(them.rank), offset.length());
        let in_their_way = (-offset.dot(heading)).over(0.0)
            & offset
                .cross(heading)
                .abs()
                .below(block.shape.radius + them.radius + 0.02)
            & distance.below(block.shape.radius + them.radius + TOUCH);
        let presses = seen & in_their_way & rank.below(block.course.to_go.min(self.pressure.rank));
        self.pressure.rank = L::select(presses, rank, self.pressure.rank);
        self.pressure.away = Pair::select(presses, -offset, self.pressure.away);
    }

    /// Adds the people on the next sheet, as they appear through a portal.
    #[inline(always)]
    fn add_behind_portal(
        &mut self,
        scene: &Scene,
        block: &Block<L>,
        walls: &Walls<L>,
        portal: PortalId,
        candidates: &mut Vec<Body>,
    ) {
        let ours = scene.building.portal(portal);
        let back = scene.building.portal(ours.twin);
        let window = [
            Pair::splat(ours.line[0]) - block.shape.position,
            Pair::splat(ours.line[1]) - block.shape.position,
        ];
        let [a, b] = back.line;
        for range in scene
            .grid
            .in_box(back.from, a.min(b) - SIGHT, a.max(b) + SIGHT)
        {
            for body in &scene.bodies[range] {
                let other = body.carried(back);
                let offset = Pair::splat(other.position()) - block.shape.position;
                let mut seen = in_range(block, &other, offset) & hides(window, offset);
                if !seen.any() || candidates.len() == 1 << TAG_BITS {
                    continue;
                }
                for slot in walls.slots {
                    seen = seen & !(slot.is_solid::<L>() & hides(slot.ends(), offset));
                }
                self.add(block, &other, candidates.len(), offset, seen);
                candidates.push(other);
            }
        }
    }

    #[inline(always)]
    fn finish(self, block: &Block<L>, candidates: &[Body]) -> Neighbours<L> {
        let mut nearest = [(block.shape, block.sheet.under(0.0)); NEIGHBOURS];
        let mut count = 0;
        for key in self.nearest {
            let present = key.under(ABSENT / 2.0);
            if !present.any() {
                break;
            }
            let mut records = [&candidates[0].fields; WIDTH];
            for (record, tag) in records.iter_mut().zip(key.tags()) {
                *record = &candidates[tag].fields;
            }
            let mut shape = Disc::from_fields(L::transpose(records));
            shape.position = Pair::select(
                present,
                shape.position - block.shape.position,
                Pair::splat([ABSENT, 0.0]),
            );
            nearest[count] = (shape, present);
            count += 1;
        }
        Neighbours {
            ahead: self.ahead,
            pressure: self.pressure,
            nearest,
            count,
        }
    }
}
