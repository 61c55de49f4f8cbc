//! glam's lengths and unit vectors, to the last bit, without its call into `libm` for each root.

use glam::Vec2;

pub(super) trait Norm {
    fn norm(self) -> f32;

    /// Its direction, or `otherwise` if it has none.
    fn unit_or(self, otherwise: Vec2) -> Vec2;

    fn unit_or_zero(self) -> Vec2;
}

impl Norm for Vec2 {
    #[inline]
    fn norm(self) -> f32 {
        self.length_squared().sqrt()
    }

    #[inline]
    fn unit_or(self, otherwise: Vec2) -> Vec2 {
        match self.norm().recip() {
            scale if scale.is_finite() && scale > 0.0 => self * scale,
            _ => otherwise,
        }
    }

    #[inline]
    fn unit_or_zero(self) -> Vec2 {
        self.unit_or(Vec2::ZERO)
    }
}
