//! The change in egress time from one design to another.

use super::{Estimates, Moments, critical_value};
use serde::Serialize;

/// A design's egress time less the baseline's, in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The change in the mean; unknown if either design has an incomplete run.
    pub mean: Option<f64>,
    /// Its 95% interval.
    pub mean_ci: Option<[f64; 2]>,
    /// The change as a percentage of the baseline's mean.
    pub percent: Option<f64>,
    /// The change in the 95th percentile.
    pub p95: Option<f64>,
    /// How many runs were compared one to one; 0 if the samples were taken as independent.
    pub pairs: usize,
    /// Whether the interval leaves out zero.
    pub distinguishable: Option<bool>,
}

impl Difference {
    /// Compares runs one to one if they `share_draws`, as far as both samples go, and otherwise
    /// by Welch's method.
    pub fn between(baseline: &[Option<f64>], other: &[Option<f64>], share_draws: bool) -> Self {
        let p95 = Estimates::of(other).p95.zip(Estimates::of(baseline).p95);
        let mut difference = Self {
            p95: p95.map(|(other, baseline)| other - baseline),
            ..Self::default()
        };
        let whole = |times: &[Option<f64>]| times.iter().copied().collect::<Option<Vec<f64>>>();
        let (Some(mut baseline), Some(other)) = (whole(baseline), whole(other)) else {
            return difference;
        };
        if share_draws {
            baseline.truncate(other.len());
            let changes: Vec<f64> = baseline.iter().zip(&other).map(|(a, b)| b - a).collect();
            let moments = Moments::of(&changes);
            difference.pairs = changes.len();
            difference.mean = moments.map(|moments| moments.mean);
            difference.mean_ci = moments.and_then(Moments::interval);
        } else if let Some((a, b)) = Moments::of(&baseline).zip(Moments::of(&other)) {
            difference.mean = Some(b.mean - a.mean);
            difference.mean_ci = welch(a, b);
        }
        let scale = Moments::of(&baseline).filter(|moments| moments.mean > 0.0);
        difference.percent = difference
            .mean
            .zip(scale)
            .map(|(d, base)| 100.0 * d / base.mean);
        difference.distinguishable = difference
            .mean_ci
            .map(|[low, high]| low > 0.0 || high < 0.0);
        difference
    }

    /// The change and what can be concluded from it, as a sentence without a subject.
    pub fn in_words(&self) -> String {
        let Some(mean) = self.mean else {
            return "cannot be compared: someone did not get out in at least one run".into();
        };
        let way = if mean < 0.0 { "faster" } else { "slower" };
        let share = self
            .percent
            .map_or(String::new(), |p| format!(" ({:.1}%)", p.abs()));
        let change = format!("{:.1} s{share} {way} on average", mean.abs());
        match self.mean_ci {
            None => format!("{change}; a single run cannot tell that from noise"),
            Some([0.0, 0.0]) => "no change in any run: not distinguishable from noise".into(),
            Some([low, high]) => {
                let not = if self.distinguishable == Some(true) {
                    ""
                } else {
                    "not "
                };
                format!(
                    "{change}, {not}distinguishable from noise (95% interval {low:+.1} to {high:+.1} s)"
                )
            }
        }
    }
}

fn welch(a: Moments, b: Moments) -> Option<[f64; 2]> {
    let (u, v) = (a.uncertainty()?, b.uncertainty()?);
    let freedom = (u + v) * (u + v) / (u * u / (a.n - 1) as f64 + v * v / (b.n - 1) as f64);
    let half = critical_value((freedom as usize).max(1)) * (u + v).sqrt();
    Some([b.mean - a.mean - half, b.mean - a.mean + half])
}
