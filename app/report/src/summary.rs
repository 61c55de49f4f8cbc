//! The content of `summary.json`. Times are seconds from the alarm.

use crate::{
    record::{Cause, LeftInside, PopulationTimes},
    stats::{Estimates, RUNS_FOR_P95_INTERVAL},
    tally::Tally,
    text::{counted, seconds, thousands, to_thousandth},
};
use outflow_building::GateKind;
use outflow_engine::Model;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a batch simulates.
#[derive(Clone)]
pub struct Subject {
    /// The scenario's name.
    pub name: String,
    /// The building and its people.
    pub model: Arc<Model>,
    /// The seed of the batch.
    pub seed: u64,
    /// The scenario as text that needs no other file.
    pub source: String,
    /// The seconds that the egress time is judged against.
    pub available_time: Option<f64>,
    /// What is doubtful about the scenario.
    pub warnings: Vec<String>,
}

/// The results of a batch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this layout.
    pub format: u32,
    /// The version of outflow.
    pub version: String,
    /// The scenario's name.
    pub scenario: String,
    /// The seed of the batch.
    pub seed: u64,
    /// How many runs there were.
    pub runs: u64,
    /// How many people a run has.
    pub people: u64,
    /// How many runs left someone inside.
    pub incomplete_runs: u64,
    /// Seconds a step.
    pub time_step: f64,
    /// People inside, summed over all steps of all runs.
    pub person_steps: u64,
    /// The time until the last person of a run is out.
    pub egress_time: Estimates,
    /// The verdict, if the scenario gives an available time.
    pub available_time: Option<AvailableTime>,
    /// The use of each exit.
    pub exits: Vec<GateSummary>,
    /// The use of each door.
    pub doors: Vec<GateSummary>,
    /// The use of each stair.
    pub stairs: Vec<GateSummary>,
    /// How each population fared.
    pub populations: Vec<PopulationSummary>,
    /// All who did not get out, by cause and place, most first.
    pub left_inside: Vec<LeftGroup>,
    /// The first few of them.
    pub first_left_inside: Vec<LeftInside>,
    /// What a reader of these results must know.
    pub warnings: Vec<String>,
}

/// The egress time against the time that is available.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvailableTime {
    /// The time that is available.
    pub seconds: f64,
    /// Whether everyone got out in every run, and the 95th percentile is within it.
    pub passed: bool,
    /// Whether the verdict holds across the 95th percentile's interval.
    pub certain: bool,
    /// How many runs took longer or were incomplete.
    pub runs_over: u64,
}

/// The use of an exit, a door or a stair, as means over the runs in which it is known.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GateSummary {
    /// Its name.
    pub name: String,
    /// Clear width in metres.
    pub width: f64,
    /// How many people passed it in a run.
    pub people: f64,
    /// When the first did.
    pub first: Option<f64>,
    /// When the last did; unknown if a run was incomplete.
    pub last: Option<f64>,
    /// People a second between the 10% and the 90% mark, where ten or more passed.
    pub flow: Option<f64>,
}

/// Means over a population's people, which are unknown unless all of them got out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PopulationSummary {
    /// Its name.
    pub name: String,
    /// How many people it has in a run.
    pub people: f64,
    /// How many of them got out in a run.
    pub evacuated: f64,
    /// When its last person was out, as a mean over runs.
    pub last_out: Option<f64>,
    /// A person's egress time: the sum of the next three.
    pub egress_time: Option<f64>,
    /// The time until they set off.
    pub pre_movement: Option<f64>,
    /// The time from then on that was not queueing.
    pub walking: Option<f64>,
    /// The time at under half their free speed.
    pub queueing: Option<f64>,
    /// Metres walked.
    pub distance: Option<f64>,
}

/// Those who were left in one place for one cause.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftGroup {
    /// Why.
    pub status: Cause,
    /// The floor or the stair.
    pub floor: String,
    /// How many, over all runs.
    pub people: u64,
    /// In how many runs.
    pub runs: u64,
}

impl Summary {
    /// Sums up the runs so far.
    pub fn new(subject: &Subject, tally: &Tally) -> Self {
        let incomplete_runs = tally
            .egress_times
            .iter()
            .filter(|time| time.is_none())
            .count() as u64;
        let egress_time = Estimates::of(&tally.egress_times);
        let gates = |kind| gates(&subject.model, tally, kind, incomplete_runs == 0);
        let setup = subject.model.setup();
        let populations = setup.populations.iter().zip(&tally.populations);
        let mut summary = Self {
            format: 1,
            version: env!("CARGO_PKG_VERSION").into(),
            scenario: subject.name.clone(),
            seed: subject.seed,
            runs: tally.runs() as u64,
            people: tally.people,
            incomplete_runs,
            time_step: setup.settings.time_step,
            person_steps: tally.person_steps,
            available_time: (subject.available_time)
                .map(|limit| AvailableTime::judge(limit, &egress_time, tally)),
            egress_time,
            exits: gates(GateKind::Exit),
            doors: gates(GateKind::Door),
            stairs: gates(GateKind::Stair),
            populations: populations
                .map(|(p, sums)| PopulationSummary::new(&p.name, sums, tally.runs()))
                .collect(),
            left_inside: left_groups(&subject.model, tally),
            first_left_inside: tally.listed.clone(),
            warnings: Vec::new(),
        };
        let own = [summary.incomplete_warning(), summary.few_runs_warning()];
        summary.warnings = own
            .into_iter()
            .flatten()
            .chain(subject.warnings.iter().cloned())
            .collect();
        summary
    }

    /// Says how many people were left inside, if any were. It is the first of the warnings.
    pub fn incomplete_warning(&self) -> Option<String> {
        let people = counted(
            self.left_inside.iter().map(|group| group.people).sum(),
            "person",
            "people",
        );
        match (self.incomplete_runs, self.runs) {
            (0, _) => None,
            (_, 1) => Some(format!(
                "{people} of {} did not get out, so there is no egress time.",
                thousands(self.people)
            )),
            (incomplete, runs) => Some(format!(
                "{} of {} runs left someone inside ({people} in all), so there is no mean egress time.",
                thousands(incomplete),
                thousands(runs)
            )),
        }
    }

    /// The warnings after [`Self::incomplete_warning`].
    pub fn other_warnings(&self) -> &[String] {
        self.warnings
            .get(usize::from(self.incomplete_runs > 0)..)
            .unwrap_or_default()
    }

    fn few_runs_warning(&self) -> Option<String> {
        let advice = format!(
            "an interval for the 95th percentile needs at least {RUNS_FOR_P95_INTERVAL} (--runs N or auto)."
        );
        match self.runs {
            _ if self.incomplete_runs == self.runs => None,
            1 => Some(format!("One run is too few to show the spread: {advice}")),
            runs if runs < RUNS_FOR_P95_INTERVAL as u64 => {
                Some(format!("{runs} runs are too few: {advice}"))
            }
            _ => None,
        }
    }

    /// The verdict against the available time, as a sentence.
    pub fn verdict(&self) -> Option<String> {
        let verdict = self.available_time.as_ref()?;
        let limit = seconds(verdict.seconds);
        let Some(p95) = self.egress_time.p95.filter(|_| self.incomplete_runs == 0) else {
            return Some(format!(
                "Fail: not everyone got out in the available {limit}."
            ));
        };
        let figure = if self.runs == 1 {
            "egress time"
        } else {
            "95th percentile"
        };
        let (word, side) = if verdict.passed {
            ("Pass", "under")
        } else {
            ("Fail", "over")
        };
        let doubt = if verdict.certain {
            ""
        } else {
            ", but it takes more runs to be sure"
        };
        let margin = seconds((verdict.seconds - p95).abs());
        Some(format!(
            "{word}: the {figure} is {margin} {side} the available {limit}{doubt}."
        ))
    }
}

impl AvailableTime {
    fn judge(limit: f64, estimates: &Estimates, tally: &Tally) -> Self {
        let whole = estimates.max.is_some();
        let over = |time: &&Option<f64>| time.is_none_or(|time| time > limit);
        Self {
            seconds: limit,
            passed: whole && estimates.p95.is_some_and(|p95| p95 <= limit),
            certain: !whole
                || estimates
                    .p95_ci
                    .is_some_and(|[low, high]| high <= limit || low > limit),
            runs_over: tally.egress_times.iter().filter(over).count() as u64,
        }
    }
}

impl PopulationSummary {
    pub(crate) fn new(name: &str, sums: &PopulationTimes, runs: usize) -> Self {
        let known = sums.out == sums.people && sums.out > 0;
        let each = |sum: f64| known.then(|| to_thousandth(sum / sums.out as f64));
        Self {
            name: name.into(),
            people: sums.people as f64 / runs as f64,
            evacuated: sums.out as f64 / runs as f64,
            last_out: known.then(|| to_thousandth(sums.last / runs as f64)),
            egress_time: each(sums.pre_movement + sums.walking + sums.queueing),
            pre_movement: each(sums.pre_movement),
            walking: each(sums.walking),
            queueing: each(sums.queueing),
            distance: each(sums.distance),
        }
    }
}

fn gates(model: &Model, tally: &Tally, kind: GateKind, complete: bool) -> Vec<GateSummary> {
    let all = model.building().gates().iter().zip(&tally.gates);
    all.filter(|(gate, _)| gate.kind == kind)
        .map(|(gate, totals)| GateSummary {
            name: gate.name.clone(),
            width: to_thousandth(gate.width),
            people: totals.people.get().unwrap_or(0.0),
            first: totals.first.get().map(to_thousandth),
            last: totals.last.get().filter(|_| complete).map(to_thousandth),
            flow: totals.flow.get().map(to_thousandth),
        })
        .collect()
}

fn left_groups(model: &Model, tally: &Tally) -> Vec<LeftGroup> {
    let group = |(&(status, surface), &(people, runs)): (&(Cause, usize), &(u64, u64))| LeftGroup {
        status,
        floor: model.building().surfaces()[surface].name.clone(),
        people,
        runs,
    };
    let mut groups: Vec<_> = tally.left.iter().map(group).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.people));
    groups
}
