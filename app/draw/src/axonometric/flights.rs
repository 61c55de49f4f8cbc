//! Stairs, ramps and escalators.

use super::{
    Painter,
    order::Face,
    painter::{Mark, THICKNESS},
};
use crate::{
    canvas::{Canvas, Colour},
    plan::{Course, Underfoot},
    theme,
};
use glam::{Vec2, Vec3};
use outflow_building::StairKind;

/// Metres that a step rises, about.
const RISER: f32 = 0.18;
const MOST_STEPS: f32 = 200.0;
/// Pixels along a flight from one step to the next, under which it is drawn as a slope.
const FINEST: f32 = 3.0;
/// Metres of a slope that take one colour, where smoke or the like lies on it.
const BAND: f32 = 0.5;

/// A part of a flight that is flat and within one layer.
pub(super) struct Stretch {
    surface: usize,
    /// Of the way up.
    shares: [f32; 2],
    is_seen_from_above: bool,
}

impl Painter<'_> {
    pub(super) fn add_flight(&mut self, surface: usize, course: &Course) {
        let [low, high] = course.elevation.map(|it| it * self.projection.spread);
        let levels = self.levels_between([low, high]).iter();
        let cuts = levels.map(|level| (level - low) / (high - low));
        let mut shares = Vec::from_iter(course.bends().chain(cuts));
        shares.sort_by(f32::total_cmp);
        for pair in shares.windows(2).filter(|pair| pair[0] < pair[1]) {
            let [[a, b], [d, c]] = [pair[0], pair[1]].map(|share| self.across(course, share));
            let face = Face::new(self.projection, [a, b, c, d]);
            let stretch = Stretch {
                surface,
                shares: [pair[0], pair[1]],
                is_seen_from_above: face.area < 0.0,
            };
            self.add(a.z, face, Mark::Flight(stretch));
        }
        // The arrows of the plan tell these from stairs.
        if course.has_drive || course.kind == StairKind::Ramp {
            let lines = self.drawing.surfaces[surface].treads.iter();
            let lines = lines.map(|line| line.map(|end| self.drawing.spot(surface, end)));
            let width = (self.projection.scale * 0.06).clamp(0.5, 2.0);
            (self.decals).lines(&Vec::from_iter(lines), width, theme::WALL.faded(0.6));
        }
    }

    /// The points on the left and the right of someone who climbs, at a share of the way up.
    fn across(&self, course: &Course, share: f32) -> [Vec3; 2] {
        let ([a, b], [c, d]) = (course.across(0.0), course.across(0.01));
        let mut line = course.across(share);
        if (b - a).perp_dot(c + d - a - b) < 0.0 {
            line.reverse();
        }
        line.map(|end| {
            self.projection
                .point(end.extend(course.elevation_at(share)))
        })
    }

    pub(super) fn paint_flight(&self, canvas: &mut dyn Canvas, stretch: &Stretch) {
        let Some(course) = &self.drawing.surfaces[stretch.surface].course else {
            return;
        };
        let ([from, to], rise) = (stretch.shares, course.elevation[1] - course.elevation[0]);
        let length = Vec2::new(course.run(), rise * self.projection.spread).length();
        let steps = (rise / RISER).round().min(MOST_STEPS);
        let is_stepped = course.kind != StairKind::Ramp
            && steps >= 1.0
            && length * self.projection.scale / steps > FINEST;
        let count = match (is_stepped, self.decals.has_areas(stretch.surface)) {
            (true, _) => steps,
            (false, true) => (course.run() / BAND).ceil().min(MOST_STEPS),
            (false, false) => 1.0,
        };
        let heights = [from, to].map(|it| course.elevation_at(it) * self.projection.spread);
        let heights = heights[0] - 0.01..=heights[1] + 0.01;
        if !stretch.is_seen_from_above {
            (self.decals).paint_lines(canvas, stretch.surface, heights.clone());
        }
        let plain = match course.kind {
            StairKind::Escalator => theme::CAR,
            _ => theme::STEP,
        };
        let spread = self.projection.spread;
        let riser = rise * spread / count * f32::from(is_stepped);
        let depth = (THICKNESS + riser / 2.0).max(1.2 / self.projection.scale);
        // Its foot would otherwise show through the floor that it stands on.
        let floor = (course.elevation[0] * spread).min(course.elevation[1] * spread - depth);
        let under = |at: Vec3| at.with_z((at.z - depth).max(floor));
        let tinted = |[[a, _], [_, c]]: [[Vec3; 2]; 2]| {
            (self.decals).tinted(stretch.surface, a.midpoint(c).truncate(), plain)
        };
        for step in (from * count + 1e-3) as u16..(to * count - 1e-3).ceil() as u16 {
            let share = |part: f32| (f32::from(step) + part) / count;
            let ends = [share(0.0).max(from), share(1.0).min(to)].map(|it| self.across(course, it));
            let ([[a, b], [d, c]], colour) = (ends, tinted(ends));
            let [e, f, g, h] = [a, b, c, d].map(under);
            let tread = is_stepped.then(|| course.elevation_at(share(0.5)) * spread);
            let [a, b, c, d] = [a, b, c, d].map(|at| at.with_z(tread.unwrap_or(at.z)));
            // A step that was begun in the stretch below has its riser there.
            if share(0.0) > from - 1e-4 {
                let [i, j] = [a, b].map(|at| at.with_z((at.z - riser).max(floor.min(at.z))));
                self.paint_side(canvas, [i, j, b, a], colour.lit(0.76));
            }
            let light = if is_stepped { 1.0 } else { 0.94 };
            self.paint_side(canvas, [a, b, c, d], colour.lit(light));
            for corners @ [from, to, ..] in [[f, g, c, b], [h, e, a, d]] {
                let facing = (from - to).truncate().perp().normalize_or_zero();
                self.paint_side(canvas, corners, self.projection.lit(theme::SLAB, facing));
            }
            if share(1.0) > to - 1e-4 && !stretch.is_seen_from_above {
                self.paint_side(canvas, [g, h, d, c], colour.lit(0.8));
            }
        }
        if stretch.is_seen_from_above {
            self.decals.paint_lines(canvas, stretch.surface, heights);
        } else {
            let ends @ [[a, b], [d, c]] = stretch.shares.map(|it| self.across(course, it));
            self.paint_side(canvas, [d, c, b, a].map(under), tinted(ends).lit(0.8));
        }
    }

    /// Paints a side of a solid if it faces the eye, as its corners then run anticlockwise.
    fn paint_side(&self, canvas: &mut dyn Canvas, corners: [Vec3; 4], colour: Colour) {
        let [a, b, c, d] = corners.map(|at| self.projection.pixel(at));
        if (c - a).perp_dot(d - b) < 0.0 {
            canvas.convex(&[a, b, c, d], colour);
        }
    }
}
