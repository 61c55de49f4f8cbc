//! What is at a pixel.

use super::{Projection, walls::GATE_HEIGHT};
use crate::{plan::Drawing, record::Dot};
use glam::{Vec2, Vec3};
use outflow_building::GateKind;

/// Pixels by which a click may miss.
const TOLERANCE: f32 = 5.0;
/// Metres from someone's feet to their head.
const STATURE: f32 = 1.55;

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Their id.
    Person(u32),
    /// Its index.
    Gate(usize),
}

impl Projection {
    /// The person or the gate nearest to a pixel that no floor hides there; of several under it,
    /// the one in front. A gate's lines win, since a busy one is full of people.
    pub fn pick(&self, drawing: &Drawing, people: &[Dot], pixel: Vec2) -> Option<Target> {
        // Pixels from a line, and the point of it that is nearest.
        let near = |[a, b]: [Vec3; 2]| {
            let (from, to) = (self.pixel(a), self.pixel(b));
            let share = (pixel - from).dot(to - from) / from.distance_squared(to).max(1e-6);
            let point = a.lerp(b, share.clamp(0.0, 1.0));
            (self.pixel(point).distance(pixel), point)
        };
        let gates = drawing.gates.iter().enumerate();
        let gates = gates.filter(|(_, gate)| self.shows(gate.surface));
        let gates = gates.flat_map(|(index, gate)| {
            let [a, b] = drawing.ends(gate).map(|end| self.point(end));
            let [c, d] = [a, b].map(|end| end + Vec3::Z * GATE_HEIGHT);
            let lines = [[a, b], [c, d], [a, c], [b, d]].map(near).into_iter();
            let lines = lines.take(if gate.kind == GateKind::Exit { 4 } else { 1 });
            lines.map(move |(gap, point)| (gap - 2.0, point, Target::Gate(index)))
        });
        let people = people.iter().filter_map(|dot| {
            let foot = self.foot(dot)?;
            let (gap, point) = near([foot, foot + Vec3::Z * STATURE]);
            let gap = (gap - dot.radius * self.scale).max(0.0);
            Some((gap, point, Target::Person(dot.id)))
        });
        let is_seen = |&(gap, point, _): &(f32, Vec3, Target)| {
            gap <= TOLERANCE && self.view.contains(pixel) && !self.hides(drawing, point)
        };
        let seen = gates.chain(people).filter(is_seen);
        let best = seen.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.z.total_cmp(&a.1.z)));
        best.map(|it| it.2)
    }

    /// The point under someone, if they are shown.
    #[inline]
    pub(crate) fn foot(&self, dot: &Dot) -> Option<Vec3> {
        let (surface, at) = dot.spot();
        let is_shown = match dot.is_in_lift {
            true => self.shows_lift(surface, at.z),
            false => self.shows(surface),
        };
        is_shown.then(|| self.point(at))
    }

    /// Whether a floor is between a point and the eye.
    pub(super) fn hides(&self, drawing: &Drawing, point: Vec3) -> bool {
        self.has_floor_at(drawing, self.pixel(point), point.z)
    }

    /// Whether a floor covers a pixel, above the height of a point.
    pub(super) fn has_floor_at(&self, drawing: &Drawing, pixel: Vec2, above: f32) -> bool {
        let floors = drawing.surfaces.iter().zip(&drawing.relief().floors);
        floors.enumerate().any(|(index, (floor, relief))| {
            let height = floor.elevation * self.spread;
            let at = self.under(pixel, height);
            self.shows(index)
                && height > above + 0.05
                && floor.bounds.contains(at)
                && relief.slab.contains(at)
        })
    }
}
