//! Whether everyone who had to escape was safe in time: out, or in a refuge. With a fire, also
//! whether the air was bearable on the way.

use super::{Summary, Tenability};
use crate::{stats::Estimates, tally::Tally, text::seconds};
use serde::{Deserialize, Serialize};

/// The time until everyone is safe, against the time that is available.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvailableTime {
    /// The time that is available, in seconds from the alarm.
    pub seconds: f64,
    /// Whether no run is incomplete, every source placed its people, 95% of the runs are within it
    /// and the air was tenable; none if nobody had to escape.
    pub passed: Option<bool>,
    /// Whether the verdict holds across the 95th percentile's interval, and no run outlasts a fire's data.
    pub certain: bool,
    /// How many runs took longer or were incomplete.
    pub runs_over: u64,
}

impl AvailableTime {
    pub(super) fn judge(limit: f64, safe: &Estimates, tally: &Tally) -> Self {
        let whole = safe.max.is_some() && tally.experiment.unplaced() == 0;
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

    /// Nobody is safe in time who passed through untenable air.
    pub(super) fn within(self, tenability: Option<&Tenability>) -> Self {
        let Some((air, in_time)) = tenability.zip(self.passed) else {
            return self;
        };
        Self {
            passed: Some(in_time && air.passed),
            certain: match in_time && air.passed {
                true => self.certain && air.certain,
                false => !in_time && self.certain || !air.passed && air.certain,
            },
            ..self
        }
    }
}

impl Summary {
    /// Whether it passes, and whether that is certain: by the available time if there is one, and
    /// else by the tenability limits.
    pub fn passed(&self) -> Option<(bool, bool)> {
        let by_time = self
            .available_time
            .as_ref()
            .and_then(|it| Some((it.passed?, it.certain)));
        let by_air = self.tenability.as_ref().map(|air| {
            match self.incomplete_runs == 0 && self.unplaced().is_none() {
                true => (air.passed, air.certain),
                false => (false, true),
            }
        });
        by_time.or(by_air)
    }

    /// Whether this is a pass of version 0.1, which did not judge refuges, although someone reached
    /// one too late.
    pub fn overlooks_late_refuge(&self) -> bool {
        let pass = (self.available_time.as_ref()).filter(|limit| limit.passed == Some(true));
        self.safe_time.is_none()
            && pass.is_some_and(|limit| self.refuges.iter().any(|it| it.last > limit.seconds))
    }

    /// The verdict against the available time and the tenability limits, in a sentence or a few.
    pub fn verdict(&self) -> Option<String> {
        if let Some(people) = self.unplaced().filter(|_| self.passed().is_some()) {
            return Some(format!(
                "Fail: the sources found no room for {people} of their people, who are in no time."
            ));
        }
        let Some(air) = &self.tenability else {
            let stayed = self
                .stayed()
                .map(|it| format!(" This leaves out the {it} staying put."));
            return Some(self.verdict_on_time()? + &stayed.unwrap_or_default());
        };
        let has_refuge = self.refuges.iter().any(|it| it.people > 0.0);
        let inside = match (self.stayed(), has_refuge) {
            (Some(people), true) => format!("The {people} staying put and those in a refuge"),
            (Some(people), false) => format!("The {people} staying put"),
            (None, true) => "Those in a refuge".to_owned(),
            (None, false) => return Some(self.verdict_in_fire(air)),
        };
        Some(format!(
            "{} {inside} were held to the limits until {} after the alarm, and no longer.",
            self.verdict_in_fire(air),
            seconds(air.until)
        ))
    }

    fn verdict_in_fire(&self, air: &Tenability) -> String {
        let finding = air.finding(self.runs);
        let limit = self
            .available_time
            .as_ref()
            .filter(|it| it.passed.is_some());
        let time = self.safe_time.as_ref().unwrap_or(&self.egress_time);
        let p95 = time.p95.filter(|_| time.max.is_some());
        let is_late = limit.is_some_and(|limit| p95.is_none_or(|p95| p95 > limit.seconds));
        let mut text = match self.verdict_on_time().filter(|_| limit.is_some()) {
            Some(on_time) if air.passed || is_late => {
                format!("{on_time} As for the air, {finding}.")
            }
            Some(_) => {
                format!("Fail: {finding}, although the evacuation kept to the available time.")
            }
            None if !air.passed => format!("Fail: {finding}."),
            None if self.incomplete_runs > 0 => {
                format!("Fail: not everyone got out. Until the runs ended, {finding}.")
            }
            None => format!("Pass: {finding}."),
        };
        if self.passed().is_some_and(|verdict| verdict.0) {
            if self.outlasts_fire() {
                text += " This is no certain pass: the evacuation outlasts the fire's data.";
            } else if limit.is_none() && !air.certain {
                text += " It takes more runs to be sure.";
            }
            if !air.missing.is_empty() {
                text += &format!(" Not given, and so not judged: {}.", air.missing.join(", "));
            }
        }
        text
    }

    fn outlasts_fire(&self) -> bool {
        self.fire.as_ref().is_some_and(|it| it.runs_outlasting > 0)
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
        let doubt = if verdict.certain || passed && self.outlasts_fire() {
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
