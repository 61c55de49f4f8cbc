//! People, and what they sit or lie on.

use super::{Painter, Projection, order::Face, painter::Mark};
use crate::{
    canvas::{Canvas, Colour},
    theme,
};
use glam::{Vec2, Vec3};

/// Metres from the floor to the top of someone who stands, and of someone who sits.
const STANDING: f32 = 1.72;
const SITTING: f32 = 1.35;
/// Metres from the floor to a seat or a mattress.
const DECK: f32 = 0.5;
/// Metres across a head.
const HEAD: f32 = 0.28;
/// Pixels: the least width at which a person can still be seen.
const THINNEST: f32 = 1.8;
/// Pixels a metre from which people have heads, and from which they have outlines.
const HEADS: f32 = 5.5;
const OUTLINES: f32 = 12.0;

/// How a body is held.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pose {
    Standing,
    Sitting,
    Lying,
    /// On the floor, under a cross that shows over the walls.
    Fallen,
    /// Nobody, as on a robot.
    Empty,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// The point under it.
    pub foot: Vec3,
    /// Metres.
    pub radius: f32,
    pub colour: Colour,
    pub pose: Pose,
    /// The unit vector in plan that it faces.
    pub facing: Vec2,
    /// Metres from end to end of the chair, the bed or the robot, if there is one.
    pub chassis: Option<f32>,
    /// The colour of a band round it, and the pixels that this reaches.
    pub halo: Option<(Colour, f32)>,
}

impl Painter<'_> {
    pub fn add_body(&mut self, body: Body) {
        let (at, foot) = (body.foot.truncate(), body.foot.z);
        if let Pose::Standing | Pose::Sitting | Pose::Fallen = body.pose {
            let reach = body.radius.max(THINNEST / 2.0 / self.projection.scale);
            let top = foot + body.height();
            let face = self.frontal(at, reach, [foot, top]);
            self.add(foot, face, Mark::Body(body, foot));
            // What rises through a floor's level is painted again over that floor.
            for level in self.levels_between([foot, top]).to_vec() {
                let face = self.frontal(at, reach, [level, top]);
                self.add(level, face, Mark::Body(body, level));
            }
        } else {
            let corners = body.outline().map(|at| at.extend(foot + body.height()));
            let face = Face::new(
                self.projection,
                [0, 2, 4, 6].map(|it| corners[it].midpoint(corners[it + 1])),
            );
            self.add(foot, face, Mark::Body(body, foot));
        }
    }
}

impl Body {
    /// Metres.
    pub(crate) fn height(&self) -> f32 {
        match self.pose {
            Pose::Standing => STANDING,
            Pose::Sitting | Pose::Fallen => SITTING,
            Pose::Lying | Pose::Empty => DECK,
        }
    }

    /// The corners of its chassis, anticlockwise.
    fn outline(&self) -> [Vec2; 8] {
        let (half, side) = (self.chassis.map_or(self.radius, |it| it / 2.0), self.radius);
        let bevel = side.min(half) * 0.5;
        let front = [
            [half - bevel, -side],
            [half, bevel - side],
            [half, side - bevel],
            [half - bevel, side],
        ];
        std::array::from_fn(|corner| {
            let way = self.facing * if corner < 4 { 1.0 } else { -1.0 };
            self.foot.truncate() + way.rotate(front[corner % 4].into())
        })
    }

    /// Paints what is above the height of a point.
    pub(super) fn paint(&self, canvas: &mut dyn Canvas, projection: &Projection, from: f32) {
        let (scale, from) = (projection.scale, from - self.foot.z);
        let girth = (self.radius * 1.8).min(0.42);
        let up = |height: f32| Vec3::Z * height;
        let along = |ahead: f32, height: f32| (self.facing * ahead).extend(height);
        // From the feet to the top of the head.
        let [feet, crown] = match self.pose {
            Pose::Standing => [up(0.0), up(STANDING)],
            Pose::Sitting => [up(DECK - 0.1), up(SITTING)],
            Pose::Lying => [along(0.8, DECK + 0.1), along(-0.85, DECK + 0.1)],
            // Drawn up, or they would reach through a wall.
            Pose::Fallen => [along(-0.45, 0.2), along(0.5, 0.2)],
            Pose::Empty => [up(0.0), up(DECK)],
        };
        let axis = (crown - feet).normalize();
        let pixel = |at: Vec3| projection.pixel(self.foot + at.with_z(at.z.max(from)));
        let (width, head) = (
            (girth * scale).max(THINNEST),
            pixel(crown - axis * HEAD / 2.0),
        );
        let low = pixel(feet + axis * girth / 2.0);
        if self.pose == Pose::Fallen {
            let (centre, radius) = (pixel(up(SITTING - 0.2)), (0.2 * scale).max(4.0));
            canvas.stroke([pixel(up(0.2)), centre], 1.2, theme::CLOSED);
            canvas.disc(centre, radius + 2.0, theme::CLOSED);
            canvas.disc(centre, radius, theme::WHITE);
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|it| it * radius * 0.55) {
                canvas.stroke([centre - arm, centre + arm], 1.5, theme::INK);
            }
            if from > 0.0 {
                return;
            }
        } else if let Some((colour, reach)) = self.halo {
            canvas.stroke([low, head], width + 2.0 * reach, colour);
            canvas.stroke([low, head], width + 2.0, theme::WHITE);
        }
        if self.chassis.is_some() && from < DECK {
            self.paint_chassis(canvas, projection);
        }
        if self.pose == Pose::Empty {
            return;
        }
        let shoulders = crown - axis * (HEAD + girth / 2.0 - 0.03);
        let mut stroke = |line: [Vec2; 2], width: f32, colour: Colour| {
            if scale > OUTLINES {
                canvas.stroke(line, width + 1.0, self.colour.lit(0.55));
            }
            canvas.stroke(line, width - f32::from(scale > OUTLINES) * 0.6, colour);
        };
        if scale < HEADS {
            stroke([low, head], width, self.colour);
        } else {
            if from < shoulders.z + girth / 2.0 {
                stroke([low, pixel(shoulders)], width, self.colour);
            }
            // A line of no length would not be drawn everywhere.
            let head = [head, head + Vec2::Y * 0.05];
            stroke(head, (HEAD * scale).max(THINNEST), self.colour.tint(0.7));
        }
    }

    /// A dark box whose top has the body's colour, with a stroke towards its front.
    fn paint_chassis(&self, canvas: &mut dyn Canvas, projection: &Projection) {
        let outline = self.outline();
        let ring =
            |height: f32| outline.map(|at| projection.pixel(at.extend(self.foot.z + height)));
        let (low, high) = (ring(0.05), ring(DECK));
        for (from, to) in (0..8).map(|corner| (corner, (corner + 1) % 8)) {
            if projection.faces([outline[from], outline[to]]) {
                canvas.convex(&[low[from], low[to], high[to], high[from]], theme::WALL);
            }
        }
        let is_empty = self.pose == Pose::Empty;
        canvas.convex(&high, self.colour.tint(if is_empty { 1.0 } else { 0.45 }));
        let rim = Vec::from_iter(high.into_iter().chain([high[0]]));
        canvas.polyline(&rim, (projection.scale * 0.04).clamp(0.6, 1.5), theme::INK);
        if is_empty {
            let (middle, front) = (high[0].midpoint(high[4]), high[1].midpoint(high[2]));
            let width = (projection.scale * 0.06).max(1.0);
            canvas.stroke([middle, middle.lerp(front, 0.7)], width, theme::WHITE);
        }
    }
}
