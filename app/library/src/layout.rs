//! What a scenario's building has, by name.

use crate::Error;
use geo::{Intersects, MultiPolygon, Point, Polygon};
use outflow_building::{DVec2, GateKind, Surface};
use outflow_engine::Model;
use outflow_sdk::Destination;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Where someone can be sent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// The nearest open one of their exits.
    NearestExit,
    /// The exit of this name, or else the place, the room or the door.
    Named(&'a str),
    /// Metres east and north on the floor or the stair of this name, or else on their own.
    Point(Option<&'a str>, [f64; 2]),
}

/// Finds the destinations of targets.
#[doc(hidden)]
pub struct Destinations {
    named: Vec<(String, Destination)>,
    surfaces: Vec<(String, MultiPolygon)>,
}

impl Destinations {
    pub(crate) fn new(model: &Model) -> Self {
        let (building, setup) = (model.building(), model.setup());
        let exits = (setup.plan.exits.iter().zip(0..))
            .map(|(exit, index)| (exit.name.clone(), Destination::Exit(index)));
        let places = (setup.places.iter().zip(0..))
            .map(|(place, index)| (place.name.clone(), Destination::Place(index)));
        let rooms = (building.rooms().iter().zip(0..))
            .map(|(room, index)| (room.name.clone(), Destination::Room(index)));
        let doors = (setup.plan.doors.iter().zip(0..))
            .map(|(door, index)| (door.name.clone(), Destination::Door(index)));
        let outline = |surface: &Surface| (surface.name.clone(), surface.outline.clone());
        Self {
            named: exits.chain(places).chain(rooms).chain(doors).collect(),
            surfaces: building.surfaces().iter().map(outline).collect(),
        }
    }

    /// For someone who is on the floor or the stair of this index.
    pub fn find(&self, target: Target, own: usize) -> Result<Destination, Error> {
        let (floor, [x, y]) = match target {
            Target::NearestExit => return Ok(Destination::NearestExit),
            Target::Named(name) => {
                let names = self.named.iter().map(|it| it.0.as_str());
                return Ok(self.named[index_of("exit, place, room or door", name, names)?].1);
            }
            Target::Point(None, point) => (own, point),
            Target::Point(Some(name), point) => {
                let names = self.surfaces.iter().map(|it| it.0.as_str());
                (index_of("floor", name, names)?, point)
            }
        };
        let (name, outline) = &self.surfaces[floor];
        if !(x.is_finite() && y.is_finite() && outline.intersects(&Point::new(x, y))) {
            return Err(Error::input(format!("[{x}, {y}] is not on floor `{name}`")));
        }
        Ok(Destination::Point {
            floor: floor as u32,
            position: DVec2::new(x, y),
        })
    }
}

pub(crate) fn index_of<'a>(
    kind: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let index = names.clone().position(|known| known == name);
    index.ok_or_else(|| {
        Error::input(outflow_scenario::unknown(
            kind,
            name,
            &Vec::from_iter(names),
        ))
    })
}

/// An area is a list of pieces, each a list of rings with the outer one first.
pub(crate) fn describe(model: &Model) -> Value {
    let (building, setup) = (model.building(), model.setup());
    let floor = |index: usize| &building.surfaces()[index].name;
    let ends = |line: &[DVec2; 2]| line.map(|end| end.to_array());
    let surfaces = Vec::from_iter(building.surfaces().iter().map(|it| {
        let walls = Vec::from_iter(it.thin_walls.iter().map(ends));
        json!({ "name": it.name, "area": rings(&it.outline.0), "walls": walls })
    }));
    let gates = |kind| {
        Value::from_iter(building.gates_of(kind).map(
            |(_, it)| json!({ "name": it.name, "floor": floor(it.floor), "line": ends(&it.line) }),
        ))
    };
    let rooms = (building.rooms().iter())
        .map(|it| json!({ "name": it.name, "area": rings(&it.outline.0) }));
    let places =
        (setup.places.iter()).map(|it| json!({ "name": it.name, "area": rings(&it.area.0) }));
    let lifts = setup.plan.lifts.iter().map(|it| {
        let floors = Vec::from_iter(it.floors.iter().map(|&index| floor(index)));
        json!({ "floors": floors, "area": rings(&[it.outline()]) })
    });
    let populations = (setup.populations.iter()).map(|it| {
        let own = it.floor.filter(|_| it.each_floor.is_empty());
        json!({ "name": it.name, "floor": own.map(floor) })
    });
    let behaviours: BTreeSet<_> = (setup.populations.iter())
        .flat_map(|it| setup.types[it.pedestrian_type].collections.values())
        .flat_map(|order| order.iter().map(|entry| &entry.behaviour))
        .collect();
    let (floors, stairs) = surfaces.split_at(setup.plan.floors.len());
    json!({
        "time_step": setup.settings.time_step,
        "floors": floors,
        "stairs": stairs,
        "exits": gates(GateKind::Exit),
        "doors": gates(GateKind::Door),
        "rooms": Value::from_iter(rooms),
        "places": Value::from_iter(places),
        "lifts": Value::from_iter(lifts),
        "populations": Value::from_iter(populations),
        "behaviours": behaviours,
    })
}

fn rings(pieces: &[Polygon]) -> Value {
    Value::from_iter(pieces.iter().map(|piece| {
        let all = [piece.exterior()].into_iter().chain(piece.interiors());
        Value::from_iter(all.map(|ring| Value::from_iter(ring.coords().map(|at| [at.x, at.y]))))
    }))
}
