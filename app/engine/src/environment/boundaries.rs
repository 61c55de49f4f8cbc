//! The lines at which people may change room or floor, or be held to a design flow.

use super::{Spot, capacity::design_flow_through};
use crate::setup::Movement;
use glam::Vec2;
use outflow_building::{
    Building, PassageKind, RoomExtent,
    geometry::{Segment, SegmentIndex},
};

/// Metres within which lines are looked for.
const REACH: f64 = 5.0;
/// Square metres up to which a room that two flights end in is a part of their stair.
const LARGEST_ENCLOSURE: f64 = 30.0;

pub(crate) struct Boundaries {
    /// For each sheet. A line that limits the flow has its number among `headways`.
    lines: Vec<SegmentIndex>,
    /// The seconds between two people at each doorway or gap that no gate governs.
    pub headways: Vec<f64>,
    /// Whether each room is such an enclosure.
    pub encloses_stair: Vec<bool>,
}

impl Boundaries {
    pub fn new(building: &Building, movement: Movement) -> Self {
        let (mut lines, mut headways) = (vec![Vec::new(); building.sheets().len()], Vec::new());
        for (index, passage) in building.passages().iter().enumerate() {
            let is_portal = matches!(passage.kind, PassageKind::Portal(_));
            let is_second = passage.twin.is_some_and(|twin| twin.index() < index);
            if passage.kind == PassageKind::Section || is_second && !is_portal {
                continue;
            }
            let mut number = usize::MAX;
            if movement == Movement::Design && passage.gate.is_none() {
                number = headways.len();
                headways.push(design_flow_through(passage).recip());
            }
            lines[building.spaces()[passage.from.index()].sheet].push((passage.line, number));
        }
        for entry in &building.plan().rooms {
            if let RoomExtent::Area(area) = &entry.extent {
                let local = |point| building.sheets()[entry.floor].from_plan(point).as_dvec2();
                lines[entry.floor]
                    .extend(Segment::around(area).map(|side| (side.map(local), usize::MAX)));
            }
        }
        let lines = lines.into_iter().map(SegmentIndex::numbered).collect();
        let mut flights = vec![0; building.rooms().len()];
        for end in building
            .portals()
            .iter()
            .filter(|end| end.leaves_floor && building.exit_of(end).is_none())
        {
            let before = end.segment.at(0.5) + end.segment.direction().perp() * 0.1;
            if let Some(room) = building.room_at(end.from as usize, before.as_vec2()) {
                flights[room] += 1;
            }
        }
        let rooms = building.rooms().iter().zip(flights);
        let encloses_stair = rooms
            .map(|(room, ends)| ends > 1 && room.area <= LARGEST_ENCLOSURE)
            .collect();
        Self {
            lines,
            headways,
            encloses_stair,
        }
    }

    /// Metres that someone can walk without crossing any.
    pub fn clearance(&self, spot: Spot) -> f32 {
        let (at, mut least) = (spot.at.as_dvec2(), REACH);
        self.lines[spot.sheet as usize].visit(Segment::new(at, at), REACH, |line, _| {
            least = least.min(line.distance(at))
        });
        least as f32
    }

    /// Visits the lines near a stride that limit the flow, with their numbers.
    pub fn limits_near(&self, from: Spot, to: Vec2, mut visit: impl FnMut(Segment, usize)) {
        if !self.headways.is_empty() {
            let stride = Segment::new(from.at.as_dvec2(), to.as_dvec2());
            self.lines[from.sheet as usize].visit(stride, 0.0, |line, number| {
                if number < self.headways.len() {
                    visit(line, number);
                }
            });
        }
    }
}
