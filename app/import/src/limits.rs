//! The sizes past which a plan is refused, beyond those of its format.

use crate::geometry::{Edges, Segment, bounds};
use glam::DVec2;
use outflow_formats::{Error, Result, limits::Limit};
use outflow_scenario::limits::{MAX_EXTENT, VERTICES};

/// Triangles in the bodies of a model's elements that are read.
pub(crate) const TRIANGLES: Limit = Limit::new(
    10_000_000,
    "too many triangles: the limit is 10 million ({})",
);

pub(crate) fn extent(points: impl Iterator<Item = DVec2>) -> Result {
    let mut sane = true;
    let points = points.inspect(|at| sane &= at.is_finite() && at.abs().max_element() < 1e9);
    let [low, high] = bounds(points).unwrap_or_default();
    let across = (high - low).max_element();
    if !sane {
        let cause = "a coordinate is out of all range: the limit is 20 km across, in a survey grid";
        return Err(Error::new(cause));
    } else if across > MAX_EXTENT {
        return Err(Error::new(format!(
            "the plan is {:.1} km across: the limit is 20 km. If its unit is wrong, give --unit",
            across / 1000.0
        )));
    }
    Ok(())
}

/// Every crossing of two lines becomes a vertex, so a few thousand lines can make millions.
pub(crate) fn crossings(lines: impl Iterator<Item = Segment>) -> Result {
    let lines = Vec::from_iter(lines);
    if lines.len() > 2000 && Edges::new(lines).cross_more_than(VERTICES.most) {
        let cause = format!("the lines cross each other so often that they make {VERTICES}");
        return Err(Error::new(cause));
    }
    Ok(())
}
