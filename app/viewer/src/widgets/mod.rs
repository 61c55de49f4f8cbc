//! The theme in egui, and the widgets that both watching and editing use.

pub(crate) mod orbit;
mod plan;
mod style;

pub(crate) use plan::{Gesture, PlanArea};
pub(crate) use style::{add_missing_fonts, colour, font, style};

use egui_macroquad::egui::{
    self, Align2, Area, Button, Context, Frame, Id, Label, Margin, Order, Pos2, Response, RichText,
    Sense, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use glam::{Vec2, vec2};
use outflow_draw::{
    canvas::{Font, Rect},
    theme,
};

pub(crate) fn point(at: Pos2) -> Vec2 {
    vec2(at.x, at.y)
}

pub(crate) fn position(at: Vec2) -> Pos2 {
    egui::pos2(at.x, at.y)
}

pub(crate) fn rect(area: egui::Rect) -> Rect {
    Rect {
        min: point(area.min),
        max: point(area.max),
    }
}

/// Text in one of the theme's styles.
pub(crate) fn text(text: impl Into<String>, style: Font) -> RichText {
    (RichText::new(text).font(font(style))).color(colour(style.colour))
}

/// Text that wraps.
pub(crate) fn paragraph(ui: &mut Ui, words: impl Into<String>, style: Font) -> Response {
    ui.add(Label::new(text(words, style)).wrap())
}

/// A button, which is filled while it `is_on` or is the usual answer.
pub(crate) fn pill(label: &str, style: Font, is_on: bool) -> Button<'static> {
    let ink = if is_on { theme::WHITE } else { style.colour };
    let button = Button::new(text(label, style.coloured(ink))).corner_radius(11);
    let button = button.wrap_mode(egui::TextWrapMode::Extend);
    match is_on {
        true => button.fill(colour(theme::ACCENT)),
        false => button,
    }
}

/// A button of ordinary text.
pub(crate) fn button(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    ui.add(pill(label, theme::BODY, is_on))
}

/// A line of a list, with a lesser text at its right.
pub(crate) fn row(ui: &mut Ui, label: &str, aside: &str, is_on: bool) -> Response {
    line(ui, (label, theme::BODY), aside, 8.0, is_on)
}

/// The line that heads a list.
pub(crate) fn heading_row(ui: &mut Ui, label: &str, aside: &str) -> Response {
    line(ui, (label, theme::HEADING), aside, 0.0, false)
}

fn line(
    ui: &mut Ui,
    (label, style): (&str, Font),
    aside: &str,
    indent: f32,
    is_on: bool,
) -> Response {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if is_on || response.hovered() {
        let ground = if is_on {
            theme::ACCENT.tint(0.18)
        } else {
            theme::PAPER
        };
        ui.painter().rect_filled(area, 4, colour(ground));
    }
    let write = |at, anchor, words: &str, style: Font| {
        (ui.painter()).text(at, anchor, words, font(style), colour(style.colour))
    };
    let right = area.right_center() - egui::vec2(6.0, 0.0);
    let taken = write(right, Align2::RIGHT_CENTER, aside, theme::SMALL);
    let left = area.left_center() + egui::vec2(indent, 0.0);
    let fitted = style.fit(label, taken.min.x - left.x - 4.0);
    write(left, Align2::LEFT_CENTER, &fitted, style);
    match fitted == label {
        true => response,
        false => response.on_hover_text(label),
    }
}

/// Selects all the text of a field, so that typing replaces it.
pub(crate) fn select_all(ui: &Ui, field: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), field);
}

/// The white ground of a panel, with margins at the sides and at the top and the bottom.
pub(crate) fn ground(sides: i8, ends: i8) -> Frame {
    (Frame::NONE.fill(colour(theme::WHITE))).inner_margin(Margin::symmetric(sides, ends))
}

/// A dark note that floats over the plan, with its corner `pivot` at a point.
pub(crate) fn note(context: &Context, name: &str, words: &str, at: Vec2, pivot: Align2, most: f32) {
    let style = theme::BODY.coloured(theme::WHITE);
    let ink = colour(style.colour);
    let letters = context.fonts(|fonts| fonts.layout(words.into(), font(style), ink, most - 24.0));
    let margin = egui::vec2(12.0, 4.0);
    let area = pivot.anchor_size(position(at), letters.size() + 2.0 * margin);
    let area = area.translate((context.screen_rect().max - area.max).min(egui::Vec2::ZERO));
    let painter = context.layer_painter(egui::LayerId::new(Order::Tooltip, Id::new(name)));
    painter.rect_filled(area, 12, colour(theme::INK));
    painter.galley(area.min + margin, letters, ink);
}

/// A notice in the corner of the plan.
pub(crate) fn notice(context: &Context, words: &str, view: Rect) {
    let (corner, most) = (view.max - 8.0, view.size().x - 16.0);
    note(context, "notice", words, corner, Align2::RIGHT_BOTTOM, most);
}

/// The lines of an error, the first as its heading.
pub(crate) fn error_lines(ui: &mut Ui, error: &str) {
    const MOST_LINES: usize = 10;
    // The rules and the caret under a quoted line only make sense in a terminal's font.
    let lines = (error.lines()).filter(|line| line.contains(char::is_alphanumeric));
    for (index, line) in lines.take(MOST_LINES).enumerate() {
        let style = match index {
            0 => theme::HEADING.coloured(theme::CLOSED),
            _ => theme::BODY,
        };
        paragraph(ui, line, style);
    }
}

/// An error across the top of the plan.
pub(crate) fn banner(context: &Context, error: &str, view: Rect) {
    let frame = (ground(10, 10).fill(colour(theme::CLOSED.tint(0.06))))
        .stroke((1.0, colour(theme::CLOSED)));
    let area = Area::new(Id::new("banner")).fixed_pos(position(view.min + 10.0));
    area.interactable(false).show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width((view.size().x - 42.0).max(40.0));
            error_lines(ui, error);
        })
    });
}
