//! The lines at which people may change room or floor, or be held to a design flow.

use super::{Spot, capacity::design_flow_through};
use crate::setup::Movement;
use glam::Vec2;
use outflow_building::{
    Building, PassageKind, RoomExtent, Sheet,
    geometry::{CellLists, Segment, SquareGrid},
};

/// Metres within which lines are looked for, which is more than any stride.
const REACH: f32 = 4.0;
/// Square metres up to which a room that two flights end in is a part of their stair.
const LARGEST_ENCLOSURE: f64 = 30.0;

pub(crate) struct Boundaries {
    /// For each sheet.
    lines: Vec<Lines>,
    /// The seconds between two people at each doorway or gap that no gate governs.
    pub headways: Vec<f64>,
    /// Whether each room is such an enclosure.
    pub encloses_stair: Vec<bool>,
}

struct Lines {
    /// One that limits the flow has its number among the headways.
    all: Vec<(Segment, usize)>,
    grid: SquareGrid,
    in_reach: CellLists,
}

impl Lines {
    fn new((all, sheet): (Vec<(Segment, usize)>, &Sheet)) -> Self {
        let grid = SquareGrid::new(sheet.bounds(), REACH / 2.0, 16 * all.len() + 256);
        let mut pairs = Vec::new();
        for (index, (line, _)) in (0..).zip(&all) {
            let cells = grid.along(line.a.as_vec2(), line.b.as_vec2(), REACH + 0.01);
            pairs.extend(cells.flatten().map(|cell| (cell as u32, index)));
        }
        let in_reach = grid.lists(&pairs);
        Self {
            all,
            grid,
            in_reach,
        }
    }

    fn near(&self, point: Vec2) -> impl Iterator<Item = &(Segment, usize)> {
        let cell = self.grid.at(point);
        (self.in_reach.of(cell..cell + 1).iter()).map(|&index| &self.all[index as usize])
    }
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
        let lines = (lines.into_iter().zip(building.sheets()).map(Lines::new)).collect();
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
        let (at, mut least) = (spot.at.as_dvec2(), f64::from(REACH * REACH));
        for (line, _) in self.lines[spot.sheet as usize].near(spot.at) {
            least = least.min(line.nearest(at).distance_squared(at));
        }
        least.sqrt() as f32
    }

    /// Visits the lines near a spot that limit the flow, with their numbers.
    pub fn limits_near(&self, spot: Spot, mut visit: impl FnMut(Segment, usize)) {
        if !self.headways.is_empty() {
            (self.lines[spot.sheet as usize].near(spot.at))
                .filter(|(_, number)| *number < self.headways.len())
                .for_each(|&(line, number)| visit(line, number));
        }
    }
}
