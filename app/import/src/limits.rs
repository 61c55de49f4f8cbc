//! The sizes past which a plan is refused.

use crate::{
    error::{Error, Result},
    geometry::{Edges, Segment, bounds},
};
use glam::DVec2;
use outflow_scenario::limits::{Limit, MAX_EXTENT, MAX_FLOORS, MAX_NESTING, MAX_VERTICES};
use std::fmt::Display;

fn require(holds: bool, cause: impl Display) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Error::new(cause))
    }
}

pub(crate) fn nesting(depth: usize) -> Result<()> {
    require(depth <= MAX_NESTING, Limit::Nesting)
}

pub(crate) fn vertices(count: usize) -> Result<()> {
    require(count <= MAX_VERTICES, Limit::Vertices)
}

pub(crate) fn floors(count: usize) -> Result<()> {
    require(count <= MAX_FLOORS, Limit::Floors)
}

pub(crate) fn extent(points: impl Iterator<Item = DVec2>) -> Result<()> {
    let mut sane = true;
    let points =
        points.inspect(|point| sane &= point.is_finite() && point.abs().max_element() < 1e9);
    let [low, high] = bounds(points).unwrap_or_default();
    require(
        sane,
        "a coordinate is out of all range: the limit is 20 km across, in a survey grid",
    )?;
    let across = (high - low).max_element();
    let cause = format!(
        "the plan is {:.1} km across: the limit is 20 km. If its unit is wrong, give --unit",
        across / 1000.0
    );
    require(across <= MAX_EXTENT, cause)
}

/// Every crossing of two lines becomes a vertex, so a few thousand lines can make millions.
pub(crate) fn crossings(lines: impl Iterator<Item = Segment>) -> Result<()> {
    let lines = Vec::from_iter(lines);
    let tangled = lines.len() > 2000 && Edges::new(lines).cross_more_than(MAX_VERTICES);
    require(
        !tangled,
        format!(
            "the lines cross each other so often that they make {}",
            Limit::Vertices
        ),
    )
}
