//! When `--runs auto` stops. It looks only after fixed numbers of runs, so that the answer does
//! not depend on which thread finished first.

use outflow_results::stats::Estimates;
use std::{fmt, str::FromStr};

/// The first look comes when the 95th percentile has an interval.
pub(super) const FIRST_LOOK: u64 = 60;
pub(super) const DEFAULT_MAX_RUNS: u64 = 1000;

pub(super) fn next_look(runs: u64) -> u64 {
    runs + (runs / 200 + 1) * 20
}

/// How far the ends of an interval may be from its estimate.
#[derive(Clone, Copy, Debug)]
pub enum Precision {
    /// As a share of the estimate.
    Percent(f64),
    /// As a time.
    Seconds(f64),
}

impl Default for Precision {
    fn default() -> Self {
        Self::Percent(5.0)
    }
}

impl Precision {
    pub(super) fn is_reached(self, estimates: &Estimates) -> bool {
        let near = |value: Option<f64>, interval: Option<[f64; 2]>| {
            value.zip(interval).is_some_and(|(value, [low, high])| {
                let allowed = match self {
                    Self::Percent(percent) => value * percent / 100.0,
                    Self::Seconds(seconds) => seconds,
                };
                value - low <= allowed && high - value <= allowed
            })
        };
        near(estimates.mean, estimates.mean_ci) && near(estimates.p95, estimates.p95_ci)
    }
}

impl FromStr for Precision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let amount = |unit| {
            let number: f64 = text.strip_suffix(unit)?.trim().parse().ok()?;
            (number > 0.0 && number.is_finite()).then_some(number)
        };
        (amount('%').map(Self::Percent))
            .or(amount('s').map(Self::Seconds))
            .ok_or("expected a positive number with its unit, such as 2% or 3s")
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(out, "±{percent}%"),
            Self::Seconds(seconds) => write!(out, "±{seconds} s"),
        }
    }
}
