//! Points and directions in the plane, several at a time.

use crate::Real;
use std::ops::{Add, Mul, Neg, Sub};

/// A vector in the plane, or one in each element.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair<R> {
    /// Eastwards.
    pub x: R,
    /// Northwards.
    pub y: R,
}

impl<R: Real> Pair<R> {
    /// From its parts.
    #[inline(always)]
    pub fn new(x: R, y: R) -> Self {
        Self { x, y }
    }

    /// The same vector in every element.
    #[inline(always)]
    pub fn splat(vector: impl Into<[f32; 2]>) -> Self {
        let [x, y] = vector.into();
        Self::new(R::splat(x), R::splat(y))
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` points to the left of `self`.
    #[inline(always)]
    pub fn cross(self, other: Self) -> R {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter to the left.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Its length.
    #[inline(always)]
    pub fn length(self) -> R {
        self.dot(self).sqrt()
    }

    /// Scaled to length one; zero stays zero.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * self.length().at_least(1e-12).inverse()
    }

    /// `yes` where the mask holds, else `no`.
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self::new(R::select(mask, yes.x, no.x), R::select(mask, yes.y, no.y))
    }
}

impl<R: Real> Add for Pair<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<R: Real> Sub for Pair<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<R: Real> Mul<R> for Pair<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<R: Real> Neg for Pair<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
