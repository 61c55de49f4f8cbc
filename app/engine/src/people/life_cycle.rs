//! What has become of each person. Every change of that is here, and reports its event.
//!
//! ```text
//! Expected → Inside → Out
//!            Inside → Arrived | Roaming
//!            Inside ⇄ InRefuge | InLift
//!            Inside | Arrived | Roaming | InRefuge → Fallen
//! ```

use crate::{environment::Spot, events::Event};
use glam::Vec2;

/// Times are seconds from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    /// Yet to come in, and so without a body.
    Expected,
    /// Waiting, or on their way.
    Inside,
    /// Going from goal to goal without end.
    Roaming,
    /// At their goal.
    Arrived {
        since: f64,
    },
    InRefuge {
        place: u32,
        since: f64,
    },
    /// The car of this index holds them, and they have no body in the crowd.
    InLift {
        lift: usize,
    },
    /// Their body walks on for a few metres, and then is gone.
    Out(Departure),
    /// Overcome by their dose. They have no body, since others would step over it.
    Fallen(Fall),
}

/// Where and when someone fell, and how they had fared until then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fall {
    pub time: f64,
    pub spot: Spot,
    pub distance: f32,
    pub queueing: f32,
}

/// How someone left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Departure {
    pub time: f64,
    pub exit: u32,
    /// On the exit's floor.
    pub at: Vec2,
    pub distance: f32,
    pub queueing: f32,
}

/// What is known of everyone, in one byte.
#[derive(Clone, Copy)]
struct Flags(u8);

impl Flags {
    /// They have a body in the building.
    const INSIDE: u8 = 1;
    /// Their stage is another than `Inside` or `Expected`.
    const FURTHER: u8 = 2;
    /// Their pre-movement was cut short.
    const ALERTED: u8 = 4;
    /// They took flight before the alarm.
    const FLED: u8 = 8;
    /// They have a [`Record`], as has whoever was ever further.
    const RECORDED: u8 = 16;

    #[inline]
    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

struct Record {
    /// It holds while they are [`Flags::FURTHER`].
    stage: Stage,
    /// Seconds from the alarm until they first set off; not a number before then.
    set_off: f32,
}

/// People are named by their index: one less than their id.
pub(crate) struct LifeCycles {
    flags: Vec<Flags>,
    /// The place of each one's record, or until they have one the bits of its `set_off`.
    details: Vec<u32>,
    records: Vec<Record>,
    /// How many are in the building and have not fallen, and the indices of those who have.
    inside: usize,
    fallen: Vec<u32>,
    /// What has happened to them in this step.
    pub events: Vec<Event>,
}

impl LifeCycles {
    /// Takes whether each person is yet to come in.
    pub fn new(expected: impl Iterator<Item = bool>) -> Self {
        let flags = |is_expected| Flags(if is_expected { 0 } else { Flags::INSIDE });
        let flags: Vec<_> = expected.map(flags).collect();
        Self {
            details: vec![f32::NAN.to_bits(); flags.len()],
            records: Vec::with_capacity(flags.len()),
            inside: flags.iter().filter(|it| it.has(Flags::INSIDE)).count(),
            fallen: Vec::new(),
            events: Vec::with_capacity(flags.len() + 64),
            flags,
        }
    }

    #[inline]
    pub fn stage(&self, index: usize) -> Stage {
        let flags = self.flags[index];
        match (flags.has(Flags::FURTHER), flags.has(Flags::INSIDE)) {
            (true, _) => self.records[self.details[index] as usize].stage,
            (false, true) => Stage::Inside,
            (false, false) => Stage::Expected,
        }
    }

    fn set_stage(&mut self, index: usize, stage: Stage) {
        let now = match stage {
            Stage::Expected => 0,
            Stage::Inside => Flags::INSIDE,
            Stage::InLift { .. } | Stage::Out(_) | Stage::Fallen(_) => Flags::FURTHER,
            Stage::Roaming | Stage::Arrived { .. } | Stage::InRefuge { .. } => {
                Flags::INSIDE | Flags::FURTHER
            }
        };
        let flags = &mut self.flags[index];
        flags.0 = flags.0 & !(Flags::INSIDE | Flags::FURTHER) | now;
        if flags.has(Flags::FURTHER) {
            if !flags.has(Flags::RECORDED) {
                flags.0 |= Flags::RECORDED;
                let bits = std::mem::replace(&mut self.details[index], self.records.len() as u32);
                let set_off = f32::from_bits(bits);
                self.records.push(Record { stage, set_off });
            }
            self.records[self.details[index] as usize].stage = stage;
        }
    }

    /// Whether there is such a person, and they have a body in the building.
    #[inline]
    pub fn is_inside(&self, index: usize) -> bool {
        (self.flags.get(index)).is_some_and(|it| it.has(Flags::INSIDE))
    }

    pub fn inside(&self) -> usize {
        self.inside
    }

    #[inline]
    pub fn is_alerted(&self, index: usize) -> bool {
        self.flags[index].has(Flags::ALERTED)
    }

    /// Seconds from the alarm until they first set off.
    pub fn set_off_after(&self, index: usize) -> Option<f32> {
        let seconds = match self.flags[index].has(Flags::RECORDED) {
            true => self.records[self.details[index] as usize].set_off,
            false => f32::from_bits(self.details[index]),
        };
        Some(seconds).filter(|seconds| !seconds.is_nan())
    }

    pub fn enter(&mut self, index: usize, time: f64) {
        self.set_stage(index, Stage::Inside);
        self.inside += 1;
        let id = index as u32 + 1;
        self.events.push(Event::Entered { id, time });
    }

    /// One more person is inside. That is between two steps, and so has no event.
    pub fn enrol(&mut self) {
        self.flags.push(Flags(Flags::INSIDE));
        self.details.push(f32::NAN.to_bits());
        self.inside += 1;
    }

    /// Says whether that is news to them.
    pub fn alert(&mut self, index: usize) -> bool {
        let is_news = !self.is_alerted(index);
        self.flags[index].0 |= Flags::ALERTED;
        is_news
    }

    pub fn flee(&mut self, index: usize) {
        self.flags[index].0 |= Flags::FLED;
    }

    pub fn has_fled(&self, index: usize) -> bool {
        self.flags[index].has(Flags::FLED)
    }

    /// Only the first time counts.
    pub fn set_off(&mut self, index: usize, time: f64, alarm: f64) {
        let seconds = (self.set_off_after(index)).unwrap_or((time - alarm).max(0.0) as f32);
        match self.flags[index].has(Flags::RECORDED) {
            true => self.records[self.details[index] as usize].set_off = seconds,
            false => self.details[index] = seconds.to_bits(),
        }
    }

    pub fn roam(&mut self, index: usize) {
        self.set_stage(index, Stage::Roaming);
    }

    /// Says whether they have: whoever roams never does.
    pub fn arrive(&mut self, index: usize, time: f64) -> bool {
        let arrives = self.stage(index) == Stage::Inside;
        if arrives {
            self.set_stage(index, Stage::Arrived { since: time });
            let id = index as u32 + 1;
            self.events.push(Event::Arrived { id, time });
        }
        arrives
    }

    /// Takes the refuge that they are in and since when, or none if they are out of it again.
    pub fn shelter(&mut self, index: usize, refuge: Option<(u32, f64)>) {
        self.set_stage(
            index,
            refuge.map_or(Stage::Inside, |(place, since)| Stage::InRefuge {
                place,
                since,
            }),
        );
    }

    pub fn fall(&mut self, index: usize, fall: Fall) {
        self.set_stage(index, Stage::Fallen(fall));
        self.inside -= 1;
        self.fallen.push(index as u32);
        let (id, time) = (index as u32 + 1, fall.time);
        self.events.push(Event::Fell { id, time });
    }

    pub fn fallen(&self) -> impl Iterator<Item = usize> {
        self.fallen.iter().map(|&index| index as usize)
    }

    pub fn board(&mut self, index: usize, lift: usize, time: f64) {
        self.set_stage(index, Stage::InLift { lift });
        let (id, lift) = (index as u32 + 1, lift as u32);
        self.events.push(Event::Boarded { id, lift, time });
    }

    pub fn alight(&mut self, index: usize, lift: usize, time: f64) {
        self.set_stage(index, Stage::Inside);
        let (id, lift) = (index as u32 + 1, lift as u32);
        self.events.push(Event::Alighted { id, lift, time });
    }

    pub fn leave(&mut self, index: usize, departure: Departure) {
        self.set_stage(index, Stage::Out(departure));
        self.inside -= 1;
        let (id, Departure { exit, time, .. }) = (index as u32 + 1, departure);
        self.events.push(Event::Left { id, exit, time });
    }
}
