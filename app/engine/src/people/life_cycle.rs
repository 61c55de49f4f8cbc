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

/// People are named by their index: one less than their id.
pub(crate) struct LifeCycles {
    stages: Vec<Stage>,
    /// Seconds from the alarm until they first set off; not a number before then.
    set_off: Vec<f32>,
    /// Whether their pre-movement was cut short.
    alerted: Vec<bool>,
    /// Whether they took flight before the alarm.
    fled: Vec<bool>,
    /// How many are in the building and have not fallen, and the indices of those who have.
    inside: usize,
    fallen: Vec<u32>,
    /// What has happened to them in this step.
    pub events: Vec<Event>,
}

impl LifeCycles {
    /// Takes whether each person is yet to come in.
    pub fn new(expected: impl Iterator<Item = bool>) -> Self {
        let stage = |is_expected| {
            if is_expected {
                Stage::Expected
            } else {
                Stage::Inside
            }
        };
        let stages: Vec<_> = expected.map(stage).collect();
        Self {
            set_off: vec![f32::NAN; stages.len()],
            alerted: vec![false; stages.len()],
            fled: vec![false; stages.len()],
            inside: stages
                .iter()
                .filter(|&&stage| stage == Stage::Inside)
                .count(),
            fallen: Vec::new(),
            events: Vec::with_capacity(stages.len() + 64),
            stages,
        }
    }

    #[inline]
    pub fn stage(&self, index: usize) -> Stage {
        self.stages[index]
    }

    /// Whether there is such a person, and they have a body in the building.
    #[inline]
    pub fn is_inside(&self, index: usize) -> bool {
        !matches!(
            self.stages.get(index),
            None | Some(Stage::Expected | Stage::InLift { .. } | Stage::Out(_) | Stage::Fallen(_))
        )
    }

    pub fn inside(&self) -> usize {
        self.inside
    }

    #[inline]
    pub fn is_alerted(&self, index: usize) -> bool {
        self.alerted[index]
    }

    /// Seconds from the alarm until they first set off.
    pub fn set_off_after(&self, index: usize) -> Option<f32> {
        Some(self.set_off[index]).filter(|seconds| !seconds.is_nan())
    }

    pub fn enter(&mut self, index: usize, time: f64) {
        self.stages[index] = Stage::Inside;
        self.inside += 1;
        let id = index as u32 + 1;
        self.events.push(Event::Entered { id, time });
    }

    /// One more person is inside. That is between two steps, and so has no event.
    pub fn enrol(&mut self) {
        self.stages.push(Stage::Inside);
        self.set_off.push(f32::NAN);
        self.alerted.push(false);
        self.fled.push(false);
        self.inside += 1;
    }

    /// Says whether that is news to them.
    pub fn alert(&mut self, index: usize) -> bool {
        !std::mem::replace(&mut self.alerted[index], true)
    }

    pub fn flee(&mut self, index: usize) {
        self.fled[index] = true;
    }

    pub fn has_fled(&self, index: usize) -> bool {
        self.fled[index]
    }

    /// Only the first time counts.
    pub fn set_off(&mut self, index: usize, time: f64, alarm: f64) {
        if self.set_off[index].is_nan() {
            self.set_off[index] = (time - alarm).max(0.0) as f32;
            let id = index as u32 + 1;
            self.events.push(Event::SetOff { id, time });
        }
    }

    pub fn roam(&mut self, index: usize) {
        self.stages[index] = Stage::Roaming;
    }

    /// Says whether they have: whoever roams never does.
    pub fn arrive(&mut self, index: usize, time: f64) -> bool {
        let arrives = self.stages[index] == Stage::Inside;
        if arrives {
            self.stages[index] = Stage::Arrived { since: time };
            let id = index as u32 + 1;
            self.events.push(Event::Arrived { id, time });
        }
        arrives
    }

    /// Takes the refuge that they are in and since when, or none if they are out of it again.
    pub fn shelter(&mut self, index: usize, refuge: Option<(u32, f64)>) {
        self.stages[index] = refuge.map_or(Stage::Inside, |(place, since)| Stage::InRefuge {
            place,
            since,
        });
    }

    pub fn fall(&mut self, index: usize, fall: Fall) {
        self.stages[index] = Stage::Fallen(fall);
        self.inside -= 1;
        self.fallen.push(index as u32);
        let (id, time) = (index as u32 + 1, fall.time);
        self.events.push(Event::Fell { id, time });
    }

    pub fn fallen(&self) -> impl Iterator<Item = usize> {
        self.fallen.iter().map(|&index| index as usize)
    }

    pub fn board(&mut self, index: usize, lift: usize, time: f64) {
        self.stages[index] = Stage::InLift { lift };
        let (id, lift) = (index as u32 + 1, lift as u32);
        self.events.push(Event::Boarded { id, lift, time });
    }

    pub fn alight(&mut self, index: usize, lift: usize, time: f64) {
        self.stages[index] = Stage::Inside;
        let (id, lift) = (index as u32 + 1, lift as u32);
        self.events.push(Event::Alighted { id, lift, time });
    }

    pub fn leave(&mut self, index: usize, departure: Departure) {
        self.stages[index] = Stage::Out(departure);
        self.inside -= 1;
        let (id, Departure { exit, time, .. }) = (index as u32 + 1, departure);
        self.events.push(Event::Left { id, exit, time });
    }
}
