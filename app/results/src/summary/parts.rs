//! The entries of the summary's lists. Times are seconds from the alarm.

use crate::{
    record::{Cause, PopulationTimes},
    tally::Tally,
    text::to_thousandth,
};
use outflow_building::{GateKind, Item};
use outflow_engine::Model;
use serde::{Deserialize, Serialize};

/// The use of an exit, a door, a stair or a stairwell, as means over the runs in which it is known.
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
    /// A person's egress time: the sum of the next three and of `alarm`.
    pub egress_time: Option<f64>,
    /// The time from their own alarm until they set off.
    pub pre_movement: Option<f64>,
    /// The time from then on that was not queueing.
    pub walking: Option<f64>,
    /// The time at under half their free speed.
    pub queueing: Option<f64>,
    /// Metres walked.
    pub distance: Option<f64>,
    /// The wait for their own phase of the alarm.
    #[serde(default)]
    pub alarm: Option<f64>,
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
    /// What cut them off, in words, where there is more to say than `status` does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub barrier: Option<String>,
}

impl LeftGroup {
    /// Why, in words.
    pub fn reason(&self) -> &str {
        self.barrier.as_deref().unwrap_or(self.status.in_words())
    }
}

impl PopulationSummary {
    /// All populations as one.
    pub fn of_everyone(summary: &super::Summary, tally: &Tally) -> Self {
        let mut sums = PopulationTimes::default();
        tally.populations.iter().for_each(|times| sums.add(times));
        Self {
            last_out: summary.egress_time.mean,
            ..Self::new("Everyone", &sums, tally.runs())
        }
    }

    pub(super) fn new(name: &str, sums: &PopulationTimes, runs: usize) -> Self {
        let known = sums.out == sums.people && sums.out > 0;
        let each = |sum: f64| known.then(|| to_thousandth(sum / sums.out as f64));
        Self {
            name: name.into(),
            people: sums.people as f64 / runs as f64,
            evacuated: sums.out as f64 / runs as f64,
            last_out: known.then(|| to_thousandth(sums.last / runs as f64)),
            egress_time: each(sums.pre_movement + sums.walking + sums.queueing + sums.alarm),
            pre_movement: each(sums.pre_movement),
            walking: each(sums.walking),
            queueing: each(sums.queueing),
            distance: each(sums.distance),
            alarm: each(sums.alarm),
        }
    }
}

pub(super) fn gates(
    model: &Model,
    tally: &Tally,
    kind: GateKind,
    complete: bool,
) -> Vec<GateSummary> {
    let (building, plan) = (model.building(), model.building().plan());
    let is_stair = kind == GateKind::Stair;
    let own = (building.gates_of(kind))
        .filter(|(_, gate)| !is_stair || plan.stairwell_of(Item::Stair(gate.index)).is_none())
        .map(|(index, gate)| (index, &gate.name, gate.width));
    let stairwells = (building.gates().len()..)
        .zip(&plan.stairwells)
        .filter(|_| is_stair);
    let stairwells = stairwells.map(|(index, it)| (index, &it.entry.name, building.width_of(it)));
    own.chain(stairwells)
        .filter_map(|(index, name, width)| Some((name, width, tally.gates.get(index)?)))
        .map(|(name, width, totals)| GateSummary {
            name: name.clone(),
            width: to_thousandth(width),
            people: totals.people.get().unwrap_or(0.0),
            first: totals.first.get().map(to_thousandth),
            last: totals.last.get().filter(|_| complete).map(to_thousandth),
            flow: totals.flow.get().map(to_thousandth),
        })
        .collect()
}

pub(super) fn left_groups(model: &Model, tally: &Tally) -> Vec<LeftGroup> {
    let groups = tally
        .left
        .iter()
        .map(|((status, surface, barrier), &(people, runs))| LeftGroup {
            status: *status,
            floor: model.building().surfaces()[*surface].name.clone(),
            people,
            runs,
            barrier: barrier.clone(),
        });
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.people));
    groups
}

/// Says so if a tenth of those whose `route_choice` is left to the default changed their way.
pub(super) fn changed_way_warning(model: &Model, tally: &Tally) -> Option<String> {
    let populations = model.setup().populations.iter().zip(&tally.populations);
    let unnamed = populations.filter(|(population, _)| population.route_choice.is_none());
    let (changed, out) = unnamed.fold((0, 0), |(changed, out), (_, sums)| {
        (changed + sums.changed_way, out + sums.out)
    });
    (changed > 0 && 10 * changed >= out).then(|| {
        format!(
            "{:.0}% of the people who have no `route_choice` changed their way to avoid a queue, which \
             shortens the time. Give `route_choice = \"quickest\"` to accept that, or `\"shortest\"` to rule it out.",
            100.0 * changed as f64 / out as f64
        )
    })
}
