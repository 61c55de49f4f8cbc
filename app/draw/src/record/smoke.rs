//! Samples the smoke.

use super::Run;
use crate::canvas::{Rect, strips};
use outflow_engine::AirGrid;

/// Extinction coefficients in 1/m at which the bands begin: 30, 10, 5 and 2 m of visibility.
pub(crate) const SMOKE_BANDS: [f32; 4] = [0.1, 0.3, 0.6, 1.5];
/// Metres: the side of a cell, unless a floor would have more than [`MOST_CELLS`].
const FINEST: f32 = 0.2;
const MOST_CELLS: f32 = 20_000.0;

/// A strip of even smoke.
pub struct SmokeStrip {
    pub(crate) surface: usize,
    pub(crate) area: Rect,
    /// From 1, the thinnest.
    pub(crate) band: usize,
}

/// The cells on which the smoke of each floor and flight is drawn; none without a fire.
pub(super) struct SmokeCells(Vec<SurfaceCells>);

struct SurfaceCells {
    grid: AirGrid,
    columns: usize,
    /// Metres.
    side: f32,
}

impl SmokeCells {
    pub fn new(run: &Run) -> Self {
        let surfaces = (run.drawing.surfaces.iter().enumerate()).filter(|_| run.model.has_fire());
        let cells = surfaces.map(|(surface, drawn)| {
            let size = drawn.bounds.size();
            let side = FINEST.max((size.element_product() / MOST_CELLS).sqrt());
            let counts = (size / side - 1e-3)
                .ceil()
                .to_array()
                .map(|it| it.max(1.0) as usize);
            let corner = run.drawing.in_plan(drawn.bounds.min);
            SurfaceCells {
                grid: AirGrid::new(&run.model, surface, corner, side.into(), counts),
                columns: counts[0],
                side,
            }
        });
        Self(cells.collect())
    }

    /// So many seconds from the start.
    pub fn sample(&self, run: &Run, time: f64) -> Vec<SmokeStrip> {
        let mut all = Vec::new();
        for (surface, cells) in self.0.iter().enumerate() {
            let band = |own: Option<f32>| SMOKE_BANDS.partition_point(|&edge| own >= Some(edge));
            let bands = Vec::from_iter(cells.grid.extinction(&run.model, time).map(band));
            let corner = run.drawing.surfaces[surface].bounds.min;
            let smoky = strips(&bands, cells.columns, corner, cells.side).filter(|it| it.0 > 0);
            all.extend(smoky.map(|(band, area)| SmokeStrip {
                surface,
                area,
                band,
            }));
        }
        all
    }
}
