//! Takes the hollows of walls out of a floor, and keeps only the walls that part floor from floor.

use crate::{
    geometry::{
        Area, Chain, Edges, Mesh, Segment, Space, canonical, chains, reading_order, simplified,
    },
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
    let (edges, spaces) = (Edges::new(floor.area.edges()), mesh.spaces(SLIT));
    let is_inside = |space: &Space| space.area > 0.2 && edges.contain(space.inside);
    let inside = Vec::from_iter(spaces.all.iter().map(is_inside));
    let rooms = spaces.all.iter().zip(&inside).filter(|own| *own.1);
    let largest = rooms.map(|(space, _)| space.area).fold(0.0, f64::max);
    let kept = |triangle: usize| {
        let space = spaces.all[spaces.of[triangle]];
        inside[spaces.of[triangle]] && (space.breadth() >= NARROWEST_ROOM || space.area == largest)
    };
    floor.area = mesh.area(kept).tidied(TIDY);
    floor.walls = joined(&mesh.lines_between(|one, other| kept(one) && kept(other)));
}

/// Segments as few lines with few points, in reading order.
pub(super) fn joined(segments: &[Segment]) -> Vec<Vec<DVec2>> {
    let mut pieces = Vec::from_iter(segments.iter().copied().map(canonical));
    pieces.retain(|[a, b]| a != b);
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
