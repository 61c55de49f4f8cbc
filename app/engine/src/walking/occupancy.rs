//! Which floor and room each person is in, from the alarm on. Someone is looked at again only when
//! they have walked far enough to have crossed a boundary.

use super::{Crowd, Span};
use crate::{
    environment::Spot,
    events::Event,
    model::Model,
    outcome::Occupants,
    parallel::Selection,
    people::{LifeCycles, Person, Stage},
};
use outflow_building::Building;

/// Metres by which someone is looked at early, for rounding and for a stride through a portal.
const MARGIN: f32 = 0.05;

#[derive(Clone, Copy)]
struct Zone {
    sheet: u32,
    /// One more than its index; 0 for none.
    room: u32,
    /// Whether they came off a flight into a stair enclosure, and have been nowhere else since.
    is_passing: bool,
    /// Whether they are in a shaft that is joined on to the floor, and so not on it.
    is_enclosed: bool,
}

impl Zone {
    fn at(building: &Building, spot: Spot) -> Self {
        let room = building.room_at(spot.sheet as usize, spot.at);
        Self {
            sheet: spot.sheet,
            room: room.map_or(0, |room| room as u32 + 1),
            is_passing: false,
            is_enclosed: room.is_none() && building.is_enclosed(spot.sheet as usize, spot.at),
        }
    }
}

/// A [`Zone`] in four bytes: the index of its room, or without one of its sheet, over three flags.
#[derive(Clone, Copy, Default)]
struct PackedZone(u32);

impl PackedZone {
    const IN_ROOM: u32 = 1;
    const PASSING: u32 = 2;
    const ENCLOSED: u32 = 4;

    fn new(zone: Zone) -> Self {
        let flags = u32::from(zone.room > 0) * Self::IN_ROOM
            + u32::from(zone.is_passing) * Self::PASSING
            + u32::from(zone.is_enclosed) * Self::ENCLOSED;
        Self(zone.room.checked_sub(1).unwrap_or(zone.sheet) << 3 | flags)
    }

    fn room(self) -> Option<usize> {
        (self.0 & Self::IN_ROOM != 0).then_some(self.0 as usize >> 3)
    }

    fn get(self, building: &Building) -> Zone {
        Zone {
            sheet: (self.room()).map_or(self.0 >> 3, |room| building.rooms()[room].floor as u32),
            room: self.room().map_or(0, |room| room as u32 + 1),
            is_passing: self.0 & Self::PASSING != 0,
            is_enclosed: self.0 & Self::ENCLOSED != 0,
        }
    }
}

pub(crate) struct Occupancy {
    /// By index of id; empty before the alarm.
    zones: Vec<PackedZone>,
    /// Those whose stride of this step may have crossed a boundary.
    near: Selection,
    pub at_alarm: Occupants,
}

impl Occupancy {
    pub fn new(people: usize, building: &Building) -> Self {
        Self {
            zones: Vec::with_capacity(people),
            near: Selection::new(people),
            at_alarm: Occupants {
                floors: vec![0; building.plan().floors.len()],
                rooms: vec![0; building.rooms().len()],
            },
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize, alarm_has_sounded: bool) {
        if alarm_has_sounded {
            self.zones.resize(people, PackedZone::default());
        }
    }

    /// Counts everyone where they are. The metres walked start again from 0.
    pub fn sound_alarm(&mut self, model: &Model, people: &[Person], crowd: &mut Crowd) {
        (crowd.walkers.iter_mut()).for_each(|walker| walker.clear_until = 0.0);
        self.zones.resize(people.len(), PackedZone::default());
        for body in &crowd.bodies {
            let (index, zone) = (body.index as usize, Zone::at(model.building(), body.spot()));
            self.zones[index] = PackedZone::new(zone);
            if people[index].is_obstacle(model) {
                continue;
            }
            let floor = self.at_alarm.floors.get_mut(zone.sheet as usize);
            if let Some(count) = floor.filter(|_| !zone.is_enclosed) {
                *count += 1;
            }
            if let Some(room) = zone.room.checked_sub(1) {
                self.at_alarm.rooms[room as usize] += 1;
            }
        }
    }

    pub fn room_of(&self, index: usize) -> Option<usize> {
        self.zones.get(index)?.room()
    }

    /// Reports that someone has left their floor and their room for a lift.
    pub fn leave(&mut self, building: &Building, index: usize, time: f64, life: &mut LifeCycles) {
        let (id, zone) = (index as u32 + 1, self.zones[index].get(building));
        let (floor, room) = (zone.sheet, zone.room);
        self.zones[index] = PackedZone::new(Zone { room: 0, ..zone });
        (life.events).extend(
            room.checked_sub(1)
                .map(|room| Event::LeftRoom { id, room, time }),
        );
        life.events.push(Event::LeftFloor { id, floor, time });
    }

    /// Notes where they come out of it.
    pub fn enter(&mut self, building: &Building, index: usize, spot: Spot) {
        self.zones[index] = PackedZone::new(Zone::at(building, spot));
    }

    /// Finds those whose stride may cross a boundary, and gives their slots.
    pub fn find_near(&mut self, crowd: &Crowd) -> impl Iterator<Item = usize> + use<'_> {
        self.near.renew(crowd.walkers.len(), |slot| {
            let walker = &crowd.walkers[slot];
            walker.condition().distance > walker.clear_until
        });
        self.near.slots()
    }

    /// Once those strides are committed, reports who has left a floor or a room.
    pub fn update(
        &mut self,
        model: &Model,
        people: &[Person],
        crowd: &mut Crowd,
        life: &mut LifeCycles,
        span: Span,
    ) {
        for slot in self.near.slots() {
            let (before, spot) = (crowd.bodies[slot], crowd.moved[slot].spot());
            let index = before.index as usize;
            let (clearance, time) = match life.stage(index) {
                Stage::Out(departure) => (f32::INFINITY, departure.time),
                _ => (model.boundaries.clearance(spot), span.end()),
            };
            let walker = &mut crowd.walkers[slot];
            walker.clear_until = walker.condition().distance + (clearance - MARGIN).max(0.0);
            let has_not_crossed = spot.sheet == before.sheet
                && clearance > spot.at.distance(before.position()) + 2.0 * MARGIN;
            if has_not_crossed || self.zones.is_empty() || people[index].is_obstacle(model) {
                continue;
            }
            let (id, was) = (before.index + 1, self.zones[index].get(model.building()));
            let mut now = Zone::at(model.building(), spot);
            now.is_passing = match now.room.checked_sub(1) {
                Some(room) if was.sheet != now.sheet => {
                    model.boundaries.encloses_stair[room as usize]
                }
                _ => was.is_passing && was.room == now.room,
            };
            self.zones[index] = PackedZone::new(now);
            if let Some(room) = was.room.checked_sub(1).filter(|_| was.room != now.room) {
                life.events.push(Event::LeftRoom { id, room, time });
            }
            let has_kept_to_stair = was.is_passing && life.is_inside(index);
            if (was.sheet != now.sheet || now.is_enclosed)
                && !was.is_enclosed
                && !has_kept_to_stair
                && (was.sheet as usize) < self.at_alarm.floors.len()
            {
                life.events.push(Event::LeftFloor {
                    id,
                    floor: was.sheet,
                    time,
                });
            }
        }
    }
}
