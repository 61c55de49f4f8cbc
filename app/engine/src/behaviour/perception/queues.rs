//! How many are on their way to each exit, by the metres that they have to go.

use crate::{walking::Mode, world::World};

/// People further off than this many metres are nobody's queue.
const REACH: usize = 255;

/// Counted once in a step in which anyone asks.
#[derive(Default)]
pub(super) struct Queues {
    tick: Option<u32>,
    /// For each exit, how many are within each whole number of metres.
    within: Vec<[u32; REACH + 1]>,
}

impl Queues {
    /// People who have between `range[0]` and `range[1]` metres to go to an exit.
    pub fn between(&mut self, world: &World, exit: usize, range: [f32; 2]) -> f32 {
        if self.tick.replace(world.tick) != Some(world.tick) {
            self.count(world);
        }
        let [near, far] = range.map(|metres| {
            let metres = metres.clamp(0.0, (REACH - 1) as f32);
            let [low, high] = [0, 1].map(|next| self.within[exit][metres as usize + next] as f32);
            low + (high - low) * metres.fract()
        });
        far - near
    }

    fn count(&mut self, world: &World) {
        self.within.clear();
        self.within
            .resize(world.model.setup().plan.exits.len(), [0; REACH + 1]);
        for walker in &world.crowd.walkers {
            let metres = walker.course().to_go as usize;
            if let Some(exit) = walker.exit_rule().only()
                && walker.mode == Mode::Following
                && metres < REACH
            {
                self.within[exit as usize][metres + 1] += 1;
            }
        }
        for counts in &mut self.within {
            for metres in 1..counts.len() {
                counts[metres] += counts[metres - 1];
            }
        }
    }
}
