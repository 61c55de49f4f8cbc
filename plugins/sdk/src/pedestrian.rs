use crate::{Destination, Motion};
use glam::{DVec2, Vec2};

/// What a person knows of themselves when they decide.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pedestrian {
    /// The person's number in the results, from 1.
    pub id: u32,
    /// Seconds since the start of the run.
    pub time: f64,
    /// When the alarm sounds, in seconds since the start of the run.
    pub alarm: f64,
    /// Where they are in plan, in metres.
    pub position: DVec2,
    /// How they are moving in plan, in metres a second.
    pub velocity: Vec2,
    /// The body's radius in metres.
    pub radius: f32,
    /// Free walking speed on the level, in metres a second.
    pub speed: f32,
    /// Seconds from the alarm until they would set off.
    pub pre_movement: f64,
    /// Where their path leads, once a strategy has made one.
    pub destination: Option<Destination>,
    /// How they were last told to move.
    pub motion: Motion,
}
