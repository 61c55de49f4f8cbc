//! What floats over the plan: errors, notices and the name of what is under the pointer.

use super::{Target, Viewer};
use glam::vec2;
use outflow_draw::{
    canvas::{Canvas, Font, Rect},
    plan::Layout,
    scene::Column,
    theme,
};

const NOTE: Font = Font::new(13.0, theme::WHITE);
const MOST_ERROR_LINES: usize = 10;

impl Viewer {
    pub(super) fn messages(&self, canvas: &mut dyn Canvas, layout: &Layout) {
        let view = layout.view;
        if let Some(error) = self.session.error() {
            banner(canvas, view, &error);
        }
        if let Some(text) = self.status() {
            let text = NOTE.fit(&text, view.size().x - 40.0);
            let width = NOTE.width(&text) + 24.0;
            let rect = Rect::new(view.max.x - width - 8.0, view.max.y - 32.0, width, 24.0);
            canvas.pill(rect, theme::INK);
            canvas.centred(rect, &text, NOTE);
        }
        if let Some(target) = self.hovered(layout) {
            let text = NOTE.fit(&self.name_of(target, canvas, layout), 320.0);
            let size = vec2(NOTE.width(&text) + 20.0, 22.0);
            let corner = (self.pointer + vec2(12.0, 16.0)).min(view.max - size);
            let rect = Rect::around([corner, corner + size]);
            canvas.pill(rect, theme::INK);
            canvas.centred(rect, &text, NOTE);
        }
    }

    fn status(&self) -> Option<String> {
        let player = &self.session.player;
        let is_behind = player.playhead - player.frame.time > self.session.speed().max(1.0);
        if self.session.is_loading() {
            Some("Loading…".into())
        } else if let Some(notice) = self.session.notice() {
            Some(notice.into())
        } else {
            is_behind.then(|| "Simulating…".into())
        }
    }

    /// Says what a click would do, and marks a gate that it would change.
    fn name_of(&self, target: Target, canvas: &mut dyn Canvas, layout: &Layout) -> String {
        let player = &self.session.player;
        match target {
            Target::Person(id) => format!("Person {id}"),
            Target::Gate(index) => {
                let gate = &player.run.drawing.gates[index];
                let line = gate.pixels(layout);
                canvas.lines(line.as_slice(), 12.0, theme::ACCENT.faded(0.3));
                let verb = if player.run.drawing.is_open(index, &player.open()) {
                    "Close"
                } else {
                    "Open"
                };
                format!(
                    "{verb} {} ({} passed)",
                    gate.name, player.frame.passed[index]
                )
            }
        }
    }
}

fn banner(canvas: &mut dyn Canvas, view: Rect, error: &str) {
    // The rules and the caret under a quoted line only make sense in a terminal's font.
    let lines = (error.lines()).filter(|line| line.contains(char::is_alphanumeric));
    let width = view.size().x - 44.0;
    let style = |index| match index {
        0 => theme::HEADING.coloured(theme::CLOSED),
        _ => theme::BODY,
    };
    let wrap = |(index, line)| {
        let style: Font = style(index);
        (style.wrap(line, width).into_iter()).map(move |line| (line, style))
    };
    let lines: Vec<_> = lines
        .enumerate()
        .flat_map(wrap)
        .take(MOST_ERROR_LINES)
        .collect();
    let height = 18.0 * lines.len() as f32 + 20.0;
    let area = Rect::new(view.min.x + 10.0, view.min.y + 10.0, width + 24.0, height);
    canvas.rect(area.grown(1.0), theme::CLOSED);
    canvas.rect(area, theme::CLOSED.tint(0.06));
    let free = area.grown(-10.0);
    let mut column = Column { canvas, free };
    for (line, style) in lines {
        column.line(&line, style);
    }
}
