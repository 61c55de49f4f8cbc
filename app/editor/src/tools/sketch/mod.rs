//! One storey as it is written, whether or not it passes its check.

mod figure;
mod floors;
mod pick;
mod plan;
mod stairwell;
mod walls;

pub(super) use figure::{Figure, Role, Source};
pub use figure::{Item, Piece};
pub(super) use floors::seat_block;
pub(super) use pick::{Grip, Hit};
pub(super) use plan::{Drawn, LiftSizes, car, outlines};
pub(super) use stairwell::{STAIR_WIDTH, STOREY_HEIGHT, usual_stairwell};
pub(super) use walls::Side;

use super::geometry::{Bounds, polygon};
use crate::{Document, EntryId, Floor, Key, Step};
use geo::{Intersects, MultiPolygon, Polygon};
use glam::DVec2;
use outflow_building::geometry::{SegmentIndex, coord};
use outflow_formats::Geometry;
use outflow_scenario::ON_FLOORS;
use std::cell::OnceCell;

/// The kinds of entry that are drawn on several floors, beside those that lie on one.
const BETWEEN_FLOORS: [&str; 3] = ["stair", "stairwell", "lift"];
/// The ways that seats face, a quarter turn apart.
pub(super) const COMPASS: [&str; 4] = ["east", "north", "west", "south"];
/// Metres from the origin beyond every survey grid.
const FARTHEST: f64 = 1e9;

#[derive(Default)]
pub(super) struct Sketch {
    /// The floor in hand, and then the others that are as high.
    pub floors: Vec<Level>,
    pub lists: Vec<List>,
    pub figures: Vec<Figure>,
    pub drawn: Drawn,
    /// The sides of the figures, and for each its figure and its place in that.
    index: OnceCell<(SegmentIndex, Vec<(usize, usize)>)>,
}

/// A floor with its areas.
pub(super) struct Level {
    pub floor: Floor,
    pub walkable: MultiPolygon,
    pub obstacles: Vec<Polygon>,
}

impl Level {
    pub fn is_walkable(&self, point: DVec2) -> bool {
        let at = coord(point);
        self.walkable.intersects(&at) && !self.obstacles.iter().any(|it| it.intersects(&at))
    }
}

/// The shapes of one key.
pub(super) struct List {
    pub entry: EntryId,
    pub key: Key,
    pub shapes: Vec<Geometry>,
}

impl Sketch {
    /// Floors with their walls, obstacles and seats alone.
    pub fn bare<'a>(document: &Document, floors: impl IntoIterator<Item = &'a Floor>) -> Self {
        let mut sketch = Self::default();
        for (index, floor) in floors.into_iter().enumerate() {
            sketch.add_entry(document, floor.id, index, &[]);
            let areas = |key: &str| sketch.shapes(floor.id, key).iter().filter_map(polygon);
            let level = Level {
                floor: floor.clone(),
                walkable: areas("walkable").collect(),
                obstacles: areas("obstacles").collect(),
            };
            sketch.floors.push(level);
        }
        sketch
    }

    /// All that is on a floor, and on the others of `all` that are as high.
    pub fn new(document: &Document, floor: &Floor, all: &[Floor], lifts: &LiftSizes) -> Self {
        let beside = all
            .iter()
            .filter(|it| it.name != floor.name && is_level(it, floor));
        let shown = Vec::from_iter(std::iter::once(floor).chain(beside));
        let mut sketch = Self::bare(document, shown.iter().copied());
        let names = Vec::from_iter(shown.iter().enumerate().map(|(at, it)| (at, &*it.name)));
        let entries = sketch.add_entries(document, &names, &[]);
        sketch.drawn = Drawn::new(&mut sketch, document, &entries, all, lifts);
        sketch
    }

    /// Adds what lies only on other copies of its repeated floors, since it moves with them.
    pub fn add_copies(&mut self, document: &Document, all: &[Floor]) {
        let copy = |floor| {
            let Floor { id, name, .. }: &Floor = floor;
            let at =
                (self.floors.iter()).position(|it| it.floor.id == *id && it.floor.name != *name);
            Some((at?, name.as_str()))
        };
        let names = Vec::from_iter(all.iter().filter_map(copy));
        let mut known = Vec::from_iter(self.lists.iter().map(|list| list.entry));
        known.sort();
        self.add_entries(document, &names, &known);
        self.index.take();
    }

    /// Adds the entries on some floors, but for those `known`, and gives each with its floor.
    fn add_entries(
        &mut self,
        document: &Document,
        floors: &[(usize, &str)],
        known: &[EntryId],
    ) -> Vec<(EntryId, usize)> {
        let all =
            (ON_FLOORS.into_iter().chain(BETWEEN_FLOORS)).flat_map(|kind| document.entries(kind));
        let on_floor = |entry| {
            let &(floor, _) = floors.iter().find(|it| document.is_on(entry, it.1))?;
            Some((entry, floor))
        };
        let new = all.filter(|entry| known.binary_search(entry).is_err());
        let found = Vec::from_iter(new.filter_map(on_floor));
        for &(entry, floor) in &found {
            self.add_entry(document, entry, floor, floors);
        }
        found
    }

    fn add_entry(
        &mut self,
        document: &Document,
        entry: EntryId,
        floor: usize,
        floors: &[(usize, &str)],
    ) {
        for key in document.geometry_keys(entry) {
            // The checker says what is wrong with one that cannot be read.
            let shapes = document.shapes(entry, key.clone()).unwrap_or_default();
            let is_sound = |at: DVec2| at.is_finite() && at.abs().max_element() < FARTHEST;
            if shapes.is_empty() || !shapes.iter().flat_map(Geometry::points).all(is_sound) {
                continue;
            }
            let is_elsewhere = |on| floors.iter().all(|it| it.1 != on);
            if floor_of_target(document, entry, &key).is_some_and(is_elsewhere) {
                continue;
            }
            let name = fields(&key);
            let end = name.strip_suffix(".line").map(|end| {
                let on = text(document, entry, &format!("{end}.floor"));
                floors.iter().find(|it| Some(it.1) == on).map(|it| it.0)
            });
            let block = match key.0.get(1) {
                Some(&Step::Index(block)) => Some(block),
                _ => None,
            };
            for (shape, geometry) in shapes.iter().enumerate() {
                let (rings, is_ring) = match geometry {
                    Geometry::Point(point) => (vec![vec![*point]], false),
                    Geometry::Line(line) => (vec![line.clone()], false),
                    Geometry::Polygon(rings) => (rings.clone(), true),
                };
                for (ring, points) in rings.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
                    let (role, piece) = match (entry.kind, name.as_str()) {
                        ("floor", "walkable") if ring == 0 => (Role::Outline, None),
                        ("floor", "walkable") => (Role::Solid, Some(Piece::Hole(shape, ring))),
                        ("floor", "obstacles") => (Role::Solid, Some(Piece::Obstacle(shape))),
                        ("floor", "walls") => (Role::Wall, Some(Piece::Wall(shape))),
                        ("floor", "seats.area") => (Role::Seats, block.map(Piece::Seats)),
                        ("stair", _) if end.flatten().is_some() => (Role::Opening, None),
                        ("stair", _) | ("gauge", "line") => (Role::Line, None),
                        (_, "line") => (Role::Opening, None),
                        (_, "area") => (Role::Area, None),
                        (_, "positions") => (Role::Point, Some(Piece::Position(shape))),
                        (_, "at") => (Role::Point, None),
                        _ => (Role::Target, None),
                    };
                    let list = self.lists.len();
                    self.figures.push(Figure {
                        item: Item { entry, piece },
                        role,
                        floor: end.flatten().unwrap_or(floor),
                        source: Some(Source { list, shape, ring }),
                        bounds: Bounds::around(points.iter().copied()),
                        points,
                        is_ring,
                    });
                }
            }
            self.lists.push(List { entry, key, shapes });
        }
    }

    /// Adds a figure that is written nowhere, and only stands for its entry.
    fn add_derived(&mut self, entry: EntryId, floor: usize, role: Role, points: Vec<DVec2>) {
        self.figures.push(Figure {
            item: entry.into(),
            role,
            floor,
            source: None,
            is_ring: points.len() > 2,
            bounds: Bounds::around(points.iter().copied()),
            points,
        });
    }

    pub fn shapes(&self, entry: EntryId, key: impl Into<Key>) -> &[Geometry] {
        let key = key.into();
        let list = (self.lists.iter()).find(|it| it.entry == entry && it.key == key);
        list.map_or(&[], |list| &list.shapes)
    }

    /// The place among its floors of the one on which a point can be walked.
    pub fn floor_at(&self, point: DVec2) -> Option<usize> {
        self.floors.iter().position(|it| it.is_walkable(point))
    }

    /// The box round the figures that are `wanted`.
    pub fn bounds(&self, wanted: impl Fn(&Figure) -> bool) -> Bounds {
        let all = self.figures.iter().filter(|it| wanted(it));
        Bounds::around(all.flat_map(|it| [it.bounds.min, it.bounds.max]))
    }
}

/// Whether two floors are shown together.
pub(super) fn is_level(one: &Floor, other: &Floor) -> bool {
    (one.elevation - other.elevation).abs() < 0.01
}

/// A key without its indices, as in `seats.area`.
fn fields(key: &Key) -> String {
    let fields = key.0.iter().filter_map(|step| match step {
        Step::Field(field) => Some(field.as_str()),
        Step::Index(_) => None,
    });
    Vec::from_iter(fields).join(".")
}

/// The floor that a goal or a journey's stop is on, if that is not its population's.
fn floor_of_target<'a>(document: &'a Document, entry: EntryId, key: &Key) -> Option<&'a str> {
    match &key.0[..] {
        [Step::Field(field)] if field == "goal" => text(document, entry, "goal_floor"),
        [Step::Field(field), Step::Index(stop), ..] if field == "journey" => {
            let floor = |stop| document.get(entry, Key::top(field).index(stop).field("floor"));
            (0..=*stop).rev().find_map(floor)?.as_str()
        }
        _ => None,
    }
}

/// The finite number at a key.
pub(super) fn number(document: &Document, entry: EntryId, key: impl Into<Key>) -> Option<f64> {
    crate::document::number(document.get(entry, key)?).filter(|it| it.is_finite())
}

pub(super) fn text<'a>(document: &'a Document, entry: EntryId, key: &str) -> Option<&'a str> {
    document.get(entry, key)?.as_str()
}

/// The key that overrides the length of an entry's lines.
pub(super) fn width_key(entry: EntryId) -> Option<&'static str> {
    match entry.kind {
        "exit" | "door" | "stair" => Some("width"),
        "stairwell" => Some("door_width"),
        _ => None,
    }
}
