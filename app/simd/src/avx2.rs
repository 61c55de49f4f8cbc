//! Vectors in one AVX2 register.
#![allow(
    unsafe_code,
    reason = "vector instructions that are chosen at run time"
)]

use crate::{Kernel, Mask, Real, Simd, TAG_MASK, WIDTH, operator};
use std::{
    arch::x86_64::*,
    ops::{Neg, Not},
};

/// Proof that this processor has AVX2, and counts bits.
pub(crate) struct Available(());

impl Available {
    #[inline]
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Floats>()
        }
        // SAFETY: `self` exists only where both were detected.
        unsafe { with_avx2(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Floats(__m256);

#[derive(Clone, Copy)]
struct Masks(__m256);

macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: the two types above are private and reach a kernel only through `Available::run`,
        // so the processor has these instructions. Each pointer is to a slice of the length used.
        unsafe { $instructions }
    };
}

operator!(Floats, Add, add, |a, b| avx2!(_mm256_add_ps(a, b)));
operator!(Floats, Sub, sub, |a, b| avx2!(_mm256_sub_ps(a, b)));
operator!(Floats, Mul, mul, |a, b| avx2!(_mm256_mul_ps(a, b)));
operator!(Floats, Div, div, |a, b| avx2!(_mm256_div_ps(a, b)));
operator!(Floats, Add, add, f32);
operator!(Floats, Sub, sub, f32);
operator!(Floats, Mul, mul, f32);
operator!(Masks, BitAnd, bitand, |a, b| avx2!(_mm256_and_ps(a, b)));
operator!(Masks, BitOr, bitor, |a, b| avx2!(_mm256_or_ps(a, b)));

impl Neg for Floats {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(avx2!(_mm256_xor_ps(self.0, _mm256_set1_ps(-0.0))))
    }
}

impl Not for Masks {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(avx2!(_mm256_xor_ps(
            self.0,
            _mm256_castsi256_ps(_mm256_set1_epi32(-1))
        )))
    }
}

impl Mask for Masks {
    #[inline(always)]
    fn bits(self) -> u32 {
        avx2!(_mm256_movemask_ps(self.0)) as u32
    }
}

impl Real for Floats {
    type Mask = Masks;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(avx2!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx2!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Masks {
        Masks(avx2!(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Masks {
        Masks(avx2!(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Masks, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_ps(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn only(self, mask: Masks) -> Self {
        Self(avx2!(_mm256_and_ps(self.0, mask.0)))
    }
}

impl Simd for Floats {
    #[inline(always)]
    fn load(values: &[f32; WIDTH]) -> Self {
        Self(avx2!(_mm256_loadu_ps(values.as_ptr())))
    }

    #[inline(always)]
    fn store(self) -> [f32; WIDTH] {
        let mut values = [0.0; WIDTH];
        avx2!(_mm256_storeu_ps(values.as_mut_ptr(), self.0));
        values
    }

    #[inline(always)]
    fn transpose_four(records: [&[f32; 4]; WIDTH]) -> [Self; 4] {
        let mut rows = [Self::splat(0.0).0; 4];
        for (element, row) in rows.iter_mut().enumerate() {
            let (low, high) = (records[element], records[element + 4]);
            *row = avx2!(_mm256_loadu2_m128(high.as_ptr(), low.as_ptr()));
        }
        avx2!({
            let (a, b) = (
                _mm256_unpacklo_ps(rows[0], rows[1]),
                _mm256_unpacklo_ps(rows[2], rows[3]),
            );
            let (c, d) = (
                _mm256_unpackhi_ps(rows[0], rows[1]),
                _mm256_unpackhi_ps(rows[2], rows[3]),
            );
            [
                Self(_mm256_shuffle_ps::<0x44>(a, b)),
                Self(_mm256_shuffle_ps::<0xEE>(a, b)),
                Self(_mm256_shuffle_ps::<0x44>(c, d)),
                Self(_mm256_shuffle_ps::<0xEE>(c, d)),
            ]
        })
    }

    #[inline(always)]
    fn tagged(self, tag: u32) -> Self {
        let kept = self.only(Masks(Self::splat(f32::from_bits(!TAG_MASK)).0));
        Self(avx2!(_mm256_or_ps(
            kept.0,
            Self::splat(f32::from_bits(tag)).0
        )))
    }
}
