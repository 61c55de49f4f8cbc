//! The floors' tabs and the list of keys. Both can be clicked.

use super::{Action, Viewer, action::BINDINGS};
use glam::{Vec2, vec2};
use outflow_draw::{
    canvas::{Canvas, Font, Rect},
    theme,
};

pub(super) type Buttons = Vec<(Rect, Action)>;

const CAP: Font = Font::new(11.0, theme::INK).bold();
const KEY_ROW: f32 = 21.0;
const EDGE: f32 = 12.0;
const HINT: &str = "Click a person to inspect them, or an exit or a door to close it";

fn cap_width(cap: &str) -> f32 {
    (CAP.width(cap) + 10.0).max(18.0).round()
}

/// Where each binding starts in a list that wraps at `width`.
fn key_places(width: f32) -> [Vec2; BINDINGS.len()] {
    let mut next = vec2(EDGE, 0.0);
    BINDINGS.map(|(keys, meaning)| {
        let caps: f32 = keys.iter().map(|key| cap_width(key.0) + 2.0).sum();
        let length = (caps + 2.0 + theme::SMALL.width(meaning)).round();
        if next.x + length > width - EDGE {
            next = vec2(EDGE, next.y + KEY_ROW);
        }
        let place = next;
        next.x += length + 12.0;
        place
    })
}

pub(super) fn keys_height(width: f32) -> f32 {
    key_places(width)[BINDINGS.len() - 1].y + KEY_ROW + 4.0
}

/// Shows that there are `above` and `below` pixels more to an area.
pub(super) fn scrollbar(canvas: &mut dyn Canvas, area: Rect, above: f32, below: f32) {
    if above + below > 12.0 {
        let share = area.size().y / (above + area.size().y + below);
        let top = vec2(area.max.x - 4.0, area.min.y + above * share + 4.0);
        let bottom = top.with_y(area.max.y - below * share - 4.0);
        canvas.lines(&[[top, bottom]], 4.0, theme::SOLID);
    }
}

impl Viewer {
    pub(super) fn keys(&self, canvas: &mut dyn Canvas, area: Rect, buttons: &mut Buttons) {
        canvas.rect(area, theme::WHITE);
        for ((keys, meaning), place) in BINDINGS.into_iter().zip(key_places(area.size().x)) {
            let mut at = area.min + place;
            for &(cap, _, action) in keys {
                let rect = Rect::new(at.x, at.y, cap_width(cap), 17.0);
                let is_on = matches!(action, Action::Overlay(it) if self.look.shows(it));
                self.button(canvas, rect, cap, CAP, is_on);
                buttons.push((rect, action));
                at.x = rect.max.x + 2.0;
            }
            canvas.text(at + vec2(2.0, 13.0), meaning, theme::SMALL);
        }
    }

    pub(super) fn tabs(&self, canvas: &mut dyn Canvas, area: Rect, buttons: &mut Buttons) {
        canvas.rect(area, theme::WHITE);
        let rule = Rect::new(area.min.x, area.max.y - 1.0, area.size().x, 1.0);
        canvas.rect(rule, theme::RULE);
        let mut x = area.min.x + EDGE;
        for (name, action) in self.tab_names(area.size().x - 2.0 * EDGE) {
            let rect = Rect::new(x, area.min.y + 5.0, tab_width(&name) - 4.0, 22.0);
            let is_on = action == Action::Show(self.camera.storey);
            self.button(canvas, rect, &name, theme::BODY, is_on);
            buttons.push((rect, action));
            x += tab_width(&name);
        }
        let left = area.max.x - EDGE - theme::SMALL.width(HINT);
        if left > x {
            canvas.text(vec2(left, area.min.y + 20.0), HINT, theme::SMALL);
        }
    }

    /// A tab for each storey, or arrows and one name if those would not fit in `room` pixels.
    fn tab_names(&self, room: f32) -> Vec<(String, Action)> {
        let storeys = &self.session.player.run.drawing.storeys;
        if storeys.len() < 2 {
            return Vec::new();
        }
        let tab = |storey: usize| {
            let name = theme::BODY.fit(&storeys[storey].name, 140.0);
            (name, Action::Show(Some(storey)))
        };
        let mut tabs = vec![("All floors".to_owned(), Action::Show(None))];
        tabs.extend((0..storeys.len()).map(tab));
        if tabs.iter().map(|tab| tab_width(&tab.0)).sum::<f32>() > room {
            tabs.truncate(1);
            tabs.extend([("↓", -1), ("↑", 1)].map(|(arrow, by)| (arrow.into(), Action::Climb(by))));
            tabs.extend(self.camera.storey.map(tab));
        }
        tabs
    }

    fn button(&self, canvas: &mut dyn Canvas, rect: Rect, text: &str, style: Font, is_on: bool) {
        let (ground, ink) = match (is_on, rect.contains(self.pointer)) {
            (true, _) => (theme::ACCENT, theme::WHITE),
            (false, true) => (theme::RULE, theme::INK),
            (false, false) => (theme::PAPER, theme::INK),
        };
        canvas.pill(rect, ground);
        canvas.centred(rect, text, style.coloured(ink));
    }
}

fn tab_width(name: &str) -> f32 {
    theme::BODY.width(name).round() + 24.0
}
