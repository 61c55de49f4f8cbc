//! The sloping floors of auditoria. Nobody starts on a ramp, so they become low tiers.

use super::STEP;
use crate::{
    geometry::{Face, Solid},
    model::{Element, Kind, Model},
    occupancy::Use,
};

/// The most rise in a metre.
const STEEPEST: f64 = 0.4;
/// Metres of width below which a slope is a ramp, wherever it is.
const NARROWEST: f64 = 3.0;
/// The most metres from one tier to the next.
const RISER: f64 = 0.15;

/// Whether a slope is the floor of a room that people stay in.
pub(super) fn is_rake(slope: &Solid, model: &Model) -> bool {
    let core = slope.footprint().shrunk(NARROWEST / 2.0);
    let at = core.inside();
    let is_over = |space: &Element| {
        space.used_as < Use::Ancillary
            && space.used_as != Use::Listed("warehouse")
            && space.body.reaches([slope.low.z, slope.high.z])
            && space.body.height_at(at).is_some()
    };
    !core.is_empty() && model.with(Kind::Space).any(is_over)
}

pub(super) fn tiers(model: &Model) -> Vec<Face> {
    let slopes = (model.with(Kind::Slab)).flat_map(|slab| slab.body.slopes(STEP, STEEPEST));
    let mut tiers = Vec::new();
    for slope in slopes.filter(|own| is_rake(own, model)) {
        let rise = slope.high.z - slope.low.z;
        let count = (rise / RISER - 0.01).ceil().clamp(1.0, 200.0);
        for tier in 0..count as u32 {
            let heights = [tier, tier + 1].map(|at| slope.low.z + rise * f64::from(at) / count);
            let (z, area) = (heights[1], slope.band(heights));
            tiers.push(Face { z, area });
        }
    }
    tiers
}
