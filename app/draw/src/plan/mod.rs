//! A building made ready to draw. Points are metres from its middle, so that a plan in a survey
//! grid keeps its precision.

mod layout;
mod storeys;

pub use layout::{Camera, Layout, Panel};
pub use storeys::Storey;

use crate::canvas::{Rect, Polygons};
use geo::{BoundingRect, LineString, MultiPolygon};
use glam::{DVec2, Vec2};
use outflow_building::{Building, GateKind, StairKind, SurfaceKind};

/// Metres between the treads that are drawn.
const GOING: f32 = 0.28;

/// The shapes of a building.
pub struct Drawing {
    origin: DVec2,
    pub(crate) surfaces: Vec<Surface>,
    /// The exits, then the doors, then the stairs.
    pub gates: Vec<Gate>,
    /// The storeys, from the lowest.
    pub storeys: Vec<Storey>,
}

/// A floor or a flight.
pub(crate) struct Surface {
    pub is_flight: bool,
    pub walkable: Polygons,
    /// All that its outer walls enclose.
    pub envelope: Polygons,
    pub walls: Vec<[Vec2; 2]>,
    /// A flight's treads, and the arrow that points up it.
    pub treads: Vec<[Vec2; 2]>,
    pub bounds: Rect,
}

/// An exit, a door or a stair.
pub struct Gate {
    /// Its name in the scenario.
    pub name: String,
    /// What it is.
    pub kind: GateKind,
    /// The floor that it is on, or the flight that it is.
    pub surface: usize,
    /// Its ends; a stair's is across the middle of the flight.
    pub line: [Vec2; 2],
    /// A unit vector across the line: for an exit, away from the building.
    pub outward: Vec2,
}

impl Drawing {
    /// Prepares every surface.
    pub fn new(building: &Building) -> Self {
        let first = building.surfaces().first();
        let middle = first.and_then(|floor| floor.outline.bounding_rect());
        let mut drawing = Self {
            origin: middle.map_or(DVec2::ZERO, |bounds| bounds.center().x_y().into()),
            surfaces: Vec::new(),
            gates: Vec::new(),
            storeys: Vec::new(),
        };
        let surfaces = 0..building.surfaces().len();
        drawing.surfaces = surfaces.map(|at| drawing.surface(building, at)).collect();
        let gates = 0..building.gates().len();
        drawing.gates = gates.map(|at| drawing.gate(building, at)).collect();
        drawing.storeys = storeys::group(building, &drawing.surfaces);
        drawing
    }

    /// A point of the user's plan.
    #[inline]
    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.origin).as_vec2()
    }

    pub(crate) fn in_plan(&self, point: Vec2) -> DVec2 {
        self.origin + point.as_dvec2()
    }

    /// The storey on which people on a floor or a flight are always shown.
    pub fn storey_of(&self, surface: usize) -> Option<usize> {
        (self.storeys.iter()).position(|storey| storey.own.contains(&surface))
    }

    /// An area of the user's plan.
    pub(crate) fn polygons(&self, area: &MultiPolygon) -> Polygons {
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

    fn surface(&self, building: &Building, index: usize) -> Surface {
        let surface = &building.surfaces()[index];
        let walkable = self.polygons(&surface.outline);
        let sides = walkable.rings().flat_map(|ring| ring.windows(2));
        let mut walls: Vec<_> = sides.map(|side| [side[0], side[1]]).collect();
        walls.extend(surface.thin_walls.iter().map(|&wall| self.line(wall)));
        // Furniture against an outer wall notches the outline, but not what was drawn.
        let drawn = building.plan().floors.get(index);
        let drawn = drawn.map_or(&surface.outline, |floor| &floor.walkable);
        if let [whole] = &drawn.0[..] {
            walls.extend(
                self.points(whole.exterior())
                    .windows(2)
                    .map(|side| [side[0], side[1]]),
            );
        }
        let bounds = Rect::around(walls.iter().flatten().copied());
        let plan = building.plan();
        let exits = plan.exits.iter().map(|exit| (exit.floor, exit.line));
        let ends = plan
            .stairs
            .iter()
            .flat_map(|stair| [stair.bottom, stair.top]);
        let openings = exits.chain(ends.map(|end| (end.floor, end.line)));
        let mut treads = Vec::new();
        if let SurfaceKind::Stair(kind) = surface.kind {
            let [bottom, top] = self.flight(building, index - plan.floors.len());
            walls = vec![[bottom[0], top[0]], [bottom[1], top[1]]];
            treads = steps(bottom, top, kind);
        }
        for (_, opening) in openings.filter(|&(floor, _)| floor == index) {
            let opening = self.line(opening);
            walls = (walls.iter().flat_map(|&wall| beside(wall, opening))).collect();
        }
        let outer = |polygon: &geo::Polygon| vec![self.points(polygon.exterior())];
        Surface {
            is_flight: surface.kind != SurfaceKind::Floor,
            envelope: Polygons::new(drawn.iter().map(outer).collect()),
            walkable,
            walls,
            treads,
            bounds,
        }
    }

    /// A stair's bottom and top lines, turned so that its sides do not cross.
    fn flight(&self, building: &Building, stair: usize) -> [[Vec2; 2]; 2] {
        let stair = &building.plan().stairs[stair];
        let [[a, b], [c, d]] = [stair.bottom.line, stair.top.line].map(|line| self.line(line));
        let is_twisted = a.distance(c) + b.distance(d) > a.distance(d) + b.distance(c);
        [[a, b], if is_twisted { [d, c] } else { [c, d] }]
    }

    fn gate(&self, building: &Building, index: usize) -> Gate {
        let (gate, plan) = (&building.gates()[index], building.plan());
        let (mut surface, mut line) = (gate.floor, self.line(gate.line));
        if gate.kind == GateKind::Stair {
            let stair = index - plan.exits.len() - plan.doors.len();
            let [bottom, top] = self.flight(building, stair);
            surface = plan.floors.len() + stair;
            line = [bottom[0].midpoint(top[0]), bottom[1].midpoint(top[1])];
        }
        let across = (line[1] - line[0]).perp().normalize_or(Vec2::Y);
        let middle = line[0].midpoint(line[1]);
        let sheet = &building.sheets()[gate.floor];
        let is_walkable =
            |side: Vec2| sheet.contains(sheet.from_plan(self.in_plan(middle + side * 0.1)));
        // A doorway has floor on both sides.
        let points_out = match (is_walkable(across), is_walkable(-across)) {
            (ahead, behind) if ahead != behind => behind,
            _ => across.dot(middle - self.surfaces[surface].bounds.centre()) > 0.0,
        };
        Gate {
            name: gate.name.clone(),
            kind: gate.kind,
            surface,
            line,
            outward: if points_out { across } else { -across },
        }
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

fn steps(bottom: [Vec2; 2], top: [Vec2; 2], kind: StairKind) -> Vec<[Vec2; 2]> {
    let across = |share: f32| [0, 1].map(|side| bottom[side].lerp(top[side], share));
    let [low, high] = [0.1, 0.9].map(|share| across(share)[0].midpoint(across(share)[1]));
    let count = match kind {
        StairKind::Ramp => 1,
        _ => ((bottom[0].distance(top[0]) / GOING) as u16).clamp(1, 200),
    };
    let treads = (0..=count).map(|step| across(f32::from(step) / f32::from(count)));
    let back = (low - high).normalize_or_zero() * 0.3;
    let barbs = [back.perp(), -back.perp()].map(|side| [high, high + back + side * 0.7]);
    treads.chain([[low, high]]).chain(barbs).collect()
}
