//! Scans an outline row by row onto the cells of a sheet.

use super::SurfaceCells;
use outflow_building::DVec2;

/// Where each of `per_cell` lines through every row enters and leaves the outline, in cells.
fn scan(edges: &[[DVec2; 2]], sheet: &SurfaceCells, size: f64, per_cell: usize) -> Vec<Vec<f64>> {
    let mut lines = vec![Vec::new(); sheet.rows * per_cell];
    let scale = DVec2::new(1.0, per_cell as f64) / size;
    for edge in edges {
        let [a, b] = edge.map(|end| (end - sheet.origin) * scale - DVec2::new(0.0, 0.5));
        let crossed = a.y.min(b.y).ceil() as usize..a.y.max(b.y).ceil() as usize;
        for line in crossed {
            lines[line].push(a.x + (b.x - a.x) * (line as f64 - a.y) / (b.y - a.y));
        }
    }
    lines
        .iter_mut()
        .for_each(|line| line.sort_by(f64::total_cmp));
    lines
}

/// Whether the middle of each cell is inside.
pub(super) fn middles_inside(edges: &[[DVec2; 2]], sheet: &SurfaceCells, size: f64) -> Vec<bool> {
    let mut inside = vec![false; sheet.cells().len()];
    for (row, line) in inside
        .chunks_mut(sheet.columns)
        .zip(scan(edges, sheet, size, 1))
    {
        for span in line.chunks_exact(2) {
            row[(span[0] - 0.5).ceil() as usize..(span[1] - 0.5).ceil() as usize].fill(true);
        }
    }
    inside
}

/// The square metres of each cell that are inside.
pub(super) fn areas(edges: &[[DVec2; 2]], sheet: &SurfaceCells, size: f64) -> Vec<f32> {
    const LINES: usize = 8;
    let mut areas = vec![0.0; sheet.cells().len()];
    for (index, line) in scan(edges, sheet, size, LINES).iter().enumerate() {
        let row = &mut areas[index / LINES * sheet.columns..][..sheet.columns];
        for span in line.chunks_exact(2) {
            let touched = span[0] as usize..span[1].ceil() as usize;
            for column in touched {
                let width = span[1].min(column as f64 + 1.0) - span[0].max(column as f64);
                row[column] += (width * size * size / LINES as f64) as f32;
            }
        }
    }
    areas
}

/// The cells that a line runs through, some of them more than once.
pub(super) fn cells_along(
    line: [DVec2; 2],
    sheet: &SurfaceCells,
    size: f64,
) -> impl Iterator<Item = usize> {
    let [a, b] = line.map(|end| (end - sheet.origin) / size);
    let points = (4.0 * a.distance(b)).ceil() as usize;
    (0..points).filter_map(move |point| {
        let [column, row] = a
            .lerp(b, (point as f64 + 0.5) / points as f64)
            .to_array()
            .map(|n| n as usize);
        (column < sheet.columns && row < sheet.rows)
            .then_some(sheet.cells().start + row * sheet.columns + column)
    })
}
