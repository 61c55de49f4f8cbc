//! An axis with round numbers at its ticks.

use outflow_draw::canvas::round_up;
use outflow_results::text::thousands;

pub(crate) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    /// Where `low` and `high` are in the picture.
    ends: [f64; 2],
}

impl Axis {
    /// Spans the values with at most about `ticks` ticks; `whole` keeps those to whole numbers.
    pub(crate) fn new(
        values: impl Iterator<Item = f64>,
        ticks: f64,
        whole: bool,
        ends: [f64; 2],
    ) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let range = finite
            .map(|v| (v, v))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (mut low, mut high) = range.unwrap_or((0.0, 1.0));
        if high - low < 1e-9 {
            (low, high) = (if low == 0.0 { 0.0 } else { low - 1.0 }, high + 1.0);
        }
        let step = round_up((high - low) / ticks).max(if whole { 1.0 } else { 0.0 });
        Self {
            low: (low / step + 1e-9).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
            ends,
        }
    }

    pub(crate) fn place(&self, value: f64) -> f64 {
        self.ends[0] + (value - self.low) / (self.high - self.low) * (self.ends[1] - self.ends[0])
    }

    /// Each tick's place and label.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = (f64, String)> + '_ {
        let decimals = (-libm::log10(self.step) - 1e-9).ceil().max(0.0) as usize;
        let index = |value: f64| (value / self.step).round() as i64;
        (index(self.low)..=index(self.high)).map(move |tick| {
            let value = tick as f64 * self.step;
            let label = if decimals == 0 && value > 0.0 {
                thousands(value.round() as u64)
            } else {
                format!("{value:.decimals$}")
            };
            (self.place(value), label.replace('-', "−"))
        })
    }
}
