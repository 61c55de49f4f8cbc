//! What a batch is to do.

use super::{Precision, precision};
use crate::{Error, Result, folder::Output};
use outflow_results::{TrajectoryFormat, text::thousands};
use serde::{Deserialize, Serialize};
use std::{fmt, num::NonZero, ops::RangeInclusive, str::FromStr};

pub(crate) const MAX_RUNS: u64 = 1_000_000;

/// The options of a batch, or of each batch of a sweep.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How many runs there are.
    pub runs: Runs,
    /// When [`Runs::Auto`] has enough.
    pub precision: Option<Precision>,
    /// When [`Runs::Auto`] gives up.
    pub max_runs: Option<u64>,
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// The format of the trajectories, if they are wanted, and their frames a second.
    pub trajectories: Option<(TrajectoryFormat, f64)>,
    /// Whether to write `decisions.csv`.
    pub decisions: bool,
    /// The only part of the runs to do.
    pub shard: Option<Shard>,
    /// Whether to go on with what the folder holds, even if it has another number of runs.
    pub resume: bool,
    /// Where the results go.
    pub output: Output,
}

impl Options {
    /// Refuses options that are out of range or contradict each other.
    pub fn check(&self) -> Result {
        if let (Runs::Count(runs), _) | (Runs::Auto, Some(runs)) = (self.runs, self.max_runs) {
            run_count(&runs.to_string()).map_err(Error::Input)?;
        }
        if let Some((_, fps)) = self.trajectories {
            frame_rate(&fps.to_string()).map_err(|why| Error::input(format!("fps: {why}")))?;
        }
        if let Some(Precision::Percent(amount) | Precision::Seconds(amount)) = self.precision
            && (amount.is_nan() || amount <= 0.0)
        {
            return Err(Error::input("the precision must be positive"));
        }
        match (self.runs, self.shard) {
            (Runs::Auto, Some(_)) => Err(Error::input(
                "--shard needs a number of --runs: with `auto` no part could know when to stop",
            )),
            (Runs::Count(_), _) if self.precision.is_some() || self.max_runs.is_some() => Err(
                Error::input("--precision and --max-runs go with `--runs auto`"),
            ),
            (Runs::Count(runs), Some(shard)) if shard.count > runs => Err(Error::input(format!(
                "--shard {shard} needs at least {} runs, and --runs is {runs}",
                shard.count
            ))),
            _ => Ok(()),
        }
    }

    pub(crate) fn has_report(&self) -> bool {
        !self.output.no_report && self.shard.is_none()
    }

    /// The fewest runs that a new batch simulates.
    pub(crate) fn least_runs(&self) -> u64 {
        match self.runs {
            Runs::Count(runs) => self.shard.unwrap_or(Shard::WHOLE).runs(runs).count() as u64,
            Runs::Auto => precision::first_look(self),
        }
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.unwrap_or_else(cores).clamp(1, 1024)
    }
}

/// How many runs a batch has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Runs {
    /// So many.
    Count(u64),
    /// As many as a precision needs.
    #[default]
    Auto,
}

impl FromStr for Runs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        run_count(text).map(Self::Count)
    }
}

/// Reads a number of runs.
pub fn run_count(text: &str) -> Result<u64, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count| (1..=MAX_RUNS).contains(count));
    count.ok_or_else(|| {
        format!(
            "expected a whole number from 1 to the limit of {} (1 million) runs",
            thousands(MAX_RUNS)
        )
    })
}

/// Reads a number of frames a second.
pub fn frame_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text
        .parse()
        .ok()
        .filter(|rate| (0.001..=1000.0).contains(rate));
    rate.ok_or("expected a number from 0.001 to 1000")
}

/// One of several stretches of a batch's runs, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn runs(self, of: u64) -> RangeInclusive<u64> {
        (self.index - 1) * of / self.count + 1..=self.index * of / self.count
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/');
        let shard = parts.and_then(|(i, n)| {
            Some(Self {
                index: i.parse().ok()?,
                count: n.parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
