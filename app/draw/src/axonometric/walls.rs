//! Walls, exits and doors.

use super::{
    Painter, Projection,
    order::Face,
    painter::{Mark, upright},
    relief::FloorRelief,
};
use crate::{
    canvas::{Canvas, Colour, Polygons},
    plan::{Drawing, Gate, Underfoot},
    theme,
};
use glam::{Vec2, Vec3};
use outflow_building::GateKind;

/// Metres at which walls are cut off, at least and at most, so that people are seen over them.
const WALL_HEIGHTS: [f32; 2] = [0.3, 0.8];
/// Metres of floor that a wall hides, where those allow.
const HIDDEN: f32 = 1.3;
/// Metres.
pub(super) const GATE_HEIGHT: f32 = 2.1;

/// Something flat and upright.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub fill: Colour,
    pub ink: Colour,
    /// Pixels across its lines.
    pub width: f32,
    pub has_top: bool,
    pub has_posts: bool,
    pub is_crossed: bool,
}

impl Panel {
    /// With a line up each side and one along its top.
    pub fn framed(ink: Colour, opacity: f32, width: f32) -> Self {
        Self {
            fill: ink.faded(opacity),
            ink,
            width,
            has_top: true,
            has_posts: true,
            is_crossed: false,
        }
    }

    pub fn paint(&self, canvas: &mut dyn Canvas, corners: [Vec2; 4]) {
        let [a, b, c, d] = corners;
        canvas.convex(&corners, self.fill);
        for (is_drawn, line) in [
            (self.has_top, [c, d]),
            (self.has_posts, [a, d]),
            (self.has_posts, [b, c]),
            (self.is_crossed, [a, c]),
            (self.is_crossed, [b, d]),
        ] {
            if is_drawn {
                canvas.stroke(line, self.width, self.ink);
            }
        }
    }
}

impl Projection {
    /// Metres.
    pub(super) fn wall_height(&self) -> f32 {
        (HIDDEN * self.axes.sine / self.axes.cosine).clamp(WALL_HEIGHTS[0], WALL_HEIGHTS[1])
    }
}

impl Painter<'_> {
    /// Stands a panel on a line, between the heights of two points.
    pub(super) fn add_panel(&mut self, line: [Vec2; 2], heights: [f32; 2], panel: Panel) {
        for part in self.cuts(heights).windows(2) {
            let face = Face::new(self.projection, upright(line, [part[0], part[1]]));
            let has_top = panel.has_top && part[1] == heights[1];
            self.add(part[0], face, Mark::Panel(Panel { has_top, ..panel }));
        }
    }

    pub(super) fn add_walls(&mut self, floor: &FloorRelief, height: f32) {
        let projection = self.projection;
        let blocks = floor.blocks.sides().map(|side| (side, true));
        for ([a, b], is_block) in blocks.chain(floor.thin_walls.iter().map(|&it| (it, false))) {
            let facing = (a - b).perp().normalize_or_zero();
            let fill = match (projection.faces([a, b]), is_block) {
                (true, _) => projection.lit(theme::PLASTER, facing),
                (false, false) => projection.lit(theme::PLASTER, -facing),
                // The top of a block is painted first, and this puts it back over what is behind.
                (false, true) => theme::SOLID,
            };
            let panel = Panel {
                fill,
                has_posts: false,
                ..Panel::framed(theme::WALL, 1.0, (projection.scale * 0.05).clamp(0.4, 1.6))
            };
            self.add_panel([a, b], [height, height + projection.wall_height()], panel);
        }
    }

    pub(super) fn add_gates(&mut self, open: &[bool]) {
        let (drawing, scale) = (self.drawing, self.projection.scale);
        let width = (scale * 0.1).clamp(1.5, 3.5);
        for (index, (gate, &is_open)) in drawing.gates.iter().zip(open).enumerate() {
            if !self.projection.shows(gate.surface) || drawing.is_shut_in(index, open) {
                continue;
            }
            let ends = drawing.ends(gate);
            let foot = self.projection.point(ends[0]).z;
            let (heights, sill) = (
                [foot, foot + GATE_HEIGHT],
                ends.map(|it| (gate.surface, it)),
            );
            if !is_open {
                let mut panel = Panel::framed(theme::CLOSED, 0.35, width);
                panel.is_crossed = true;
                self.add_panel(gate.line, heights, panel);
            } else if let Some(outward) = gate.outward {
                self.add_panel(gate.line, heights, Panel::framed(theme::OPEN, 0.2, width));
                self.decals.lines(&[sill], width, theme::OPEN);
                let (middle, out) = (
                    gate.line[0].midpoint(gate.line[1]),
                    outward * (6.0 / scale).max(0.5),
                );
                let arrow = [out + out.perp(), out * 2.6, out - out.perp()].map(|it| middle + it);
                (self.decals).fill(gate.surface, &Polygons::ring(arrow.into()), theme::OPEN);
            } else if gate.kind == GateKind::Door {
                self.decals.lines(&[sill], width, theme::DOOR);
            }
        }
    }
}

impl Drawing {
    /// The ends of a gate's line, with their true elevation.
    pub(super) fn ends(&self, gate: &Gate) -> [Vec3; 2] {
        let surface = &self.surfaces[gate.surface];
        let halfway = surface.course.as_ref().map(|it| it.elevation_at(0.5));
        (gate.line).map(|end| end.extend(halfway.unwrap_or(surface.elevation)))
    }
}
