//! One edge for each lane, as that lane's person sees it.

use outflow_simd::{Pair, Real, Simd, WIDTH};

/// Metres that a centre keeps from an exit which the person is not taking.
pub(super) const THRESHOLD_MARGIN: f32 = 0.02;
/// The margin of a line that may be crossed.
pub(super) const NO_MARGIN: f32 = -1e3;

type Lanes = [f32; WIDTH];

/// Lanes that do not see their edge are neither hidden from nor stopped by it.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Slot {
    ends: [Lanes; 4],
    closest: [Lanes; 2],
    distance: Lanes,
    margin: Lanes,
    /// The [`shadow_begins`] of its ends; infinite where it hides nobody.
    shadow: Lanes,
}

impl Slot {
    #[inline(always)]
    pub fn new<L: Simd>([a, b]: [Pair<L>; 2], closest: Pair<L>, margin: L, seen: L::Mask) -> Self {
        Self {
            ends: [a.x.store(), a.y.store(), b.x.store(), b.y.store()],
            closest: [closest.x.store(), closest.y.store()],
            distance: closest.length().store(),
            margin: L::select(seen, margin, L::splat(NO_MARGIN)).store(),
            shadow: L::select(seen, shadow_begins([a, b]), L::splat(f32::INFINITY)).store(),
        }
    }

    /// From the person to the ends, anticlockwise.
    #[inline(always)]
    pub fn ends<L: Simd>(&self) -> [Pair<L>; 2] {
        let [ax, ay, bx, by] = &self.ends;
        [
            Pair::new(L::load(ax), L::load(ay)),
            Pair::new(L::load(bx), L::load(by)),
        ]
    }

    /// From the person to its nearest point.
    #[inline(always)]
    pub fn closest<L: Simd>(&self) -> Pair<L> {
        Pair::new(L::load(&self.closest[0]), L::load(&self.closest[1]))
    }

    /// Metres to that point.
    #[inline(always)]
    pub fn distance<L: Simd>(&self) -> L {
        L::load(&self.distance)
    }

    /// Metres that the centre keeps from it; negative if it may be crossed.
    #[inline(always)]
    pub fn margin<L: Simd>(&self) -> L {
        L::load(&self.margin)
    }

    #[inline(always)]
    pub fn lower_margin<L: Simd>(&mut self, metres: L) {
        self.margin = (self.margin::<L>() - metres).store();
    }

    /// Where it is a wall, rather than the way to another sheet.
    #[inline(always)]
    pub fn is_solid<L: Simd>(&self) -> L::Mask {
        self.margin::<L>().over(THRESHOLD_MARGIN)
    }

    /// Where the point `to`, given from the person, lies behind it.
    #[inline(always)]
    pub fn hides<L: Simd>(&self, to: Pair<L>) -> L::Mask {
        in_shadow(self.ends(), L::load(&self.shadow), to)
    }
}

/// From a person to the nearest point of an edge whose ends are given from the person.
#[inline(always)]
pub(super) fn nearest<L: Real>([a, b]: [Pair<L>; 2]) -> Pair<L> {
    let span = b - a;
    a + span
        * (-a.dot(span) / span.dot(span).at_least(1e-12))
            .at_least(0.0)
            .at_most(1.0)
}

/// Where the point `to` lies behind an edge. All three are given from the person.
#[inline(always)]
pub(super) fn hides<L: Real>(ends: [Pair<L>; 2], to: Pair<L>) -> L::Mask {
    in_shadow(ends, shadow_begins(ends), to)
}

/// Twice the area of the triangle that an edge makes with the person, and a hair more.
#[inline(always)]
fn shadow_begins<L: Real>([a, b]: [Pair<L>; 2]) -> L {
    a.cross(b).at_least(0.0) + 1e-7
}

#[inline(always)]
fn in_shadow<L: Real>([a, b]: [Pair<L>; 2], begins: L, to: Pair<L>) -> L::Mask {
    let (first, second) = (a.cross(to), to.cross(b));
    !first.min(second).under(0.0) & begins.below(first + second)
}
