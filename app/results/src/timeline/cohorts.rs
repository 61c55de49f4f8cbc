//! What the time went on: by the phase of the alarm, by the floor of the start, and for whoever was last.

use super::{Bottleneck, Sums, milliseconds};
use crate::record::{ending, time_spent};
use outflow_engine::{PersonOutcome, Setup, Status};
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// Sums over runs for those who had to escape. A phase is known by its milliseconds after the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cohorts {
    /// By phase.
    pub phases: Sums<u64, TimeSpent>,
    /// By the surface that they started on.
    pub floors: Sums<usize, TimeSpent>,
    /// How many from each surface heard each phase.
    pub alarms: Sums<(usize, u64), u64>,
    /// The last to be safe, in each run in which everyone was.
    pub last: Sums<LastPerson, TimeSpent>,
}

/// Who was last, and how they came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastPerson {
    /// Their population's index.
    pub population: usize,
    /// The surface that they started on.
    pub floor: usize,
    /// Where they ended.
    pub safety: Safety,
    /// What they waited longest for.
    pub queue: Option<Bottleneck>,
}

/// Where an escape ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Safety {
    /// Beyond the exit of this index.
    Exit(usize),
    /// In the place of this index.
    Refuge(usize),
    /// At their own goal.
    Goal,
}

/// Sums over some people, in milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TimeSpent {
    /// How many they are, in all runs together.
    pub people: u64,
    safe: u64,
    parts: [u64; 4],
    /// Of each run that had any of them.
    last: u64,
    runs: u64,
}

impl TimeSpent {
    /// The mean seconds of waiting for the alarm, of pre-movement, of walking and of queueing,
    /// if all of them were safe.
    pub fn parts(&self) -> Option<[f64; 4]> {
        let mean = |sum: u64| sum as f64 / 1000.0 / self.safe as f64;
        self.is_whole().then(|| self.parts.map(mean))
    }

    /// When the last of them was safe, as a mean over runs.
    pub fn last(&self) -> Option<f64> {
        (self.is_whole()).then(|| self.last as f64 / 1000.0 / self.runs as f64)
    }

    fn is_whole(&self) -> bool {
        self.safe == self.people && self.safe > 0
    }

    /// Adds someone of the same run.
    fn include(&mut self, person: Self) {
        let last = self.last.max(person.last);
        *self += person;
        (self.last, self.runs) = (last, 1);
    }
}

impl AddAssign for TimeSpent {
    fn add_assign(&mut self, other: Self) {
        self.people += other.people;
        self.safe += other.safe;
        self.parts = std::array::from_fn(|part| self.parts[part] + other.parts[part]);
        self.last += other.last;
        self.runs += other.runs;
    }
}

impl AddAssign for Cohorts {
    fn add_assign(&mut self, other: Self) {
        self.phases += other.phases;
        self.floors += other.floors;
        self.alarms += other.alarms;
        self.last += other.last;
    }
}

pub(super) struct OfRun {
    phases: Vec<u64>,
    sums: Cohorts,
    last: Option<(LastPerson, TimeSpent)>,
    is_whole: bool,
}

impl OfRun {
    pub fn new(setup: &Setup) -> Self {
        let times = setup.alarms.iter().filter_map(|phase| phase.time);
        Self {
            phases: times.map(milliseconds).collect(),
            sums: Cohorts::default(),
            last: None,
            is_whole: true,
        }
    }

    pub fn add_person(&mut self, person: &PersonOutcome, queue: Option<Bottleneck>) {
        let safe = match (person.status, ending(person.status)) {
            (Status::InRefuge { place, time }, _) => Some((Safety::Refuge(place), time)),
            (_, Some(Ok((exit, time)))) => Some((exit.map_or(Safety::Goal, Safety::Exit), time)),
            (Status::Roaming, _) | (_, Some(Err(_))) => None,
            (_, None) => return,
        };
        let time = safe.map_or(0.0, |safe| safe.1.max(0.0));
        let own = TimeSpent {
            people: 1,
            safe: safe.is_some().into(),
            parts: time_spent(person, time).map(milliseconds),
            last: milliseconds(time),
            runs: 1,
        };
        let floor = person.start.surface;
        self.sums.floors.entry(floor).include(own);
        // Someone who walks into an alarm hears it late.
        if let Some(heard) = person.alarm.map(milliseconds) {
            let begun = self.phases.iter().filter(|&&phase| phase <= heard + 1);
            let phase = begun.max().copied().unwrap_or(0);
            self.sums.phases.entry(phase).include(own);
            *self.sums.alarms.entry((floor, phase)) += 1;
        }
        match safe {
            Some((safety, _)) if self.last.is_none_or(|last| own.last > last.1.last) => {
                let who = LastPerson {
                    population: person.population,
                    floor,
                    safety,
                    queue,
                };
                self.last = Some((who, own));
            }
            Some(_) => {}
            None => self.is_whole = false,
        }
    }

    pub fn finish(self) -> Cohorts {
        Cohorts {
            last: self.last.into_iter().filter(|_| self.is_whole).collect(),
            ..self.sums
        }
    }
}
