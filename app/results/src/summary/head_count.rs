//! What became of everyone, so that nobody is missing from the headline.

use super::Summary;
use crate::{
    tally::Tally,
    text::{counted, seconds, thousands},
};
use serde::{Deserialize, Serialize};

/// How many refuges are named in a sentence.
const MOST_NAMED: usize = 3;

/// People in a run, as means over runs. The first four had to escape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeadCount {
    /// They left by an exit.
    pub out: f64,
    /// They stopped at their goal.
    pub arrived: f64,
    /// They wait in a refuge.
    pub in_refuge: f64,
    /// They are anywhere else inside.
    pub remaining: f64,
    /// They went home in peace before the alarm.
    pub left: f64,
    /// They had not come in by the alarm.
    pub absent: f64,
    /// They are only there to be avoided.
    pub obstacles: f64,
    /// Of the first four, those who took flight before the alarm.
    pub fled_before_alarm: f64,
    /// No alarm sounded where they are, and they stayed put.
    #[serde(default)]
    pub stayed: f64,
    /// Of the absent, those whom a source found no room for.
    #[serde(default)]
    pub unplaced: f64,
}

impl HeadCount {
    pub(super) fn new(tally: &Tally) -> Option<Self> {
        let mean = |total: u64| total as f64 / tally.runs().max(1) as f64;
        let people: u64 = tally.populations.iter().map(|sums| sums.people).sum();
        let evacuated: u64 = tally.populations.iter().map(|sums| sums.out).sum();
        let (in_refuge, others) = (tally.staying.in_refuge(), tally.others?);
        Some(Self {
            out: mean(evacuated.saturating_sub(others.at_goal)),
            arrived: mean(others.at_goal),
            in_refuge: mean(in_refuge),
            remaining: mean(people.saturating_sub(evacuated + in_refuge)),
            left: mean(others.went_home),
            absent: mean(others.absent),
            obstacles: mean(others.obstacles),
            fled_before_alarm: mean(others.fled),
            stayed: mean(others.stayed),
            unplaced: mean(tally.experiment.unplaced()),
        })
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let late = self.absent - self.unplaced;
        let absent = (late > 0.0).then(|| {
            format!(
                "{} {} never came in, and no time includes them: they were due after the alarm, \
                 or their entrance was crowded or closed until it sounded.",
                mean_count(late),
                if late == 1.0 { "person" } else { "people" },
            )
        });
        self.flight_warning().into_iter().chain(absent)
    }

    fn flight_warning(&self) -> Option<String> {
        let fled = self.fled_before_alarm;
        (fled > 0.0).then(|| {
            format!(
                "{} fled before the alarm{}. Whoever was out by then has an egress time of 0.",
                if fled == 1.0 {
                    counted(1, "person", "people")
                } else {
                    format!("{} people", mean_count(fled))
                },
                if fled.fract() == 0.0 {
                    ""
                } else {
                    ", as a mean over runs"
                }
            )
        })
    }
}

/// A mean that rounding neither makes whole nor hides.
pub(super) fn mean_count(mean: f64) -> String {
    let hundredths = format!("{:.2}", mean.fract().clamp(0.01, 0.99));
    let fraction = if mean.fract() == 0.0 {
        ""
    } else {
        hundredths[1..].trim_end_matches('0')
    };
    thousands(mean as u64) + fraction
}

impl Summary {
    /// Accounts for everyone in a sentence, unless they all simply got out.
    pub fn whereabouts(&self) -> Option<String> {
        let count = self.head_count.as_ref()?;
        let mut names: Vec<_> = self.refuges.iter().map(|it| it.name.clone()).collect();
        if names.len() > MOST_NAMED + 1 {
            let more = names.split_off(MOST_NAMED).len();
            names.push(format!("{more} more"));
        }
        let last = self.refuges.iter().fold(0.0, |last, it| it.last.max(last));
        let sheltered = format!(
            "inside in a refuge ({}; the last at {})",
            names.join(", "),
            seconds(last)
        );
        let others = [
            (count.arrived, "at their goal"),
            (count.in_refuge, &sheltered),
            (count.remaining, "still inside and not safe"),
            (count.stayed, "inside and staying put, with no alarm"),
            (count.left, "gone home before the alarm"),
            (
                count.absent - count.unplaced,
                "not yet come in at the alarm",
            ),
            (count.unplaced, "never placed by their source"),
            (count.obstacles, "not counted, as obstacles"),
        ];
        let others = others.iter().filter(|(people, _)| *people > 0.0);
        let parts: Vec<_> = others
            .map(|(people, how)| format!("{} {how}", mean_count(*people)))
            .collect();
        let heading = if self.runs > 1 {
            "People, as a mean over runs"
        } else {
            "People"
        };
        (!parts.is_empty()).then(|| {
            format!(
                "{heading}: {} out, {}.",
                mean_count(count.out),
                parts.join(", ")
            )
        })
    }

    /// How many the sources found no room for, as a mean over runs in words; none if they placed all.
    pub(super) fn unplaced(&self) -> Option<String> {
        let people = self.head_count.as_ref()?.unplaced;
        (people > 0.0).then(|| mean_count(people))
    }

    /// How many stay put, as a mean over runs in words; none if nobody does.
    pub fn stayed(&self) -> Option<String> {
        let people = self.head_count.as_ref()?.stayed;
        (people > 0.0).then(|| mean_count(people))
    }

    /// How many wait in a refuge, as a mean over runs in words; none if nobody does.
    pub fn in_refuge(&self) -> Option<String> {
        let people: f64 = self.refuges.iter().map(|it| it.people).sum();
        let people = self
            .head_count
            .as_ref()
            .map_or(people, |count| count.in_refuge);
        (!self.refuges.is_empty()).then(|| mean_count(people))
    }
}
