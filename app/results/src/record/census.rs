//! Reduces the events of one run, and how it ended for each person, to a record.

use super::{
    Cause, LISTED, LeftInside, MARKED, PopulationTimes, RunRecord, Stranded, ending,
    gates::Passages,
};
use crate::{curves::curve, text::to_thousandth};
use outflow_engine::{Barrier, Event, PersonOutcome, Status};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Census {
    /// Their names.
    populations: Vec<String>,
    surfaces: Vec<String>,
    passages: Passages,
    record: RunRecord,
    egress_times: Vec<f64>,
    /// How many have been added, whether or not they count.
    everyone: usize,
    left: BTreeMap<(Cause, usize, Option<&'static str>), u64>,
    changed_way: BTreeSet<u32>,
}

impl Census {
    pub fn new(
        run: u64,
        populations: Vec<String>,
        surfaces: Vec<String>,
        passages: Passages,
    ) -> Self {
        Self {
            record: RunRecord {
                run,
                others: Some(Default::default()),
                populations: vec![PopulationTimes::default(); populations.len()],
                ..RunRecord::default()
            },
            populations,
            surfaces,
            passages,
            egress_times: Vec::new(),
            everyone: 0,
            left: BTreeMap::new(),
            changed_way: BTreeSet::new(),
        }
    }

    pub fn add_event(&mut self, event: &Event) {
        match event {
            Event::Crossed(crossing) => self.passages.add(crossing),
            Event::ChangedWay { id, .. } => _ = self.changed_way.insert(*id),
            _ => {}
        }
    }

    /// After the last event, in the order of their ids.
    pub fn add_person(&mut self, person: &PersonOutcome) {
        self.everyone += 1;
        if let Some(own) = &person.exposure {
            let names = (&*self.populations[person.population], &*self.surfaces);
            let exposed = self.record.exposed.get_or_insert_default();
            exposed.add_person(self.record.run, person, own, names);
        }
        let others = self.record.others.get_or_insert_default();
        others.fled += u64::from(person.fled);
        match person.status {
            Status::Arrived { .. } => others.at_goal += 1,
            Status::Left { .. } => others.went_home += 1,
            Status::Absent => others.absent += 1,
            Status::Stayed => others.stayed += 1,
            Status::Obstacle => others.obstacles += 1,
            Status::Out {
                exit,
                egress_time: 0.0,
            } if person.fled => self.passages.add_early(exit),
            _ => {}
        }
        let ending = ending(person.status);
        if ending.is_none() && !self.record.staying.count(person.status) {
            return;
        }
        self.record.people += 1;
        self.record.populations[person.population].people += 1;
        let Some(ending) = ending else { return };
        match ending {
            Ok((_, time)) => self.add_out(person, time),
            Err(cause) => self.add_left(person, cause),
        }
    }

    fn add_out(&mut self, person: &PersonOutcome, time: f64) {
        self.egress_times.push(time);
        let [unaware, pre_movement, walking, queueing] = time_spent(person, time);
        let sums = &mut self.record.populations[person.population];
        sums.out += 1;
        sums.changed_way += u64::from(self.changed_way.contains(&person.id));
        sums.last = sums.last.max(time);
        sums.alarm += unaware;
        sums.pre_movement += pre_movement;
        sums.queueing += queueing;
        sums.walking += walking;
        sums.distance += f64::from(person.distance);
    }

    fn add_left(&mut self, person: &PersonOutcome, cause: Cause) {
        self.record.remaining += 1;
        let barrier = person.barrier.map(in_words);
        *self
            .left
            .entry((cause, person.end.surface, barrier))
            .or_default() += 1;
        let [x, y, _] = person.end.position.to_array().map(to_thousandth);
        if self.record.left_at.len() < MARKED {
            self.record.left_at.push((person.end.surface, [x, y]));
        }
        if self.record.listed.len() < LISTED {
            self.record.listed.push(LeftInside {
                run: self.record.run,
                id: person.id,
                population: self.populations[person.population].clone(),
                floor: self.surfaces[person.end.surface].clone(),
                x,
                y,
                status: cause,
                set_off: person.set_off.is_some(),
                barrier: barrier.map(String::from),
            });
        }
    }

    pub fn finish(mut self) -> RunRecord {
        let curve = curve(&mut self.egress_times, self.record.people as usize);
        let last = self.egress_times.last().copied().unwrap_or(0.0);
        let staying = &self.record.staying;
        let has_last =
            staying.roaming == 0 && (staying.in_refuge() == 0 || !self.egress_times.is_empty());
        RunRecord {
            egress_time: (self.record.remaining == 0 && has_last).then_some(last),
            curve,
            gates: self.passages.finish(self.everyone),
            left: self
                .left
                .into_iter()
                .map(|((cause, surface, barrier), n)| {
                    Stranded(cause, surface, n, barrier.map(String::from))
                })
                .collect(),
            ..self.record
        }
    }
}

/// The seconds until `time` that went on waiting for the alarm, pre-movement, walking and queueing.
pub(crate) fn time_spent(person: &PersonOutcome, time: f64) -> [f64; 4] {
    let waiting = person.set_off.unwrap_or(time).clamp(0.0, time);
    let unaware = person.alarm.unwrap_or(waiting).min(waiting);
    let queueing = f64::from(person.queueing).min(time - waiting);
    [
        unaware,
        waiting - unaware,
        time - waiting - queueing,
        queueing,
    ]
}

fn in_words(barrier: Barrier) -> &'static str {
    match barrier {
        Barrier::Destination => "cut off from their goal or destination",
        Barrier::OffPlan => "sent to a point outside the walkable area of its floor",
        Barrier::OwnExits => {
            "cut off from their population's exits, though another exit can be reached"
        }
        Barrier::Avoided => "their way out is by a door or a stair that they `avoid`",
        Barrier::Steps => "every way out has steps, and no refuge can be reached",
        Barrier::Width => "every way out is too narrow for them",
        Barrier::Length => "every way out has a turn that they are too long for",
        Barrier::Staff => "too few staff came to move them",
    }
}
