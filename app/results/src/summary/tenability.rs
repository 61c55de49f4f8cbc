//! Whether the air was bearable for everyone, where and when they were.

use super::head_count::mean_count;
use crate::{
    record::{Exposed, ExposedPerson},
    text::{counted, seconds, thousands, to_thousandth},
};
use outflow_engine::Model;
use outflow_fire::{Field, Limit, dose};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The share of the runs in which someone may be over a limit.
const ALLOWED: f64 = 0.05;

/// People against the tenability limits. Counts of people are means over runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tenability {
    /// Whether in 95% of the runs nobody was over a limit or fell.
    pub passed: bool,
    /// How many were or did.
    pub people_over: f64,
    /// The least seconds by which anyone in any run was somewhere before it became untenable; negative
    /// for after. None if no place where anyone was ever does.
    pub least_margin: Option<f64>,
    /// False for a pass if a run is incomplete or outlasts the fire's data, and for either verdict if
    /// so near 5% of the runs have someone over that it may be chance.
    pub certain: bool,
    /// How many runs have someone over.
    pub runs_over: u64,
    /// Seconds from the alarm until which those who stay inside were held to the limits.
    pub until: f64,
    /// The limits, by their keys.
    pub limits: BTreeMap<String, f64>,
    /// How many were over each.
    pub people_over_each: BTreeMap<String, f64>,
    /// How many fell.
    pub incapacitated: f64,
    /// The laws by which doses were gathered.
    pub dose_model: String,
    /// The quantities that the fire does not give, and that were taken as in fresh air.
    pub missing: Vec<String>,
    /// How far the fire cut pre-movement, if it did.
    pub pre_movement_cut: Option<PreMovementCut>,
    /// Those of all runs who were worst exposed, the worst first.
    pub worst_exposed: Vec<ExposedPerson>,
}

/// Those who set off early, on seeing smoke or on being alerted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PreMovementCut {
    /// How many did, as a mean over runs.
    pub people: f64,
    /// Their mean pre-movement time as they drew it, in seconds.
    pub drawn: f64,
    /// The same as they spent it.
    pub spent: f64,
}

/// A computed fire.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FireSummary {
    /// The program that computed it.
    pub program: String,
    /// The names of the files that were read.
    pub files: Vec<String>,
    /// Of all that was read from them.
    pub fingerprint: String,
    /// Seconds from the alarm at which its data end.
    pub end: f64,
    /// How many runs went on after that.
    pub runs_outlasting: u64,
    /// The usual quantities of which it has no slice near head height.
    pub missing: Vec<String>,
    /// What was sampled on each floor and stair.
    pub slices: Vec<SliceSummary>,
}

/// One quantity on one floor or stair.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SliceSummary {
    /// The name of the floor or the stair.
    pub floor: String,
    /// As the program names it.
    pub quantity: String,
    /// The plane's height in the plan's metres; none for a volume, which is cut at head height.
    pub height: Option<f64>,
    /// Whether it has the values of cells, and not of nodes.
    pub cell_centred: bool,
}

impl FireSummary {
    /// That of a model, if it has one, before any run.
    pub fn of(model: &Model) -> Option<Self> {
        let Field {
            provenance, end, ..
        } = model.computed_fire()?;
        let slices = provenance.slices.iter().map(|slice| SliceSummary {
            floor: model.building().surfaces()[slice.surface].name.clone(),
            quantity: slice.quantity.clone(),
            height: slice.height,
            cell_centred: slice.is_cell_centred,
        });
        Some(Self {
            program: provenance.program.clone(),
            files: provenance.files.clone(),
            fingerprint: provenance.fingerprint.clone(),
            end: to_thousandth(end - model.setup().settings.alarm),
            runs_outlasting: 0,
            missing: provenance.missing.clone(),
            slices: slices.collect(),
        })
    }

    /// For each floor or stair: its name, each slice in words, and the quantities of that slice.
    pub fn slices_in_words(&self) -> Vec<[String; 3]> {
        let mut rows = Vec::new();
        for own in self.slices.chunk_by(|a, b| a.floor == b.floor) {
            let mut kinds = BTreeMap::<_, Vec<_>>::new();
            for slice in own {
                let values = if slice.cell_centred { "cells" } else { "nodes" };
                let kind = slice
                    .height
                    .map_or(format!("3D {values} at head height"), |height| {
                        format!("{values} at z = {height} m")
                    });
                let quantity = slice.quantity.to_lowercase();
                kinds
                    .entry(kind)
                    .or_default()
                    .push(quantity.replace(" volume fraction", ""));
            }
            let row = |(kind, all): (_, Vec<_>)| [own[0].floor.clone(), kind, all.join(", ")];
            rows.extend(kinds.into_iter().map(row));
        }
        rows
    }

    /// Says which quantities it lacks, if any.
    pub fn missing_in_words(&self) -> Option<String> {
        let names = Some(self.missing.join(", ")).filter(|names| !names.is_empty())?;
        Some(format!(
            "Missing from the fire's slices, and taken as in fresh air: {names}."
        ))
    }

    pub(super) fn warnings(&self, runs: u64) -> impl Iterator<Item = String> {
        self.outlasting(runs)
            .into_iter()
            .chain(self.missing_in_words())
    }

    fn outlasting(&self, runs: u64) -> Option<String> {
        let which = match (self.runs_outlasting, runs) {
            (0, _) => return None,
            (_, 1) => "The run outlasts".to_owned(),
            (some, all) => format!("{} of {} runs outlast", thousands(some), thousands(all)),
        };
        Some(format!(
            "{which} the fire's data, which end {} after the alarm. From then on the air stays as it \
             last was, which may be better than it would be: compute the fire for longer.",
            seconds(self.end)
        ))
    }
}

impl Tenability {
    pub(super) fn judge(model: &Model, sums: &Exposed, runs: usize, incomplete_runs: u64) -> Self {
        let (runs, limits) = (runs.max(1) as f64, model.setup().fire.limits);
        let mean = |total: u64| total as f64 / runs;
        let excess = sums.runs_over as f64 - ALLOWED * runs;
        let passed = excess < 1e-9;
        let is_clear =
            sums.runs_over == 0 || excess.abs() > 2.0 * (ALLOWED * (1.0 - ALLOWED) * runs).sqrt();
        let by_name = |values: [f64; 5]| {
            Limit::ALL
                .map(|it| (it.name().into(), values[it as usize]))
                .into()
        };
        let each = |seconds: f64| to_thousandth(seconds / sums.hurried as f64);
        Self {
            passed,
            people_over: mean(sums.over),
            least_margin: sums.least_margin,
            certain: is_clear && !(passed && sums.runs_outlasting + incomplete_runs > 0),
            runs_over: sums.runs_over,
            until: to_thousandth(model.fire_horizon() - model.setup().settings.alarm),
            limits: by_name([
                limits.visibility,
                limits.temperature,
                limits.radiation,
                limits.fed,
                limits.fed_heat,
            ]),
            people_over_each: by_name(sums.over_each.map(mean)),
            incapacitated: mean(sums.fell),
            dose_model: format!("Gases: {}. Heat: {}.", dose::GAS_MODEL, dose::HEAT_MODEL),
            missing: model.missing_quantities(),
            pre_movement_cut: (sums.hurried > 0).then(|| PreMovementCut {
                people: mean(sums.hurried),
                drawn: each(sums.drawn),
                spent: each(sums.drawn - sums.cut),
            }),
            worst_exposed: sums.worst.clone(),
        }
    }

    /// A limit in words, such as "visibility under 10 m".
    pub fn limit_in_words(&self, limit: Limit) -> String {
        let value = self.limits.get(limit.name()).copied().unwrap_or_default();
        match limit {
            Limit::Visibility => format!("visibility under {value} m"),
            Limit::Temperature => format!("air over {value} °C"),
            Limit::Radiation => format!("radiation over {value} kW/m²"),
            Limit::Fed => format!("a dose of gases over {value}"),
            Limit::FedHeat => format!("a dose of heat over {value}"),
        }
    }

    /// What happened, to follow a word of verdict.
    pub(super) fn finding(&self, runs: u64) -> String {
        let often = match runs {
            1 => String::new(),
            _ => format!(
                " in {} of {}",
                thousands(self.runs_over),
                counted(runs, "run", "runs")
            ),
        };
        if self.runs_over == 0 {
            let margin = match self.least_margin {
                Some(margin) if margin >= 0.0 => {
                    format!(", with a least margin of {}", seconds(margin))
                }
                Some(_) => ", though someone was where the air had been untenable before".into(),
                None => String::new(),
            };
            return format!("nobody was over a tenability limit{margin}");
        }
        let over = Limit::ALL.into_iter().filter_map(|limit| {
            let people = self
                .people_over_each
                .get(limit.name())
                .filter(|&&it| it > 0.0)?;
            Some(format!(
                "{} had {}",
                mean_count(*people),
                self.limit_in_words(limit)
            ))
        });
        let fell =
            (self.incapacitated > 0.0).then(|| format!("{} fell", mean_count(self.incapacitated)));
        format!(
            "people were over a tenability limit{often} ({}{})",
            if runs > 1 {
                "as a mean over runs, "
            } else {
                ""
            },
            Vec::from_iter(over.chain(fell)).join("; ")
        )
    }

    pub(super) fn warning(&self, runs: u64) -> Option<String> {
        let cut = self.pre_movement_cut.as_ref()?;
        Some(format!(
            "The fire cut short the pre-movement of {} {}{}, from a mean of {} to {}. The egress time \
             counts on that.",
            mean_count(cut.people),
            if cut.people == 1.0 {
                "person"
            } else {
                "people"
            },
            if runs > 1 { " a run" } else { "" },
            seconds(cut.drawn),
            seconds(cut.spent)
        ))
    }
}
