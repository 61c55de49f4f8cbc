//! The evacuation curve of a batch: the share of people who are out, against time.

use crate::{
    html::{Chart, Colour},
    observe,
    stats::nearest_rank,
};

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
        self.add(observe::curve(egress_times, people));
    }

    pub(crate) fn add(&mut self, curve: Vec<f32>) {
        if !self.is_full() {
            self.0.push(curve);
        }
    }

    pub(super) fn runs(&self) -> usize {
        self.0.len()
    }

    /// For each share of the people, a percentile over runs of the time that it took them. The
    /// line ends at the first share that too few runs reached.
    pub(super) fn percentile(&self, percent: usize) -> Vec<[f64; 2]> {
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

    /// Adds the band that holds nine runs in ten.
    pub(super) fn band(&self, chart: Chart, label: &str, colour: Colour) -> Chart {
        let (mut fast, slow) = (self.percentile(5), self.percentile(95));
        fast.truncate(if self.runs() > 1 { slow.len() } else { 0 });
        chart.band(label, colour, &fast, &slow[..fast.len()])
    }
}

pub(super) fn axes() -> Chart {
    Chart::new("Time from the alarm (s)", "People out (%)")
        .including([0.0, 0.0])
        .including([0.0, 100.0])
        .wide()
}
