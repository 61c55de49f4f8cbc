//! The SFPE Handbook's design values, for design movement and for the hand calculation.

/// Metres a second on the level, below 0.54 people a square metre.
pub const DESIGN_SPEED: f64 = 1.19;
/// People a second through each metre of effective width.
pub const LEVEL_FLOW: f64 = 1.3;
/// The same on a stair of 178 mm risers and 279 mm treads.
pub const STAIR_FLOW: f64 = 1.01;
/// Metres of each side of a door or a stair that people keep clear of.
pub const BOUNDARY_LAYER: f64 = 0.15;
