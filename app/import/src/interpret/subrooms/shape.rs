//! A subroom's area. Its walls come in any order, and close only with its passages.

use crate::{
    error::{Error, Result},
    geometry::{Area, Edges, Mesh, Segment, enclose, ring_segments, segments, sides},
    read::jps::{Geometry, Subroom},
};
use glam::DVec2;

/// The area between a subroom's walls and passages, less its obstacles, and the gaps in its edge.
pub(super) fn shape(subroom: &Subroom, geometry: &Geometry) -> Result<(Area, Vec<Segment>)> {
    let passages = subroom
        .passages
        .iter()
        .map(|&passage| geometry.passages[passage].line);
    let lines = Vec::from_iter(subroom.walls.iter().copied().chain(passages));
    let open = || {
        Error::new(format!(
            "the walls, crossings and transitions of {} enclose nothing",
            subroom.title
        ))
    };
    let (area, gaps) = enclosed(&lines).ok_or_else(open)?;
    let obstacles = subroom
        .obstacles
        .iter()
        .filter_map(|paths| enclosed(&obstacle_lines(paths)));
    Ok((
        area.minus(&Area::union(&Vec::from_iter(
            obstacles.map(|(area, _)| area),
        ))),
        gaps,
    ))
}

/// An obstacle of one polygon need not repeat its first vertex.
fn obstacle_lines(paths: &[Vec<DVec2>]) -> Vec<Segment> {
    match paths {
        [ring] => ring_segments(ring).collect(),
        _ => paths.iter().flat_map(|path| segments(path)).collect(),
    }
}

/// What lines enclose, less the islands that they wall off inside it.
fn enclosed(lines: &[Segment]) -> Option<(Area, Vec<Segment>)> {
    let mesh = Mesh::new(lines, 0.1)?;
    let mut tries = [0.1, 5.0]
        .into_iter()
        .map(|widest| enclose(&mesh, &Edges::new([]), widest));
    let mut enclosure = tries.next()?;
    if enclosure.area.size() < 0.001 || enclosure.area.edges().count() < lines.len() / 4 {
        enclosure = tries
            .next()
            .filter(|wider| wider.area.size() > 1.5 * enclosure.area.size())
            .unwrap_or(enclosure);
    }
    let (cells, rim) = (mesh.cells(0.01), Edges::new(enclosure.area.edges()));
    let mut outer = vec![false; cells.cells.len()];
    for point in enclosure.area.edges().map(|edge| sides(edge, 0.005)[0]) {
        outer[cells.of[mesh.locate(point)]] = true;
    }
    let is_island = Vec::from_iter(
        cells
            .cells
            .iter()
            .zip(outer)
            .map(|(cell, outer)| !outer && cell.breadth() > 0.05 && rim.contain(cell.inside)),
    );
    let area = enclosure
        .area
        .minus(&mesh.area(|triangle| is_island[cells.of[triangle]]));
    (!area.is_empty()).then_some((area, enclosure.gaps))
}
