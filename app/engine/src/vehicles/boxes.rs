//! Bounding boxes, which rule out most shapes before any gap is measured.

use crate::model::Capsule;
use glam::Vec2;
use outflow_simd::WIDTH;

/// Metres by which a box is larger than its shape, so that rounding rules out nothing.
const SPARE: f32 = 0.01;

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
    /// West, south, east and north.
    blocks: Vec<[[f32; WIDTH]; 4]>,
}

impl Boxes {
    pub fn with_capacity(boxes: usize) -> Self {
        let blocks = Vec::with_capacity(boxes / WIDTH);
        Self { blocks }
    }

    /// Replaces them with those of `shapes`.
    pub fn fill(&mut self, shapes: impl Iterator<Item = Capsule>) {
        self.blocks.clear();
        for (at, shape) in shapes.enumerate() {
            if at % WIDTH == 0 {
                self.blocks.push([[f32::INFINITY; WIDTH]; 4]);
            }
            let Bounds(low, high) = Bounds::round(&shape, 0.0);
            let sides = self.blocks[at / WIDTH].iter_mut();
            for (side, value) in sides.zip([low.x, low.y, high.x, high.y]) {
                side[at % WIDTH] = value;
            }
        }
    }

    /// The places in the list, rising, of those that meet a box.
    #[inline]
    pub fn meeting(&self, Bounds(low, high): Bounds) -> impl Iterator<Item = usize> {
        let words = self.blocks.chunks(u32::BITS as usize / WIDTH).enumerate();
        words.flat_map(move |(word, blocks)| {
            let mut bits = 0;
            for (block, [west, south, east, north]) in blocks.iter().enumerate() {
                let meets = (0..WIDTH).fold(0, |meets, at| {
                    let across = (west[at] <= high.x) & (east[at] >= low.x);
                    let up = (south[at] <= high.y) & (north[at] >= low.y);
                    meets | u32::from(across & up) << at
                });
                bits |= meets << (block * WIDTH);
            }
            std::iter::from_fn(move || {
                let bit = (bits != 0).then_some(bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(word * u32::BITS as usize + bit as usize)
            })
        })
    }
}
