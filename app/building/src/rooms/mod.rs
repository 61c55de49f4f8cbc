//! Rooms and doorways, found from the plan.
//!
//! There are two levels. *Rooms* and *doorways* are what a person would count. *Spaces* and
//! *passages* are finer, and are what routes are made of: a room is also parted at the gaps between
//! its furniture, a large one into sections, and each flight is a space.

mod divide;
mod jambs;
mod listing;
mod necks;
mod spaces;
#[cfg(test)]
mod tests;

use crate::{
    Building, GateId, PassageId, PortalId, Problem, SpaceId,
    geometry::{Segment, partition::Partition},
};
use glam::{DVec2, Vec2};

/// A room that a person would count. Landings, flights and the outdoors are in none.
#[non_exhaustive]
pub struct Room {
    /// The name that it was given, or one such as `ground room 3`.
    pub name: String,
    /// Its floor's index.
    pub floor: usize,
    /// Square metres, furniture taken out.
    pub area: f64,
    /// Where it is, in plan.
    pub outline: geo::MultiPolygon,
    /// The index of the entry of [`Plan::rooms`](crate::Plan::rooms) that names or declares it.
    pub entry: Option<usize>,
    /// A point well inside it, in plan.
    pub inside: DVec2,
    /// The indices of its doorways.
    pub doorways: Vec<usize>,
}

/// A door, or an opening in a wall that nobody marked. Exits are not among them.
#[non_exhaustive]
pub struct Doorway {
    /// The door's name, or one such as `ground doorway 3`.
    pub name: String,
    /// Its floor's index.
    pub floor: usize,
    /// Clear metres.
    pub width: f64,
    /// Its ends in plan.
    pub line: [DVec2; 2],
    /// The door that marks it.
    pub gate: Option<GateId>,
    /// The indices of the rooms on the left and on the right of its line. They may be the same.
    pub rooms: [Option<usize>; 2],
}

/// A connected part of one sheet, with no narrow place inside it.
#[non_exhaustive]
pub struct Space {
    /// Its sheet's index.
    pub sheet: usize,
    /// Its outline on that sheet.
    pub shape: geo::Polygon,
}

/// What a passage is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    /// A door, or an unmarked doorway.
    Doorway,
    /// A narrow place that is no doorway, such as a seat row or the way between two desks.
    Gap,
    /// A line across a corridor or a large room, which is no narrower there than nearby.
    Section,
    /// An exit or the end of a flight.
    Portal(PortalId),
}

/// One direction of the way from a space into the next, or out.
#[non_exhaustive]
pub struct Passage {
    /// What it is.
    pub kind: PassageKind,
    /// Its ends on the sheet that it leads from, which lies to its left.
    pub line: Segment,
    /// The space that it leads from.
    pub from: SpaceId,
    /// The space that it leads to; none for an exit.
    pub to: Option<SpaceId>,
    /// The way back; none for an exit.
    pub twin: Option<PassageId>,
    /// Its door, exit or stair.
    pub gate: Option<GateId>,
    /// The doors that lie on an exit or on the end of a flight.
    pub doors: Vec<GateId>,
}

/// How a building is divided.
#[derive(Default)]
pub(crate) struct Layout {
    rooms: Vec<Room>,
    doorways: Vec<Doorway>,
    spaces: Vec<Space>,
    passages: Vec<Passage>,
    /// The spaces of each surface.
    space_index: Vec<Partition>,
    /// The rooms of each floor.
    room_index: Vec<Partition>,
}

impl Layout {
    /// `building` lacks only this.
    pub fn new(building: &Building) -> Result<Self, Problem> {
        let mut layout = Self::default();
        let storeys = building.storeys();
        for floor in 0..building.plan().floors.len() {
            let is_landing = !storeys.iter().any(|storey| storey.floors.contains(&floor));
            let drawn = spaces::drawn(building, floor);
            let cuts = drawn.divide();
            layout.add_spaces(building, floor, &drawn, &cuts);
            layout.list_rooms(building, floor, is_landing, &drawn, &cuts)?;
            layout.list_doorways(building, floor, &cuts);
        }
        for (index, doorway) in layout.doorways.iter().enumerate() {
            let [left, right] = doorway.rooms;
            for room in left.into_iter().chain(right.filter(|_| right != left)) {
                layout.rooms[room].doorways.push(index);
            }
        }
        layout.add_flights_and_exits(building);
        Ok(layout)
    }
}

impl Building {
    /// The rooms, floor by floor.
    pub fn rooms(&self) -> &[Room] {
        &self.layout.rooms
    }

    /// The doorways, floor by floor.
    pub fn doorways(&self) -> &[Doorway] {
        &self.layout.doorways
    }

    /// The spaces, in the order of their sheets.
    #[inline]
    pub fn spaces(&self) -> &[Space] {
        &self.layout.spaces
    }

    /// The passages between the spaces.
    #[inline]
    pub fn passages(&self) -> &[Passage] {
        &self.layout.passages
    }

    /// One passage.
    #[inline]
    pub fn passage(&self, id: PassageId) -> &Passage {
        &self.layout.passages[id.index()]
    }

    /// The index of the room at a point of a sheet. Allocates nothing.
    pub fn room_at(&self, sheet: usize, point: Vec2) -> Option<usize> {
        self.layout.room_index.get(sheet)?.at(point.as_dvec2())
    }

    /// The space at a point of a sheet. Allocates nothing.
    pub fn space_at(&self, sheet: usize, point: Vec2) -> Option<SpaceId> {
        let space = self.layout.space_index.get(sheet)?.at(point.as_dvec2())?;
        Some(SpaceId::new(space))
    }

    /// Visits the spaces whose edges are within `reach` metres of a point, some more than once.
    pub fn spaces_near(
        &self,
        sheet: usize,
        point: Vec2,
        reach: f64,
        mut visit: impl FnMut(SpaceId),
    ) {
        if let Some(spaces) = self.layout.space_index.get(sheet) {
            spaces.visit(point.as_dvec2(), reach, |space| visit(SpaceId::new(space)));
        }
    }
}
