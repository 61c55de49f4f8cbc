//! A sketch as a plan of one storey, which the one drawing of plans then paints.

use super::{
    Role, Sketch,
    floors::{floors, take_obstacles},
    number, stairwell, text,
};
use crate::{
    Document, EntryId, Floor,
    tools::geometry::{Bounds, corners, polygon, resized},
};
use geo::MultiPolygon;
use glam::DVec2;
use outflow_building::{
    Lift, Opening, Plan, SNAP, Stair, StairEnd, StairKind,
    geometry::{Segment, point},
};
use outflow_draw::{canvas::Polygons, plan::Drawing};
use outflow_formats::Geometry;
use outflow_scenario::FLOOR;
use std::collections::BTreeMap;
use toml::Value;

/// The width and depth of each car by its name, as the last check found them.
pub(in crate::tools) type LiftSizes = BTreeMap<String, [f64; 2]>;

#[derive(Default)]
pub(in crate::tools) struct Drawn {
    pub drawing: Drawing,
    /// Whether each of its gates is open at the start.
    pub open: Vec<bool>,
    /// The obstacles and the rows of seats.
    pub solids: Vec<(Bounds, Polygons)>,
    pub seats: Vec<DVec2>,
    /// The rooms, populations, places, hazards and gauges that have an area.
    pub areas: Vec<(EntryId, Bounds, Polygons)>,
    /// What labels say of entries that the drawing does not name.
    pub captions: BTreeMap<EntryId, String>,
}

impl Drawn {
    /// Also adds the figures that follow from others. `entries` come with their floors.
    pub(super) fn new(
        sketch: &mut Sketch,
        document: &Document,
        entries: &[(EntryId, usize)],
        all: &[Floor],
        lifts: &LiftSizes,
    ) -> Self {
        let mut plan = floors(sketch, document);
        let mut captions = BTreeMap::new();
        let mut spread = 0.0;
        for &(entry, floor) in entries {
            let line = lines(sketch, document, entry, "line").first().copied();
            let doorway = || line.map(|line| sketch.on_edge_as_written(floor, line));
            let name = name(sketch, document, entry, floor);
            let mut bodies = Vec::new();
            match (entry.kind, line) {
                ("exit", Some(line)) => plan.exits.push(opening(document, entry, floor, line)),
                ("door", Some(line)) => plan.doors.push(opening(document, entry, floor, line)),
                ("stair", _) => {
                    let stair = stair(sketch, document, entry, floor);
                    let footprint = stair.iter().flat_map(Stair::footprint);
                    bodies.extend(footprint.map(|part| corners(part.exterior())));
                    plan.stairs.extend(stair);
                }
                ("stairwell", Some(line)) => {
                    let here = &sketch.floors[floor].floor;
                    let parts =
                        doorway().and_then(|it| stairwell::written(document, entry, it, here, all));
                    bodies.extend(parts.iter().flat_map(outlines));
                    parts.into_iter().for_each(|parts| append(&mut plan, parts));
                    plan.doors.push(opening(document, entry, floor, line));
                    captions.insert(entry, name);
                }
                ("lift", Some(line)) => {
                    let mut lift = car(doorway().unwrap_or(line));
                    lift.size = lifts.get(&name).copied().unwrap_or(lift.size);
                    bodies.push(corners(lift.outline().exterior()));
                    plan.lifts.push(Lift {
                        name,
                        floors: vec![floor],
                        ..lift
                    });
                }
                ("population", _) => {
                    let is_placed = ["area", "positions"]
                        .iter()
                        .any(|&key| !sketch.shapes(entry, key).is_empty());
                    // One that fills the floor or some rooms has a mark to be selected by.
                    if let Some(middle) = (!is_placed).then(|| middle(sketch, floor)).flatten() {
                        sketch.add_derived(
                            entry,
                            floor,
                            Role::Point,
                            vec![middle - DVec2::Y * spread],
                        );
                        spread += 1.2;
                    }
                    captions.insert(entry, people(document, entry, name));
                }
                _ => drop(captions.insert(entry, name)),
            }
            for body in bodies.into_iter().filter(|it| it.len() > 2) {
                sketch.add_derived(entry, floor, Role::Body, body);
            }
        }
        let solids = take_obstacles(&mut plan, sketch);
        let mut drawing = Drawing::unchecked(&plan);
        drawing.storeys.truncate(1);
        if let Some(storey) = drawing.storeys.first_mut() {
            storey.surfaces = (0..plan.floors.len() + plan.stairs.len()).collect();
            storey.rising.clear();
        }
        let filled = |area: MultiPolygon| {
            let corners = area.iter().flat_map(|part| part.exterior().coords());
            (
                Bounds::around(corners.copied().map(point)),
                drawing.polygons(&area),
            )
        };
        let areas = entries.iter().filter_map(|&(entry, _)| {
            let (bounds, area) = filled(
                sketch
                    .shapes(entry, "area")
                    .iter()
                    .filter_map(polygon)
                    .collect(),
            );
            (!bounds.is_empty()).then_some((entry, bounds, area))
        });
        let gates = plan.exits.iter().chain(&plan.doors).map(|it| it.open);
        Self {
            open: gates.chain(plan.stairs.iter().map(|it| it.open)).collect(),
            solids: solids.into_iter().map(|it| filled(it.into())).collect(),
            seats: plan.seats.iter().map(|seat| seat.at).collect(),
            areas: areas.collect(),
            captions,
            drawing,
        }
    }
}

impl Sketch {
    /// A line turned so that the floor is on its left, if that is on one side only.
    fn on_edge_as_written(&self, floor: usize, line: Segment) -> Segment {
        // A written line may miss its edge by a few centimetres.
        let left = line.direction().perp() * 2.0 * SNAP;
        match [left, -left].map(|side| self.floors[floor].is_walkable(line.at(0.5) + side)) {
            [false, true] => line.reversed(),
            _ => line,
        }
    }
}

/// A lift of about the usual size, behind a doorway that has its floor on the left.
pub(in crate::tools) fn car(line: Segment) -> Lift {
    Lift {
        name: String::new(),
        floors: Vec::new(),
        discharge: 0,
        line: [line.a, line.b],
        size: [line.length() + 0.25, 1.65],
    }
}

/// The lines at a key, as wide as the entry says.
fn lines(sketch: &Sketch, document: &Document, entry: EntryId, key: &str) -> Vec<Segment> {
    let width = super::width_key(entry).and_then(|key| number(document, entry, key));
    let line = |shape: &Geometry| {
        let line = Segment::new(shape.points().next()?, shape.points().last()?);
        let width = width.filter(|it| (0.01..1000.0).contains(it));
        (line.length() > 0.001).then(|| width.map_or(line, |width| resized(line, width)))
    };
    sketch.shapes(entry, key).iter().filter_map(line).collect()
}

fn name(sketch: &Sketch, document: &Document, entry: EntryId, floor: usize) -> String {
    (document.name(entry)).replace(FLOOR, &sketch.floors[floor].floor.name)
}

fn is_open(document: &Document, entry: EntryId) -> bool {
    document.get(entry, "open").and_then(Value::as_bool) != Some(false)
}

fn opening(document: &Document, entry: EntryId, floor: usize, line: Segment) -> Opening {
    Opening {
        name: document.name(entry),
        floor,
        line: [line.a, line.b],
        width: None,
        open: is_open(document, entry),
        max_flow: None,
        max_people: None,
        one_way: None,
        queue_when_closed: false,
    }
}

/// Both its ends are put on one floor, since no other is drawn.
fn stair(sketch: &Sketch, document: &Document, entry: EntryId, floor: usize) -> Option<Stair> {
    let lines = |key| {
        lines(sketch, document, entry, key)
            .into_iter()
            .map(|it| [it.a, it.b])
    };
    let end = |key| lines(key).next().map(|line| StairEnd { floor, line });
    Some(Stair {
        name: document.name(entry),
        kind: match text(document, entry, "kind") {
            Some("ramp") => StairKind::Ramp,
            _ => StairKind::Stair,
        },
        bottom: end("bottom.line")?,
        top: end("top.line")?,
        through: lines("through").collect(),
        length: None,
        open: is_open(document, entry),
        one_way: None,
        drive: None,
    })
}

/// The outlines of a plan's floors and flights.
pub(in crate::tools) fn outlines(plan: &Plan) -> Vec<Vec<DVec2>> {
    let floors = plan.floors.iter().map(|floor| floor.walkable.clone());
    let parts = floors
        .chain(plan.stairs.iter().map(Stair::footprint))
        .flatten();
    parts.map(|part| corners(part.exterior())).collect()
}

fn append(plan: &mut Plan, mut parts: Plan) {
    let first = plan.floors.len();
    let ends = parts
        .stairs
        .iter_mut()
        .flat_map(|it| [&mut it.bottom.floor, &mut it.top.floor]);
    (ends.chain(parts.exits.iter_mut().map(|it| &mut it.floor))).for_each(|floor| *floor += first);
    parts.enclosures.iter_mut().for_each(|it| it.floor = first);
    plan.floors.append(&mut parts.floors);
    plan.stairs.append(&mut parts.stairs);
    plan.exits.append(&mut parts.exits);
    plan.enclosures.append(&mut parts.enclosures);
}

fn middle(sketch: &Sketch, floor: usize) -> Option<DVec2> {
    let bounds = sketch.bounds(|it| it.floor == floor && it.role == Role::Outline);
    (!bounds.is_empty()).then(|| bounds.centre() + bounds.size() * DVec2::new(-0.25, 0.25))
}

fn people(document: &Document, entry: EntryId, name: String) -> String {
    let number = |key| number(document, entry, key);
    let amount = match (number("count"), number("density"), number("rate")) {
        (Some(1.0), ..) => "1 person".to_owned(),
        (Some(count), ..) => format!("{count} people"),
        (_, Some(density), _) => format!("{density} per m²"),
        (.., Some(rate)) => format!("{rate} a second"),
        _ => return name,
    };
    format!("{name}: {amount}")
}
