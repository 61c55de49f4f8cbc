//! What is kept of one run once its rows are written. Times are seconds from the alarm.

mod census;
mod clearing;
mod experiment;
mod exposure;
mod gates;
mod lifts;
mod recorder;
mod staying;
#[cfg(test)]
mod tests;

pub(crate) use census::time_spent;
pub(crate) use clearing::{Cleared, Clearing, listed_floors};
pub(crate) use experiment::Experiment;
pub use experiment::Rows;
pub(crate) use exposure::Exposed;
pub use exposure::ExposedPerson;
pub(crate) use lifts::{LiftTotals, Stop};
pub use recorder::Recorder;
pub(crate) use recorder::ending;
pub use staying::RefugeSummary;
pub(crate) use staying::Staying;

use crate::maps::RunMaps;
use serde::{Deserialize, Serialize};

/// How many of those left inside are described one by one; `people.csv` has them all.
pub(crate) const LISTED: usize = 8;
/// How many of them are marked on the plans.
pub const MARKED: usize = 1000;

/// One run, reduced to what the summary and the report need.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunRecord {
    pub(crate) run: u64,
    pub(crate) people: u64,
    pub(crate) remaining: u64,
    #[serde(rename = "apart")]
    pub(crate) staying: Staying,
    /// Who else there was; unknown for a run of version 0.1.
    #[serde(default)]
    pub(crate) others: Option<Others>,
    pub(crate) egress_time: Option<f64>,
    pub(crate) person_steps: u64,
    /// The gates, and then the stairwells.
    pub(crate) gates: Vec<GateUse>,
    /// Empty for a run of version 0.1.
    #[serde(default)]
    pub(crate) clearing: Clearing,
    pub(crate) populations: Vec<PopulationTimes>,
    /// Those left inside, counted by cause and surface.
    pub(crate) left: Vec<Stranded>,
    pub(crate) listed: Vec<LeftInside>,
    /// The surface and the position of up to [`MARKED`] of them.
    pub(crate) left_at: Vec<(usize, [f64; 2])>,
    /// For each whole percentage from 0, when that share of the people was out, while it ever was.
    pub(crate) curve: Vec<f32>,
    pub(crate) maps: Option<RunMaps>,
    /// None without a fire.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) exposed: Option<Exposed>,
    /// The stops of all lifts, in the order of their arrival.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stops: Vec<Stop>,
    #[serde(default, skip_serializing_if = "Experiment::is_empty")]
    pub(crate) experiment: Experiment,
    /// They stay with it until they are in their tables.
    #[serde(default, skip_serializing_if = "Rows::is_empty")]
    pub rows: Rows,
}

impl RunRecord {
    /// The run's number, from 1.
    pub fn run(&self) -> u64 {
        self.run
    }

    /// When the last person left, if everyone did.
    pub fn egress_time(&self) -> Option<f64> {
        self.egress_time
    }

    /// When the last person was out or in a refuge, if everyone was.
    pub fn safe_time(&self) -> Option<f64> {
        let last = self
            .egress_time
            .unwrap_or(0.0)
            .max(self.staying.last_in_refuge());
        (self.remaining + self.staying.roaming == 0).then_some(last)
    }

    /// The same but for what is gathered only for the report.
    pub fn without_maps(&self) -> Self {
        Self {
            maps: None,
            ..self.clone()
        }
    }

    /// Whether what the report needs was gathered.
    pub fn serves_report(&self) -> bool {
        self.maps.is_some()
    }
}

/// Head counts beside those who got out in the ordinary way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Others {
    pub fled: u64,
    pub at_goal: u64,
    pub went_home: u64,
    pub absent: u64,
    pub obstacles: u64,
    #[serde(default)]
    pub stayed: u64,
}

impl std::ops::AddAssign for Others {
    fn add_assign(&mut self, other: Self) {
        self.fled += other.fled;
        self.at_goal += other.at_goal;
        self.went_home += other.went_home;
        self.absent += other.absent;
        self.obstacles += other.obstacles;
        self.stayed += other.stayed;
    }
}

/// A cause, a surface, how many it left there, and the cause in more exact words if there are any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stranded(
    pub Cause,
    pub usize,
    pub u64,
    #[serde(default)] pub Option<String>,
);

/// Who passed an exit, a door or a stair; each person counts once, at their first crossing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GateUse {
    pub people: u64,
    pub first: Option<f64>,
    pub last: Option<f64>,
    /// People a second between the 10% and the 90% mark.
    pub flow: Option<f64>,
}

/// Sums over those of a population who got out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PopulationTimes {
    pub people: u64,
    pub out: u64,
    pub last: f64,
    pub pre_movement: f64,
    pub walking: f64,
    pub queueing: f64,
    pub distance: f64,
    /// How many left their way for another because of a queue.
    #[serde(default)]
    pub changed_way: u64,
    /// The wait for their own phase of the alarm.
    #[serde(default)]
    pub alarm: f64,
}

/// Why someone did not get out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// They were cut off.
    NoRoute,
    /// They had a route and made no progress.
    Stuck,
    /// Time ran out.
    TimeLimit,
    /// Every refuge that they could reach was full.
    RefugeFull,
    /// Their dose passed their own limit.
    Incapacitated,
}

impl Cause {
    /// Its name in the `status` column.
    pub fn status(self) -> &'static str {
        match self {
            Self::NoRoute => "no_route",
            Self::Stuck => "stuck",
            Self::TimeLimit => "time_limit",
            Self::RefugeFull => "refuge_full",
            Self::Incapacitated => "incapacitated",
        }
    }

    /// What it means, to follow a person or a count.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NoRoute => "cut off from every open exit",
            Self::RefugeFull => "had no way out without steps, and found no refuge with room",
            Self::Incapacitated => "fell, overcome by gases or heat",
            Self::Stuck => "had a route but made no progress",
            Self::TimeLimit => "still inside at the time limit",
        }
    }
}

/// Someone who did not get out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftInside {
    /// The run, from 1.
    pub run: u64,
    /// The person, from 1.
    pub id: u32,
    /// Their population's name.
    pub population: String,
    /// The floor or stair that they ended on.
    pub floor: String,
    /// Metres east.
    pub x: f64,
    /// Metres north.
    pub y: f64,
    /// Why.
    pub status: Cause,
    /// Whether their pre-movement had ended.
    pub set_off: bool,
    /// What cut them off, in words, where there is more to say than `status` does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub barrier: Option<String>,
}

impl LeftInside {
    /// Why, in words.
    pub fn reason(&self) -> &str {
        match self.status {
            Cause::TimeLimit if !self.set_off => "had not yet set off at the time limit",
            cause => self.barrier.as_deref().unwrap_or(cause.in_words()),
        }
    }
}
