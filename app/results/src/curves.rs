//! The evacuation curves of a batch: the share of people who are out, against time.

use crate::stats::nearest_rank;

/// The curves of a batch's first thousand runs, which are enough to draw.
#[derive(Default)]
pub struct Curves(Vec<Vec<f32>>);

impl Curves {
    /// Whether more runs would be ignored.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 1000
    }

    /// Adds a run of `people`, from the egress times of those who got out.
    pub fn add_run(&mut self, egress_times: &mut [f64], people: usize) {
        self.add(curve(egress_times, people));
    }

    pub(crate) fn add(&mut self, curve: Vec<f32>) {
        if !self.is_full() {
            self.0.push(curve);
        }
    }

    /// How many runs it holds.
    pub fn runs(&self) -> usize {
        self.0.len()
    }

    /// For each share of the people, a percentile over runs of the time that it took them. The
    /// line ends at the first share that too few runs reached.
    pub fn percentile(&self, percent: usize) -> Vec<[f64; 2]> {
        let rank = nearest_rank(self.0.len(), percent);
        let point = |share: usize| {
            let mut times: Vec<f32> = self
                .0
                .iter()
                .filter_map(|curve| curve.get(share))
                .copied()
                .collect();
            times.sort_by(f32::total_cmp);
            times.get(rank - 1).map(|&time| [time.into(), share as f64])
        };
        (0..=100).map_while(point).collect()
    }
}

/// Sorts the times, and gives the one at which each whole percentage of `people` was out.
pub(crate) fn curve(egress_times: &mut [f64], people: usize) -> Vec<f32> {
    egress_times.sort_unstable_by(f64::total_cmp);
    (0..=100)
        .map_while(|percent| egress_times.get(nearest_rank(people, percent) - 1))
        .map(|&time| time.max(0.0) as f32)
        .collect()
}
