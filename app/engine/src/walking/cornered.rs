//! Gives the right of way to people who are told to step back and cannot, as in a dead end.

use super::{Crowd, Mode, vector};

/// Seconds between looks, and how many in a row must find someone pinned.
const INTERVAL: f64 = 2.0;
const LOOKS: u8 = 4;
/// Metres a second under which someone who gives way is pinned.
const STILL: f32 = 0.03;
/// The rank below which the cornered stand, those with the furthest to go first.
pub(crate) const CORNERED_RANK: f32 = -100.0;
/// The most metres that they keep it for: the next look at the route restores their own.
const REPRIEVE: f32 = 2.0;

pub(crate) struct Cornered {
    next_look: f64,
    /// By index of id, the looks in a row that have found them pinned.
    pinned: Vec<u8>,
}

impl Cornered {
    pub fn new(people: usize) -> Self {
        Self {
            next_look: 0.0,
            pinned: vec![0; people],
        }
    }

    pub fn relieve(&mut self, crowd: &mut Crowd, time: f64) {
        if time < self.next_look {
            return;
        }
        self.next_look = time + INTERVAL;
        for (body, walker) in crowd.bodies.iter().zip(&mut crowd.walkers) {
            let gives_way = walker.mode == Mode::Following
                && !walker.is_rigid
                && walker.condition().yielding > 0.0;
            let looks = &mut self.pinned[body.index as usize];
            *looks = if gives_way && body.velocity().length() < STILL {
                *looks + 1
            } else {
                0
            };
            if *looks == LOOKS {
                *looks = 0;
                walker.change(|course, _| {
                    course.to_go = CORNERED_RANK - REPRIEVE - course.to_go.abs();
                    course.leeway = vector(course.aim).distance(body.position()).min(REPRIEVE);
                });
            }
        }
    }
}
