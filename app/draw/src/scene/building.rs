//! Floors, walls, flights, exits and doors.

use crate::{
    canvas::{Canvas, Rect, Polygons, Transform},
    plan::{Drawing, Gate, Layout, Surface},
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

fn shown<'a>(drawing: &'a Drawing, layout: &'a Layout) -> impl Iterator<Item = Shown<'a>> {
    let all = layout.panels.iter().flat_map(move |panel| {
        let storey = &drawing.storeys[panel.storey];
        storey
            .own
            .iter()
            .chain(&storey.borrowed)
            .map(move |&index| Shown {
                surface: &drawing.surfaces[index],
                transform: panel.transform,
                is_pale: (layout.place(index))
                    .is_some_and(|at| at.origin != panel.transform.origin),
            })
    });
    all.filter(|it| (it.transform.rect(it.surface.bounds)).overlaps(layout.view.grown(4.0)))
}

/// The lines that may touch the view, in pixels.
pub(super) fn in_view(lines: &[[Vec2; 2]], transform: Transform, view: Rect) -> Vec<[Vec2; 2]> {
    let lines = lines
        .iter()
        .map(|line| line.map(|end| transform.apply(end)));
    (lines.filter(|&line| Rect::around(line).grown(4.0).overlaps(view))).collect()
}

pub(super) fn floors(canvas: &mut dyn Canvas, drawing: &Drawing, layout: &Layout) {
    for it in shown(drawing, layout) {
        canvas.fill(&it.surface.envelope, it.transform, theme::SOLID);
    }
    for it in shown(drawing, layout) {
        let colour = match (it.surface.is_flight, it.is_pale) {
            (false, _) => theme::WHITE,
            (true, false) => theme::FLIGHT,
            (true, true) => theme::PAPER,
        };
        canvas.fill(&it.surface.walkable, it.transform, colour);
        let treads = in_view(&it.surface.treads, it.transform, layout.view);
        let width = (layout.scale * 0.06).clamp(0.3, 1.0);
        canvas.lines(&treads, width, theme::WALL.tint(0.35));
    }
}

pub(super) fn walls(canvas: &mut dyn Canvas, drawing: &Drawing, layout: &Layout) {
    let width = (layout.scale * 0.08).clamp(0.9, 2.5);
    for it in shown(drawing, layout) {
        let colour = theme::WALL.tint(if it.is_pale { 0.4 } else { 1.0 });
        let walls = in_view(&it.surface.walls, it.transform, layout.view);
        canvas.lines(&walls, width, colour);
    }
}

impl Gate {
    /// Its ends in a picture, if it is shown.
    pub fn pixels(&self, layout: &Layout) -> Option<[Vec2; 2]> {
        let transform = layout.place(self.surface)?;
        Some(self.line.map(|end| transform.apply(end)))
    }
}

pub(super) fn gates(canvas: &mut dyn Canvas, drawing: &Drawing, layout: &Layout, open: &[bool]) {
    let width = (layout.scale * 0.2).clamp(3.0, 6.0);
    for (gate, &is_open) in drawing.gates.iter().zip(open) {
        let Some(line) = gate.pixels(layout) else {
            continue;
        };
        let middle = line[0].midpoint(line[1]);
        match (is_open, gate.kind) {
            (false, _) => {
                canvas.lines(&[line], width, theme::CLOSED);
                cross(canvas, middle, width + 3.0);
            }
            (true, GateKind::Exit) => {
                canvas.lines(&[line], width, theme::OPEN);
                let out = gate.outward * width;
                let arrow = Polygons::ring(vec![out + out.perp(), out * 2.2, out - out.perp()]);
                canvas.fill(&arrow, Transform::at(middle), theme::OPEN);
            }
            (true, GateKind::Door) => canvas.lines(&[line], width * 0.6, theme::DOOR),
            (true, GateKind::Stair) => {}
        }
    }
}

fn cross(canvas: &mut dyn Canvas, centre: Vec2, radius: f32) {
    canvas.disc(centre, radius, theme::CLOSED);
    let arms = [vec2(0.4, 0.4), vec2(0.4, -0.4)].map(|arm| arm * radius);
    let strokes = arms.map(|arm| [centre - arm, centre + arm]);
    canvas.lines(&strokes, 1.6, theme::WHITE);
}
