//! The field of view, which walls and closed doors block and smoke shortens.

use super::Perception;
use crate::environment::Spot;
use glam::Vec2;
use outflow_building::{Edge, EdgeKind};
use outflow_fire::VISIBILITY_FACTOR;

/// Metres that people make out in any smoke: an arm's length.
const TOUCH: f32 = 0.75;
/// The most points at which the smoke along a line of sight is sampled.
const SAMPLES: f32 = 6.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Eye {
    pub spot: Spot,
    /// Metres, shortened by the smoke where they stand.
    pub range: f32,
    /// Zero for someone who looks all round.
    pub heading: Vec2,
    /// The cosine of half the field of view.
    cos_half: f32,
}

impl Eye {
    pub fn faces(&self, offset: Vec2) -> bool {
        self.heading == Vec2::ZERO || self.heading.dot(offset) >= self.cos_half * offset.length()
    }
}

impl Perception<'_> {
    /// Metres that someone sees, in the smoke where they stand.
    pub(super) fn range(&self, index: usize) -> f32 {
        let world = self.world;
        let in_smoke = VISIBILITY_FACTOR / world.extinction(index);
        (world.people[index].population(&world.model).sight as f32).min(in_smoke.max(TOUCH))
    }

    pub fn eye(&self, index: usize) -> Eye {
        let world = self.world;
        let population = world.people[index].population(&world.model);
        let spot = world.spot(index);
        let all_round = population.field_of_view >= 360.0;
        Eye {
            spot,
            range: self.range(index),
            heading: if all_round {
                Vec2::ZERO
            } else {
                world.crowd.body(index).heading
            },
            cos_half: libm::cosf(population.field_of_view.to_radians() as f32 / 2.0),
        }
    }

    pub(super) fn sees(&self, eye: &Eye, target: Spot) -> bool {
        let offset = target.at - eye.spot.at;
        target.sheet == eye.spot.sheet
            && offset.length() <= eye.range
            && eye.faces(offset)
            && self.is_clear(eye.spot, offset)
            && !self.smoke_hides(eye.spot, offset)
    }

    /// The same for a point that may be on a wall or a closed door, and is seen with it.
    pub(super) fn sees_up_to(&self, eye: &Eye, target: Spot) -> bool {
        let at = target.at.move_towards(eye.spot.at, 0.01);
        self.sees(eye, Spot { at, ..target })
    }

    fn smoke_hides(&self, from: Spot, offset: Vec2) -> bool {
        let (smoke, length) = (&self.world.model.smoke, offset.length());
        if length <= TOUCH || !smoke.exists() {
            return false;
        }
        let now = smoke.at(self.world.time).near(from, length);
        let count = length.ceil().min(SAMPLES);
        let sample = |step: u32| {
            let at = from.at + offset * ((step as f32 + 0.5) / count);
            now.extinction(Spot { at, ..from })
        };
        (0..count as u32).map(sample).sum::<f32>() * length / count > VISIBILITY_FACTOR
    }

    /// Whether no wall or closed door lies on a line.
    pub(super) fn is_clear(&self, from: Spot, offset: Vec2) -> bool {
        self.any_wall(from, offset).is_none()
    }

    /// One of those that do.
    #[inline]
    pub(super) fn any_wall(&self, from: Spot, offset: Vec2) -> Option<&Edge> {
        let counts = |edge: &Edge| is_opaque(edge, &self.world.gates.open);
        self.world.sheet(from).any_met(from.at, offset, counts)
    }

    /// The share of a straight line that comes before the first wall or closed door on it.
    pub fn first_wall(&self, from: Spot, to: Vec2) -> Option<f32> {
        self.first_edge(from, to, |edge| is_opaque(edge, &self.world.gates.open))
    }

    /// The same with the walls of the next sheet, where the line leads through a portal.
    pub fn first_wall_here_or_beyond(&self, from: Spot, to: Vec2) -> Option<f32> {
        self.first_edge(from, to, |edge| match edge.kind {
            EdgeKind::WallBehind { portal } => {
                let [a, b] = self.world.model.building().portal(portal).line;
                Edge { a, b, ..*edge }
                    .meets(from.at, to - from.at)
                    .is_some()
            }
            _ => is_opaque(edge, &self.world.gates.open),
        })
    }

    #[inline]
    fn first_edge(&self, from: Spot, to: Vec2, counts: impl Fn(&Edge) -> bool) -> Option<f32> {
        (self.world.sheet(from)).first_met(from.at, to - from.at, counts)
    }
}

/// Whether an edge is a wall or a closed door.
pub(super) fn is_opaque(edge: &Edge, open: &[bool]) -> bool {
    match edge.kind {
        EdgeKind::Wall => true,
        EdgeKind::Door { gate, .. } => !open[gate.index()],
        _ => false,
    }
}
