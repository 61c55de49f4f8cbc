//! Plane geometry in double precision, for every crate that works on a plan.

mod index;
pub(crate) mod outline;
pub(crate) mod partition;
mod segment;
mod square_grid;
#[cfg(test)]
mod tests;
mod triangulate;

pub use index::SegmentIndex;
pub use partition::SLIT;
pub use segment::{Segment, distance};
pub use square_grid::{CellLists, SquareGrid};
pub use triangulate::triangulate;

use geo::Coord;
use glam::DVec2;

/// A point of `geo` as a vector.
pub fn point(coord: Coord) -> DVec2 {
    DVec2::new(coord.x, coord.y)
}

/// A vector as a point of `geo`.
pub fn coord(point: DVec2) -> Coord {
    Coord::from(point.to_array())
}

/// A point as messages show it.
pub fn show(point: DVec2) -> String {
    format!("({:.2}, {:.2})", point.x, point.y)
}
