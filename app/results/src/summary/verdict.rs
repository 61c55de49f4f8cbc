//! Whether everyone who had to escape was safe in time: out, or in a refuge.

use super::Summary;
use crate::{stats::Estimates, tally::Tally, text::seconds};
use serde::{Deserialize, Serialize};

/// The time until everyone is safe, against the time that is available.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvailableTime {
    /// The time that is available, in seconds from the alarm.
    pub seconds: f64,
    /// Whether no run is incomplete and 95% of them are within it; none if nobody had to escape.
    pub passed: Option<bool>,
    /// Whether the verdict holds across the 95th percentile's interval.
    pub certain: bool,
    /// How many runs took longer or were incomplete.
    pub runs_over: u64,
}

impl AvailableTime {
    pub(super) fn judge(limit: f64, safe: &Estimates, tally: &Tally) -> Self {
        let whole = safe.max.is_some();
        let over = |time: &&Option<f64>| time.is_none_or(|time| time > limit);
        let is_clear = |[low, high]: [f64; 2]| high <= limit || low > limit;
        let has_people = tally.people > 0;
        Self {
            seconds: limit,
            passed: has_people.then(|| whole && safe.p95.is_some_and(|p95| p95 <= limit)),
            certain: has_people && (!whole || safe.p95_ci.is_some_and(is_clear)),
            runs_over: tally.safe_times.iter().filter(over).count() as u64,
        }
    }
}

impl Summary {
    /// Whether this is a pass of version 0.1, which did not judge refuges, although someone reached
    /// one too late.
    pub fn overlooks_late_refuge(&self) -> bool {
        let pass = (self.available_time.as_ref()).filter(|limit| limit.passed == Some(true));
        self.safe_time.is_none()
            && pass.is_some_and(|limit| self.refuges.iter().any(|it| it.last > limit.seconds))
    }

    /// The verdict against the available time, as a sentence.
    pub fn verdict(&self) -> Option<String> {
        let stayed = self
            .stayed()
            .map(|people| format!(" This leaves out the {people} staying put."));
        Some(self.verdict_on_time()? + &stayed.unwrap_or_default())
    }

    fn verdict_on_time(&self) -> Option<String> {
        let verdict = self.available_time.as_ref()?;
        let limit = seconds(verdict.seconds);
        let Some(passed) = verdict.passed else {
            return Some("No verdict: nobody had to escape.".to_owned());
        };
        if self.overlooks_late_refuge() {
            return Some(format!(
                "No verdict: someone reached a refuge after the available {limit}, which version {} overlooked. Run it again.",
                self.version
            ));
        }
        let time = self.safe_time.as_ref().unwrap_or(&self.egress_time);
        let Some(p95) = time.p95.filter(|_| time.max.is_some()) else {
            return Some(format!(
                "Fail: not everyone got out in the available {limit}."
            ));
        };
        let figure = match (self.runs, self.refuges.is_empty()) {
            (1, true) => "egress time",
            (1, false) => "time until everyone is out or in a refuge",
            (_, true) => "95th percentile",
            (_, false) => "95th percentile of the time until everyone is out or in a refuge",
        };
        let (word, side) = if passed {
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
            "{word}: the {figure}, {}, is {side} the available {limit} by {margin}{doubt}.",
            seconds(p95)
        ))
    }
}
