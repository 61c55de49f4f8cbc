//! The evacuation curve.

use super::Scene;
use crate::{
    canvas::{Canvas, Rect, round_up},
    theme,
};
use glam::{Vec2, vec2};

/// Seconds, as the clock shows them.
pub fn clock(time: f64) -> String {
    format!("{time:.1} s")
}

pub(super) fn paint(canvas: &mut dyn Canvas, scene: &Scene, area: Rect) {
    let total = scene.frame.total.to_string();
    let plot = Rect {
        min: area.min + vec2(theme::SMALL.width(&total).round() + 6.0, 8.0),
        max: area.max - vec2(3.0, 17.0),
    };
    let x = |time: f64| plot.min.x + (time / scene.span) as f32 * plot.size().x;
    let y = |out: usize| plot.max.y - out as f32 / scene.frame.total.max(1) as f32 * plot.size().y;
    let points: Vec<Vec2> = (0..=plot.size().x as u16)
        .map(|pixel| scene.span * f64::from(f32::from(pixel) / plot.size().x))
        .take_while(|&time| time < scene.frame.time)
        .map(|time| vec2(x(time), y(scene.history.out_by(time))))
        .chain([vec2(x(scene.frame.time), y(scene.frame.out))])
        .collect();
    let under = |pair: &[Vec2]| Rect::around([pair[0], vec2(pair[1].x, plot.max.y)]);
    let bars: Vec<Rect> = points.windows(2).map(under).collect();
    canvas.rects(&bars, theme::ACCENT.tint(0.12));

    for (label, height) in [(total.as_str(), plot.min.y), ("0", plot.max.y)] {
        let rule = Rect::new(plot.min.x, height, plot.size().x, 1.0);
        canvas.rect(rule, theme::RULE);
        canvas.right_aligned(vec2(plot.min.x - 5.0, height), label, theme::SMALL);
    }
    let step = round_up(scene.span * 45.0 / f64::from(plot.size().x));
    for time in (1..=(scene.span / step) as u32).map(|count| f64::from(count) * step) {
        canvas.rect(Rect::new(x(time), plot.max.y, 1.0, 4.0), theme::RULE);
        let label = format!("{} s", time as f32);
        let width = theme::SMALL.width(&label);
        let left = (x(time) - width / 2.0).min(area.max.x + 8.0 - width);
        canvas.text(vec2(left, area.max.y - 1.0), &label, theme::SMALL);
    }
    let alarm = scene.run.model.setup().settings.alarm;
    let limit = scene.run.available_time.map(|time| alarm + time);
    for (time, name) in [(Some(alarm), "alarm"), (limit, "available")] {
        if let Some(time) = time.filter(|&time| time > 0.0 && time <= scene.span) {
            let rule = Rect::new(x(time), plot.min.y, 1.0, plot.size().y);
            canvas.rect(rule, theme::CLOSED.tint(0.5));
            let left = (x(time) + 3.0).min(plot.max.x - theme::SMALL.width(name));
            let height = plot.min.y + if time == alarm { 14.0 } else { 28.0 };
            canvas.text(vec2(left, height), name, theme::SMALL);
        }
    }
    canvas.polyline(&points, 2.0, theme::ACCENT);
    canvas.disc(points[points.len() - 1], 3.0, theme::ACCENT);
}
