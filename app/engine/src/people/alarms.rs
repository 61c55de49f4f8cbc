//! Who has heard the alarm, where it sounds in phases or people come in after it. People hear that
//! of the place where they are.

use super::Person;
use crate::{
    environment::{INSTANT, Spot},
    model::Model,
};

/// Seconds between looks at where those are who have not heard it.
const INTERVAL: f64 = 0.5;
const UNHEARD: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Own {
    /// Seconds from the start at which they heard it, or will where they are; infinite for never.
    time: f64,
    /// The tick at which they did.
    tick: u32,
    /// Whether their evacuation began without it, as for someone who saw smoke.
    is_roused: bool,
}

/// People are named by their index.
pub(crate) struct Alarms {
    /// Empty without phases and sources.
    own: Vec<Own>,
    /// Those who have not heard it.
    unaware: Vec<u32>,
    /// Seconds from the start of the first alarm, and of the last and the next look.
    first: f64,
    last_look: f64,
    next_look: f64,
}

impl Alarms {
    pub fn new(model: &Model, people: &[Person]) -> Self {
        let first = model.setup().settings.alarm;
        let has_source = (model.setup().populations.iter()).any(|it| it.source.is_some());
        let phased = if model.phases.is_empty() && !has_source {
            &[]
        } else {
            people
        };
        let own = phased.iter().map(|person| Own {
            // Obstacles have no part in the evacuation.
            time: match person.is_obstacle(model) {
                true => first,
                false => sounds_at(model, person.start),
            },
            tick: UNHEARD,
            is_roused: false,
        });
        Self {
            own: own.collect(),
            unaware: (0..phased.len() as u32)
                .filter(|&index| people[index as usize].population(model).source.is_none())
                .collect(),
            first,
            last_look: f64::NEG_INFINITY,
            next_look: first,
        }
    }

    /// Lets those hear it who are where it sounds, and says whether anyone did.
    /// `spot` is where someone is, unless they are an obstacle or have no body.
    pub fn sound(
        &mut self,
        model: &Model,
        (tick, time): (u32, f64),
        spot: impl Fn(usize) -> Option<Spot>,
    ) -> bool {
        if self.unaware.is_empty() || time + INSTANT < self.next_look {
            return false;
        }
        let (before, mut next) = (self.unaware.len(), time + INTERVAL);
        self.unaware.retain(|&index| {
            let own = &mut self.own[index as usize];
            if let Some(spot) = spot(index as usize) {
                let here = sounds_at(model, spot);
                own.time = if here > self.last_look + INSTANT {
                    here
                } else {
                    time
                };
            }
            if own.time <= time + INSTANT {
                own.tick = tick;
                return false;
            }
            next = next.min(own.time);
            true
        });
        (self.last_look, self.next_look) = (time, next);
        self.unaware.len() < before
    }

    /// Someone comes from a source, before this tick. If it has sounded there, they hear it now.
    pub fn admit(&mut self, model: &Model, index: usize, spot: Spot, (tick, time): (u32, f64)) {
        let own = &mut self.own[index];
        own.time = sounds_at(model, spot).max(time);
        if own.time <= time + INSTANT {
            own.tick = tick;
        } else {
            self.unaware.push(index as u32);
            self.next_look = self.next_look.min(own.time);
        }
    }

    /// The same for one more person than the run had.
    pub fn enrol(
        &mut self,
        model: &Model,
        index: usize,
        spot: Spot,
        now: (u32, f64),
        has_sounded: bool,
    ) {
        if self.own.is_empty() && model.phases.is_empty() && !has_sounded {
            return;
        }
        let own = |tick| Own {
            time: self.first,
            tick,
            is_roused: false,
        };
        // Any who had no time of their own heard it at some tick before this one.
        self.own.resize(index, own(0));
        self.own.push(own(UNHEARD));
        self.admit(model, index, spot, now);
    }

    /// Seconds from the start to someone's own alarm; infinite where they are to stay put.
    #[inline]
    pub fn time(&self, index: usize) -> f64 {
        self.own.get(index).map_or(self.first, |own| own.time)
    }

    /// Whether someone hears it at this tick. `first_sounds` is whether the first alarm does.
    #[inline]
    pub fn hears(&self, index: usize, tick: u32, first_sounds: bool) -> bool {
        self.own
            .get(index)
            .map_or(first_sounds, |own| own.tick == tick)
    }

    /// Whether someone goes on with their ordinary life, although the first alarm may have sounded.
    #[inline]
    pub fn is_unaware(&self, index: usize) -> bool {
        (self.own.get(index)).is_some_and(|own| own.tick == UNHEARD && !own.is_roused)
    }

    /// Whether the time of someone's alarm can no longer change.
    #[inline]
    pub fn is_fixed(&self, index: usize) -> bool {
        (self.own.get(index)).is_none_or(|own| own.tick != UNHEARD)
    }

    pub fn rouse(&mut self, index: usize) {
        self.own[index].is_roused = true;
    }

    /// Whether someone is where no alarm will sound, and has had no other cause to leave.
    pub fn stays(&self, index: usize) -> bool {
        self.is_unaware(index) && self.own[index].time.is_infinite()
    }
}

/// Seconds from the start at which the alarm sounds at a spot.
fn sounds_at(model: &Model, spot: Spot) -> f64 {
    let first = model.setup().settings.alarm;
    match model.phases.is_empty() {
        true => first,
        false => first + model.phases.at(model.building(), spot),
    }
}
