//! The cells that maps are drawn on, and the floor area that each one's density refers to.
//!
//! On the fine grid a cell's density is counted in a disc about it, as far as walls let one see.
//! A site too large for that gets coarse cells, each counted by itself.

use super::{CONGESTED_DENSITY, raster, sight::Sight};
use crate::timeline::Zones;
use geo::{BoundingRect, LinesIter};
use outflow_building::{Building, DVec2, GateKind, Surface};
use outflow_engine::Location;
use std::{collections::BTreeMap, ops::Range};

/// The side of a fine cell in metres.
const FINE: f64 = 0.5;
/// Bounds the memory of a run and the size of the page.
const MOST_CELLS: usize = 600_000;
/// Square metres; in a smaller nook one person would look like a crowd.
const LEAST_AREA: f32 = 1.5;

/// The 21 cells whose middles are within 1.2 m of a fine cell's, that cell first.
#[rustfmt::skip]
pub(super) const DISC: [[isize; 2]; 21] = [
    [0, 0],
    [-1, -2], [0, -2], [1, -2],
    [-2, -1], [-1, -1], [0, -1], [1, -1], [2, -1],
    [-2, 0], [-1, 0], [1, 0], [2, 0],
    [-2, 1], [-1, 1], [0, 1], [1, 1], [2, 1],
    [-1, 2], [0, 2], [1, 2],
];
/// Empty cells round a sheet, so that no disc leaves it.
const MARGIN: usize = 2;

/// The cells of one surface, row by row from the south-west.
pub struct SurfaceCells {
    /// The south-west corner, in metres.
    pub origin: DVec2,
    /// Cells from west to east.
    pub columns: usize,
    /// Cells from south to north.
    pub rows: usize,
    first: usize,
    steps: [isize; DISC.len()],
}

impl SurfaceCells {
    fn new(surface: &Surface, size: f64, first: usize) -> Self {
        let (min, max) = surface
            .outline
            .bounding_rect()
            .map_or_else(Default::default, |rect| {
                (DVec2::from(rect.min().x_y()), DVec2::from(rect.max().x_y()))
            });
        let [columns, rows] = ((max - min) / size)
            .to_array()
            .map(|n| n as usize + 1 + 2 * MARGIN);
        Self {
            origin: min - MARGIN as f64 * size,
            columns,
            rows,
            first,
            steps: DISC.map(|[x, y]| y * columns as isize + x),
        }
    }

    /// Their indices in the grid.
    pub fn cells(&self) -> Range<usize> {
        self.first..self.first + self.columns * self.rows
    }

    /// The middle of a cell whose side is `size`, in metres.
    pub fn middle(&self, cell: usize, size: f64) -> DVec2 {
        let local = cell - self.first;
        let place = DVec2::new((local % self.columns) as f64, (local / self.columns) as f64);
        self.origin + (place + 0.5) * size
    }
}

#[derive(Clone, Copy, Default)]
struct Neighbourhood {
    /// Which cells of [`DISC`] can be seen from here; none if the middle is in a wall.
    seen: u32,
    /// The square metres that those cover.
    area: f32,
    /// Whether an exit runs through it.
    is_cut: bool,
}

/// The cells of all surfaces, made once for a batch.
pub struct Grid {
    size: f64,
    sheets: Vec<SurfaceCells>,
    cells: Vec<Neighbourhood>,
    /// The exit that runs through a cell. People come nearer to it than to any wall.
    cut: BTreeMap<usize, [DVec2; 2]>,
    /// The least head count around each cell that is congestion.
    congested_counts: Vec<u32>,
    zones: Zones,
}

impl Grid {
    /// Lays cells over every floor and stair.
    pub fn new(building: &Building) -> Self {
        let (size, sheets) = layout(building.surfaces());
        let (mut cells, mut cut) = (Vec::new(), BTreeMap::new());
        for (index, (surface, sheet)) in building.surfaces().iter().zip(&sheets).enumerate() {
            let edges = surface.outline.lines_iter();
            let mut walls: Vec<_> = edges
                .map(|l| [l.start.x_y().into(), l.end.x_y().into()])
                .collect();
            if size > FINE {
                cells.extend(coarse_cells(&walls, sheet, size));
                continue;
            }
            let inside = raster::middles_inside(&walls, sheet, size);
            let exits = building
                .gates()
                .iter()
                .filter(|g| g.kind == GateKind::Exit && g.floor == index);
            for exit in exits {
                cut.extend(
                    raster::cells_along(exit.line, sheet, size).map(|cell| (cell, exit.line)),
                );
                walls.push(exit.line);
            }
            walls.extend(&surface.thin_walls);
            cells.extend(fine_cells(&walls, sheet, &inside));
        }
        cut.keys().for_each(|&cell| cells[cell].is_cut = true);
        let congested = |cell: &Neighbourhood| (cell.area * CONGESTED_DENSITY) as u32 + 1;
        Self {
            size,
            sheets,
            cut,
            congested_counts: cells.iter().map(congested).collect(),
            cells,
            zones: Zones::new(building),
        }
    }

    /// The larger parts in which heads are counted.
    pub fn zones(&self) -> &Zones {
        &self.zones
    }

    /// How many cells there are.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The side of a cell in metres.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// Whether densities are counted in a disc, and not cell by cell.
    pub fn is_fine(&self) -> bool {
        self.size <= FINE
    }

    /// The cells of a surface.
    pub fn sheet(&self, surface: usize) -> &SurfaceCells {
        &self.sheets[surface]
    }

    /// The surface that a cell is on.
    pub fn surface_of(&self, cell: usize) -> usize {
        self.sheets.partition_point(|sheet| sheet.first <= cell) - 1
    }

    /// The cells of the surface that a cell is on.
    pub fn sheet_of(&self, cell: usize) -> &SurfaceCells {
        self.sheet(self.surface_of(cell))
    }

    /// The square metres that a cell's head count refers to; `None` in a wall.
    pub fn area(&self, cell: usize) -> Option<f64> {
        let cell = self.cells[cell];
        (cell.seen != 0).then_some(cell.area.into())
    }

    pub(super) fn congested_count(&self, cell: usize) -> u32 {
        self.congested_counts[cell]
    }

    /// The cells in whose density someone in `cell` counts.
    pub fn around<'a>(
        &self,
        sheet: &'a SurfaceCells,
        cell: usize,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let mut seen = self.cells[cell].seen;
        std::iter::from_fn(move || {
            let step = *sheet.steps.get(seen.trailing_zeros() as usize)?;
            seen &= seen - 1;
            Some(cell.wrapping_add_signed(step))
        })
    }

    /// The cell that someone is in, or the nearest beside it if its middle is in a wall or past an exit.
    pub fn cell_at(&self, at: Location) -> Option<usize> {
        let sheet = &self.sheets[at.surface];
        let point = at.position.truncate();
        let place = (point - sheet.origin) / self.size;
        let column = (place.x as usize).clamp(1, sheet.columns - 2);
        let row = (place.y as usize).clamp(1, sheet.rows - 2);
        let cell = sheet.first + row * sheet.columns + column;
        let usable = |&cell: &usize| {
            let Neighbourhood { seen, is_cut, .. } = self.cells[cell];
            seen != 0 && !(is_cut && parts(self.cut[&cell], point, sheet.middle(cell, self.size)))
        };
        if usable(&cell) {
            return Some(cell);
        }
        let distance = |&cell: &usize| sheet.middle(cell, self.size).distance_squared(point);
        [
            cell - 1,
            cell + 1,
            cell - sheet.columns,
            cell + sheet.columns,
        ]
        .into_iter()
        .filter(usable)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Whether a line has the two points on different sides.
fn parts([a, b]: [DVec2; 2], one: DVec2, other: DVec2) -> bool {
    (b - a).perp_dot(one - a) * (b - a).perp_dot(other - a) < 0.0
}

/// The finest cells that are few enough.
fn layout(surfaces: &[Surface]) -> (f64, Vec<SurfaceCells>) {
    let mut size = FINE;
    loop {
        let mut total = 0;
        let lay = |surface| {
            let sheet = SurfaceCells::new(surface, size, total);
            total = sheet.cells().end;
            sheet
        };
        let sheets: Vec<SurfaceCells> = surfaces.iter().map(lay).collect();
        let least = surfaces.len() * (1 + 2 * MARGIN).pow(2);
        if total <= MOST_CELLS + least {
            return (size, sheets);
        }
        size = (size * 1.25).ceil().max(2.0);
    }
}

fn fine_cells(walls: &[[DVec2; 2]], sheet: &SurfaceCells, inside: &[bool]) -> Vec<Neighbourhood> {
    let mut sight = Sight::new(walls, sheet.origin, FINE);
    let describe = |(local, cell): (usize, usize)| {
        if !inside[local] {
            return Neighbourhood::default();
        }
        let (mut seen, area) = sight.from(sheet.middle(cell, FINE));
        for (bit, &step) in sheet.steps.iter().enumerate() {
            if inside.get(local.wrapping_add_signed(step)) != Some(&true) {
                seen &= !(1 << bit);
            }
        }
        Neighbourhood {
            seen,
            area: area.max(LEAST_AREA),
            is_cut: false,
        }
    };
    sheet.cells().enumerate().map(describe).collect()
}

fn coarse_cells(
    edges: &[[DVec2; 2]],
    sheet: &SurfaceCells,
    size: f64,
) -> impl Iterator<Item = Neighbourhood> + use<> {
    raster::areas(edges, sheet, size)
        .into_iter()
        .map(|area| Neighbourhood {
            seen: u32::from(area > 0.0),
            area: area.max(LEAST_AREA),
            is_cut: false,
        })
}
