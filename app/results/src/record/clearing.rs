//! When each floor and each room was clear in one run.

use crate::text::to_thousandth;
use outflow_building::Building;
use outflow_engine::{Event, Occupants, PersonOutcome, Status};
use serde::{Deserialize, Serialize};

/// How many were there at the alarm, and the seconds from it until the last left, if all did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cleared(pub u32, pub Option<f64>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clearing {
    /// Landings included.
    pub floors: Vec<Cleared>,
    pub rooms: Vec<Cleared>,
}

impl Clearing {
    pub fn new(floors: usize, rooms: usize) -> Self {
        let empty = |count| vec![Cleared(0, Some(0.0)); count];
        Self {
            floors: empty(floors),
            rooms: empty(rooms),
        }
    }

    pub fn add_event(&mut self, event: &Event, alarm: f64) {
        let part = match *event {
            Event::LeftFloor { floor, .. } => &mut self.floors[floor as usize],
            Event::LeftRoom { room, .. } => &mut self.rooms[room as usize],
            _ => return,
        };
        part.raise(Some(event.time() - alarm));
    }

    /// Whoever ends in a refuge left their floor and room on entering it. Anyone else inside never did.
    pub fn add_person(&mut self, person: &PersonOutcome) {
        let time = match person.status {
            Status::Out { .. } | Status::Left { .. } | Status::Absent | Status::Obstacle => return,
            Status::InRefuge { time, .. } => Some(time),
            _ => None,
        };
        let room = person.room.and_then(|room| self.rooms.get_mut(room));
        for part in self
            .floors
            .get_mut(person.end.surface)
            .into_iter()
            .chain(room)
        {
            part.raise(time);
        }
    }

    pub fn count(&mut self, at_alarm: &Occupants) {
        let floors = self.floors.iter_mut().zip(&at_alarm.floors);
        for (part, &people) in floors.chain(self.rooms.iter_mut().zip(&at_alarm.rooms)) {
            part.0 = people;
        }
    }
}

impl Cleared {
    fn raise(&mut self, time: Option<f64>) {
        self.1 = self
            .1
            .zip(time)
            .map(|(last, time)| last.max(to_thousandth(time)));
    }
}

/// The indices of the floors that are no landing, in the scenario's order.
pub(crate) fn listed_floors(building: &Building) -> Vec<usize> {
    let storeys = building.storeys();
    let mut floors: Vec<_> = storeys
        .iter()
        .flat_map(|storey| storey.floors.iter().copied())
        .collect();
    floors.sort_unstable();
    floors
}
