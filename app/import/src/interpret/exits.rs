//! Exits that the plan or the user marks.

use super::{
    doors::{along_wall, radii},
    outlines,
};
use crate::{
    drawing::Drawing,
    geometry::{
        Area, Edges, Oblong, Segment, canonical, closest, length, longest, middle, reading_order,
        sides, strip,
    },
    map::Map,
    notes::{NoteKind, Notes, distance, span},
    options::Options,
    role::Role,
};
use glam::DVec2;
use outflow_formats::{Error, Geometry, Result};

/// Metres from the floor's edge within which a line is on it, and within which it is moved there.
const ON_EDGE: f64 = 0.05;
const NEAR_EDGE: f64 = 0.6;
/// Metres below which a mark is an arrow's head or debris.
const SHORTEST: f64 = 0.3;

pub(super) enum Mark {
    Line(Segment),
    Area(Area),
    Point(DVec2, Option<f64>),
}

pub(super) type Named = (Mark, Option<String>);

/// The marks on a drawing's layers of exits, but for door symbols.
pub(super) fn marks(drawing: &Drawing, notes: &mut Notes) -> Vec<Named> {
    let (mut marks, mut rest, radii) = (Vec::new(), Vec::new(), radii(drawing, Role::Exit));
    for feature in drawing.with(Role::Exit) {
        let name = feature.name.clone();
        match &feature.geometry {
            _ if feature.points().all(|point| radii.touch(point, 0.9)) => {}
            &Geometry::Point(point) => marks.push((Mark::Point(point, feature.width), name)),
            Geometry::Line(path) if name.is_some() && path.len() == 2 => {
                marks.push((Mark::Line([path[0], path[1]]), name))
            }
            _ => rest.push(feature),
        }
    }
    let mut outlines = outlines::collect(drawing, rest, notes);
    for (path, _) in outlines.loose.extract_if(.., |(path, _)| {
        path[0].distance(path[path.len() - 1]) >= SHORTEST
    }) {
        marks.push((Mark::Line([path[0], path[path.len() - 1]]), None));
    }
    outlines.note_loose(drawing, notes);
    let areas = outlines.areas.into_iter();
    marks.extend(areas.map(|outline| (Mark::Area(outline.area), outline.name)));
    marks
}

pub(super) fn given(options: &Options) -> impl Iterator<Item = Segment> {
    let exits = options.exits.iter();
    exits.map(|&[x1, y1, x2, y2]| [DVec2::new(x1, y1), DVec2::new(x2, y2)])
}

/// Adds the user's exits, each to the ground floor or else to the first floor that it is on.
pub(crate) fn add_given(options: &Options, map: &mut Map) -> Result {
    for line in given(options) {
        let mut floors = [map.ground].into_iter().chain(0..map.floors.len());
        let edges = |floor: usize| Edges::new(map.floors[floor].area.edges());
        let fitted = floors.find_map(|floor| Some((floor, fit(line, &edges(floor))?)));
        let (floor, line) = fitted.ok_or_else(|| {
            Error::new(format!("the --exit {} is not on the floor; import without it, and read its ends off the picture, in metres", span(line)))
        })?;
        map.add_exit(None, floor, line);
    }
    Ok(())
}

pub(super) fn add_marked(marks: Vec<Named>, floor: usize, map: &mut Map, notes: &mut Notes) {
    let ground = &map.floors[floor].area;
    let edges = Edges::new(ground.edges());
    let (mut found, mut lost) = (Vec::new(), Vec::new());
    for (mark, name) in marks {
        let (at, line) = match &mark {
            &Mark::Line(line) => (middle(line), fit(line, &edges)),
            &Mark::Point(point, width) => (point, along_wall(point, width, &edges)),
            Mark::Area(area) => (area.corner(), through_area(area, ground, &edges)),
        };
        match line.filter(|&line| length(line) >= SHORTEST) {
            Some(line) => found.push((canonical(line), mark, name)),
            None => lost.push(at),
        }
    }
    found.sort_by(|a, b| reading_order(a.0[0], b.0[0]));
    found.dedup_by(|a, b| a.0 == b.0);
    let mut made = Vec::new();
    for (line, mark, name) in found {
        let name = map.add_exit(name.as_deref(), floor, line);
        let sort = match mark {
            Mark::Area(_) => "an area",
            Mark::Point(_, None) => "a point",
            _ => continue,
        };
        let (width, ends) = (distance(length(line)), span(line));
        let text = format!("{name} is drawn as {sort}; it becomes a line of {width} {ends}");
        made.push((middle(line), text));
    }
    notes.mark_each(NoteKind::Assumed, "exits became lines", made);
    let text = |at| format!("left out the exit at {at}, which is not on the floor");
    notes.warn_each("exits are not on the floor", lost, text);
}

/// The line itself if it is on the floor, or else its image on an edge close by.
pub(super) fn fit(line: Segment, edges: &Edges) -> Option<Segment> {
    if edges.touch(middle(line), ON_EDGE) || edges.contain(middle(line)) {
        return Some(line);
    }
    onto_edge(line, edges)
}

pub(super) fn onto_edge(line: Segment, edges: &Edges) -> Option<Segment> {
    let (edge, _) = edges.nearest(middle(line), NEAR_EDGE)?;
    let image = line.map(|end| closest(edge, end));
    (length(image) > length(line) / 2.0).then_some(image)
}

/// The line that stands for an area in which people are out.
fn through_area(area: &Area, floor: &Area, edges: &Edges) -> Option<Segment> {
    let oblong = Oblong::around(&Vec::from_iter(area.points()))?;
    let part = area.within(floor).tidied(0.002);
    let (walled, open): (Vec<_>, Vec<_>) =
        part.edges().partition(|&edge| edges.cover(edge, ON_EDGE));
    match open[..] {
        // It fills the end of a passage.
        [way_in] => Some(way_in),
        // It lies outside, against the edge.
        [] if part.is_empty() => {
            let half = oblong.depth / 2.0 + 0.01;
            let grown = Area::ring(strip(oblong.axis, -half, half));
            let touched = longest(grown.lines_inside(&Vec::from_iter(floor.edges())));
            let across = || onto_edge(sides(oblong.axis, oblong.depth / 2.0), edges);
            touched
                .filter(|&line| length(line) >= SHORTEST)
                .or_else(|| onto_edge(oblong.axis, edges))
                .or_else(across)
        }
        // It lies across a passage.
        [one, other] if walled.len() == 2 && one.iter().all(|end| !other.contains(end)) => {
            Some(one)
        }
        _ => {
            let against_wall = longest(walled).filter(|&line| length(line) >= 2.0 * SHORTEST);
            against_wall.or_else(|| longest(floor.lines_inside(&[oblong.axis])))
        }
    }
}
