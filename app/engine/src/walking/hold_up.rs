//! Finds those who try to get on and do not. Where pressing cannot help them, `reprieve` and
//! `make_way` do. That is rare, so it is done one by one, twice a second.

use super::{Body, Crowd, Mode, Walker, parameters::unblock::*, vector};
use crate::parallel::Selection;
use glam::Vec2;

/// How someone has fared in the last looks.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The low bits of the last look that found them held up, and how many in a row did.
    last: u16,
    held_up: u8,
    /// How many of those, in a row, found them pinned. It starts again once they are cornered.
    pinned: u8,
}

pub(crate) struct HoldUps {
    /// How many looks there have been.
    pub(super) look: u32,
    /// The slots that the last look found, each with whether they are cornered.
    pub(super) found: Vec<(usize, bool)>,
    /// By index of id.
    records: Vec<Record>,
    held_up: Selection,
}

impl HoldUps {
    pub fn new(people: usize) -> Self {
        Self {
            look: 0,
            found: Vec::with_capacity(people),
            records: vec![Record::default(); people],
            held_up: Selection::new(people),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        self.records.resize(people, Record::default());
    }

    /// Says whether it was time for a look.
    pub fn find(&mut self, crowd: &Crowd, time: f64) -> bool {
        if time < f64::from(self.look) * INTERVAL {
            return false;
        }
        self.look += 1;
        self.found.clear();
        let at = |slot: usize| (&crowd.bodies[slot], &crowd.walkers[slot]);
        (self.held_up).renew(crowd.bodies.len(), |slot| {
            is_held_up(at(slot).0, at(slot).1)
        });
        for slot in self.held_up.slots() {
            let (body, walker) = at(slot);
            let record = self.records[body.index as usize].note(self.look as u16, body, walker);
            if record.held_up >= HELD_UP {
                self.found.push((slot, record.pinned == PINNED));
            }
        }
        true
    }
}

impl Record {
    fn note(&mut self, look: u16, body: &Body, walker: &Walker) -> Self {
        if std::mem::replace(&mut self.last, look).wrapping_add(1) != look {
            (self.held_up, self.pinned) = (0, 0);
        }
        let is_pinned = walker.condition().yielding > 0.0 && body.velocity().length() < STILL;
        self.held_up = self.held_up.saturating_add(1);
        self.pinned = if is_pinned {
            self.pinned % PINNED + 1
        } else {
            0
        };
        *self
    }
}

/// Whether someone tries to get on and does not. Those who only stand in a queue do not try.
fn is_held_up(body: &Body, walker: &Walker) -> bool {
    let tries =
        body.is_pressing() || walker.condition().yielding > 0.0 || walker.course().speed > TRYING;
    tries && walker.mode != Mode::Leaving && body.velocity().dot(direction(body, walker)) < HEADWAY
}

/// The way that someone wants to go, or has to.
pub(super) fn direction(body: &Body, walker: &Walker) -> Vec2 {
    match walker.condition().yielding > 0.0 {
        true => body.heading,
        false => (vector(walker.course().aim) - body.position()).normalize_or_zero(),
    }
}

/// The slots of those before a body, with less than `gap` metres between.
pub(super) fn ahead(
    crowd: &Crowd,
    body: &Body,
    heading: Vec2,
    gap: f32,
) -> impl Iterator<Item = usize> {
    let (at, reach) = (body.position(), body.shape().radius + gap);
    let near = crowd
        .grid
        .in_box(body.sheet, at - reach - 0.5, at + reach + 0.5)
        .flatten();
    near.filter(move |&slot| {
        let offset = crowd.bodies[slot].position() - at;
        offset.dot(heading) > 0.0 && offset.length() < reach + crowd.bodies[slot].shape().radius
    })
}
