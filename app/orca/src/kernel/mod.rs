//! The geometry of ORCA, for one agent (`f32`) or for one in each element of a vector.
//!
//! These functions trust their input to be finite. Lengths and times are in the caller's units.

mod half_plane;
mod program;

pub use half_plane::{Encounter, HalfPlane};
pub use program::closest_allowed;
