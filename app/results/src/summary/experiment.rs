//! What the sources and the gauges did.

use super::head_count::mean_count;
use crate::{
    gauges::Reading,
    stats::Estimates,
    tally::Tally,
    text::{seconds, thousands},
};
use outflow_engine::{GaugeShape, Model};
use serde::{Deserialize, Serialize};

/// Seconds of waiting for room from which a source has not kept its rate.
const HELD_BACK: f64 = 3.0;
/// How many skipped stops get a warning each.
const MOST_STOPS: usize = 3;

/// A gauge's steady state, as means over runs. That is the time in which the middle 80% crossed a
/// line, or in which an area had the middle 80% of its person-seconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GaugeSummary {
    /// Its name.
    pub name: String,
    /// `line` or `area`.
    pub kind: String,
    /// The metres or square metres of it that can be walked on.
    pub size: f64,
    /// How many crossed a line from left to right in the whole run.
    pub forward: Option<f64>,
    /// How many from right to left.
    pub backward: Option<f64>,
    /// When the steady state began, in seconds from the start.
    pub from: Option<f64>,
    /// When it ended.
    pub until: Option<f64>,
    /// People a second over a line, both ways together.
    pub flow: Option<f64>,
    /// The 95% interval of that mean.
    pub flow_ci: Option<[f64; 2]>,
    /// People a metre and second: a line's flow over its length, or an area's density times its speed.
    pub specific_flow: Option<f64>,
    /// People a square metre in an area.
    pub density: Option<f64>,
    /// Metres a second in plan.
    pub speed: Option<f64>,
    /// By what share the flow or the density rose from the first half of that time to the second.
    pub drift: Option<f64>,
}

impl GaugeSummary {
    pub(super) fn of_all(model: &Model, tally: &Tally) -> Vec<Self> {
        let round = |value: f64| (value * 1e4).round() / 1e4;
        let gauges = model.setup().gauges.iter().zip(model.gauge_sizes());
        let summaries = gauges.enumerate().map(|(index, (gauge, &size))| {
            let runs = (tally.experiment.readings.iter()).filter_map(|run| run.get(index));
            let known = |figure: fn(&Reading) -> Option<f64>| {
                Vec::from_iter(runs.clone().filter_map(figure))
            };
            let mean = |figure| {
                let all = known(figure);
                (!all.is_empty()).then(|| round(all.iter().sum::<f64>() / all.len() as f64))
            };
            let flows = Vec::from_iter(known(|it| it.flow).into_iter().map(Some));
            Self {
                name: gauge.name.clone(),
                kind: match gauge.shape {
                    GaugeShape::Line(_) => "line".into(),
                    GaugeShape::Area(_) => "area".into(),
                },
                size: round(size),
                forward: mean(|it| it.forward),
                backward: mean(|it| it.backward),
                from: mean(|it| it.from),
                until: mean(|it| it.until),
                flow: mean(|it| it.flow),
                flow_ci: (flows.len() > 1)
                    .then(|| Estimates::of(&flows).mean_ci)
                    .flatten(),
                specific_flow: mean(|it| it.specific_flow),
                density: mean(|it| it.density),
                speed: mean(|it| it.speed),
                drift: mean(|it| it.drift),
            }
        });
        summaries.collect()
    }
}

/// How a population's source fared. People are means over runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceSummary {
    /// The population's name.
    pub name: String,
    /// How many it was to bring in.
    pub due: f64,
    /// How many it did.
    pub placed: f64,
    /// The most seconds that one of those waited for room, in any run.
    pub longest_wait: f64,
}

impl SourceSummary {
    pub(super) fn of_all(model: &Model, tally: &Tally) -> Vec<Self> {
        let mean = |total: u64| total as f64 / tally.runs().max(1) as f64;
        let sources = tally.experiment.sources.iter().filter_map(|sums| {
            Some(Self {
                name: model.setup().populations.get(sums.population)?.name.clone(),
                due: mean(sums.due),
                placed: mean(sums.placed),
                longest_wait: sums.longest_wait,
            })
        });
        sources.collect()
    }

    pub(super) fn warning(&self) -> Option<String> {
        let (name, missing) = (&self.name, self.due - self.placed);
        if missing > 0.0 {
            return Some(format!(
                "The source of population `{name}` could not place {} of its {} people: its area had no room. They never came in, and no time includes them. Enlarge its `area`, or lower its `rate`.",
                mean_count(missing),
                thousands(self.due as u64)
            ));
        }
        (self.longest_wait >= HELD_BACK).then(|| {
            format!(
                "The source of population `{name}` could not place its people on time: one waited {} for room.",
                seconds(self.longest_wait)
            )
        })
    }
}

pub(super) fn skipped_warnings(model: &Model, tally: &Tally) -> Vec<String> {
    let warning = |&((population, stop), people): &((usize, u32), u64)| {
        Some(format!(
            "{} of population `{}` left out stop {} of their journey: they had no way there.",
            mean_count(people as f64 / tally.runs().max(1) as f64),
            model.setup().populations.get(population)?.name,
            stop + 1
        ))
    };
    (tally
        .experiment
        .skipped
        .iter()
        .filter_map(warning)
        .take(MOST_STOPS))
    .collect()
}
