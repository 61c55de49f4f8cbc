//! Which ranks of a sample enclose the true 95th percentile, whatever the distribution.
//!
//! The number of values under the true percentile is binomial with chance 0.95.

/// With fewer runs even the longest is under the true 95th percentile more than 5% of the time.
pub const RUNS_FOR_P95_INTERVAL: usize = 59;

/// Ranks from 1. The upper end takes up to half of the 5% risk, or what the longest run leaves
/// it no choice about, and the lower end takes the rest.
pub(super) fn p95_interval(n: usize) -> Option<[usize; 2]> {
    if n < RUNS_FOR_P95_INTERVAL {
        return None;
    }
    let (mut high, mut risk) = (n, chance(n, n));
    while risk + chance(n, high - 1) <= 0.025 {
        high -= 1;
        risk += chance(n, high);
    }
    let (mut low, mut covered) = (high, 0.0);
    while covered < 0.95 {
        low -= 1;
        covered += chance(n, low);
    }
    Some([low, high])
}

/// The chance that `over` or more of `n` values are over the true percentile.
pub fn chance_over_p95(n: usize, over: usize) -> f64 {
    (over..=n).map(|over| chance(n, n - over)).sum()
}

/// The chance that exactly `under` of `n` values are under the true percentile.
fn chance(n: usize, under: usize) -> f64 {
    let log_factorial = |k: usize| libm::lgamma(k as f64 + 1.0);
    let over = n - under;
    let ways = log_factorial(n) - log_factorial(under) - log_factorial(over);
    libm::exp(ways + under as f64 * libm::log(0.95) + over as f64 * libm::log(0.05))
}
