//! The field of view, which walls and closed doors block and smoke shortens.

use super::Perception;
use crate::environment::{Plume, Spot, VISIBILITY};
use glam::Vec2;
use outflow_building::{Edge, EdgeKind};

/// Metres that people make out in any smoke: an arm's length.
const TOUCH: f32 = 0.75;
/// Metres of the shorter side of the box round one piece of a line of sight.
const PIECE: f32 = 2.0;
/// The most points at which the smoke along a line of sight is sampled.
const SAMPLES: f32 = 6.0;
/// The most points of a hazard's outline that are looked at when its nearest edge is hidden.
const GLANCES: usize = 12;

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
    pub fn eye(&self, index: usize) -> Eye {
        let world = self.world;
        let population = world.people[index].population(&world.model);
        let spot = world.spot(index);
        let in_smoke = VISIBILITY / world.model.smoke.extinction(spot, world.time);
        let all_round = population.field_of_view >= 360.0;
        Eye {
            spot,
            range: (population.sight as f32).min(in_smoke.max(TOUCH)),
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

    fn smoke_hides(&self, from: Spot, offset: Vec2) -> bool {
        let (smoke, time, length) = (&self.world.model.smoke, self.world.time, offset.length());
        if length <= TOUCH || !smoke.has_begun(time) {
            return false;
        }
        let count = length.ceil().min(SAMPLES);
        let sample = |step: u32| {
            let at = from.at + offset * ((step as f32 + 0.5) / count);
            smoke.extinction(Spot { at, ..from }, time)
        };
        (0..count as u32).map(sample).sum::<f32>() * length / count > VISIBILITY
    }

    /// Whether no wall or closed door lies on a line. A long one is tried in pieces, since the box
    /// round it would hold the walls of many rooms.
    pub(super) fn is_clear(&self, from: Spot, offset: Vec2) -> bool {
        let pieces = (offset.abs().min_element() / PIECE).ceil().max(1.0);
        (0..pieces as u32).all(|piece| {
            let [at, to] = [piece, piece + 1].map(|end| from.at + offset * (end as f32 / pieces));
            self.first_wall(Spot { at, ..from }, to).is_none()
        })
    }

    /// The share of a straight line that comes before the first wall or closed door on it.
    pub fn first_wall(&self, from: Spot, to: Vec2) -> Option<f32> {
        let (sheet, mut near) = (self.world.sheet(from), self.edges.borrow_mut());
        sheet.edges_near(from.at.min(to), from.at.max(to), &mut near);
        let is_solid = |edge: &&Edge| match edge.kind {
            EdgeKind::Wall => true,
            EdgeKind::Door { gate, .. } => !self.world.gates.open[gate.index()],
            _ => false,
        };
        (near.iter().map(|&index| &sheet.edges()[index as usize]))
            .filter(is_solid)
            .filter_map(|edge| edge.meets(from.at, to - from.at))
            .reduce(f32::min)
    }

    /// The distance and the direction of the nearest edge of a plume that someone sees.
    pub(super) fn see_plume(&self, index: usize, plume: &Plume) -> Option<(f32, Vec2)> {
        let (world, spot) = (self.world, self.world.spot(index));
        let reach = plume.reach(world.time)?;
        if plume.starts_at(spot) {
            return Some((0.0, Vec2::ZERO));
        }
        let way = world.model.smoke.way_to(plume, spot)?;
        let gap = way.distance - reach;
        if gap <= 0.0 {
            return Some((0.0, Vec2::ZERO));
        }
        let eye = self.eye(index);
        if gap > eye.range {
            return None;
        }
        let is_open_to =
            |offset: Vec2| eye.faces(offset) && self.first_wall(spot, spot.at + offset).is_none();
        if gap <= way.straight + 0.01 && is_open_to(way.heading * gap) {
            return Some((gap, way.heading));
        }
        if spot.sheet as usize != plume.region.floor() {
            return None;
        }
        let glances = plume
            .outline
            .iter()
            .step_by(plume.outline.len().div_ceil(GLANCES).max(1));
        glances
            .map(|&point| (point - spot.at).normalize_and_length())
            .map(|(direction, length)| ((length - reach).max(gap), direction, length))
            .filter(|&(gap, direction, length)| gap <= eye.range && is_open_to(direction * length))
            .map(|(gap, direction, _)| (gap, direction))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
