//! Samples the smoke.

use super::Run;
use crate::canvas::{Rect, strips};
use glam::{Vec2, uvec2};

/// Extinction coefficients in 1/m at which the bands begin.
pub(crate) const SMOKE_BANDS: [f32; 4] = [0.05, 0.3, 0.6, 1.0];
/// Metres: the side of a cell, unless a floor would have more than [`MOST_CELLS`].
const FINEST: f32 = 0.2;
const MOST_CELLS: f32 = 20_000.0;

/// A strip of even smoke.
pub struct SmokeStrip {
    pub(crate) floor: usize,
    pub(crate) area: Rect,
    /// From 1, the thinnest.
    pub(crate) band: usize,
}

impl Run {
    pub(super) fn smoke(&self, time: f64) -> Vec<SmokeStrip> {
        let setup = self.model.setup();
        let has_begun = (setup.hazards.iter()).any(|it| it.start <= time);
        let floors = (0..setup.plan.floors.len()).filter(|_| has_begun);
        floors
            .flat_map(|floor| self.smoke_on(floor, time))
            .collect()
    }

    fn smoke_on(&self, floor: usize, time: f64) -> Vec<SmokeStrip> {
        let bounds = self.drawing.surfaces[floor].bounds;
        let cell = FINEST.max((bounds.size().element_product() / MOST_CELLS).sqrt());
        let cells = (bounds.size() / cell).ceil().as_uvec2();
        let middle = |index: u32| uvec2(index % cells.x, index / cells.x).as_vec2() + 0.5;
        let band = |index| self.band(floor, bounds.min + middle(index) * cell, time);
        let bands = Vec::from_iter((0..cells.element_product()).map(band));
        (strips(&bands, cells.x as usize, bounds.min, cell).filter(|strip| strip.0 > 0))
            .map(|(band, area)| SmokeStrip { floor, area, band })
            .collect()
    }

    fn band(&self, floor: usize, at: Vec2, time: f64) -> usize {
        let (at, sheet) = (
            self.drawing.in_plan(at),
            &self.model.building().sheets()[floor],
        );
        let extinction = self.model.smoke_at(floor, at, time);
        let band = SMOKE_BANDS.partition_point(|&edge| extinction >= edge);
        if band > 0 && sheet.contains(sheet.from_plan(at)) {
            band
        } else {
            0
        }
    }
}
