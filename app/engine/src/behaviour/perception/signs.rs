//! The signs that someone can read.

use super::Perception;
use crate::environment::Spot;
use outflow_sdk::Sign;

impl Perception<'_> {
    pub(super) fn nth_sign(&self, index: usize, nth: usize) -> Option<Sign> {
        let (model, here) = (&self.world.model, self.world.spot(index));
        let &(number, at) = model.apparatus.signs.get(here.sheet as usize)?.get(nth)?;
        let (given, offset) = (&model.setup().signs[number], here.at - at);
        let is_read = offset.length() <= given.range as f32
            && (given.facing).is_none_or(|facing| facing.as_vec2().dot(offset) > 0.0)
            && self.sees(&self.eye(index), Spot { at, ..here });
        let mut sign = Sign::default();
        (sign.index, sign.position) = (number as u32, given.at);
        (sign.exit, sign.compliance) = (given.exit as u32, given.compliance as f32);
        sign.distance = if is_read {
            offset.length()
        } else {
            f32::INFINITY
        };
        Some(sign)
    }
}
