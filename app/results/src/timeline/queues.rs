//! What people queued for: whatever they pass next, or the room itself if they get clear before that.

use super::{Sums, Zone, Zones, entry, milliseconds};
use outflow_building::{GateKind, geometry::Segment};
use outflow_engine::{Event, Location, Model, Simulation};
use serde::{Deserialize, Serialize};
use std::{ops::AddAssign, sync::Arc};

/// Seconds under which a delay is no wait in a queue.
pub const LEAST_WAIT: f32 = 3.0;
/// Metres from a doorway within which someone who has just left a room did so by it.
const AT_DOORWAY: f64 = 0.5;
/// Metres of free walking after which a queue lies behind someone.
const CLEAR: f64 = 2.5;

/// Something that people queue for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bottleneck {
    /// The exit or the door of this index among the gates.
    Gate(usize),
    /// The doorway of this index, which no door marks.
    Doorway(usize),
    /// The stair core of this index.
    Stair(usize),
    /// The bank of lifts of this number.
    Lifts(usize),
    /// An aisle or another narrow way inside the room of this index.
    Room(usize),
}

/// The waits for one bottleneck, summed over runs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Queue {
    /// How many there were.
    pub waits: u64,
    /// Their milliseconds.
    pub total: u64,
    /// The milliseconds of the longest in any run.
    pub longest: u64,
}

impl AddAssign for Queue {
    fn add_assign(&mut self, other: Self) {
        self.waits += other.waits;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }
}

/// One person's, in seconds.
#[derive(Clone, Copy, Default)]
struct Waits {
    /// Their queueing up to the last thing that they passed.
    counted: f32,
    /// The same up to the last sample.
    sampled: f32,
    /// Where they were last held up since then.
    held_at: Option<Location>,
    /// The room of a queue that they have got clear of since, and how much of their queueing was in it.
    behind: Option<(usize, f32)>,
    /// What they waited for last, and their wait for it. The flights of a stair make one wait.
    last: Option<(Bottleneck, f32)>,
    longest: Option<(Bottleneck, f32)>,
}

pub(super) struct Queues<'a> {
    model: Arc<Model>,
    zones: &'a Zones,
    /// By id.
    people: Vec<Waits>,
    sums: Sums<Bottleneck, Queue>,
}

impl<'a> Queues<'a> {
    pub fn new(model: &Arc<Model>, zones: &'a Zones) -> Self {
        Self {
            model: Arc::clone(model),
            zones,
            people: Vec::new(),
            sums: Sums::default(),
        }
    }

    pub fn add_event(&mut self, event: &Event, simulation: &Simulation) {
        let Some(passed) = self.passed(event, simulation) else {
            return;
        };
        let queueing = simulation.queueing_of(event.id());
        if matches!(passed, Bottleneck::Gate(_) | Bottleneck::Doorway(_)) {
            self.sample(event.id(), simulation.location_of(event.id()), queueing);
        }
        let own = entry(&mut self.people, event.id());
        // A lift's lobby may be some way from the car that comes.
        let behind = own.behind.take();
        if let Some((room, seconds)) = behind.filter(|_| !matches!(passed, Bottleneck::Lifts(_))) {
            own.add(Bottleneck::Room(room), seconds, &mut self.sums);
        }
        own.add(passed, queueing - own.counted, &mut self.sums);
        (own.sampled, own.held_at) = (queueing, None);
    }

    /// To be called once a second for everyone, with their seconds of queueing so far.
    pub fn sample(&mut self, id: u32, at: Location, queueing: f32) {
        let own = entry(&mut self.people, id);
        if queueing - std::mem::replace(&mut own.sampled, queueing) >= 0.5 {
            own.held_at = Some(at);
        }
        let is_clear = |held: &mut Location| {
            held.position.distance(at.position) > CLEAR
                && matches!(self.zones.at(at), Zone::Floor(_))
        };
        if let Some(held) = own.held_at.take_if(is_clear) {
            let building = self.model.building();
            let point = building.sheets()[held.surface].from_plan(held.position.truncate());
            let room = building.room_at(held.surface, point);
            own.behind = (room.map(|room| (room, queueing - own.counted))).or(own.behind);
        }
    }

    fn passed(&self, event: &Event, simulation: &Simulation) -> Option<Bottleneck> {
        let building = self.model.building();
        match *event {
            Event::Crossed(crossing) => {
                let gate = &building.gates()[crossing.gate];
                match gate.kind {
                    GateKind::Stair => (self.zones)
                        .core_of(building.plan().floors.len() + gate.index)
                        .map(Bottleneck::Stair),
                    _ => Some(Bottleneck::Gate(crossing.gate)),
                }
            }
            Event::Boarded { lift, .. } => {
                let bank = self.model.setup().lifts[lift as usize].bank;
                Some(Bottleneck::Lifts(bank))
            }
            Event::LeftRoom { id, room, .. } => {
                let at = simulation.location_of(id);
                let is_passed = |&index: &usize| {
                    let doorway = &building.doorways()[index];
                    let metres = || Segment::from(doorway.line).distance(at.position.truncate());
                    doorway.gate.is_none() && doorway.floor == at.surface && metres() < AT_DOORWAY
                };
                let mut doorways = building.rooms()[room as usize].doorways.iter().copied();
                doorways.find(is_passed).map(Bottleneck::Doorway)
            }
            _ => None,
        }
    }

    /// Ends someone's last wait, and gives what they waited longest for.
    pub fn longest_of(&mut self, id: u32) -> Option<Bottleneck> {
        let own = self.people.get_mut(id as usize)?;
        own.close(&mut self.sums);
        Some(own.longest?.0)
    }

    pub fn finish(self) -> Sums<Bottleneck, Queue> {
        self.sums
    }
}

impl Waits {
    fn add(&mut self, bottleneck: Bottleneck, seconds: f32, sums: &mut Sums<Bottleneck, Queue>) {
        if self.last.is_some_and(|last| last.0 != bottleneck) {
            self.close(sums);
        }
        self.last.get_or_insert((bottleneck, 0.0)).1 += seconds;
        self.counted += seconds;
    }

    fn close(&mut self, sums: &mut Sums<Bottleneck, Queue>) {
        let Some((bottleneck, seconds)) = self.last.take().filter(|it| it.1 >= LEAST_WAIT) else {
            return;
        };
        let time = milliseconds(seconds.into());
        *sums.entry(bottleneck) += Queue {
            waits: 1,
            total: time,
            longest: time,
        };
        if self.longest.is_none_or(|longest| seconds > longest.1) {
            self.longest = Some((bottleneck, seconds));
        }
    }
}
