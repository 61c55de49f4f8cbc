//! Sends each party the way that gets it out first, given the turns that others have taken.
//!
//! A party takes up a narrow place for its people over the flow. Its head goes on meanwhile, so
//! places in a row cost no more than the slowest of them.

use super::{
    limits::leaves_flight,
    network::{Network, Walk, Ways},
    parties::{Parties, Party},
    timetable::Timetable,
};
use outflow_building::{GateId, PassageId};
use outflow_engine::sfpe::{STAIR_SPEED, stair_speed};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The seconds that a way must save for each second more of walking.
const DETOUR: f64 = 0.2;
/// Seconds before or after one person over which the flow that they walk in is taken.
const FLOW_WINDOW: f64 = 10.0;

/// The use of one narrow place. Times are seconds from the alarm.
#[derive(Clone)]
pub(super) struct Use {
    /// With the times at which it is shut.
    pub timetable: Timetable,
    pub people: u32,
    pub first: f64,
    pub last: f64,
}

/// One party's way out.
pub(super) struct Journey {
    /// The party's index.
    pub party: usize,
    /// Each walk, and the narrow places at its end with the times at which all are through.
    pub stages: Vec<(Walk, Vec<(usize, f64)>)>,
    pub out: f64,
}

/// When a party's first and last are somewhere.
#[derive(Clone, Copy)]
struct Times {
    head: f64,
    tail: f64,
}

/// The flight of some limit, the metres along it, and when a party steps on.
type Descent = (u32, f32, f32);

pub(super) struct Schedule<'a> {
    pub network: &'a Network<'a>,
    /// For each limit.
    pub uses: Vec<Use>,
    /// That of the party that is out last.
    pub last: Option<Journey>,
    /// How many people find every way shut by the time that they come to it.
    pub cut_off: u64,
    /// For each party.
    flights: Vec<Vec<Descent>>,
}

impl<'a> Schedule<'a> {
    pub fn new(network: &'a Network<'a>, parties: &Parties) -> Self {
        let uses = network.limits.list.iter().map(|limit| {
            let mut timetable = Timetable::default();
            (limit.shut.iter()).for_each(|&[from, until]| timetable.take(from, until));
            Use {
                timetable,
                people: 0,
                first: f64::INFINITY,
                last: 0.0,
            }
        });
        let mut schedule = Self {
            network,
            uses: uses.collect(),
            last: None,
            cut_off: 0,
            flights: vec![Vec::new(); parties.list.len()],
        };
        let mut search = Search::new(network);
        for (index, party) in parties.list.iter().enumerate() {
            let mut ways = party.ways.iter().map(|&ways| &parties.ways[ways]);
            match ways.find_map(|ways| search.quickest(&schedule, party, ways)) {
                Some(path) => schedule.send(index, party, &path),
                None => schedule.cut_off += u64::from(party.people),
            }
        }
        schedule
    }

    /// Gives each party the speed of the flows in which it took its flights. Says whether any is
    /// slower than someone alone.
    pub fn slow_down_on_stairs(&self, parties: &mut Parties) -> bool {
        let mut is_crowded = false;
        for (party, flights) in parties.list.iter_mut().zip(&self.flights) {
            let window = FLOW_WINDOW * f64::from(party.people);
            let (mut metres, mut seconds) = (0.0, 0.0);
            for &(limit, length, time) in flights {
                let (timetable, time) = (&self.uses[limit as usize].timetable, f64::from(time));
                let taken = (timetable.taken(time - window, time))
                    .max(timetable.taken(time, time + window));
                metres += f64::from(length);
                seconds += f64::from(length) / stair_speed(taken / window);
            }
            if seconds > metres / STAIR_SPEED + 1e-6 {
                (party.stair_speed, is_crowded) = (metres / seconds, true);
            }
        }
        is_crowded
    }

    /// When a party that comes to a limit would be through it, and when the limit is done with it.
    fn pass(&self, index: usize, party: &Party, arrival: Times) -> (Times, f64) {
        let (limit, used) = (&self.network.limits.list[index], &self.uses[index]);
        let seconds = f64::from(party.people) / limit.flow;
        let done = match limit.max_people.is_some_and(|most| used.people >= most) {
            true => f64::INFINITY,
            false => used.timetable.served(arrival.head, seconds),
        };
        let times = Times {
            head: arrival.head.max(done - seconds),
            tail: arrival.tail.max(done),
        };
        (times, done)
    }

    fn send(&mut self, index: usize, party: &Party, path: &[(PassageId, Walk)]) {
        let (network, mut times, mut stages) = (self.network, Times::of(party), Vec::new());
        for &(id, walk) in path {
            times = times.after(walk.seconds(party.stair_speed));
            let mut passed = Vec::new();
            for &limit in &network.limits.on[id.index()] {
                let (through, done) = self.pass(limit, party, times);
                let used = &mut self.uses[limit];
                used.timetable.take(times.head, done);
                used.people += party.people;
                (used.first, used.last) = (used.first.min(through.head), used.last.max(done));
                passed.push((limit, done));
                times = through;
            }
            let passage = network.building.passage(id);
            if let Some((length, &(limit, _))) = network.steps(passage).zip(passed.first())
                && !leaves_flight(network.building, passage)
            {
                self.flights[index].push((limit as u32, length as f32, times.head as f32));
            }
            stages.push((walk, passed));
        }
        if self.last.as_ref().is_none_or(|last| times.tail > last.out) {
            self.last = Some(Journey {
                party: index,
                stages,
                out: times.tail,
            });
        }
    }
}

impl Times {
    fn of(party: &Party) -> Self {
        let time = party.alarm + party.pre_movement + 0.0;
        Self {
            head: time,
            tail: time,
        }
    }

    fn after(self, seconds: f64) -> Self {
        Self {
            head: self.head + seconds,
            tail: self.tail + seconds,
        }
    }
}

#[derive(Clone, Copy)]
struct Visit {
    passage: PassageId,
    walk: Walk,
    /// The index of the visit before it.
    before: Option<usize>,
    has_passed_via: bool,
    times: Times,
    /// Seconds of walking so far.
    walked: f64,
}

impl Visit {
    fn state(&self) -> usize {
        2 * self.passage.index() + usize::from(self.has_passed_via)
    }

    fn cost(&self) -> f64 {
        self.times.tail + DETOUR * self.walked
    }
}

/// A* over the passages.
struct Search {
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// The least cost of each [`Visit::state`].
    least: Vec<f64>,
}

impl Search {
    fn new(network: &Network) -> Self {
        Self {
            visits: Vec::new(),
            queue: BinaryHeap::new(),
            least: vec![f64::INFINITY; 2 * network.onward.len()],
        }
    }

    fn quickest(
        &mut self,
        schedule: &Schedule,
        party: &Party,
        ways: &Ways,
    ) -> Option<Vec<(PassageId, Walk)>> {
        for visit in self.visits.drain(..) {
            self.least[visit.state()] = f64::INFINITY;
        }
        self.queue.clear();
        let network = schedule.network;
        let (mut before, mut onward) = (None, &party.first_walks);
        loop {
            for &step in onward {
                self.offer(schedule, party, ways, before, step);
            }
            let index = self.next()?;
            let passage = self.visits[index].passage;
            (before, onward) = (Some(index), &network.onward[passage.index()]);
            if network.building.passage(passage).to.is_none() {
                break;
            }
        }
        let back = std::iter::successors(before, |&index| self.visits[index].before);
        let mut path =
            Vec::from_iter(back.map(|it| (self.visits[it].passage, self.visits[it].walk)));
        path.reverse();
        Some(path)
    }

    fn next(&mut self) -> Option<usize> {
        loop {
            let Reverse((_, index)) = self.queue.pop()?;
            let visit = &self.visits[index];
            if visit.cost() <= self.least[visit.state()] {
                return Some(index);
            }
        }
    }

    fn offer(
        &mut self,
        schedule: &Schedule,
        party: &Party,
        ways: &Ways,
        before: Option<usize>,
        (id, walk): (PassageId, Walk),
    ) {
        let (network, to_go) = (schedule.network, f64::from(ways.to_go[id.index()]));
        if to_go.is_infinite() {
            return;
        }
        let (times, walked, had_passed) = match before.map(|index| &self.visits[index]) {
            Some(from) => (from.times, from.walked, from.has_passed_via),
            None => (Times::of(party), 0.0, ways.via.is_empty()),
        };
        let (passage, seconds) = (
            network.building.passage(id),
            walk.seconds(party.stair_speed),
        );
        let is_via = |gate: &GateId| ways.via.contains(gate);
        let mut visit = Visit {
            passage: id,
            walk,
            before,
            has_passed_via: had_passed || passage.gate.iter().chain(&passage.doors).any(is_via),
            times: times.after(seconds),
            walked: walked + seconds,
        };
        if !had_passed && network.leads_away[id.index()]
            || !visit.has_passed_via && passage.to.is_none()
            || visit.cost() >= self.least[visit.state()]
        {
            return;
        }
        for &limit in &network.limits.on[id.index()] {
            if visit.times.tail.is_finite() {
                visit.times = schedule.pass(limit, party, visit.times).0;
            }
        }
        if visit.cost() < self.least[visit.state()] {
            self.least[visit.state()] = visit.cost();
            let estimate = visit.cost() + (1.0 + DETOUR) * to_go;
            self.queue
                .push(Reverse((estimate.to_bits(), self.visits.len())));
            self.visits.push(visit);
        }
    }
}
