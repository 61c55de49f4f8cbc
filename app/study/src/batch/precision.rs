//! When `--runs auto` stops. It looks only after fixed numbers of runs, so that the answer does
//! not depend on which thread finished first.

use super::Options;
use outflow_results::stats::Estimates;
use std::{fmt, iter, str::FromStr};

/// The first look comes when the 95th percentile has an interval.
const FIRST_LOOK: u64 = 60;
const DEFAULT_MAX_RUNS: u64 = 1000;

/// What follows from the runs so far.
pub(super) enum Next {
    /// Look again at so many runs.
    Look(u64),
    /// Stop, with a warning if the precision was not reached.
    Stop(Option<String>),
}

pub(super) fn first_look(options: &Options) -> u64 {
    FIRST_LOOK.min(options.max_runs.unwrap_or(DEFAULT_MAX_RUNS))
}

/// `times` are the egress times so far; none for an incomplete run.
pub(super) fn next(options: &Options, times: &[Option<f64>]) -> Next {
    let precision = options.precision.unwrap_or_default();
    let (runs, most) = (
        times.len() as u64,
        options.max_runs.unwrap_or(DEFAULT_MAX_RUNS),
    );
    let why = if runs < first_look(options) {
        return Next::Look(first_look(options));
    } else if times.contains(&None) {
        "more runs cannot make up for an incomplete one"
    } else if precision.is_reached(&Estimates::of(times)) {
        return Next::Stop(None);
    } else if runs >= most {
        "--max-runs allows no more"
    } else {
        let mut looks =
            iter::successors(Some(FIRST_LOOK), |runs| Some(runs + (runs / 200 + 1) * 20));
        return Next::Look(looks.find(|&look| look > runs).unwrap_or(most).min(most));
    };
    let missed = format!("The precision of {precision} was not reached in {runs} runs");
    Next::Stop(Some(format!("{missed}: {why}.")))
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
    pub(crate) fn is_reached(self, estimates: &Estimates) -> bool {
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
