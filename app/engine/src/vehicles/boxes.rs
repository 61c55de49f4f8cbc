//! Bounding boxes, which rule out most shapes before any gap is measured.

use crate::model::Capsule;
use glam::Vec2;

/// Metres by which a box is larger than its shape, so that rounding rules out nothing.
const SPARE: f32 = 0.01;

/// The west, south, east and north sides of so many boxes.
const BLOCK: usize = 16;
type Block = [[f32; BLOCK]; 4];

/// The south-west and north-east corners of a box.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds(pub Vec2, pub Vec2);

impl Bounds {
    /// Of all that is within `metres` of a shape.
    #[inline]
    pub fn round(shape: &Capsule, metres: f32) -> Self {
        let reach = shape.radius + metres + SPARE;
        Self(shape.a.min(shape.b) - reach, shape.a.max(shape.b) + reach)
    }

    /// Whether a shape may reach into it.
    #[inline]
    pub fn meets(self, shape: &Capsule) -> bool {
        let (low, high) = (shape.a.min(shape.b), shape.a.max(shape.b));
        (low - self.1).max(self.0 - high).max_element() <= shape.radius
    }

    #[inline]
    pub fn holds(self, other: Self) -> bool {
        (self.0 - other.0).max(other.1 - self.1).max_element() <= 0.0
    }
}

/// A list of boxes, laid out so that several are compared at once.
pub(super) struct Boxes {
    blocks: Vec<Block>,
}

impl Boxes {
    pub fn with_capacity(boxes: usize) -> Self {
        let blocks = Vec::with_capacity(boxes / BLOCK);
        Self { blocks }
    }

    /// Replaces them with those of `shapes`.
    pub fn fill(&mut self, shapes: impl Iterator<Item = Capsule>) {
        self.blocks.clear();
        for (at, shape) in shapes.enumerate() {
            if at % BLOCK == 0 {
                self.blocks.push([[f32::INFINITY; BLOCK]; 4]);
            }
            let Bounds(low, high) = Bounds::round(&shape, 0.0);
            let sides = self.blocks[at / BLOCK].iter_mut();
            for (side, value) in sides.zip([low.x, low.y, high.x, high.y]) {
                side[at % BLOCK] = value;
            }
        }
    }

    /// The places in the list, rising, of those that meet a box.
    #[inline]
    pub fn meeting(&self, bounds: Bounds) -> Meeting<'_> {
        Meeting {
            blocks: &self.blocks,
            bounds,
            end: 0,
            bits: 0,
        }
    }
}

/// See [`Boxes::meeting`].
pub(super) struct Meeting<'a> {
    /// Those that are left.
    blocks: &'a [Block],
    bounds: Bounds,
    /// The place after the last block that was compared, and which of its boxes are yet to be given.
    end: usize,
    bits: u32,
}

impl Iterator for Meeting<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let Bounds(low, high) = self.bounds;
        while self.bits == 0 {
            let [west, south, east, north] = self.blocks.split_off_first()?;
            for at in 0..BLOCK {
                let across = (west[at] <= high.x) & (east[at] >= low.x);
                let up = (south[at] <= high.y) & (north[at] >= low.y);
                self.bits |= u32::from(across & up) << at;
            }
            self.end += BLOCK;
        }
        let at = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.end - BLOCK + at)
    }
}
