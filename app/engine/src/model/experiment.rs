//! Journeys, gauges and signs, fitted to the building.

use super::{Model, show};
use crate::{
    environment::{Landmark, Places, RouteCache, Spot},
    setup::{Gauge, GaugeShape, Setup, Sign, StopSite},
};
use geo::{BooleanOps, Euclidean, Length, LineString, MultiLineString};
use glam::{DVec2, Vec2};
use outflow_building::{Building, EdgeKind, Gate, Item, Problem, Region, Sheet, geometry::coord};
use std::f32::consts::TAU;

/// The radius in metres of the body for which stops are surveyed.
const BODY: f32 = 0.2;
/// Metres behind a door that people make for, where there is room: far enough not to brake in it.
const BEYOND: [f32; 4] = [1.0, 0.7, 0.45, 0.25];
/// Metres between the points that they choose from, and the most of those.
const SPACING: f32 = 0.25;
const MOST_POINTS: f32 = 40.0;
/// Metres by which a sign may hang outside its floor, as on a wall.
const OFF_WALL: [f32; 3] = [0.05, 0.15, 0.3];
/// Metres by which a gauge may lie outside its floor, as on an exit.
const ON_EDGE: f64 = 0.01;

/// Where the path to a stop ends: at the nearest of some points.
pub(crate) struct Waypoint {
    pub sheet: u32,
    pub points: Vec<Vec2>,
}

#[derive(Default)]
pub(crate) struct Apparatus {
    pub waypoints: Vec<Waypoint>,
    /// For each stop of each population, the numbers of its waypoints: one on each side of a
    /// door, and otherwise the same twice.
    pub stops: Vec<Vec<[u32; 2]>>,
    /// For each floor, its signs' indices, with where they are seen.
    pub signs: Vec<Vec<(usize, Vec2)>>,
    /// The walkable metres or square metres of each gauge.
    pub gauge_sizes: Vec<f64>,
}

impl Apparatus {
    pub fn new(
        setup: &Setup,
        building: &Building,
        route_cache: &RouteCache,
        places: &Places,
    ) -> Result<Self, Problem> {
        let mut all = Self::default();
        for (index, population) in setup.populations.iter().enumerate() {
            let mut stops = Vec::new();
            for (at, stop) in population.journey.stops.iter().enumerate() {
                let found =
                    waypoints(stop.site, building, route_cache, places).map_err(|cause| {
                        let message =
                            format!("the journey of population `{}` {cause}", population.name);
                        Problem::new(Item::Population(index), "journey", message).at(at)
                    })?;
                let first = all.waypoints.len();
                all.waypoints.extend(found);
                stops.push([first, all.waypoints.len() - 1].map(|it| it as u32));
            }
            all.stops.push(stops);
        }
        for (index, sign) in setup.signs.iter().enumerate() {
            let at = face(sign, &building.sheets()[sign.floor]).ok_or_else(|| {
                let (name, floor) = (&sign.name, &building.surfaces()[sign.floor].name);
                let message = format!("sign `{name}` is outside the walkable area of floor `{floor}`, or faces away from it");
                Problem::new(Item::Sign(index), "at", message)
            })?;
            all.signs.resize(setup.plan.floors.len(), Vec::new());
            all.signs[sign.floor].push((index, at));
        }
        let sizes = setup.gauges.iter().enumerate();
        all.gauge_sizes =
            (sizes.map(|(index, gauge)| size(index, gauge, building))).collect::<Result<_, _>>()?;
        Ok(all)
    }
}

impl Model {
    /// The sheet and the points at which the way of a body of some radius to a landmark ends.
    pub(crate) fn points_of(&self, landmark: Landmark, radius: f32) -> (usize, Vec<Vec2>) {
        let building = self.building();
        match landmark {
            Landmark::Waypoint(number) => {
                let end = &self.apparatus.waypoints[number as usize];
                (end.sheet as usize, end.points.clone())
            }
            Landmark::Room(room) => {
                let room = &building.rooms()[room as usize];
                (
                    room.floor,
                    vec![building.sheets()[room.floor].from_plan(room.inside)],
                )
            }
            Landmark::Door(door) => {
                let gate = &building.gates()[self.setup().plan.exits.len() + door as usize];
                let [a, b] = gate
                    .line
                    .map(|end| building.sheets()[gate.floor].from_plan(end));
                let across = (b - a).normalize().perp() * (radius + 0.1);
                (
                    gate.floor,
                    vec![a.midpoint(b) + across, a.midpoint(b) - across],
                )
            }
        }
    }
}

/// One or two. An error is the end of a sentence about the journey.
fn waypoints(
    site: StopSite,
    building: &Building,
    route_cache: &RouteCache,
    places: &Places,
) -> Result<Vec<Waypoint>, String> {
    let spot = match site {
        StopSite::Place(place) => {
            let area = &places.areas[place];
            Spot::new(area.region.floor(), area.anchor)
        }
        StopSite::Point { floor, at, .. } => {
            let spot = Spot::from_plan(building, floor, at);
            let point = format!(
                "{} on floor `{}`",
                show(at),
                building.surfaces()[floor].name
            );
            if !building.sheets()[floor].contains(spot.at) {
                return Err(format!(
                    "leads to {point}, which is outside the walkable area"
                ));
            } else if route_cache.admission(BODY, true).way(spot).is_none() {
                return Err(format!(
                    "leads to {point}, from where no exit can be reached"
                ));
            }
            spot
        }
        StopSite::Door(gate) => {
            let gate = &building.gates()[gate];
            let sides = [1.0, -1.0].map(|side| behind(gate, side, &building.sheets()[gate.floor]));
            let found = Vec::from_iter(sides.into_iter().flatten());
            return match found.is_empty() {
                true => Err(format!(
                    "leads through door `{}`, where there is no room to stand",
                    gate.name
                )),
                false => Ok(found),
            };
        }
    };
    let (sheet, points) = (spot.sheet, vec![spot.at]);
    Ok(vec![Waypoint { sheet, points }])
}

/// A row of points on one side of a door, if that has any floor.
fn behind(gate: &Gate, side: f32, sheet: &Sheet) -> Option<Waypoint> {
    let [a, b] = gate.line.map(|end| sheet.from_plan(end));
    let (along, width) = (b - a).normalize_and_length();
    let (across, play) = (along.perp() * side, (width - 2.0 * BODY).max(0.0));
    let gaps = (play / SPACING).ceil().clamp(1.0, MOST_POINTS);
    let mut near = Vec::new();
    let reach = BEYOND[0] + BODY;
    sheet.edges_near(a.min(b) - reach, a.max(b) + reach, &mut near);
    let walls = (near.iter().map(|&it| &sheet.edges()[it as usize]))
        .filter(|edge| matches!(edge.kind, EdgeKind::Wall | EdgeKind::Portal { .. }));
    let point = |number: u32| {
        let from = a.midpoint(b) + along * play * (number as f32 / gaps - 0.5) + across * 0.01;
        let is_free = |&metres: &f32| {
            let ray = across * (metres + BODY);
            walls.clone().all(|wall| wall.meets(from, ray).is_none())
        };
        let metres = BEYOND.into_iter().find(is_free)?;
        sheet.contains(from).then(|| from + across * metres)
    };
    let points = Vec::from_iter((0..=gaps as u32).filter_map(point));
    (!points.is_empty()).then_some(Waypoint {
        sheet: gate.floor as u32,
        points,
    })
}

/// The point of the floor that stands for a sign's face.
fn face(sign: &Sign, sheet: &Sheet) -> Option<Vec2> {
    let around = (0..8).map(|eighth| Vec2::from_angle(TAU * eighth as f32 / 8.0));
    let ways = match sign.facing {
        Some(facing) => [0.0, 1.0, -1.0]
            .map(|aside| (facing + facing.perp() * aside).normalize().as_vec2())
            .to_vec(),
        None => around.collect(),
    };
    let at = sheet.from_plan(sign.at);
    let mut near =
        (OFF_WALL.iter()).flat_map(|&metres| ways.iter().map(move |&way| at + way * metres));
    near.find(|&point| sheet.contains(point))
}

fn size(index: usize, gauge: &Gauge, building: &Building) -> Result<f64, Problem> {
    let problem = |field, cause: String| {
        let message = format!("the {field} of gauge `{}` {cause}", gauge.name);
        Problem::new(Item::Gauge(index), field, message)
    };
    let surface = &building.surfaces()[gauge.surface];
    match &gauge.shape {
        GaugeShape::Area(area) => Region::drawn(building, gauge.surface, area)
            .map(|region| region.area())
            .map_err(|cause| problem("area", cause)),
        GaugeShape::Line(ends) => {
            let covered = walkable_length(*ends, &surface.outline);
            (covered > 0.0).then_some(covered).ok_or_else(|| {
                problem(
                    "line",
                    format!("lies outside the walkable area of `{}`", surface.name),
                )
            })
        }
    }
}

/// The metres of a line that lie in an area, or along its edge.
fn walkable_length([a, b]: [DVec2; 2], area: &geo::MultiPolygon) -> f64 {
    let beside = |side: f64| {
        let shift = (b - a).normalize().perp() * side * ON_EDGE;
        let line = LineString::new(vec![coord(a + shift), coord(b + shift)]);
        Euclidean.length(&area.clip(&MultiLineString::new(vec![line]), false))
    };
    match (beside(1.0), beside(-1.0)) {
        (left, right) if left.min(right) > 0.0 => left.min(right),
        (left, right) => left.max(right),
    }
}
