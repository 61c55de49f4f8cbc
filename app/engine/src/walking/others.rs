//! What the lanes of a block read of other people.

use super::state::{Body, Disc};
use glam::Vec2;
use outflow_simd::{Pair, Simd, WIDTH};

/// The floats that are kept of a candidate: their stream, the fields of their disc, their heading
/// and one to spare.
pub(super) const RECORD: usize = 12;
/// Any `u16` is the start of a record, so that none has to be checked.
pub(super) const FLOATS: usize = (1 << u16::BITS) + RECORD;

#[inline(always)]
pub(super) fn record_of(body: &Body) -> [f32; RECORD] {
    let ([a, b, c, d, e, f, g, h], Vec2 { x, y }) = (body.fields, body.heading);
    // As they lie in a body, so that this is a plain copy.
    [
        body.stream,
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        h,
        x,
        y,
        f32::from_bits(body.sheet),
    ]
}

/// One candidate for each lane.
pub(super) struct Others<'a> {
    pub records: &'a [f32; FLOATS],
    pub starts: [u16; WIDTH],
}

impl Others<'_> {
    /// Their positions, stances and streams.
    #[inline(always)]
    pub fn glance<L: Simd>(&self) -> (Pair<L>, L, L) {
        let [stream, x, y, stance] = self.four_from(0);
        (Pair::new(x, y), stance, stream)
    }

    #[inline(always)]
    pub fn shape<L: Simd>(&self) -> Disc<L> {
        let ([a, b, c, d], [e, f, g, h]) = (self.four_from(1), self.four_from(5));
        Disc::from_fields([a, b, c, d, e, f, g, h])
    }

    #[inline(always)]
    pub fn heading<L: Simd>(&self) -> Pair<L> {
        let [_, x, y, _] = self.four_from(8);
        Pair::new(x, y)
    }

    /// Where their records come before this one.
    #[inline(always)]
    pub fn come_before<L: Simd>(&self, start: u16) -> L::Mask {
        let mut starts = [0.0; WIDTH];
        for (to, from) in starts.iter_mut().zip(self.starts) {
            *to = f32::from(from);
        }
        L::load(&starts).under(f32::from(start))
    }

    #[inline(always)]
    fn four_from<L: Simd>(&self, field: usize) -> [L; 4] {
        let mut fours = [&[0.0; 4]; WIDTH];
        for (four, start) in fours.iter_mut().zip(self.starts) {
            *four = &self.records[usize::from(start) + field..].as_chunks().0[0];
        }
        L::transpose_four(fours)
    }
}
