//! One sheet to one floor with its exits.

use super::{
    barriers::Barriers,
    carve::carve,
    doors,
    exits::{self, Mark},
    facade::{self, Openings},
    outlines,
};
use crate::{
    drawing::{Form, Shape, Sheet, layer_table},
    error::{Error, Result},
    geometry::{Area, Edges, Enclosure, Segment, bounds, length, longest, middle, reading_order},
    map::Map,
    notes::{NoteKind, Notes, place},
    options::Options,
    role::Role,
};

pub(super) struct Storey<'a> {
    pub(super) sheet: &'a Sheet,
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
    pub(super) fn interpret(&self, map: &mut Map, notes: &mut Notes) -> Result<()> {
        let sheet = self.sheet;
        let mut barriers = Barriers::new(sheet, notes);
        let doorways = doors::open(sheet, Role::Door, &mut barriers, notes);
        let mut marks = exits::marks(sheet, notes);
        let exit_doors = facade::merged(doors::open(sheet, Role::Exit, &mut barriers, notes));
        marks.extend(exit_doors.into_iter().map(|line| (Mark::Line(line), None)));

        // An exit's line closes its opening, so the floor reaches up to it.
        let marked = marks.iter().filter_map(|(mark, _)| {
            if let Mark::Line(line) = mark {
                Some(*line)
            } else {
                None
            }
        });
        let given = Vec::from_iter(exits::given(self.options).filter(|_| self.floor == map.ground));
        let near = |line: &Segment| line.iter().all(|&end| barriers.drawn.touch(end, 1.0));
        let closers = Vec::from_iter(
            marked
                .chain(given.iter().copied())
                .filter(near)
                .chain(doorways.iter().copied()),
        );
        let Ground { area, doors, gaps } = self.ground(&barriers, &doorways, &closers, notes);

        let floor = &mut map.floors[self.floor];
        floor.area = area
            .minus(&barriers.solid)
            .minus(&barriers.obstacles)
            .tidied(0.0005);
        if barriers.has_walls() {
            carve(floor, &barriers.lines);
        }
        if floor.area.size() < 0.1 {
            return Err(self.nothing_enclosed(area.is_empty()));
        }
        floor.doorways = doorways;
        floor.background = background(sheet);
        floor.starts = starts(sheet, &floor.area, notes);

        exits::add_marked(marks, self.floor, map, notes);
        let marked = map
            .exits
            .iter()
            .filter(|exit| exit.floor == self.floor)
            .map(|exit| exit.line);
        let exits = Edges::new(marked.chain(given));
        Openings {
            sheet,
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
            Some(Ground {
                doors: facade::outer_doors(doorways, &area, 0.02),
                gaps,
                area,
            })
        };
        let Some(area) = self.drawn_ground(notes) else {
            let ground = enclosed(notes).unwrap_or_default();
            note_walls_outside(&ground.area, &barriers.lines, notes);
            return ground;
        };
        // A building's outline may take in its forecourt, and the exits are then inside it.
        if self.proposes
            && barriers.has_walls()
            && !self.sheet.has(Role::Walkable)
            && let Some(inner) = enclosed(&mut Notes::default())
        {
            let indoors = inner.area.within(&area);
            let outdoors = area.size() - indoors.size();
            if inner.doors.len() + inner.gaps.len() > 0 && outdoors < area.size() / 4.0 {
                if outdoors >= 1.0 {
                    notes.add(NoteKind::Assumed, format!("{outdoors:.0} m² of the ground floor's outline lie outside its walls, and are left out"));
                }
                let edges = Edges::new(indoors.edges());
                let fitted = |lines: Vec<Segment>| {
                    lines
                        .into_iter()
                        .filter_map(|line| exits::fit(line, &edges))
                        .collect()
                };
                return Ground {
                    doors: fitted(inner.doors),
                    gaps: fitted(inner.gaps),
                    area: indoors,
                };
            }
        }
        self.with_outer_doors(area, doorways, &barriers.drawn)
    }

    fn with_outer_doors(&self, area: Area, doorways: &[Segment], walls: &Edges) -> Ground {
        if !self.sheet.has(Role::Door) {
            return Ground {
                area,
                ..Ground::default()
            };
        }
        let edges = Edges::new(area.edges());
        let points = self
            .sheet
            .with(Role::Door)
            .filter_map(|door| match door.form {
                Form::Point(point, width) if !walls.touch(point, 0.5) => {
                    doors::along_wall(point, width, &edges)
                }
                _ => None,
            });
        let doorways = Vec::from_iter(points.chain(doorways.iter().copied()));
        let doors = facade::outer_doors(&doorways, &area, 0.35)
            .into_iter()
            .filter_map(|door| exits::onto_edge(door, &edges));
        Ground {
            doors: doors.collect(),
            gaps: Vec::new(),
            area,
        }
    }

    /// The floor, if the sheet draws it and not only the walls round it.
    fn drawn_ground(&self, notes: &mut Notes) -> Option<Area> {
        let sheet = self.sheet;
        let mut shapes =
            Vec::from_iter(sheet.with(Role::Walkable).chain(sheet.with(Role::Outline)));
        // A drawing's hatched rooms leave out its doorways, where an indoor map has a shape.
        let is_indoor_map = sheet
            .with(Role::Wall)
            .all(|wall| wall.is_filled() || sheet.layers[wall.layer].role == Role::Room);
        if shapes.is_empty() && is_indoor_map && sheet.with(Role::Room).any(Shape::is_filled) {
            let parts = [Role::Room, Role::Door, Role::Stair]
                .into_iter()
                .flat_map(|role| sheet.with(role));
            shapes.extend(parts.filter(|part| part.is_filled()));
        }
        if shapes.is_empty() {
            return None;
        }
        let outlines = outlines::collect(sheet, shapes, notes);
        outlines.note_loose(sheet, notes);
        Some(outlines.with_holes(notes))
    }

    fn nothing_enclosed(&self, no_ground: bool) -> Error {
        let cause = if no_ground {
            "the outlines and walls enclose no floor"
        } else {
            "walls and obstacles leave no floor to stand on"
        };
        let ends = self.sheet.read().find_map(|shape| match &shape.form {
            Form::Path(path) if no_ground && path.first() != path.last() => Some(format!(
                "; a line on layer \"{}\" ends at {}",
                self.sheet.layers[shape.layer].name,
                place(path[0])
            )),
            _ => None,
        });
        Error::new(format!(
            "{cause}{}:\n\n{}\n\nCheck --unit, name more --walls, or allow a --widest-opening above {} m",
            ends.unwrap_or_default(),
            layer_table(std::slice::from_ref(self.sheet)),
            self.options.widest_opening
        ))
    }
}

fn starts(sheet: &Sheet, floor: &Area, notes: &mut Notes) -> Vec<Area> {
    let outlines = outlines::collect(sheet, sheet.with(Role::Start), notes);
    outlines.note_loose(sheet, notes);
    let areas = outlines.areas.into_iter().map(|start| start.area);
    let (mut starts, off): (Vec<_>, Vec<_>) =
        areas.partition(|start| start.within(floor).size() > 0.1);
    let off = off.iter().map(Area::corner).map(|at| {
        (
            at,
            format!(
                "left out the starting area at {}, which is not on the floor",
                place(at)
            ),
        )
    });
    notes.mark_each(
        NoteKind::Trouble,
        "starting areas are not on the floor",
        off,
    );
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
        let text = format!(
            "{total:.0} m of wall enclose nothing and are left out, as at {}",
            place(middle(wall))
        );
        notes.mark(NoteKind::Trouble, middle(wall), text);
    }
}

/// The drawing's lines that are large enough to see, to be shown faintly behind the map.
fn background(sheet: &Sheet) -> Vec<Vec<glam::DVec2>> {
    let shown = sheet
        .shapes
        .iter()
        .filter(|shape| !matches!(shape.role, Role::Walkable | Role::Start));
    let paths = shown.flat_map(|shape| match &shape.form {
        Form::Path(path) => vec![path.clone()],
        Form::Fill(rings) => rings
            .iter()
            .map(|ring| ring.iter().chain(ring.first()).copied().collect())
            .collect(),
        Form::Point(..) => Vec::new(),
    });
    let visible =
        |path: &Vec<_>| bounds(path.iter().copied()).is_some_and(|corners| length(corners) > 0.15);
    paths.filter(visible).take(50_000).collect()
}
