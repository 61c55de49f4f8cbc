//! Estimates from a sample of runs, with 95% intervals.

mod difference;
mod ranks;

pub use difference::Difference;
pub use ranks::{RUNS_FOR_P95_INTERVAL, chance_over_p95};

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// What a sample of times says, in seconds. `None` is unknown: too few runs, or incomplete ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimates {
    /// The mean.
    pub mean: Option<f64>,
    /// The standard deviation of the sample.
    pub sd: Option<f64>,
    /// The shortest.
    pub min: Option<f64>,
    /// The middle one, or the mean of the middle two.
    pub median: Option<f64>,
    /// The ⌈0.95 n⌉-th smallest.
    pub p95: Option<f64>,
    /// The longest.
    pub max: Option<f64>,
    /// Student's interval for the mean, cut off at 0.
    pub mean_ci: Option<[f64; 2]>,
    /// The distribution-free interval for the 95th percentile.
    pub p95_ci: Option<[f64; 2]>,
}

impl Estimates {
    /// An incomplete run is `None`, and counts as longer than every finished one.
    pub fn of(times: &[Option<f64>]) -> Self {
        let n = times.len();
        let mut finished: Vec<f64> = times.iter().flatten().copied().collect();
        finished.sort_by(f64::total_cmp);
        let ranked = |rank: usize| finished.get(rank.checked_sub(1)?).copied();
        let pair = |[low, high]: [usize; 2]| Some([ranked(low)?, ranked(high)?]);
        let whole = Moments::of(&finished).filter(|_| finished.len() == n);
        Self {
            mean: whole.map(|moments| moments.mean),
            sd: whole.and_then(Moments::sd),
            min: ranked(1),
            median: pair([n.div_ceil(2), n / 2 + 1]).map(|[a, b]| a.midpoint(b)),
            p95: ranked(nearest_rank(n, 95)),
            max: ranked(n),
            mean_ci: whole
                .and_then(Moments::interval)
                .map(|ends| ends.map(|end| end.max(0.0))),
            p95_ci: ranks::p95_interval(n).and_then(pair),
        }
    }

    /// Whether both are of the same times. Student's interval is left out: its last digits differ
    /// between releases.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let mean_ci = other.mean_ci;
        Self { mean_ci, ..*self } == *other
    }
}

/// The rank, from 1, of a percentile among `n` values.
pub(crate) fn nearest_rank(n: usize, percent: usize) -> usize {
    (n * percent).div_ceil(100).max(1)
}

/// The value that Student's |t| stays under 95% of the time.
fn critical_value(freedom: usize) -> f64 {
    // Beyond this the value changes by under 1 in 10,000, and statrs loses digits.
    let freedom = freedom.min(20_000) as f64;
    let t = StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975));
    // The last digits depend on the platform's logarithm.
    (t * 1e8).round() / 1e8
}

#[derive(Clone, Copy)]
struct Moments {
    n: usize,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
}

impl Moments {
    fn of(values: &[f64]) -> Option<Self> {
        // Summing about the first value keeps the mean of equal values exact.
        let first = *values.first()?;
        let n = values.len();
        let mean = first + values.iter().map(|value| value - first).sum::<f64>() / n as f64;
        let squares = values
            .iter()
            .map(|value| (value - mean) * (value - mean))
            .sum();
        Some(Self { n, mean, squares })
    }

    fn sd(self) -> Option<f64> {
        (self.n > 1).then(|| (self.squares / (self.n - 1) as f64).sqrt())
    }

    /// The variance of the mean.
    fn uncertainty(self) -> Option<f64> {
        self.sd().map(|sd| sd * sd / self.n as f64)
    }

    fn interval(self) -> Option<[f64; 2]> {
        let half = self.uncertainty()?.sqrt() * critical_value(self.n - 1);
        Some([self.mean - half, self.mean + half])
    }
}

#[cfg(test)]
mod tests;
