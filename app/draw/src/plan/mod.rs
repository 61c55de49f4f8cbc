//! A building made ready to draw. Points are metres from its middle, so that a plan in a survey
//! grid keeps its precision.

mod flight;
mod labels;
mod layout;
mod lifts;
mod paint;
mod rooms;
mod setup;
mod stairs;
mod underfoot;

pub use labels::{Label, Labels};
pub use layout::{Camera, Layout, Panel};
pub use underfoot::Spot;
pub(crate) use {
    flight::Course,
    lifts::Shaft,
    setup::{SIGN_REACH, paint_sign},
    underfoot::{OnPlan, Underfoot},
};

use crate::{
    axonometric::Relief,
    canvas::{Polygons, Rect},
};
use geo::{BoundingRect, Intersects, LineString, MultiPolygon};
use glam::{DVec2, Vec2};
use outflow_building::{Building, Floor, GateKind, Item, Plan, Stair, Storey};
use std::sync::OnceLock;

/// The shapes of a building.
#[derive(Default)]
pub struct Drawing {
    origin: DVec2,
    pub(crate) surfaces: Vec<Surface>,
    /// The exits, then the doors, then the stairs.
    pub gates: Vec<Gate>,
    /// From the lowest.
    pub storeys: Vec<Storey>,
    pub(crate) shafts: Vec<Shaft>,
    stairwells: Vec<stairs::Stairwell>,
    /// Those that have a drive: the index of each among the gates, and among the stairs.
    escalators: Vec<(usize, usize)>,
    rooms: OnceLock<Vec<rooms::Room>>,
    pub(crate) relief: OnceLock<Relief>,
}

/// A floor or a flight.
pub(crate) struct Surface {
    pub walkable: Polygons,
    /// All that a floor's outer walls enclose.
    pub envelope: Polygons,
    pub walls: Vec<[Vec2; 2]>,
    /// A flight's treads, and the arrow that points up it.
    pub treads: Vec<[Vec2; 2]>,
    pub bounds: Rect,
    /// A floor before its obstacles were taken out.
    pub drawn: Polygons,
    /// The landings of stairwells that are joined on to a floor.
    pub enclosures: Vec<(Rect, Polygons)>,
    /// Metres; a flight's is that of its bottom.
    pub elevation: f32,
    /// A flight's.
    pub course: Option<Course>,
}

/// An exit, a door or a stair.
pub struct Gate {
    /// Its name in the scenario; for a flight of a stairwell, that stairwell's.
    pub name: String,
    /// What it is.
    pub kind: GateKind,
    /// The floor that it is on, or the flight that it is.
    pub surface: usize,
    /// Its ends; a stair's is across the middle of the flight.
    pub line: [Vec2; 2],
    /// For an exit, the unit vector away from the building.
    pub(crate) outward: Option<Vec2>,
    /// Whether another flight of its stairwell has the label, as the last up to a door does.
    pub(crate) is_unlabelled: bool,
    /// The index of the stairwell that it is a door or a flight of.
    stairwell: Option<usize>,
}

impl Drawing {
    /// A building as it is simulated.
    pub fn new(building: &Building) -> Self {
        let surfaces = building.surfaces().iter();
        let surfaces = surfaces.map(|it| (&it.outline, it.thin_walls.clone()));
        let lines = building.gates().iter().map(|gate| gate.line);
        Self::of(building.plan(), surfaces, lines)
    }

    /// A plan without obstacles that may not make a building, for want of an exit for example.
    pub fn unchecked(plan: &Plan) -> Self {
        let ends = |line: geo::Line| [line.start, line.end].map(|end| end.x_y().into());
        let floors = plan.floors.iter().map(|floor| {
            let walls = floor.walls.iter().flat_map(LineString::lines);
            (&floor.walkable, walls.map(ends).collect())
        });
        let flights = Vec::from_iter(plan.stairs.iter().map(Stair::footprint));
        let surfaces = floors.chain(flights.iter().map(|flight| (flight, Vec::new())));
        let lines = plan.exits.iter().chain(&plan.doors).map(|it| it.line);
        Self::of(plan, surfaces, lines)
    }

    /// Takes each surface's outline and thin walls, and the lines of the exits and doors.
    fn of<'a>(
        plan: &Plan,
        surfaces: impl Iterator<Item = (&'a MultiPolygon, Vec<[DVec2; 2]>)>,
        lines: impl Iterator<Item = [DVec2; 2]>,
    ) -> Self {
        let (outlines, thin_walls): (Vec<_>, Vec<_>) = surfaces.unzip();
        let first = outlines.first().and_then(|floor| floor.bounding_rect());
        let mut drawing = Self {
            origin: first.map_or(DVec2::ZERO, |bounds| bounds.center().x_y().into()),
            storeys: plan.storeys(&outlines),
            ..Self::default()
        };
        for (index, floor) in plan.floors.iter().enumerate() {
            drawing.add_floor(floor, outlines[index], &thin_walls[index]);
        }
        for part in &plan.enclosures {
            let area = drawing.polygons(&part.shape.clone().into());
            (drawing.surfaces[part.floor].enclosures).push((area.bounds(), area));
        }
        let exits = plan.exits.iter().map(|exit| (exit, GateKind::Exit));
        let doors = plan.doors.iter().map(|door| (door, GateKind::Door));
        for ((opening, kind), line) in exits.chain(doors).zip(lines) {
            let (line, floor) = (drawing.line(line), opening.floor);
            let is_exit = kind == GateKind::Exit;
            drawing.gates.push(Gate {
                name: opening.name.clone(),
                kind,
                surface: floor,
                line,
                outward: is_exit.then(|| drawing.outward(line, floor, outlines[floor])),
                is_unlabelled: false,
                stairwell: None,
            });
            if is_exit || !plan.enclosures.is_empty() {
                drawing.open_wall(floor, line);
            }
        }
        let flights = plan.stairs.iter().zip(&outlines[plan.floors.len()..]);
        for (index, (stair, outline)) in flights.enumerate() {
            (drawing.escalators).extend(stair.drive.map(|_| (drawing.gates.len(), index)));
            let is_unlabelled = plan.stairwell_of(Item::Floor(stair.top.floor)).is_some();
            drawing.add_flight(stair, outline, is_unlabelled);
        }
        drawing.add_stairwells(plan);
        plan.lifts.iter().for_each(|lift| drawing.add_lift(lift));
        drawing
    }

    /// A point of the user's plan.
    #[inline]
    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.origin).as_vec2()
    }

    /// Where a point is in the user's plan.
    pub fn in_plan(&self, point: Vec2) -> DVec2 {
        self.origin + point.as_dvec2()
    }

    /// A point of a floor or a flight, with its elevation.
    pub(crate) fn spot(&self, surface: usize, at: Vec2) -> Spot {
        self.spot_near(surface, at, self.surfaces[surface].elevation)
    }

    /// The same, on that turn of a spiral which is nearest to an elevation.
    pub(crate) fn spot_near(&self, surface: usize, at: Vec2, near: f32) -> Spot {
        let own = &self.surfaces[surface];
        let climbed = own.course.as_ref().map(|it| it.elevation_under(at, near));
        (surface, at.extend(climbed.unwrap_or(own.elevation)))
    }

    /// The storey on which people on a floor or a flight are always shown.
    pub fn storey_of(&self, surface: usize) -> Option<usize> {
        (self.storeys.iter()).position(|storey| storey.surfaces.contains(&surface))
    }

    /// What the plan of a storey covers.
    pub fn bounds(&self, storey: usize) -> Rect {
        let all = self.storeys[storey].shown();
        let all = all.map(|surface| self.surfaces[surface].bounds);
        Rect::around(all.flat_map(|bounds| [bounds.min, bounds.max]))
    }

    /// An area of the user's plan.
    pub fn polygons(&self, area: &MultiPolygon) -> Polygons {
        let rings = |polygon: &geo::Polygon| {
            let rings = std::iter::once(polygon.exterior()).chain(polygon.interiors());
            rings.map(|ring| self.points(ring)).collect()
        };
        Polygons::new(area.iter().map(rings).collect())
    }

    fn points(&self, line: &LineString) -> Vec<Vec2> {
        (line.coords().map(|at| self.local(at.x_y().into()))).collect()
    }

    fn line(&self, line: [DVec2; 2]) -> [Vec2; 2] {
        line.map(|end| self.local(end))
    }

    /// `outline` is what the obstacles leave of the floor.
    fn add_floor(&mut self, floor: &Floor, outline: &MultiPolygon, thin: &[[DVec2; 2]]) {
        let drawn = &floor.walkable;
        let outer = |polygon: &geo::Polygon| vec![self.points(polygon.exterior())];
        let envelope = Polygons::new(drawn.iter().map(outer).collect());
        let walkable = self.polygons(outline);
        // Furniture against an outer wall notches the outline, but not what was drawn.
        let is_notched = drawn.0.len() == 1 && drawn != outline;
        let rings = (walkable.rings()).chain(envelope.rings().filter(|_| is_notched));
        let sides = rings.flat_map(|ring| ring.windows(2).map(|side| [side[0], side[1]]));
        let walls = Vec::from_iter(sides.chain(thin.iter().map(|&wall| self.line(wall))));
        self.surfaces.push(Surface {
            bounds: Rect::around(walls.as_flattened().iter().copied()),
            walkable,
            envelope,
            walls,
            treads: Vec::new(),
            drawn: self.polygons(drawn),
            enclosures: Vec::new(),
            elevation: floor.elevation as f32,
            course: None,
        });
    }

    fn add_flight(&mut self, stair: &Stair, outline: &MultiPolygon, is_unlabelled: bool) {
        let lines = Vec::from_iter(stair.lines().into_iter().map(|line| self.line(line)));
        self.open_wall(stair.bottom.floor, lines[0]);
        self.open_wall(stair.top.floor, lines[lines.len() - 1]);
        let elevation = [stair.bottom, stair.top].map(|end| self.surfaces[end.floor].elevation);
        let course = Course::new(stair, lines.clone(), elevation);
        self.gates.push(Gate {
            name: stair.name.clone(),
            kind: GateKind::Stair,
            surface: self.surfaces.len(),
            line: course.across(0.5),
            outward: None,
            is_unlabelled,
            stairwell: None,
        });
        self.surfaces.push(Surface {
            walkable: self.polygons(outline),
            envelope: Polygons::default(),
            walls: course.walls(),
            treads: course.markings(stair),
            bounds: Rect::around(lines.concat()),
            drawn: Polygons::default(),
            enclosures: Vec::new(),
            elevation: elevation[0],
            course: Some(course),
        });
    }

    fn open_wall(&mut self, floor: usize, opening: [Vec2; 2]) {
        let walls = &mut self.surfaces[floor].walls;
        *walls = (walls.iter().flat_map(|&wall| beside(wall, opening))).collect();
    }

    fn outward(&self, [a, b]: [Vec2; 2], floor: usize, outline: &MultiPolygon) -> Vec2 {
        let (across, middle) = ((b - a).perp().normalize_or(Vec2::Y), a.midpoint(b));
        let is_walkable = |side: Vec2| {
            let DVec2 { x, y } = self.in_plan(middle + side * 0.1);
            outline.intersects(&geo::Coord { x, y })
        };
        // An exit in a doorway has floor on both sides.
        let points_out = match (is_walkable(across), is_walkable(-across)) {
            (ahead, behind) if ahead != behind => behind,
            _ => across.dot(middle - self.surfaces[floor].bounds.centre()) > 0.0,
        };
        if points_out { across } else { -across }
    }
}

/// What is left of a wall beside an opening that may lie along it.
fn beside([a, b]: [Vec2; 2], opening: [Vec2; 2]) -> impl Iterator<Item = [Vec2; 2]> {
    let (along, length) = (b - a).normalize_and_length();
    let is_on_it = opening
        .iter()
        .all(|&end| along.perp_dot(end - a).abs() < 0.06);
    let [from, to] = opening.map(|end| along.dot(end - a).clamp(0.0, length));
    let parts = match is_on_it && from != to {
        true => [[a, a + along * from.min(to)], [a + along * from.max(to), b]],
        false => [[a, b], [b, b]],
    };
    parts.into_iter().filter(|[a, b]| a.distance(*b) > 1e-3)
}
