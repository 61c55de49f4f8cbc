//! Lines of text and marks, set from the top down.

use crate::{
    canvas::{Canvas, Colour, Font, Rect},
    theme,
};
use glam::{Vec2, vec2};

/// A column that is being filled.
pub struct Column<'a> {
    /// What it is on.
    pub canvas: &'a mut dyn Canvas,
    /// The pixels that are still free.
    pub free: Rect,
}

impl Column<'_> {
    /// Takes the next `height` pixels.
    pub fn take(&mut self, height: f32) -> Rect {
        let Rect { min, max } = self.free;
        self.free.min.y += height;
        Rect::new(min.x, min.y, max.x - min.x, height)
    }

    /// Writes a line.
    pub fn line(&mut self, text: &str, style: Font) {
        let row = self.take(style.size + 5.0);
        self.pair(row, 0.0, (text, style), ("", style));
    }

    /// Starts a section under a rule.
    pub fn heading(&mut self, text: &str) {
        let gap = self.take(15.0);
        let rule = Rect::new(gap.min.x, gap.min.y + 7.0, gap.size().x, 1.0);
        self.canvas.rect(rule, theme::RULE);
        self.line(text, theme::HEADING);
    }

    /// Writes a name and its value, and gives the middle of a free `indent` before them.
    pub fn entry(&mut self, indent: f32, name: &str, value: &str) -> Vec2 {
        let row = self.take(18.0);
        self.pair(row, indent, (name, theme::BODY), (value, theme::BODY));
        vec2(row.min.x + 6.0, row.centre().y)
    }

    /// Writes a name after a disc of its colour.
    pub fn key(&mut self, colour: Colour, name: &str) {
        let mark = self.entry(18.0, name, "");
        self.canvas.disc(mark, 5.0, colour);
    }

    /// Writes one text from the left of a row and another up to its right, cut to fit.
    pub fn pair(&mut self, row: Rect, indent: f32, left: (&str, Font), right: (&str, Font)) {
        let baseline = row.centre().y + left.1.size * 0.36;
        let mut room = row.size().x - indent;
        if !right.0.is_empty() {
            let text = right
                .1
                .fit(right.0, room - (left.1.width(left.0) + 8.0).min(room / 2.0));
            let width = right.1.width(&text);
            (self.canvas).text(vec2(row.max.x - width, baseline), &text, right.1);
            room -= width + 6.0;
        }
        let text = left.1.fit(left.0, room);
        (self.canvas).text(vec2(row.min.x + indent, baseline), &text, left.1);
    }
}
