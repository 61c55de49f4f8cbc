//! The SFPE Handbook's design values, for design movement and for the hand calculation.

/// Metres a second on the level, below 0.54 people a square metre.
pub const DESIGN_SPEED: f64 = 1.19;
/// People a second through each metre of effective width.
pub const LEVEL_FLOW: f64 = 1.3;
/// The same on a stair of 178 mm risers and 279 mm treads.
pub const STAIR_FLOW: f64 = 1.01;
/// Metres of each side of a door or a stair that people keep clear of.
pub const BOUNDARY_LAYER: f64 = 0.15;
/// The same beside furniture and other obstacles.
pub const OBSTACLE_LAYER: f64 = 0.1;
/// Metres a second along the slope of that stair, below 0.54 people a square metre.
pub const STAIR_SPEED: f64 = 0.95;

/// Metres a second on that stair while it carries a share of its greatest flow. It solves
/// S = k (1 − 0.266 D) and F = S D for the lower density, with k = 1.08 m/s.
pub fn stair_speed(share: f64) -> f64 {
    (1.08 / 2.0 * (1.0 + (1.0 - share).max(0.0).sqrt())).min(STAIR_SPEED)
}
