//! The queues that someone sees, and when they would get through each passage.
//!
//! Whoever is seen making for a passage is expected at those after it too. So a way is priced by
//! its narrowest place, and two ways that share one gain nothing on each other.

use super::{
    Perception,
    passages::{InSight, Seen},
};
use crate::{
    environment::Route,
    walking::{Count, Queuer},
    world::World,
};
use outflow_building::PassageId;
use outflow_routing::Way;
use std::{cell::RefMut, ops::Range, sync::RwLockReadGuard};

/// The most passages that someone thinks ahead.
pub(crate) const HORIZON: usize = 16;
const NO_LOAD: u32 = u32::MAX;

/// One stream of people who will come to a passage.
#[derive(Clone, Copy)]
struct Load {
    passage: PassageId,
    /// Where they lie in the count, from first to end.
    stream: [u32; 2],
    /// Metres from the passage that they are making for now to this.
    between: f32,
    /// The place of the load before it at the same passage.
    before: u32,
}

#[derive(Default)]
pub(super) struct Buffers {
    /// Who looked last.
    owner: Option<usize>,
    in_sight: InSight,
    loads: Vec<Load>,
    /// By passage, the place of its last load.
    last_loads: Vec<u32>,
}

impl Buffers {
    pub fn forget(&mut self) {
        self.owner = None;
    }

    /// Expects those who are in sight at the passages on their way.
    fn find_loads(&mut self, world: &World, count: &Count) {
        for load in self.loads.drain(..) {
            self.last_loads[load.passage.index()] = NO_LOAD;
        }
        (self.last_loads).resize(world.model.building().passages().len(), NO_LOAD);
        self.loads.reserve(64 * HORIZON);
        for seen in &self.in_sight.seen {
            for Range { start, end } in count.streams(seen.passage) {
                let all = &count.queuers[start..end];
                let Some(route) = world.routes.guide(all[0].route) else {
                    continue;
                };
                let unseen = match seen.hidden > 0.0 {
                    true => all.partition_point(|one| one.metres < seen.hidden),
                    false => 0,
                };
                for (passage, between) in route.passages(seen.passage).take(HORIZON) {
                    let last = &mut self.last_loads[passage.index()];
                    self.loads.push(Load {
                        passage,
                        stream: [(start + unseen) as u32, end as u32],
                        between,
                        before: std::mem::replace(last, self.loads.len() as u32),
                    });
                }
            }
        }
    }
}

/// What one person sees of the queues about them.
pub(crate) struct Survey<'a> {
    world: &'a World,
    index: usize,
    count: RwLockReadGuard<'a, Count>,
    buffers: RefMut<'a, Buffers>,
}

/// How a way is expected to go.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    /// Seconds that the queues add to the walk.
    pub delay: f32,
    /// The passage that adds most, and the seconds from now at which they would be through it.
    pub worst: Option<(PassageId, f32)>,
}

impl Perception<'_> {
    /// `way` is that of the route which they follow.
    pub fn survey(&self, index: usize, way: &Way) -> Survey<'_> {
        let (world, count) = (self.world, self.world.queues());
        let mut buffers = RefMut::map(self.queues.borrow_mut(), |buffers| &mut **buffers);
        if buffers.owner.replace(index) != Some(index) {
            self.look_round(&self.eye(index), way, &count, &mut buffers.in_sight);
            buffers.find_loads(world, &count);
        }
        Survey {
            world,
            index,
            count,
            buffers,
        }
    }
}

impl Survey<'_> {
    /// Whether they see how many wait at a passage.
    pub fn sees(&self, passage: PassageId) -> bool {
        (self.buffers.in_sight.get(passage)).is_some_and(|seen| seen.hidden == 0.0)
    }

    /// How many of those in sight are less than `metres` from a passage that they will take, and
    /// the metres of the nearest.
    fn ahead(&self, passage: PassageId, metres: f32) -> (usize, f32) {
        let mut next = self.buffers.last_loads[passage.index()];
        let (mut people, mut nearest) = (0, metres);
        while let Some(load) = self.buffers.loads.get(next as usize) {
            next = load.before;
            let stream = &self.count.queuers[load.stream[0] as usize..load.stream[1] as usize];
            let Some((first, last)) = stream.first().zip(stream.last()) else {
                continue;
            };
            // Most streams are wholly ahead of them, or wholly behind.
            let is_ahead = |one: &Queuer| one.metres + load.between < metres;
            people += match (is_ahead(first), is_ahead(last)) {
                (false, _) => 0,
                (_, true) => stream.len(),
                _ => stream.partition_point(is_ahead),
            };
            nearest = nearest.min(first.metres + load.between);
        }
        (people, nearest)
    }

    /// How many of those in sight are bound for an exit, and have less than `to_go` metres to it.
    pub fn bound_for(&self, exit: u32, to_go: f32) -> usize {
        let ahead = |seen: &Seen| {
            let streams = self
                .count
                .streams(seen.passage)
                .map(|range| &self.count.queuers[range])
                .filter(|stream| stream[0].exit == Some(exit));
            let each = streams.map(|stream| {
                let [hidden, ahead] = [seen.hidden, to_go - (stream[0].to_go - stream[0].metres)]
                    .map(|metres| stream.partition_point(|one| one.metres < metres));
                ahead.saturating_sub(hidden)
            });
            each.sum::<usize>()
        };
        self.buffers.in_sight.seen.iter().map(ahead).sum()
    }

    /// The seconds from now at which they would be through a passage that is `metres` off, if they
    /// came to it after `seconds`.
    pub fn passing(&self, passage: PassageId, seconds: f32, metres: f32) -> f32 {
        let (people, nearest) = self.ahead(passage, metres);
        let capacity = self.world.model.capacities[passage.index()];
        seconds.max(nearest / self.speed() + people as f32 / capacity)
    }

    /// Follows a route from where they stand, with their own idea of each passage.
    pub fn forecast(
        &self,
        route: &Route,
        way: &Way,
        passing: impl Fn(PassageId, f32, f32) -> f32,
    ) -> Forecast {
        let (mut forecast, mut longest) = (
            Forecast {
                delay: 0.0,
                worst: None,
            },
            0.0,
        );
        let Some(first) = way.passage else {
            return forecast;
        };
        let at = self.world.spot(self.index).at.as_dvec2();
        let to_first = self.world.model.building().passage(first).line.distance(at) as f32;
        for (passage, between) in route.passages(first).take(HORIZON) {
            let arrival = (to_first + between) / self.speed() + forecast.delay;
            let wait = passing(passage, arrival, to_first + between) - arrival;
            forecast.delay += wait;
            if wait > longest {
                (longest, forecast.worst) = (wait, Some((passage, arrival + wait)));
            }
        }
        forecast
    }

    /// Their own, in metres a second.
    pub fn speed(&self) -> f32 {
        self.world.people[self.index].speed.max(0.01)
    }
}
