//! One person's quickest path to an exit, given delays and the gates that they are to use.
//!
//! This is A* over the passages, led by a field's distances, with costs that depend on the time.

use crate::DistanceField;
use glam::Vec2;
use outflow_building::{Building, GateId, GateKind, Passage, PassageId, PassageKind, SpaceId};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Seconds that a flight counts for when it stands in for one that someone is to use.
const ASTRAY: f32 = 1e4;
/// The spaces back along a path that it may not enter again.
const MEMORY: usize = 48;
/// The least estimate of a passage that is settled, which no other can beat.
const SETTLED: f32 = f32::NEG_INFINITY;

/// Who is looking for a path.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The space that they are in.
    pub space: SpaceId,
    /// Where they are on its sheet.
    pub at: Vec2,
    /// Metres a second.
    pub speed: f32,
    /// The index of the exit that they keep to; otherwise any that the field leads to.
    pub exit: Option<u32>,
    /// The doors and stairs that they are to use one of, in rising order.
    pub via: &'a [GateId],
    /// Whether they have used one already, or have none to use.
    pub has_passed: bool,
    /// Metres of height of the exit that is nearest to them.
    pub way_out: f64,
    /// Seconds within which a path must get them out.
    pub within: f32,
}

#[derive(Clone, Copy)]
struct Visit {
    passage: PassageId,
    has_passed: bool,
    /// The index of the visit before it.
    before: Option<u32>,
    seconds: f32,
    metres: f32,
}

/// The buffers of a search, which allocates nothing once they have grown.
#[derive(Default)]
pub struct Planner {
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The least estimate through each passage, before and after a gate of `via`.
    least: Vec<[f32; 2]>,
    path: Vec<PassageId>,
}

impl Planner {
    /// The passages of the quickest path. `passing` gives the seconds from now at which someone is
    /// through a passage, from the seconds and the metres after which they come to it. It is never
    /// sooner than that.
    pub fn plan(
        &mut self,
        field: &DistanceField,
        request: &Request,
        passing: impl Fn(PassageId, f32, f32) -> f32,
    ) -> Option<&[PassageId]> {
        let (mesh, building) = (field.mesh(), field.mesh().building());
        self.least
            .resize(building.passages().len(), [f32::INFINITY; 2]);
        for visit in self.visits.drain(..) {
            self.least[visit.passage.index()] = [f32::INFINITY; 2];
        }
        self.queue.clear();
        let (mut space, mut last) = (request.space, None::<u32>);
        loop {
            let from = last.map(|last| self.visits[last as usize]);
            let (seconds, metres, had_passed) = from
                .map_or((0.0, 0.0, request.has_passed), |from| {
                    (from.seconds, from.metres, from.has_passed)
                });
            for id in mesh.network().out_of(space) {
                let passage = building.passage(id);
                let mut gates = passage.gate.iter().chain(&passage.doors);
                let is_via = !request.via.is_empty()
                    && gates.any(|gate| request.via.binary_search(gate).is_ok());
                let has_passed = had_passed || is_via;
                let to_beat = self.least[id.index()][usize::from(has_passed)].min(request.within);
                let is_wanted = || match passage.to {
                    Some(to) => !mesh.network().is_dead_end(to) && to != request.space,
                    None => {
                        has_passed
                            && request.exit.is_none_or(|exit| {
                                (passage.gate)
                                    .is_some_and(|gate| building.gate(gate).index == exit as usize)
                            })
                    }
                };
                if to_beat == SETTLED || !is_wanted() {
                    continue;
                }
                let back = (passage.twin).map_or(f32::INFINITY, |twin| field.metres(twin));
                let to_go = field.metres(id).min(back);
                if !(to_go.is_finite() && field.allows(id)) {
                    continue;
                }
                let Some(step) = from.map_or_else(
                    || mesh.straight_to(id, request.at),
                    |from| mesh.between(from.passage, id),
                ) else {
                    continue;
                };
                let (arrival, rest) = (seconds + step / request.speed, to_go / request.speed);
                if arrival + rest >= to_beat
                    || (passage.to).is_some_and(|to| self.has_been(building, last, to))
                    || !had_passed && leads_away(building, passage, request.way_out)
                {
                    continue;
                }
                let is_astray =
                    !is_via && !request.via.is_empty() && is_rival(building, passage, request.via);
                let metres = metres + step;
                let seconds = passing(id, arrival, metres) + if is_astray { ASTRAY } else { 0.0 };
                let estimate = seconds + rest;
                if estimate < to_beat {
                    self.least[id.index()][usize::from(has_passed)] = estimate;
                    self.queue
                        .push(Reverse((estimate.to_bits(), self.visits.len() as u32)));
                    self.visits.push(Visit {
                        passage: id,
                        has_passed,
                        before: last,
                        seconds,
                        metres,
                    });
                }
            }
            let next = self.settle_next()?;
            last = Some(next);
            match building.passage(self.visits[next as usize].passage).to {
                Some(to) => space = to,
                None => break,
            }
        }
        self.path.clear();
        self.path.extend(back_from(&self.visits, last));
        self.path.reverse();
        Some(&self.path)
    }

    fn settle_next(&mut self) -> Option<u32> {
        loop {
            let Reverse((_, next)) = self.queue.pop()?;
            let visit = self.visits[next as usize];
            let least = &mut self.least[visit.passage.index()][usize::from(visit.has_passed)];
            if std::mem::replace(least, SETTLED) != SETTLED {
                return Some(next);
            }
        }
    }

    fn has_been(&self, building: &Building, last: Option<u32>, space: SpaceId) -> bool {
        let mut passages = back_from(&self.visits, last)
            .take(MEMORY)
            .map(|id| building.passage(id));
        passages.any(|passage| passage.from == space || passage.to == Some(space))
    }
}

fn back_from(visits: &[Visit], last: Option<u32>) -> impl Iterator<Item = PassageId> {
    std::iter::successors(last, |&at| visits[at as usize].before)
        .map(|at| visits[at as usize].passage)
}

/// The heights of the two ends of a gate, if it is a stair.
fn heights(building: &Building, gate: GateId) -> Option<[f64; 2]> {
    let stair = building.stair(building.gate(gate))?;
    Some([stair.bottom, stair.top].map(|end| building.plan().floors[end.floor].elevation))
}

/// The heights of the flight that a passage leads on to.
fn flight_ahead(building: &Building, passage: &Passage) -> Option<[f64; 2]> {
    match passage.kind {
        PassageKind::Portal(portal) if building.portal(portal).leaves_floor => {
            heights(building, passage.gate?)
        }
        _ => None,
    }
}

/// Whether a passage leads on to a flight that covers the same heights as one of `via`, where
/// that names only stairs.
fn is_rival(building: &Building, passage: &Passage, via: &[GateId]) -> bool {
    flight_ahead(building, passage).is_some_and(|[low, high]| {
        let mut theirs = via.iter().filter_map(|&gate| heights(building, gate));
        via.iter()
            .all(|&gate| building.gate(gate).kind == GateKind::Stair)
            && theirs.any(|[bottom, top]| high.min(top) > low.max(bottom) + 0.01)
    })
}

/// Whether a passage leads on to a flight that ends further from the height of the nearest exit:
/// nobody climbs a stair only to come down the one that they were told to use.
fn leads_away(building: &Building, passage: &Passage, way_out: f64) -> bool {
    flight_ahead(building, passage).is_some_and(|[low, high]| {
        let here = building.surfaces()[building.spaces()[passage.from.index()].sheet].elevation[0];
        (low + high - here - way_out).abs() > (here - way_out).abs() + 0.01
    })
}
