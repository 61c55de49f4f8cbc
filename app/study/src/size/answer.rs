//! What a search has found, and how sure that is.

use super::{range::Steps, search::Evidence};
use outflow_results::{stats::RUNS_FOR_P95_INTERVAL, text::counted};
use serde::Serialize;
use std::collections::BTreeMap;

/// What `size --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The key that was varied.
    pub key: String,
    /// The least value that passes, or the greatest; none if none does.
    pub value: Option<Number>,
    /// Between two values that were looked at.
    pub step: Number,
    /// Whether chance could hardly have given its pass, nor the fail of the value one step worse.
    pub certain: bool,
    /// The answer as a sentence.
    pub answer: String,
    /// How sure it is, in a sentence or a few.
    pub confidence: String,
    /// How many runs it took in all.
    pub runs: u64,
    /// In rising order.
    pub tried: Vec<Tried>,
    /// What a reader must know.
    pub warnings: Vec<String>,
}

/// One value, and what its runs showed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tried {
    /// The key's value.
    pub value: Number,
    /// How many runs it got.
    pub runs: u64,
    /// How many took too long, or had someone over a tenability limit.
    pub runs_over: u64,
    /// The verdict of those runs.
    pub passed: bool,
    /// Whether chance could hardly have given it.
    pub certain: bool,
}

/// Whole where it can be, as a count has to be.
type Number = serde_json::Number;

fn number(value: f64) -> Number {
    let fraction = Number::from_f64(value).filter(|_| value.fract() != 0.0);
    fraction.unwrap_or_else(|| (value as i64).into())
}

impl Answer {
    pub(super) fn new(
        steps: &Steps,
        tried: &BTreeMap<usize, Evidence>,
        found: Option<usize>,
    ) -> Self {
        let (key, step) = (&steps.range.key, steps.step);
        let worse = found.unwrap_or(steps.count).checked_sub(1);
        let decisive = Vec::from_iter(found.into_iter().chain(worse));
        let is_certain = |index: &usize| tried.get(index).is_some_and(|it| it.is_certain());
        let mut list = Vec::from_iter(tried.iter().map(|(&index, it)| Tried {
            value: number(steps.value(index)),
            runs: it.runs,
            runs_over: it.runs_over,
            passed: it.passed,
            certain: it.is_certain(),
        }));
        if steps.most {
            list.reverse();
        }
        let which = if steps.most { "greatest" } else { "least" };
        Self {
            key: key.clone(),
            value: found.map(|index| number(steps.value(index))),
            step: number(step),
            certain: decisive.iter().all(is_certain),
            answer: match found.map(|index| steps.value(index)) {
                Some(value) => {
                    format!("The {which} {key} that passes is {value}, in steps of {step}.")
                }
                None => format!(
                    "No {key} from {} to {} passes.",
                    steps.range.low, steps.range.high
                ),
            },
            confidence: confidence(steps, tried, &decisive),
            runs: tried.values().map(|it| it.runs).sum(),
            tried: list,
            warnings: warnings(steps, tried, found),
        }
    }
}

fn confidence(steps: &Steps, tried: &BTreeMap<usize, Evidence>, decisive: &[usize]) -> String {
    let decisive = || {
        decisive
            .iter()
            .filter_map(|&it| Some((steps.value(it), *tried.get(&it)?)))
    };
    let finding = |(value, it): (f64, Evidence)| {
        let runs = counted(it.runs, "run", "runs");
        match (it.passed, it.is_incomplete) {
            (true, _) => format!("{value} passes in {} of {runs}", it.runs - it.runs_over),
            (false, true) => format!("{value} leaves someone inside"),
            (false, false) => format!("{value} fails in {} of {runs}", it.runs_over),
        }
    };
    let findings = Vec::from_iter(decisive().map(finding)).join(", and ");
    if decisive().all(|(_, it)| it.is_certain()) {
        return format!("This is certain at the 95% level: {findings}.");
    }
    let mut text = format!("This is not certain: {findings}.");
    for (value, it) in decisive().filter(|(_, it)| !it.is_certain()) {
        text += &match it.passed {
            true if it.runs < RUNS_FOR_P95_INTERVAL as u64 => format!(
                " To be sure of a pass takes {RUNS_FOR_P95_INTERVAL} runs or more (--runs N or auto)."
            ),
            true => {
                format!(" With more runs {value} might fail; one step further is the safer choice.")
            }
            false => format!(" With more runs {value} might pass."),
        };
    }
    text
}

fn warnings(steps: &Steps, tried: &BTreeMap<usize, Evidence>, found: Option<usize>) -> Vec<String> {
    let mut warnings = Vec::new();
    let later_fail = found.and_then(|found| tried.range(found..).find(|(_, it)| !it.passed));
    if let Some((&index, _)) = later_fail {
        let flag = if steps.most { "leave out" } else { "add" };
        warnings.push(format!(
            "{} fails too, so not every value beyond the answer passes; if passing lies the other way, {flag} --most.",
            steps.value(index)
        ));
    } else if found == Some(0) {
        warnings
            .push("The answer is an end of the range, so a value beyond it may pass too.".into());
    }
    let incomplete = tried.iter().filter(|(_, it)| it.is_incomplete);
    let incomplete = Vec::from_iter(incomplete.map(|(&index, _)| steps.value(index).to_string()));
    warnings.extend((!incomplete.is_empty()).then(|| {
        format!(
            "Someone did not get out with {}, which counts as a fail; the report of each says why.",
            incomplete.join(", ")
        )
    }));
    warnings
}
