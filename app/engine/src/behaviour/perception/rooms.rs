//! Rooms, and the doorways of the one that someone is in.

use super::Perception;
use crate::environment::Spot;
use outflow_building::{PassageKind, geometry::Segment};
use outflow_sdk::{Doorway, Room};

impl Perception<'_> {
    fn own_room(&self, index: usize) -> Option<usize> {
        let Spot { sheet, at } = self.world.spot(index);
        self.world.model.building().room_at(sheet as usize, at)
    }

    pub(super) fn nth_room(&self, index: usize, nth: u32) -> Option<Room> {
        let nth = if nth == u32::MAX {
            self.own_room(index)?
        } else {
            nth as usize
        };
        let found = self.world.model.building().rooms().get(nth)?;
        let mut room = Room::default();
        (room.index, room.floor) = (nth as u32, found.floor as u32);
        (room.position, room.area) = (found.inside, found.area as f32);
        Some(room)
    }

    pub(super) fn nth_doorway(&self, index: usize, nth: usize) -> Option<Doorway> {
        let (world, building, room) = (
            self.world,
            self.world.model.building(),
            self.own_room(index)?,
        );
        let number = *building.rooms()[room].doorways.get(nth)?;
        let (found, spot) = (&building.doorways()[number], world.spot(index));
        let line = Segment::from(found.line).map(|end| world.sheet(spot).from_plan(end).as_dvec2());
        let is_on_left = match found.rooms {
            [left, right] if left == right => line.offset(spot.at.as_dvec2()) > 0.0,
            [left, _] => left == Some(room),
        };
        let line = if is_on_left { line } else { line.reversed() };
        let before = (line.at(0.5) + line.direction().perp() * 0.02).as_vec2();
        let space = building.space_at(spot.sheet as usize, before);
        let passages = space
            .into_iter()
            .flat_map(|space| world.model.route_cache.network().out_of(space));
        let (mut doorway, mut queue) = (Doorway::default(), 0);
        for id in passages {
            let passage = building.passage(id);
            if passage.kind != PassageKind::Section
                && passage.line.distance(line.at(0.5)) < 0.06
                && passage.line.direction().dot(line.direction()) > 0.0
            {
                doorway.capacity += world.model.capacities[id.index()];
                doorway.open |= !building.is_wrong_way(passage);
                queue += world.queues().at(id).len();
            }
        }
        doorway.open &= found.gate.is_none_or(|gate| world.gates.open[gate.index()]);
        (doorway.index, doorway.width) = (number as u32, found.width as f32);
        doorway.position = found.line[0].midpoint(found.line[1]);
        doorway.beyond = found.rooms[usize::from(is_on_left)].map(|room| room as u32);
        let offset = before - spot.at;
        let is_seen = offset.length() <= self.eye(index).range && self.is_clear(spot, offset);
        doorway.queue = is_seen.then_some(queue as f32);
        Some(doorway)
    }
}
