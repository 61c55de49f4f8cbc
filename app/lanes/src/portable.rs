//! Lanes as plain arrays, which the compiler vectorises as far as its target allows.

use crate::{Kernel, Lanes, Mask, Real, TAG_MASK, WIDTH, operator};
use std::ops::{Neg, Not};

#[inline(never)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Floats>()
}

#[derive(Clone, Copy)]
struct Floats([f32; WIDTH]);

/// All ones or all zeros in each lane.
#[derive(Clone, Copy)]
struct Truths([u32; WIDTH]);

macro_rules! each {
    (|$lane:ident| $value:expr) => {{
        let mut values = [Default::default(); WIDTH];
        for ($lane, value) in values.iter_mut().enumerate() {
            *value = $value;
        }
        values
    }};
}

operator!(Floats, Add, add, |a, b| each!(|lane| a[lane] + b[lane]));
operator!(Floats, Sub, sub, |a, b| each!(|lane| a[lane] - b[lane]));
operator!(Floats, Mul, mul, |a, b| each!(|lane| a[lane] * b[lane]));
operator!(Floats, Div, div, |a, b| each!(|lane| a[lane] / b[lane]));
operator!(Floats, Add, add, f32);
operator!(Floats, Sub, sub, f32);
operator!(Floats, Mul, mul, f32);
operator!(Truths, BitAnd, bitand, |a, b| each!(
    |lane| a[lane] & b[lane]
));
operator!(Truths, BitOr, bitor, |a, b| each!(|lane| a[lane] | b[lane]));

impl Neg for Floats {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(|lane| -self.0[lane]))
    }
}

impl Not for Truths {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(|lane| !self.0[lane]))
    }
}

impl Mask for Truths {
    #[inline(always)]
    fn bits(self) -> u32 {
        (0..WIDTH).fold(0, |bits, lane| bits | (self.0[lane] & 1 << lane))
    }
}

impl Real for Floats {
    type Mask = Truths;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(each!(|lane| self.0[lane].lesser(other.0[lane])))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(each!(|lane| self.0[lane].greater(other.0[lane])))
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(each!(|lane| self.0[lane].sqrt()))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Truths {
        Truths(each!(
            |lane| u32::from(self.0[lane] < other.0[lane]).wrapping_neg()
        ))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Truths {
        Truths(each!(
            |lane| u32::from(self.0[lane] == other.0[lane]).wrapping_neg()
        ))
    }

    #[inline(always)]
    fn select(mask: Truths, yes: Self, no: Self) -> Self {
        let (yes, no) = (yes.only(mask).0, no.only(!mask).0);
        Self(each!(|lane| f32::from_bits(
            yes[lane].to_bits() | no[lane].to_bits()
        )))
    }

    #[inline(always)]
    fn only(self, mask: Truths) -> Self {
        Self(each!(|lane| f32::from_bits(
            self.0[lane].to_bits() & mask.0[lane]
        )))
    }
}

impl Lanes for Floats {
    #[inline(always)]
    fn load(values: &[f32; WIDTH]) -> Self {
        Self(*values)
    }

    #[inline(always)]
    fn store(self) -> [f32; WIDTH] {
        self.0
    }

    #[inline(always)]
    fn transpose(records: [&[f32; WIDTH]; WIDTH]) -> [Self; WIDTH] {
        std::array::from_fn(|field| Self(each!(|lane| records[lane][field])))
    }

    #[inline(always)]
    fn tagged(self, tag: u32) -> Self {
        Self(each!(|lane| f32::from_bits(
            self.0[lane].to_bits() & !TAG_MASK | tag
        )))
    }
}
