//! How many people are in each zone, second by second.

use super::{Series, Sums, Zone, Zones, entry};
use outflow_engine::{Event, Location, PersonOutcome, Status};

/// Someone's time in one zone. Times are whole seconds from the alarm.
#[derive(Clone, Copy, Default)]
struct Stay {
    zone: Option<Zone>,
    since: u32,
    /// The last sample that saw them.
    seen: u32,
    /// Whether they came off a stair, and have not been reported to leave the floor since.
    keeps_to_stair: bool,
}

pub(super) struct HeadCounts<'a> {
    zones: &'a Zones,
    /// By id.
    stays: Vec<Stay>,
    changes: Changes,
}

/// The change of each zone's count in each second.
#[derive(Default)]
struct Changes(Sums<Zone, Vec<i32>>);

impl<'a> HeadCounts<'a> {
    pub fn new(zones: &'a Zones) -> Self {
        Self {
            zones,
            stays: Vec::new(),
            changes: Changes::default(),
        }
    }

    pub fn add_event(&mut self, event: &Event) {
        if let Event::LeftFloor { id, floor, .. } = *event {
            let stay = entry(&mut self.stays, id);
            stay.keeps_to_stair &= stay.zone != Some(Zone::Floor(floor as usize));
        }
    }

    /// Takes the id and the place of everyone who is on a floor or a stair.
    pub fn sample(&mut self, people: impl Iterator<Item = (u32, Location)>, second: u32) {
        for (id, location) in people {
            let (stay, zone) = (entry(&mut self.stays, id), self.zones.at(location));
            if stay.zone != Some(zone) {
                self.changes.move_on(stay, Some(zone), second);
            }
            stay.seen = second;
        }
        let is_gone = |stay: &&mut Stay| stay.zone.is_some() && stay.seen != second;
        for stay in self.stays.iter_mut().filter(is_gone) {
            self.changes.move_on(stay, None, second);
        }
    }

    /// After the last sample. Whoever ends in a refuge left their floor on entering it.
    pub fn add_person(&mut self, person: &PersonOutcome) {
        let stay = entry(&mut self.stays, person.id);
        if let Status::InRefuge { place, time } = person.status {
            let second = (time.ceil() as u32).max(stay.since);
            (self.changes).move_on(stay, Some(Zone::Refuge(place)), second);
        }
        if let Some(zone) = stay.zone {
            self.changes.add(zone, stay.since, 1);
        }
    }

    pub fn finish(self) -> Sums<Zone, Series> {
        let all = self.changes.0.iter();
        all.map(|(zone, changes)| (*zone, Series::of(changes)))
            .collect()
    }
}

impl Changes {
    /// Counts a stay that has ended, and starts the next. As in the clearing times, a floor does not
    /// count those who only cross it from one flight to the next.
    fn move_on(&mut self, stay: &mut Stay, next: Option<Zone>, second: u32) {
        let is_stair = |zone| matches!(zone, Some(Zone::Rise(_)));
        if let Some(zone) = stay.zone
            && !(stay.keeps_to_stair && is_stair(next))
        {
            self.add(zone, stay.since, 1);
            self.add(zone, second, -1);
        }
        stay.keeps_to_stair = is_stair(stay.zone) && !is_stair(next);
        (stay.zone, stay.since) = (next, second);
    }

    fn add(&mut self, zone: Zone, second: u32, change: i32) {
        *entry(self.0.entry(zone), second) += change;
    }
}
