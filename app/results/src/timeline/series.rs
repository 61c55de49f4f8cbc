//! A head count against time.

use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// Beyond so many intervals, every other value is dropped.
const MOST: usize = 200;

/// Sums over runs at even intervals from the alarm. The last value holds for good.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The interval is two to this power, in seconds.
    doublings: u32,
    values: Vec<u64>,
    /// The sum of each run's highest count.
    peak: u64,
}

impl Series {
    /// One run, from the change in each second.
    pub(super) fn of(changes: &[i32]) -> Self {
        let counts = changes.iter().scan(0, |count: &mut u64, &change| {
            *count = count.saturating_add_signed(change.into());
            Some(*count)
        });
        let values = Vec::from_iter(counts);
        let fine = Self {
            doublings: 0,
            peak: values.iter().copied().max().unwrap_or(0),
            values,
        };
        let intervals = fine.end().div_ceil(MOST).next_power_of_two();
        let mut series = Self {
            doublings: intervals.ilog2(),
            ..Self::default()
        };
        series += fine;
        series
    }

    /// Seconds, and the mean count over so many runs.
    pub fn means(&self, runs: u64) -> Vec<[f64; 2]> {
        let point = |(index, &sum): (usize, &u64)| {
            [(index << self.doublings) as f64, sum as f64 / runs as f64]
        };
        self.values.iter().enumerate().map(point).collect()
    }

    /// The most at once, as a mean over so many runs.
    pub fn peak(&self, runs: u64) -> f64 {
        self.peak as f64 / runs as f64
    }

    /// The second from which nothing changes.
    pub fn end(&self) -> usize {
        self.values.len().saturating_sub(1) << self.doublings
    }

    fn at(&self, second: usize) -> u64 {
        let value = self.values.get(second >> self.doublings);
        value.or(self.values.last()).copied().unwrap_or(0)
    }
}

impl AddAssign for Series {
    fn add_assign(&mut self, other: Self) {
        let doublings = self.doublings.max(other.doublings);
        let intervals = self.end().max(other.end()).div_ceil(1 << doublings);
        let sum = |index: usize| self.at(index << doublings) + other.at(index << doublings);
        *self = Self {
            doublings,
            values: (0..=intervals).map(sum).collect(),
            peak: self.peak + other.peak,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three people, of whom two leave at a given second.
    fn leaving_at(second: usize) -> Series {
        let mut changes = vec![0; second + 1];
        (changes[0], changes[second]) = (3, -2);
        Series::of(&changes)
    }

    #[test]
    fn a_long_run_and_a_short_one_add_up_alike_in_either_order() {
        let [mut one, mut other] = [leaving_at(5), leaving_at(1001)];
        one += leaving_at(1001);
        other += leaving_at(5);
        assert_eq!(one, other);
        let means = one.means(2);
        assert_eq!(means[..2], [[0.0, 3.0], [8.0, 2.0]]);
        assert_eq!(means[125..], [[1000.0, 2.0], [1008.0, 1.0]]);
        assert_eq!(one.peak(2), 3.0);
    }
}
