//! Eight floats at a time, with the same bits on every processor.
//!
//! Code that is written against [`Real`] runs on one `f32` or on eight at once. Only operations
//! that IEEE 754 defines exactly are offered: no fused multiply-add and no estimated reciprocals.
//!
//! Functions that take vectors must be `#[inline(always)]` and must not pass them to closures, or
//! they are compiled without the instructions that [`dispatch`] chose.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod pair;
mod portable;
mod scalar;

pub use pair::Pair;

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// How many values [`Simd`] hold.
pub const WIDTH: usize = 8;
/// How many of a float's lowest bits [`Simd::tagged`] takes.
pub const TAG_BITS: u32 = 12;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;

/// One truth value for each element.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Bit `k` is element `k`.
    fn bits(self) -> u32;

    /// Whether it holds in any element.
    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

/// One float, or one in each element.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// What comparisons give.
    type Mask: Mask;

    /// The same value in every element.
    fn splat(value: f32) -> Self;
    /// `self` where it is less than `other`, else `other`.
    fn min(self, other: Self) -> Self;
    /// `self` where it is greater than `other`, else `other`.
    fn max(self, other: Self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// Where `self < other`.
    fn below(self, other: Self) -> Self::Mask;
    /// Where `self == other`.
    fn equals(self, other: Self) -> Self::Mask;
    /// `yes` where the mask holds, else `no`.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// `self` where the mask holds, else zero.
    fn only(self, mask: Self::Mask) -> Self;

    /// Where `self > limit`.
    #[inline(always)]
    fn over(self, limit: f32) -> Self::Mask {
        Self::splat(limit).below(self)
    }

    /// Where `self < limit`.
    #[inline(always)]
    fn under(self, limit: f32) -> Self::Mask {
        self.below(Self::splat(limit))
    }

    /// Raised to `floor` where it is lower.
    #[inline(always)]
    fn at_least(self, floor: f32) -> Self {
        self.max(Self::splat(floor))
    }

    /// Lowered to `ceiling` where it is higher.
    #[inline(always)]
    fn at_most(self, ceiling: f32) -> Self {
        self.min(Self::splat(ceiling))
    }

    /// One divided by it.
    #[inline(always)]
    fn inverse(self) -> Self {
        Self::splat(1.0) / self
    }

    /// Without its sign.
    #[inline(always)]
    fn abs(self) -> Self {
        self.max(-self)
    }
}

/// [`WIDTH`] floats.
pub trait Simd: Real {
    /// One value a element.
    fn load(values: &[f32; WIDTH]) -> Self;
    /// The elements' values.
    fn store(self) -> [f32; WIDTH];
    /// Turns four fields of one record an element into one vector a field.
    fn transpose_four(records: [&[f32; 4]; WIDTH]) -> [Self; 4];
    /// Overwrites the lowest [`TAG_BITS`] with `tag`, which then follows the value through a sort.
    fn tagged(self, tag: u32) -> Self;

    /// Turns one record an element into one vector a field.
    #[inline(always)]
    fn transpose(records: [&[f32; WIDTH]; WIDTH]) -> [Self; WIDTH] {
        let [mut front, mut back] = [[&[0.0; 4]; WIDTH]; 2];
        for element in 0..WIDTH {
            let halves = records[element].as_chunks().0;
            (front[element], back[element]) = (&halves[0], &halves[1]);
        }
        let ([a, b, c, d], [e, f, g, h]) =
            (Self::transpose_four(front), Self::transpose_four(back));
        [a, b, c, d, e, f, g, h]
    }

    /// The elements as whole numbers, rounded down and no less than 0. Each must be under 2²³.
    #[inline(always)]
    fn whole_parts(self) -> [u32; WIDTH] {
        // A sum as large as this has no fraction, so its low bits are the nearest whole number.
        const WHOLE: f32 = 8_388_608.0;
        let value = self.at_least(0.0);
        let nearest = value + WHOLE;
        let lower = nearest - Self::splat(1.0).only(value.below(nearest - WHOLE));
        let (values, mut parts) = (lower.store(), [0; WIDTH]);
        for element in 0..WIDTH {
            parts[element] = values[element].to_bits() - WHOLE.to_bits();
        }
        parts
    }

    /// The elements' tags.
    #[inline(always)]
    fn tags(self) -> [usize; WIDTH] {
        let (values, mut tags) = (self.store(), [0; WIDTH]);
        for element in 0..WIDTH {
            tags[element] = (values[element].to_bits() & TAG_MASK) as usize;
        }
        tags
    }
}

/// Work that can be done with any kind of vector.
pub trait Kernel {
    /// What it gives.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`.
    fn run<L: Simd>(self) -> Self::Output;
}

/// Which instructions to use. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// The widest that this processor has.
    #[default]
    Best,
    /// Those that every processor of the build's target has.
    Portable,
}

/// Runs a kernel.
#[inline]
pub fn dispatch<K: Kernel>(instructions: Instructions, kernel: K) -> K::Output {
    if instructions == Instructions::Best {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = avx2::Available::detect() {
            return proof.run(kernel);
        }
    }
    portable::run(kernel)
}

/// The indices of the set bits, rising.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let element = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDTH)?;
        bits &= bits - 1;
        Some(element)
    })
}

/// Implements an arithmetic operator between vectors, and between a vector and one float.
macro_rules! operator {
    ($type:ty, $trait:ident, $method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
    ($type:ty, $trait:ident, $method:ident, f32) => {
        impl std::ops::$trait<f32> for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                std::ops::$trait::$method(self, Self::splat(other))
            }
        }
    };
}
use operator;

#[cfg(test)]
#[test]
fn whole_parts_are_those_of_a_cast() {
    const VALUES: [f32; WIDTH] = [-3.5, 0.0, 0.5, 0.999_999_94, 1.0, 2.5, 3.5, 262_143.98];
    struct WholeParts;
    impl Kernel for WholeParts {
        type Output = [u32; WIDTH];

        #[inline(always)]
        fn run<L: Simd>(self) -> Self::Output {
            L::load(&VALUES).whole_parts()
        }
    }
    for instructions in [Instructions::Best, Instructions::Portable] {
        assert_eq!(
            dispatch(instructions, WholeParts),
            VALUES.map(|it| it as u32)
        );
    }
}
