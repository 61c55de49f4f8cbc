//! How an evacuation went over time, gathered only for the report. Times are from the alarm.
//!
//! All sums are whole numbers, so that a batch which is added to later gets the same bits.

mod cohorts;
mod head_counts;
mod queues;
mod series;
mod snapshots;
mod sums;
mod zones;

pub use cohorts::{Cohorts, LastPerson, Safety, TimeSpent};
pub use queues::{Bottleneck, LEAST_WAIT, Queue};
pub use series::Series;
pub use snapshots::{Activity, Dot, Snapshot};
pub use sums::Sums;
pub use zones::{Rise, Zone, Zones};

use head_counts::HeadCounts;
use outflow_engine::{Model, PersonOutcome, Simulation};
use queues::Queues;
use serde::{Deserialize, Serialize};
use snapshots::Frames;
use std::sync::Arc;

/// Sums over one run or over several.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timeline {
    /// How many runs it holds. Those of version 0.1 have none.
    pub runs: u64,
    /// The people in each zone that ever had any.
    pub head_counts: Sums<Zone, Series>,
    /// What people waited for.
    pub queues: Sums<Bottleneck, Queue>,
    /// What their time went on.
    pub cohorts: Cohorts,
    /// Of the first run.
    pub snapshots: Vec<Snapshot>,
}

impl Timeline {
    pub(crate) fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.head_counts += other.head_counts;
        self.queues += other.queues;
        self.cohorts += other.cohorts;
        self.snapshots.extend(other.snapshots);
    }
}

/// Makes the timeline of one run.
pub(crate) struct TimelineRecorder<'a> {
    /// Seconds from the start.
    alarm: f64,
    /// Whether each population is one of obstacles; empty if none is.
    are_obstacles: Vec<bool>,
    /// The time of the next sample, in seconds.
    second: u32,
    head_counts: HeadCounts<'a>,
    queues: Queues<'a>,
    cohorts: cohorts::OfRun,
    frames: Option<Frames<'a>>,
}

impl<'a> TimelineRecorder<'a> {
    pub fn new(model: &Arc<Model>, zones: &'a Zones, run: u64) -> Self {
        let populations = model.setup().populations.iter();
        let are_obstacles = Vec::from_iter(populations.map(|it| it.journey.is_obstacle));
        Self {
            alarm: model.setup().settings.alarm,
            are_obstacles: match are_obstacles.contains(&true) {
                true => are_obstacles,
                false => Vec::new(),
            },
            second: 0,
            head_counts: HeadCounts::new(zones),
            queues: Queues::new(model, zones),
            cohorts: cohorts::OfRun::new(model.setup()),
            frames: (run == 1).then(|| Frames::new(model, zones)),
        }
    }

    pub fn observe(&mut self, simulation: &Simulation) {
        let alarm = self.alarm;
        for event in simulation.events().iter().filter(|it| it.time() >= alarm) {
            self.head_counts.add_event(event);
            self.queues.add_event(event, simulation);
        }
        if simulation.time() + 1e-6 >= alarm + f64::from(self.second) {
            if let Some(frames) = &mut self.frames {
                frames.observe(simulation, self.second);
            }
            self.count(simulation);
        }
    }

    fn count(&mut self, simulation: &Simulation) {
        let people = simulation.people().filter(|it| {
            let is_obstacle = || self.are_obstacles[simulation.population_of(it.id)];
            it.lift.is_none() && (self.are_obstacles.is_empty() || !is_obstacle())
        });
        let people = people.map(|it| {
            (self.queues).sample(it.id, it.location, simulation.queueing_of(it.id));
            (it.id, it.location)
        });
        self.head_counts.sample(people, self.second);
        self.second += 1;
    }

    /// After the last step, and before [`Self::add_person`].
    pub fn end(&mut self, simulation: &Simulation) {
        self.count(simulation);
    }

    pub fn add_person(&mut self, person: &PersonOutcome) {
        self.head_counts.add_person(person);
        let queue = self.queues.longest_of(person.id);
        self.cohorts.add_person(person, queue);
    }

    pub fn finish(self) -> Timeline {
        Timeline {
            runs: 1,
            head_counts: self.head_counts.finish(),
            queues: self.queues.finish(),
            cohorts: self.cohorts.finish(),
            snapshots: self.frames.map_or(Vec::new(), Frames::finish),
        }
    }
}

fn milliseconds(seconds: f64) -> u64 {
    (1000.0 * seconds).round() as u64
}

/// The entry of a person in a list by id, which grows to hold it.
fn entry<T: Default + Clone>(list: &mut Vec<T>, id: u32) -> &mut T {
    if list.len() <= id as usize {
        list.resize(id as usize + 1, T::default());
    }
    &mut list[id as usize]
}
