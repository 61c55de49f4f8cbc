//! The density overlay: people near each point, over the floor area near it.

use super::{Scene, colouring::DENSITIES};
use crate::{
    canvas::{Colour, Rect, strips},
    plan::{Surface, Underfoot},
    theme,
};
use glam::Vec2;
use tiny_skia::{FillRule, Mask};

/// Metres: the side of a cell, unless there would be more than [`MOST_CELLS`] in view.
const FINEST: f32 = 0.2;
const MOST_CELLS: f32 = 60_000.0;
/// Metres to each side at which a person's weight has fallen to nothing.
const REACH: f32 = 1.4;

/// The colours of the bands; the emptiest is left bare.
pub(super) fn colours() -> [Colour; 5] {
    let mut colours = theme::SCALE.map(|colour| colour.tint(0.5));
    colours[..2].copy_from_slice(&[theme::WHITE, theme::SCALE[1].tint(0.2)]);
    colours
}

pub(super) fn lay(ground: &mut dyn Underfoot, scene: &Scene) {
    let surfaces = &scene.run.drawing.surfaces;
    let mut crowds = vec![Vec::new(); surfaces.len()];
    for dot in &scene.frame.people {
        crowds[dot.surface as usize].push(dot.at);
    }
    for (index, crowd) in crowds.iter().enumerate().filter(|it| !it.1.is_empty()) {
        if let Some(seen) = ground.seen(index)
            && let Some(grid) = Grid::new(&surfaces[index], seen)
        {
            for (band, colour) in grid.bands(crowd).iter().zip(colours()).skip(1) {
                ground.cells(index, band, colour);
            }
        }
    }
}

struct Grid {
    corner: Vec2,
    cell: f32,
    columns: usize,
    /// The walkable square metres of each cell, row by row from the south.
    floor: Vec<f32>,
}

impl Grid {
    /// Covers the part of a surface that is in view.
    fn new(surface: &Surface, seen: Rect) -> Option<Self> {
        let seen = seen.grown(REACH);
        let (min, max) = (
            seen.min.max(surface.bounds.min),
            seen.max.min(surface.bounds.max),
        );
        let size = Some(max - min).filter(|size| size.min_element() > 0.0)?;
        let cell = FINEST
            * (size.element_product() / MOST_CELLS / FINEST.powi(2))
                .sqrt()
                .ceil();
        let corner = surface.bounds.min + ((min - surface.bounds.min) / cell).floor() * cell;
        let cells = ((max - corner) / cell).ceil().as_uvec2();
        let mut mask = Mask::new(cells.x, cells.y)?;
        let to_cells = tiny_skia::Transform::from_translate(-corner.x, -corner.y)
            .post_scale(cell.recip(), cell.recip());
        mask.fill_path(&surface.walkable.path()?, FillRule::EvenOdd, true, to_cells);
        let area = |&cover: &u8| f32::from(cover) / 255.0 * cell * cell;
        Some(Self {
            corner,
            cell,
            columns: cells.x as usize,
            floor: mask.data().iter().map(area).collect(),
        })
    }

    /// People a square metre at each cell. Dividing by the floor nearby, not by the whole reach,
    /// keeps a crowd against a wall from looking thinner than it is.
    fn densities(&self, crowd: &[Vec2]) -> Vec<f32> {
        let mut people = vec![0.0; self.floor.len()];
        for &at in crowd {
            let at = (at - self.corner) / self.cell;
            if at.min_element() >= 0.0
                && (at.x as usize) < self.columns
                && let Some(count) = people.get_mut(at.y as usize * self.columns + at.x as usize)
            {
                *count += 1.0;
            }
        }
        let (people, floor) = (self.spread(people), self.spread(self.floor.clone()));
        let density = |(people, floor): (&f32, f32)| people / floor.max(1e-6);
        people.iter().zip(floor).map(density).collect()
    }

    /// Sums over a box twice each way, which weighs by a tent.
    fn spread(&self, mut values: Vec<f32>) -> Vec<f32> {
        let half = (REACH / 2.0 / self.cell - 0.49).round() as usize;
        let rows = values.len() / self.columns;
        let mut sums = Vec::new();
        let ways = [
            (rows, self.columns, self.columns, 1),
            (self.columns, 1, rows, self.columns),
        ];
        for (lines, between, length, along) in ways.repeat(2) {
            for start in (0..lines).map(|line| line * between) {
                sums.clear();
                sums.push(0.0);
                (0..length).for_each(|at| sums.push(sums[at] + values[start + at * along]));
                for at in 0..length {
                    let (from, to) = (at.saturating_sub(half), length.min(at + half + 1));
                    values[start + at * along] = sums[to] - sums[from];
                }
            }
        }
        values
    }

    /// The runs of like cells in each band.
    fn bands(&self, crowd: &[Vec2]) -> [Vec<Rect>; 5] {
        let mut bands: [Vec<Rect>; 5] = Default::default();
        let band = |(density, &floor): (f32, &f32)| match floor > self.cell.powi(2) / 2.0 {
            true => DENSITIES.partition_point(|&edge| density >= edge),
            false => 0,
        };
        let cells: Vec<_> =
            (self.densities(crowd).into_iter().zip(&self.floor).map(band)).collect();
        for (band, strip) in strips(&cells, self.columns, self.corner, self.cell) {
            bands[band].push(strip);
        }
        bands
    }
}

#[cfg(test)]
mod tests;
