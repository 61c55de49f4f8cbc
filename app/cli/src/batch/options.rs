//! The options that `run` and `sweep` share.

use super::precision::Precision;
use crate::failure::Failure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflow_results::{TrajectoryFormat, text::thousands};
use serde::{Deserialize, Serialize};
use std::{fmt, num::NonZero, ops::RangeInclusive, path::PathBuf, str::FromStr};

pub(crate) const MAX_RUNS: u64 = 1_000_000;

#[derive(Clone, clap::Args)]
pub(crate) struct Options {
    /// Number of runs, or `auto` to go on until --precision is reached
    #[arg(long, value_name = "N|auto", default_value = "1")]
    pub runs: Runs,
    /// For `--runs auto`: how near both ends of the intervals of the mean and the 95th percentile
    /// must come, as a share (2%) or in seconds (3s) [default: 5%]
    #[arg(long)]
    pub precision: Option<Precision>,
    /// For `--runs auto`: give up after this many [default: 1000]
    #[arg(long, value_name = "N", value_parser = run_count)]
    pub max_runs: Option<u64>,
    /// Number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Also write trajectories [default: txt]
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "txt", value_parser = formats())]
    pub trajectories: Option<TrajectoryFormat>,
    /// Frames a second of the trajectories
    #[arg(long, value_name = "N", default_value = "10", value_parser = frame_rate)]
    pub fps: f64,
    /// Also write decisions.csv: each change of a person's collection or strategy
    #[arg(long)]
    pub decisions: bool,
    /// Do only part I (from 1) of N of the runs; `outflow merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on with what --out holds, even if --runs differs; do nothing if it is finished
    #[arg(long, requires = "out")]
    pub resume: bool,
    #[command(flatten)]
    pub output: Output,
    /// Whether the batch is one of a sweep, which gives its own advice on resuming.
    #[arg(skip)]
    pub in_sweep: bool,
}

/// Where results go, and how much is said and drawn.
#[derive(Clone, clap::Args)]
pub(crate) struct Output {
    /// The result folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace earlier results in the folder, once the new ones are whole
    #[arg(long)]
    pub overwrite: bool,
    /// Skip report.html and what is gathered only for it
    #[arg(long)]
    pub no_report: bool,
    /// Print nothing but errors
    #[arg(long, short)]
    pub quiet: bool,
}

impl Options {
    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        match (self.runs, self.shard) {
            (Runs::Auto, Some(_)) => Err(Failure::input(
                "--shard needs a number of --runs: with `auto` no part could know when to stop",
            )),
            (Runs::Count(_), _) if self.precision.is_some() || self.max_runs.is_some() => Err(
                Failure::input("--precision and --max-runs go with `--runs auto`"),
            ),
            (Runs::Count(runs), Some(shard)) if shard.count > runs => Err(Failure::input(format!(
                "--shard {shard} needs at least {} runs, and --runs is {runs}",
                shard.count
            ))),
            _ => Ok(()),
        }
    }

    /// Keeps the work outside the runs, such as finding the routes, to `--threads` as well.
    pub(crate) fn limit_threads(&self) -> Result<(), Failure> {
        let limit = |threads: u16| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
        };
        self.threads.map_or(Ok(()), limit).map_err(Failure::runtime)
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Runs {
    Count(u64),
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

pub(crate) fn run_count(text: &str) -> Result<u64, String> {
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

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text
        .parse()
        .ok()
        .filter(|rate| (0.001..=1000.0).contains(rate));
    rate.ok_or("expected a number from 0.001 to 1000")
}

fn formats() -> impl TypedValueParser<Value = TrajectoryFormat> {
    PossibleValuesParser::new(["txt", "sqlite"]).map(|name| match name.as_str() {
        "txt" => TrajectoryFormat::Txt,
        _ => TrajectoryFormat::Sqlite,
    })
}

/// One of several stretches of a batch's runs, numbered from 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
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
