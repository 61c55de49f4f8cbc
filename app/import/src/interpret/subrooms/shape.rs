//! A subroom's area. Its walls come in any order, and close only with its passages.

use crate::{
    geometry::{Area, Edges, Mesh, Segment, Space, enclose, ring_segments, segments, sides},
    read::jps::{Model, Subroom},
};
use glam::DVec2;
use outflow_formats::{Error, Result};

/// The area between a subroom's walls and passages, less its obstacles, and the gaps in its edge.
pub(super) fn shape(subroom: &Subroom, geometry: &Model) -> Result<(Area, Vec<Segment>)> {
    let passages = subroom.passages.iter();
    let passages = passages.map(|&passage| geometry.passages[passage].line);
    let lines = Vec::from_iter(subroom.walls.iter().copied().chain(passages));
    let title = &subroom.title;
    let open = || format!("the walls, crossings and transitions of {title} enclose nothing");
    let (area, gaps) = enclosed(&lines).ok_or_else(|| Error::new(open()))?;
    let obstacles = subroom.obstacles.iter();
    let obstacles = obstacles.filter_map(|paths| Some(enclosed(&obstacle_lines(paths))?.0));
    Ok((area.minus(&Area::union(obstacles)), gaps))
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
    let with_gaps = |widest| enclose(&mesh, &Edges::new([]), widest);
    let mut enclosure = with_gaps(0.1);
    if enclosure.area.size() < 0.001 || enclosure.area.edges().count() < lines.len() / 4 {
        let wider = with_gaps(5.0);
        if wider.area.size() > 1.5 * enclosure.area.size() {
            enclosure = wider;
        }
    }
    let (spaces, rim) = (mesh.spaces(0.01), Edges::new(enclosure.area.edges()));
    let mut outer = vec![false; spaces.all.len()];
    for point in enclosure.area.edges().map(|edge| sides(edge, 0.005)[0]) {
        outer[spaces.of[mesh.locate(point)]] = true;
    }
    let island = |(space, outer): (&Space, bool)| {
        !outer && space.breadth() > 0.05 && rim.contain(space.inside)
    };
    let is_island = Vec::from_iter(spaces.all.iter().zip(outer).map(island));
    let islands = mesh.area(|triangle| is_island[spaces.of[triangle]]);
    let area = enclosure.area.minus(&islands);
    (!area.is_empty()).then_some((area, enclosure.gaps))
}
