//! Floors, walls, flights, exits and doors, from the bottom layer up.

use super::{Drawing, Gate, Layout, Surface};
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect, Svg, Transform},
    theme,
};
use glam::{Vec2, vec2};
use outflow_building::GateKind;

/// A floor or a flight in a picture. It is pale where its people are drawn on another storey.
struct Shown<'a> {
    surface: &'a Surface,
    transform: Transform,
    is_pale: bool,
}

/// The lines that may touch the view, in pixels.
fn in_view(lines: &[[Vec2; 2]], transform: Transform, view: Rect) -> Vec<[Vec2; 2]> {
    let lines = lines
        .iter()
        .map(|line| line.map(|end| transform.apply(end)));
    (lines.filter(|&line| Rect::around(line).grown(4.0).overlaps(view))).collect()
}

/// Pixels across the line of a gate, at so many pixels a metre.
pub(super) fn gate_width(scale: f32) -> f32 {
    (scale * 0.2).clamp(3.0, 6.0)
}

impl Layout {
    pub(super) fn gate_width(&self) -> f32 {
        gate_width(self.scale)
    }
}

impl Gate {
    /// Its ends in a picture, if it is shown.
    pub fn pixels(&self, layout: &Layout) -> Option<[Vec2; 2]> {
        let transform = layout.place(self.surface)?;
        Some(self.line.map(|end| transform.apply(end)))
    }
}

impl Drawing {
    fn shown<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = Shown<'a>> {
        let all = layout.panels.iter().flat_map(move |panel| {
            self.storeys[panel.storey].shown().map(move |index| Shown {
                surface: &self.surfaces[index],
                transform: panel.transform,
                is_pale: (layout.place(index))
                    .is_some_and(|at| at.origin != panel.transform.origin),
            })
        });
        all.filter(|it| (it.transform.rect(it.surface.bounds)).overlaps(layout.view.grown(4.0)))
    }

    /// Fills the view with the ground, the floors and the flights.
    pub fn paint_floors(&self, canvas: &mut dyn Canvas, layout: &Layout) {
        canvas.rect(layout.view, theme::PAPER);
        for it in self.shown(layout) {
            canvas.fill(&it.surface.envelope, it.transform, theme::SOLID);
        }
        for it in self.shown(layout) {
            let colour = match (it.surface.treads.is_empty(), it.is_pale) {
                (true, _) => theme::WHITE,
                (false, false) => theme::FLIGHT,
                (false, true) => theme::PAPER,
            };
            canvas.fill(&it.surface.walkable, it.transform, colour);
        }
        self.paint_shafts(canvas, layout);
    }

    /// Colours a surface that is shown, up to its edge and no further, by rectangles in metres.
    /// No other picture on the page may have this `id`.
    pub fn shade(
        &self,
        svg: &mut Svg,
        (id, surface, transform): (&str, usize, Transform),
        bands: impl IntoIterator<Item = (Colour, Vec<Rect>)>,
    ) {
        let it = &self.surfaces[surface];
        let id = format!("{id}-{surface}");
        svg.clipped(&id, (&it.walkable, transform), |svg| {
            for (colour, rects) in [(theme::WHITE, vec![it.bounds])].into_iter().chain(bands) {
                let pixels = rects.into_iter().map(|rect| transform.rect(rect));
                svg.rects(&Vec::from_iter(pixels), colour);
            }
        });
    }

    /// Paints the walls and the treads.
    pub fn paint_walls(&self, canvas: &mut dyn Canvas, layout: &Layout) {
        let tread = (layout.scale * 0.06).clamp(0.3, 1.0);
        let wall = (layout.scale * 0.08).clamp(1.0, 2.5);
        for it in self.shown(layout) {
            let treads = in_view(&it.surface.treads, it.transform, layout.view);
            canvas.lines(&treads, tread, theme::WALL.faded(0.4));
            let colour = theme::WALL.tint(if it.is_pale { 0.4 } else { 1.0 });
            let walls = in_view(&it.surface.walls, it.transform, layout.view);
            canvas.lines(&walls, wall, colour);
        }
    }

    /// Paints the exits, the open doors in the colour `door`, and crosses out what is not `open`.
    pub fn paint_gates(
        &self,
        canvas: &mut dyn Canvas,
        layout: &Layout,
        open: &[bool],
        door: Colour,
    ) {
        let width = layout.gate_width();
        for (index, (gate, &is_open)) in self.gates.iter().zip(open).enumerate() {
            let Some(line) = gate
                .pixels(layout)
                .filter(|_| !self.is_shut_in(index, open))
            else {
                continue;
            };
            let middle = line[0].midpoint(line[1]);
            if !is_open {
                canvas.lines(&[line], width, theme::CLOSED);
                cross(canvas, middle, width + 3.0);
            } else if let Some(outward) = gate.outward {
                canvas.lines(&[line], width, theme::OPEN);
                let out = outward * width;
                let arrow = Polygons::ring(vec![out + out.perp(), out * 2.2, out - out.perp()]);
                canvas.fill(&arrow, Transform::at(middle), theme::OPEN);
            } else if gate.kind == GateKind::Door {
                canvas.lines(&[line], (width * 0.6).max(2.4), door);
            }
        }
    }
}

fn cross(canvas: &mut dyn Canvas, centre: Vec2, radius: f32) {
    canvas.disc(centre, radius, theme::CLOSED);
    let arms = [vec2(0.4, 0.4), vec2(0.4, -0.4)].map(|arm| arm * radius);
    let strokes = arms.map(|arm| [centre - arm, centre + arm]);
    canvas.lines(&strokes, 1.6, theme::WHITE);
}
