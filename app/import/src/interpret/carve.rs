//! Takes the hollows of walls out of a floor, and keeps only the walls that part floor from floor.

use crate::{
    geometry::{Area, Chain, Edges, Mesh, Segment, canonical, chains, reading_order, simplified},
    map::Floor,
};
use glam::DVec2;

/// A gap that no body passes, in metres.
const SLIT: f64 = 0.35;
/// What is sealed and less broad than so many metres is the inside of a wall, and no room.
const NARROWEST_ROOM: f64 = 0.9;
/// Metres by which tidying may move a wall.
const TIDY: f64 = 0.002;

pub(super) fn carve(floor: &mut Floor, walls: &[Segment]) {
    let mut lines = floor.area.lines_inside(walls);
    lines.extend(floor.area.edges());
    let Some(mesh) = Mesh::new(&lines, SLIT) else {
        floor.area = Area::default();
        return;
    };
    let (edges, cells) = (Edges::new(floor.area.edges()), mesh.cells(SLIT));
    let inside = Vec::from_iter(
        cells
            .cells
            .iter()
            .map(|cell| cell.area > 0.2 && edges.contain(cell.inside)),
    );
    let largest = cells
        .cells
        .iter()
        .zip(&inside)
        .filter(|(_, inside)| **inside)
        .map(|(cell, _)| cell.area)
        .fold(0.0, f64::max);
    let kept = |triangle: usize| {
        let cell = cells.cells[cells.of[triangle]];
        inside[cells.of[triangle]] && (cell.breadth() >= NARROWEST_ROOM || cell.area == largest)
    };
    floor.area = mesh.area(kept).tidied(TIDY);
    floor.walls = joined(&mesh.lines_between(|one, other| kept(one) && kept(other)));
}

/// Segments as few lines with few points, in reading order.
pub(super) fn joined(segments: &[Segment]) -> Vec<Vec<DVec2>> {
    let mut pieces: Vec<_> = segments
        .iter()
        .copied()
        .map(canonical)
        .filter(|[a, b]| a != b)
        .collect();
    pieces.sort_by(|a, b| reading_order(a[0], b[0]).then(reading_order(a[1], b[1])));
    let pieces = Vec::from_iter(pieces.into_iter().map(Vec::from));
    let line = |mut chain: Chain| {
        if chain.closed {
            chain.points.push(chain.points[0]);
        }
        simplified(&chain.points, TIDY)
    };
    let mut lines: Vec<_> = chains(&pieces, 0.0).into_iter().map(line).collect();
    lines.retain(|line| line.iter().any(|point| point.distance(line[0]) > 0.01));
    lines.sort_by(|a, b| reading_order(a[0], b[0]));
    lines
}
