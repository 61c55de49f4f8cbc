//! Vectors on whatever vector instructions the build's target always has.

use crate::{Kernel, Mask, Real, Simd, TAG_MASK, WIDTH, operator};
use std::ops::{Neg, Not};
use wide::{CmpEq, CmpLt, f32x8};

#[inline(never)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Floats>()
}

#[derive(Clone, Copy)]
struct Floats(f32x8);

/// All ones or all zeros in each element.
#[derive(Clone, Copy)]
struct Masks(f32x8);

operator!(Floats, Add, add, |a, b| a + b);
operator!(Floats, Sub, sub, |a, b| a - b);
operator!(Floats, Mul, mul, |a, b| a * b);
operator!(Floats, Div, div, |a, b| a / b);
operator!(Floats, Add, add, f32);
operator!(Floats, Sub, sub, f32);
operator!(Floats, Mul, mul, f32);
operator!(Masks, BitAnd, bitand, |a, b| a & b);
operator!(Masks, BitOr, bitor, |a, b| a | b);

#[inline]
fn bits(bits: u32) -> f32x8 {
    f32x8::from([f32::from_bits(bits); WIDTH])
}

impl Neg for Floats {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0 ^ bits(1 << 31))
    }
}

impl Not for Masks {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ bits(u32::MAX))
    }
}

impl Mask for Masks {
    #[inline]
    fn bits(self) -> u32 {
        self.0.move_mask() as u32
    }
}

impl Real for Floats {
    type Mask = Masks;

    #[inline]
    fn splat(value: f32) -> Self {
        Self(f32x8::from([value; WIDTH]))
    }

    // Processors' own minima differ for zeros of opposite sign.
    #[inline]
    fn min(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    #[inline]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline]
    fn below(self, other: Self) -> Masks {
        Masks(self.0.cmp_lt(other.0))
    }

    #[inline]
    fn equals(self, other: Self) -> Masks {
        Masks(self.0.cmp_eq(other.0))
    }

    #[inline]
    fn select(mask: Masks, yes: Self, no: Self) -> Self {
        Self(mask.0.blend(yes.0, no.0))
    }

    #[inline]
    fn only(self, mask: Masks) -> Self {
        Self(self.0 & mask.0)
    }
}

impl Simd for Floats {
    #[inline]
    fn load(values: &[f32; WIDTH]) -> Self {
        Self(f32x8::from(*values))
    }

    #[inline]
    fn store(self) -> [f32; WIDTH] {
        self.0.to_array()
    }

    #[inline(never)]
    fn transpose_four(records: [&[f32; 4]; WIDTH]) -> [Self; 4] {
        std::array::from_fn(|field| Self::load(&records.map(|record| record[field])))
    }

    #[inline]
    fn tagged(self, tag: u32) -> Self {
        Self(self.0 & bits(!TAG_MASK) | bits(tag))
    }
}
