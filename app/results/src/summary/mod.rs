//! The content of `summary.json`. Times are seconds from the alarm.

mod clearing;
mod experiment;
mod hand;
mod head_count;
mod lifts;
mod movement;
mod parts;
mod tenability;
mod verdict;

pub use clearing::ClearingSummary;
pub use experiment::{GaugeSummary, SourceSummary};
pub use head_count::HeadCount;
pub use lifts::LiftSummary;
pub use movement::describe_movement;
pub use parts::{GateSummary, LeftGroup, PopulationSummary};
pub use tenability::{FireSummary, PreMovementCut, SliceSummary, Tenability};
pub use verdict::AvailableTime;

use crate::{
    hydraulic::HandCalculation,
    record::LeftInside,
    stats::{Estimates, RUNS_FOR_P95_INTERVAL},
    tally::Tally,
    text::{counted, thousands},
};
use outflow_building::GateKind;
use outflow_engine::Model;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

const NOBODY: &str = "Nobody was inside at the alarm, so there was no evacuation.";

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
    /// The label and the text of each field of the report's title block.
    pub title_block: Vec<(&'static str, String)>,
    /// The author's paragraphs for the report.
    pub notes: Vec<String>,
    /// For each population, where the values of its keys come from.
    pub sources: Vec<BTreeMap<&'static str, String>>,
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
    /// How many people had to escape: the most in any run.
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
    /// The use of each stair, and then of each stairwell as a whole.
    pub stairs: Vec<GateSummary>,
    /// How each population fared.
    pub populations: Vec<PopulationSummary>,
    /// Who waits in refuges. They are in no egress time.
    #[serde(default)]
    pub refuges: Vec<crate::RefugeSummary>,
    /// All who did not get out, by cause and place, most first.
    pub left_inside: Vec<LeftGroup>,
    /// The first few of them.
    pub first_left_inside: Vec<LeftInside>,
    /// What a reader of these results must know.
    pub warnings: Vec<String>,
    /// The time until everyone is out or in a refuge, which the verdict judges. Not in version 0.1.
    #[serde(default)]
    pub safe_time: Option<Estimates>,
    /// What became of everyone. Not in version 0.1.
    #[serde(default)]
    pub head_count: Option<HeadCount>,
    /// When each floor that is no landing is clear. Not in version 0.1.
    #[serde(default)]
    pub floors: Vec<ClearingSummary>,
    /// When each room is.
    #[serde(default)]
    pub rooms: Vec<ClearingSummary>,
    /// People against the tenability limits, if there is a fire or a hazard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tenability: Option<Tenability>,
    /// The computed fire, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<FireSummary>,
    /// The use of each lift.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lifts: Vec<LiftSummary>,
    /// How each source fared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceSummary>,
    /// The steady state of each gauge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gauges: Vec<GaugeSummary>,
    /// The same evacuation by the SFPE hydraulic method. Not in version 0.1.
    #[serde(default)]
    pub hand_calculation: Option<HandCalculation>,
}

impl Summary {
    /// Sums up the runs so far.
    pub fn new(subject: &Subject, tally: &Tally) -> Self {
        let incomplete_runs = tally.incomplete_runs;
        let egress_time = Estimates::of(&tally.egress_times);
        let (safe_time, head_count) = (Estimates::of(&tally.safe_times), HeadCount::new(tally));
        let uncounted = head_count.as_ref().map(HeadCount::warnings);
        let gates = |kind| parts::gates(&subject.model, tally, kind, incomplete_runs == 0);
        let setup = subject.model.setup();
        let populations = setup.populations.iter().zip(&tally.populations);
        let tenability = (tally.exposed.as_ref())
            .map(|sums| Tenability::judge(&subject.model, sums, tally.runs(), incomplete_runs));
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
            available_time: (subject.available_time).map(|limit| {
                AvailableTime::judge(limit, &safe_time, tally).within(tenability.as_ref())
            }),
            egress_time,
            exits: gates(GateKind::Exit),
            doors: gates(GateKind::Door),
            stairs: gates(GateKind::Stair),
            populations: populations
                .map(|(p, sums)| PopulationSummary::new(&p.name, sums, tally.runs()))
                .collect(),
            left_inside: parts::left_groups(&subject.model, tally),
            refuges: tally.staying.refuges(&subject.model, tally.runs()),
            first_left_inside: tally.listed.clone(),
            warnings: Vec::new(),
            safe_time: Some(safe_time),
            head_count,
            lifts: LiftSummary::of_all(&subject.model, tally),
            sources: SourceSummary::of_all(&subject.model, tally),
            gauges: GaugeSummary::of_all(&subject.model, tally),
            floors: ClearingSummary::of_floors(subject.model.building(), tally),
            rooms: ClearingSummary::of_rooms(subject.model.building(), tally),
            tenability,
            hand_calculation: None,
            fire: FireSummary::of(&subject.model).map(|fire| FireSummary {
                runs_outlasting: tally.exposed.as_ref().map_or(0, |it| it.runs_outlasting),
                ..fire
            }),
        };
        summary.hand_calculation = Some(summary.calculate_by_hand(&subject.model, tally));
        summary.warnings = (summary.incomplete_warning().into_iter())
            .chain(summary.sources.iter().filter_map(SourceSummary::warning))
            .chain(experiment::skipped_warnings(&subject.model, tally))
            .chain(summary.fire.iter().flat_map(|it| it.warnings(summary.runs)))
            .chain(
                summary
                    .tenability
                    .iter()
                    .filter_map(|it| it.warning(summary.runs)),
            )
            .chain(tally.staying.warnings(tally.runs()))
            .chain(uncounted.into_iter().flatten())
            .chain((summary.people == 0 && summary.stayed().is_none()).then(|| NOBODY.to_owned()))
            .chain(parts::changed_way_warning(&subject.model, tally))
            .chain(movement::unnamed_warning(setup))
            .chain(summary.few_runs_warning())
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

    /// Says so if the runs are too few for an interval. It is among the warnings.
    pub fn few_runs_warning(&self) -> Option<String> {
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
}
