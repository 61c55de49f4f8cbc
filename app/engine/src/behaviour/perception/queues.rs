//! The queues that someone sees, and when they would get through each passage.
//!
//! Whoever is seen making for a passage is expected at those after it too. So a way is priced by
//! its narrowest place, and two ways that share one gain nothing on each other.

use super::{Perception, sight::Eye};
use crate::{environment::Route, walking::Count, world::World};
use outflow_building::{PassageId, PassageKind, SpaceId};
use outflow_routing::Way;
use std::{cell::RefMut, ops::Range, sync::RwLockReadGuard};

/// Metres beyond what is in sight within which a queue is still noticed.
const ROUND_THE_CORNER: f32 = 3.0;
/// The most passages that someone looks at, and that they think ahead.
const MOST_SEEN: usize = 48;
pub(crate) const HORIZON: usize = 16;

/// One stream of people who will come to a passage.
#[derive(Clone, Copy)]
struct Load {
    passage: PassageId,
    /// Where they lie in the count, from first to end.
    stream: [usize; 2],
    /// Metres from the passage that they are making for now to this.
    between: f32,
}

#[derive(Clone, Copy)]
struct Seen {
    passage: PassageId,
    /// Metres before it that are too far off to be seen.
    hidden: f32,
    /// Whether they see through it.
    is_clear: bool,
}

pub(super) struct Buffers {
    /// Who looked last.
    owner: Option<usize>,
    seen: Vec<Seen>,
    /// By passage.
    loads: Vec<Load>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            owner: None,
            seen: Vec::with_capacity(MOST_SEEN + 1),
            loads: Vec::with_capacity(64 * HORIZON),
        }
    }
}

impl Buffers {
    pub fn forget(&mut self) {
        self.owner = None;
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
            let Buffers { seen, loads, .. } = &mut *buffers;
            self.look_round(&self.eye(index), way, &count, seen);
            loads.clear();
            for &Seen {
                passage: first,
                hidden,
                ..
            } in seen.iter()
            {
                for Range { start, end } in count.streams(first) {
                    let stream = [
                        start
                            + count.queuers[start..end].partition_point(|one| one.metres < hidden),
                        end,
                    ];
                    let onward = world.routes.guide(count.queuers[start].route).into_iter();
                    let onward = onward.flat_map(|route| route.passages(first).take(HORIZON));
                    loads.extend(onward.map(|(passage, between)| Load {
                        passage,
                        stream,
                        between,
                    }));
                }
            }
            loads.sort_unstable_by_key(|load| (load.passage, load.stream));
        }
        Survey {
            world,
            index,
            count,
            buffers,
        }
    }

    /// Finds the passages in sight, from their own space outwards.
    fn look_round(&self, eye: &Eye, way: &Way, count: &Count, seen: &mut Vec<Seen>) {
        let (building, network) = (
            self.world.model.building(),
            self.world.model.route_cache.network(),
        );
        let look = |space: SpaceId, through: Option<PassageId>, seen: &mut Vec<Seen>| {
            let through = through.map(|through| building.passage(through));
            for id in network.out_of(space) {
                let (passage, is_own) = (building.passage(id), Some(id) == way.passage);
                let leads_on = passage
                    .to
                    .is_none_or(|to| !network.is_dead_end(to) && to != way.space);
                if !is_own && (seen.len() >= MOST_SEEN || !leads_on && count.at(id).is_empty())
                    || seen.iter().any(|known| known.passage == id)
                {
                    continue;
                }
                // On another sheet, they see the flight that they stand before and no more.
                let is_on_flight =
                    through.is_some_and(|through| matches!(through.kind, PassageKind::Portal(_)));
                let metres = if is_on_flight {
                    0.0
                } else {
                    passage.line.distance(eye.spot.at.as_dvec2()) as f32
                };
                let is_clear = !is_on_flight
                    && [0.5, 0.1, 0.9].iter().any(|&share| {
                        let offset = passage.line.at(share).as_vec2() - eye.spot.at;
                        self.is_clear(eye.spot, (offset * 0.99).clamp_length_max(eye.range))
                    });
                let behind = through.map_or(metres, |through| {
                    through.line.distance(passage.line.at(0.5)) as f32
                });
                if is_own || is_clear || is_on_flight || behind < ROUND_THE_CORNER {
                    let is_open = passage
                        .gate
                        .is_none_or(|gate| self.world.gates.open[gate.index()]);
                    seen.push(Seen {
                        passage: id,
                        hidden: (metres - eye.range - ROUND_THE_CORNER).max(0.0),
                        is_clear: is_clear && is_open && metres <= eye.range,
                    });
                }
            }
        };
        seen.clear();
        look(way.space, None, seen);
        let mut next = 0;
        while let Some(&Seen {
            passage, is_clear, ..
        }) = seen.get(next)
        {
            if let Some(space) = building.passage(passage).to.filter(|_| is_clear) {
                look(space, Some(passage), seen);
            }
            next += 1;
        }
    }
}

impl Survey<'_> {
    fn seen(&self, passage: PassageId) -> Option<&Seen> {
        self.buffers
            .seen
            .iter()
            .find(|seen| seen.passage == passage)
    }

    /// Whether they see how many wait at a passage.
    pub fn sees(&self, passage: PassageId) -> bool {
        self.seen(passage).is_some_and(|seen| seen.hidden == 0.0)
    }

    /// How many of those in sight are less than `metres` from a passage that they will take, and
    /// the metres of the nearest.
    fn ahead(&self, passage: PassageId, metres: f32) -> (usize, f32) {
        let loads = &self.buffers.loads;
        let loads = loads[loads.partition_point(|load| load.passage < passage)..].iter();
        let (mut people, mut nearest) = (0, metres);
        for load in loads.take_while(|load| load.passage == passage) {
            let stream = &self.count.queuers[load.stream[0]..load.stream[1]];
            people += stream.partition_point(|one| one.metres + load.between < metres);
            nearest = stream
                .first()
                .map_or(nearest, |first| nearest.min(first.metres + load.between));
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
        self.buffers.seen.iter().map(ahead).sum()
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
