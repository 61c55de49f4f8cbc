//! The play button, the timeline and its marks.

use super::{Action, Viewer};
use crate::{
    session::Player,
    widgets::{colour, font, ground},
};
use egui_macroquad::egui::{
    Align2, Context, Painter, Pos2, Rect, Sense, Shape, Stroke, TopBottomPanel, pos2, vec2,
};
use outflow_draw::{
    canvas::{Font, round_up},
    theme,
};

/// Seconds that the timeline covers: the run, or while its end is unknown a round time beyond it.
pub(super) fn span(player: &Player) -> f64 {
    let state = player.state();
    let so_far = player.run.time_of(state.frontier);
    let guess = round_up((so_far * 1.05).max(50.0));
    let limit = player.run.model.setup().settings.max_time;
    (state
        .end
        .map_or(guess.min(limit), |end| player.run.time_of(end)))
    .max(player.run.time_step())
}

fn write(painter: &Painter, at: Pos2, anchor: Align2, text: String, style: Font) {
    painter.text(at, anchor, text, font(style), colour(style.colour));
}

impl Viewer {
    pub(super) fn timeline(&mut self, context: &Context) {
        let panel = TopBottomPanel::bottom("timeline").frame(ground(0, 0));
        panel.exact_height(40.0).show(context, |ui| {
            let area = ui.max_rect();
            let sense = Sense::CLICK | Sense::DRAG;
            let button = Rect::from_center_size(area.min + vec2(25.0, 19.0), vec2(28.0, 28.0));
            if ui.allocate_rect(button, Sense::CLICK).clicked() {
                self.act(Action::PlayOrPause);
            }
            let size = vec2((area.width() - 122.0).max(1.0), 5.0);
            let track = Rect::from_min_size(area.min + vec2(96.0, 13.0), size);
            let held = ui.allocate_rect(track.expand(13.0), sense);
            self.is_scrubbing = held.is_pointer_button_down_on();
            if let Some(pointer) = held.interact_pointer_pos() {
                let share = ((pointer.x - track.min.x) / track.width()).clamp(0.0, 1.0);
                self.session.player.seek(f64::from(share) * self.span);
            }
            self.play_button(ui.painter(), button.center());
            self.track(ui.painter(), track);
        });
    }

    fn track(&self, painter: &Painter, track: Rect) {
        let player = &self.session.player;
        let at = |time: f64| {
            let share = (time / self.span).min(1.0) as f32;
            pos2(track.min.x + track.width() * share, track.center().y)
        };
        let frontier = player.run.time_of(player.state().frontier);
        let parts = [
            (self.span, theme::RULE),
            (frontier, theme::ACCENT.tint(0.4)),
            (player.frame.time, theme::ACCENT),
        ];
        for (until, ink) in parts {
            let part = track.with_max_x(at(until).x).expand2(vec2(2.5, 0.0));
            painter.rect_filled(part, 3, colour(ink));
        }
        let step = round_up(self.span * 60.0 / f64::from(track.width()));
        for time in (0..=(self.span / step) as u32).map(|count| f64::from(count) * step) {
            let (place, label) = (at(time) + vec2(0.0, 14.0), format!("{} s", time as f32));
            write(painter, place, Align2::CENTER_CENTER, label, theme::SMALL);
        }
        let edits = player.edits();
        let events = player.run.model.setup().events.iter().chain(&edits);
        for event in events.filter(|event| event.time <= self.span) {
            let ink = match event.open {
                true => theme::OPEN,
                false => theme::CLOSED,
            };
            let flag = [vec2(0.0, -3.0), vec2(-4.5, -11.0), vec2(4.5, -11.0)];
            let flag = flag.map(|corner| at(event.time) + corner).into();
            painter.add(Shape::convex_polygon(flag, colour(ink), Stroke::NONE));
        }
        painter.circle_filled(at(player.playhead), 7.0, colour(theme::ACCENT));
        painter.circle_filled(at(player.playhead), 3.0, colour(theme::WHITE));
    }

    fn play_button(&self, painter: &Painter, centre: Pos2) {
        let white = colour(theme::WHITE);
        painter.circle_filled(centre, 13.0, colour(theme::ACCENT));
        if self.is_moving() {
            for side in [-3.5, 3.5] {
                let bar = Rect::from_center_size(centre + vec2(side, 0.0), vec2(3.0, 12.0));
                painter.rect_filled(bar, 1, white);
            }
        } else {
            let corners = [vec2(-4.0, -6.5), vec2(7.0, 0.0), vec2(-4.0, 6.5)];
            let corners = corners.map(|corner| centre + corner).into();
            painter.add(Shape::convex_polygon(corners, white, Stroke::NONE));
        }
        let (place, speed) = (centre + vec2(20.0, 0.0), self.session.speed());
        let speed = format!("{speed}×");
        write(painter, place, Align2::LEFT_CENTER, speed, theme::HEADING);
    }
}
