//! Samples the smoke.

use super::Playback;
use crate::canvas::Rect;
use glam::{Vec2, vec2};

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

impl Playback {
    pub(super) fn smoke(&self) -> Vec<SmokeStrip> {
        let setup = self.run.model.setup();
        let has_begun = (setup.hazards.iter()).any(|it| it.start <= self.simulation.time());
        let floors = (0..setup.plan.floors.len()).filter(|_| has_begun);
        floors.flat_map(|floor| self.smoke_on(floor)).collect()
    }

    fn smoke_on(&self, floor: usize) -> Vec<SmokeStrip> {
        let bounds = self.run.drawing.surfaces[floor].bounds;
        let cell = FINEST.max((bounds.size().element_product() / MOST_CELLS).sqrt());
        let cells = (bounds.size() / cell).ceil().as_uvec2();
        let corner = |column, row| bounds.min + vec2(column as f32, row as f32) * cell;
        let mut smoke = Vec::new();
        for row in 0..cells.y {
            let band = |column| self.band(floor, corner(column, row) + cell / 2.0);
            let bands: Vec<usize> = (0..cells.x).map(band).collect();
            let mut column = 0;
            for run in bands.chunk_by(usize::eq) {
                let (first, band) = (corner(column, row), run[0]);
                column += run.len() as u32;
                let area = Rect::around([first, corner(column, row + 1)]);
                smoke.extend((band > 0).then_some(SmokeStrip { floor, area, band }));
            }
        }
        smoke
    }

    fn band(&self, floor: usize, at: Vec2) -> usize {
        let (at, sheet) = (
            self.run.drawing.in_plan(at),
            &self.run.model.building().sheets()[floor],
        );
        let extinction = self.simulation.smoke_at(floor, at);
        let band = SMOKE_BANDS.partition_point(|&edge| extinction >= edge);
        if band > 0 && sheet.contains(sheet.from_plan(at)) {
            band
        } else {
            0
        }
    }
}
