//! One drawing to one floor with its exits.

use super::{
    barriers::Barriers,
    carve::carve,
    doors,
    exits::{self, Mark},
    facade::{self, Openings},
    outlines,
};
use crate::{
    drawing::{Drawing, Feature, layer_table},
    geometry::{Area, Edges, Enclosure, Segment, bounds, length, longest, middle, reading_order},
    map::Map,
    notes::{Notes, place},
    options::Options,
    role::Role,
};
use outflow_formats::{Error, Geometry, Result};

pub(super) struct Storey<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) floor: usize,
    pub(super) options: &'a Options,
    /// Whether to look for exits, since none is marked.
    pub(super) proposes: bool,
}

/// A floor before walls and obstacles are taken out, and the ways through its edge.
#[derive(Default)]
struct Ground {
    area: Area,
    doors: Vec<Segment>,
    gaps: Vec<Segment>,
}

impl Storey<'_> {
    pub(super) fn interpret(&self, map: &mut Map, notes: &mut Notes) -> Result {
        let drawing = self.drawing;
        let mut barriers = Barriers::new(drawing, notes);
        let doorways = doors::open(drawing, Role::Door, &mut barriers, notes);
        let mut marks = exits::marks(drawing, notes);
        let exit_doors = facade::merged(doors::open(drawing, Role::Exit, &mut barriers, notes));
        marks.extend(exit_doors.into_iter().map(|line| (Mark::Line(line), None)));

        // An exit's line closes its opening, so the floor reaches up to it.
        let marked = marks.iter().filter_map(|(mark, _)| match mark {
            Mark::Line(line) => Some(*line),
            _ => None,
        });
        let given = Vec::from_iter(exits::given(self.options).filter(|_| self.floor == map.ground));
        let near = |line: &Segment| line.iter().all(|&end| barriers.drawn.touch(end, 1.0));
        let exit_lines = marked.chain(given.iter().copied()).filter(near);
        let closers = Vec::from_iter(exit_lines.chain(doorways.iter().copied()));
        let Ground { area, doors, gaps } = self.ground(&barriers, &doorways, &closers, notes);

        let floor = &mut map.floors[self.floor];
        let free = area.minus(&barriers.solid).minus(&barriers.obstacles);
        floor.area = free.tidied(0.0005);
        if self.options.adds_obstacles() {
            let taken = area.minus(&barriers.solid).within(&barriers.obstacles);
            floor.furniture = taken.only(|piece| piece.breadth() < 1.5);
        }
        if barriers.has_walls() {
            carve(floor, &barriers.lines);
        }
        if floor.area.size() < 0.1 {
            return Err(self.nothing_enclosed(area.is_empty()));
        }
        floor.doorways = doorways;
        floor.background = background(drawing);
        floor.starts = starts(drawing, &floor.area, notes);

        exits::add_marked(marks, self.floor, map, notes);
        let marked = map.exits.iter().filter(|exit| exit.floor == self.floor);
        let exits = Edges::new(marked.map(|exit| exit.line).chain(given));
        Openings {
            drawing,
            floor: self.floor,
            walls: &barriers.drawn,
            doors,
            gaps,
            exits,
        }
        .settle(self.proposes, map, notes);
        if self.proposes && !barriers.has_walls() {
            facade::offer_inner_openings(self.floor, self.options.widest_opening, map, notes);
        }
        Ok(())
    }

    fn ground(
        &self,
        barriers: &Barriers,
        doorways: &[Segment],
        closers: &[Segment],
        notes: &mut Notes,
    ) -> Ground {
        let enclosed = |notes: &mut Notes| {
            let walls = Vec::from_iter(barriers.segments());
            let Enclosure { area, gaps } =
                facade::find(&walls, closers, self.options.widest_opening, notes)?;
            let doors = facade::outer_doors(doorways, &area, 0.02);
            Some(Ground { area, doors, gaps })
        };
        let Some(area) = self.drawn_ground(notes) else {
            let ground = enclosed(notes).unwrap_or_default();
            note_walls_outside(&ground.area, &barriers.lines, notes);
            return ground;
        };
        // A building's outline may take in its forecourt, and the exits are then inside it.
        if self.proposes
            && barriers.has_walls()
            && !self.drawing.has(Role::Walkable)
            && let Some(inner) = enclosed(&mut Notes::default())
        {
            let indoors = inner.area.within(&area);
            let outdoors = area.size() - indoors.size();
            if inner.doors.len() + inner.gaps.len() > 0 && outdoors < area.size() / 4.0 {
                if outdoors >= 1.0 {
                    notes.assume(format!("{outdoors:.0} m² of the ground floor's outline lie outside its walls, and are left out"));
                }
                let edges = Edges::new(indoors.edges());
                let fit = |line| exits::fit(line, &edges);
                let fitted = |lines: Vec<_>| lines.into_iter().filter_map(fit).collect();
                let (area, [doors, gaps]) = (indoors, [inner.doors, inner.gaps].map(fitted));
                return Ground { area, doors, gaps };
            }
        }
        self.with_outer_doors(area, doorways, &barriers.drawn)
    }

    fn with_outer_doors(&self, area: Area, doorways: &[Segment], walls: &Edges) -> Ground {
        let (mut doors, gaps) = (Vec::new(), Vec::new());
        if self.drawing.has(Role::Door) {
            let edges = Edges::new(area.edges());
            let on_edge = |door: &Feature| match door.geometry {
                Geometry::Point(at) if !walls.touch(at, 0.5) => {
                    doors::along_wall(at, door.width, &edges)
                }
                _ => None,
            };
            let points = self.drawing.with(Role::Door).filter_map(on_edge);
            let doorways = Vec::from_iter(points.chain(doorways.iter().copied()));
            let outer = facade::outer_doors(&doorways, &area, 0.35).into_iter();
            doors.extend(outer.filter_map(|door| exits::onto_edge(door, &edges)));
        }
        Ground { area, doors, gaps }
    }

    /// The floor, if the drawing draws it and not only the walls round it.
    fn drawn_ground(&self, notes: &mut Notes) -> Option<Area> {
        let drawing = self.drawing;
        let mut features = Vec::from_iter(
            drawing
                .with(Role::Walkable)
                .chain(drawing.with(Role::Outline)),
        );
        // A drawing's hatched rooms leave out its doorways, where an indoor map has a feature.
        let is_indoor_map = drawing.is_osm
            || drawing
                .with(Role::Wall)
                .all(|wall| wall.is_filled() || drawing.layers[wall.layer].role == Role::Room);
        if features.is_empty() && is_indoor_map && drawing.with(Role::Room).any(Feature::is_filled)
        {
            let parts = [Role::Room, Role::Door, Role::Stair].map(|role| drawing.with(role));
            features.extend(parts.into_iter().flatten().filter(|part| part.is_filled()));
        }
        if features.is_empty() {
            return None;
        }
        let outlines = outlines::collect(drawing, features, notes);
        outlines.note_loose(drawing, notes);
        Some(outlines.with_holes(notes))
    }

    fn nothing_enclosed(&self, no_ground: bool) -> Error {
        let cause = if no_ground {
            "the outlines and walls enclose no floor"
        } else {
            "walls and obstacles leave no floor to stand on"
        };
        let ends = self
            .drawing
            .read()
            .find_map(|feature| match &feature.geometry {
                Geometry::Line(path) if no_ground && path.first() != path.last() => Some(format!(
                    "; a line on layer \"{}\" ends at {}",
                    self.drawing.layers[feature.layer].name,
                    place(path[0])
                )),
                _ => None,
            });
        Error::new(format!(
            "{cause}{}:\n\n{}\n\nCheck --unit, name more --walls, or allow a --widest-opening above {} m",
            ends.unwrap_or_default(),
            layer_table(std::slice::from_ref(self.drawing)),
            self.options.widest_opening
        ))
    }
}

fn starts(drawing: &Drawing, floor: &Area, notes: &mut Notes) -> Vec<Area> {
    let outlines = outlines::collect(drawing, drawing.with(Role::Start), notes);
    outlines.note_loose(drawing, notes);
    let areas = outlines.areas.into_iter().map(|start| start.area);
    let (mut starts, off): (Vec<_>, Vec<_>) =
        areas.partition(|start| start.within(floor).size() > 0.1);
    let text = |at| format!("left out the starting area at {at}, which is not on the floor");
    let off = off.iter().map(Area::corner);
    notes.warn_each("starting areas are not on the floor", off, text);
    starts.sort_by(|a, b| reading_order(a.corner(), b.corner()));
    starts
}

/// Walls in the open are the sign of a wing that leaked.
fn note_walls_outside(enclosed: &Area, walls: &[Segment], notes: &mut Notes) {
    let edges = Edges::new(enclosed.edges());
    let mut outside = enclosed.lines_outside(walls);
    outside.retain(|&wall| !edges.touch(middle(wall), 0.5));
    let total: f64 = outside.iter().copied().map(length).sum();
    if let Some(wall) = longest(outside).filter(|_| total > 3.0) {
        let at = place(middle(wall));
        let text = format!("{total:.0} m of wall enclose nothing and are left out, as at {at}");
        notes.warn_at(middle(wall), text);
    }
}

/// The drawing's lines that are large enough to see, to be shown faintly behind the map.
fn background(drawing: &Drawing) -> Vec<Vec<glam::DVec2>> {
    let is_shown = |feature: &&Feature| !matches!(feature.role, Role::Walkable | Role::Start);
    let shown = drawing.features.iter().filter(is_shown);
    let closed = |ring: &Vec<_>| ring.iter().chain(ring.first()).copied().collect();
    let paths = shown.flat_map(|feature| match &feature.geometry {
        Geometry::Line(path) => vec![path.clone()],
        Geometry::Polygon(rings) => rings.iter().map(closed).collect(),
        Geometry::Point(_) => Vec::new(),
    });
    let visible =
        |path: &Vec<_>| bounds(path.iter().copied()).is_some_and(|corners| length(corners) > 0.15);
    paths.filter(visible).take(50_000).collect()
}
