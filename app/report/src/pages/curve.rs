//! The evacuation curve of a batch: the share of people who are out, against time.

use crate::html::{Chart, Colour};
use outflow_results::Curves;

/// Adds the band that holds nine runs in ten.
pub(super) fn band(curves: &Curves, chart: Chart, label: &str, colour: Colour) -> Chart {
    let (mut fast, slow) = (curves.percentile(5), curves.percentile(95));
    fast.truncate(if curves.runs() > 1 { slow.len() } else { 0 });
    chart.band(label, colour, &fast, &slow[..fast.len()])
}

pub(super) fn axes() -> Chart {
    Chart::new("Time from the alarm (s)", "People out (%)")
        .including([0.0, 0.0])
        .including([0.0, 100.0])
        .wide()
}
