//! What avoidance is told about the world.

use glam::Vec2;

/// A disc in motion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Agent {
    /// Its centre.
    pub position: Vec2,
    /// Its velocity over the last step.
    pub velocity: Vec2,
    /// Its radius. A negative one counts as zero.
    pub radius: f32,
    /// Whether it takes its half of the avoidance. If not, others take all of it.
    pub avoids: bool,
}

impl Agent {
    /// An agent that takes its half of the avoidance.
    pub fn new(position: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity,
            radius,
            avoids: true,
        }
    }

    /// The same agent, keeping its velocity whatever others do.
    #[must_use]
    pub fn holding_ground(self) -> Self {
        Self {
            avoids: false,
            ..self
        }
    }
}

/// A half-plane of velocities that is never entered, however crowded it gets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Wall {
    /// The direction in which the wall lies, of any length.
    pub towards: Vec2,
    /// The greatest speed in that direction. A negative one counts as zero.
    pub max_approach: f32,
}

impl Wall {
    /// A wall that may be approached no faster than `max_approach`.
    pub fn new(towards: Vec2, max_approach: f32) -> Self {
        Self {
            towards,
            max_approach,
        }
    }

    /// Keeps `agent` clear of the segment between `ends` for the time `horizon`, which should be
    /// no shorter than a step.
    pub fn from_segment(agent: &Agent, [a, b]: [Vec2; 2], horizon: f32) -> Self {
        let span = b - a;
        let share = (agent.position - a).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
        let towards = a + span * share.clamp(0.0, 1.0) - agent.position;
        Self::new(towards, (towards.length() - agent.radius) / horizon)
    }
}

/// How far agents look ahead, and how long they keep a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Timing {
    /// The time for which a velocity must be free of collisions. It counts as one step at least.
    pub horizon: f32,
    /// The time until the next choice. Agents that overlap part within it.
    pub time_step: f32,
}

impl Timing {
    /// From its parts.
    pub fn new(horizon: f32, time_step: f32) -> Self {
        Self { horizon, time_step }
    }

    pub(crate) fn is_valid(self) -> bool {
        [self.horizon, self.time_step]
            .iter()
            .all(|time| time.is_finite() && *time > 0.0)
    }
}
