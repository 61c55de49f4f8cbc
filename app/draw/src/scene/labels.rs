//! The names of storeys and exits, and the scale bar.

use super::curve::round_up;
use crate::{
    canvas::{Canvas, Rect, Font},
    plan::{Drawing, Gate, Layout},
    theme,
};
use glam::{Vec2, vec2};
use outflow_building::GateKind;

const TAG: Font = Font::new(11.0, theme::WHITE).bold();

pub(super) fn paint(canvas: &mut dyn Canvas, drawing: &Drawing, layout: &Layout, open: &[bool]) {
    let mut taken = vec![scale_bar(canvas, layout)];
    if drawing.storeys.len() > 1 {
        titles(canvas, drawing, layout, &mut taken);
    }
    for (gate, &is_open) in drawing.gates.iter().zip(open) {
        let colour = match (is_open, gate.kind) {
            (false, _) => theme::CLOSED,
            (true, GateKind::Exit) => theme::OPEN,
            (true, _) => continue,
        };
        let name = TAG.fit(&gate.name, 150.0);
        let size = vec2(TAG.width(&name) + 14.0, 16.0);
        if let Some(rect) = room_for(gate, size, layout, &taken) {
            canvas.pill(rect, colour);
            canvas.centred(rect, &name, TAG);
            taken.push(rect.grown(1.0));
        }
    }
}

/// A free place beside a gate, outside it if possible. Names that find none appear on zooming in.
fn room_for(gate: &Gate, size: Vec2, layout: &Layout, taken: &[Rect]) -> Option<Rect> {
    let [a, b] = gate.pixels(layout)?;
    let middle = Some(a.midpoint(b)).filter(|&middle| layout.view.contains(middle))?;
    let out = match gate.outward {
        Vec2 { x, y } if x.abs() > y.abs() => vec2(x.signum(), 0.0),
        Vec2 { y, .. } => vec2(0.0, -y.signum()),
    };
    let reach = |way: Vec2| way * (way.abs().dot(size) / 2.0);
    let gap = (layout.scale * 0.2).clamp(3.0, 6.0) * 2.2 + 2.0;
    let outside = out * gap + reach(out);
    let beside = |way: Vec2| outside + way * gap + reach(way);
    let room = layout.view.grown(-2.0);
    let offsets = [
        outside,
        outside + out * 18.0,
        beside(out.perp()),
        beside(-out.perp()),
    ];
    let place = |offset: Vec2| {
        let min = middle + offset - size / 2.0;
        let min = min.min(room.max - size).max(room.min).round();
        Rect::new(min.x, min.y, size.x, size.y)
    };
    (offsets.into_iter().map(place)).find(|rect| {
        !rect.grown(4.0).contains(middle) && !taken.iter().any(|other| other.overlaps(*rect))
    })
}

fn titles(canvas: &mut dyn Canvas, drawing: &Drawing, layout: &Layout, taken: &mut Vec<Rect>) {
    for panel in &layout.panels {
        let storey = &drawing.storeys[panel.storey];
        let bounds = panel.transform.rect(storey.bounds);
        if !bounds.overlaps(layout.view) {
            continue;
        }
        let at = (bounds.min - vec2(0.0, 9.0)).max(layout.view.min + vec2(8.0, 18.0));
        let room = (bounds.size().x + 16.0).max(72.0);
        let name = theme::HEADING.fit(&storey.name, room);
        canvas.text(at, &name, theme::HEADING);
        let mut width = theme::HEADING.width(&name) + 8.0;
        let height = format!("{:+.1} m", storey.elevation).replace('-', "−");
        if width + theme::SMALL.width(&height) < room {
            canvas.text(at + Vec2::X * width, &height, theme::SMALL);
            width += theme::SMALL.width(&height);
        }
        taken.push(Rect::new(at.x, at.y - 13.0, width, 17.0));
    }
}

fn scale_bar(canvas: &mut dyn Canvas, layout: &Layout) -> Rect {
    let metres = round_up(50.0 / f64::from(layout.scale));
    let length = metres as f32 * layout.scale;
    let left = vec2(layout.view.min.x + 16.5, layout.view.max.y - 12.5).floor() + 0.5;
    let (right, tick) = (left + Vec2::X * length, vec2(0.0, -5.0));
    let label = format!("{} m", metres as f32);
    let width = length + theme::SMALL.width(&label) + 24.0;
    let back = Rect::new(left.x - 9.0, left.y - 12.0, width, 18.0);
    canvas.pill(back, theme::PAPER);
    canvas.polyline(&[left + tick, left, right, right + tick], 1.2, theme::WALL);
    canvas.text(right + vec2(6.0, 1.0), &label, theme::SMALL);
    back
}
