//! The play button, the timeline and its marks.

use super::{Action, Viewer, bars::Buttons};
use crate::session::Player;
use glam::{Vec2, vec2};
use outflow_draw::{
    canvas::round_up,
    canvas::{Canvas, Polygons, Rect, Transform},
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

pub(super) fn track(area: Rect) -> Rect {
    let width = (area.size().x - 122.0).max(1.0);
    Rect::new(area.min.x + 96.0, area.min.y + 13.0, width, 5.0)
}

impl Viewer {
    pub(super) fn timeline(&self, canvas: &mut dyn Canvas, area: Rect, buttons: &mut Buttons) {
        canvas.rect(area, theme::WHITE);
        let rule = Rect::new(area.min.x, area.min.y, area.size().x, 1.0);
        canvas.rect(rule, theme::RULE);
        let button = area.min + vec2(25.0, 19.0);
        self.play_button(canvas, button);
        buttons.push((Rect::around([button]).grown(14.0), Action::PlayOrPause));
        let speed = format!("{}×", self.session.speed());
        canvas.text(button + vec2(20.0, 5.0), &speed, theme::HEADING);

        let (player, track) = (&self.session.player, track(area));
        let at = |time: f64| {
            let share = (time / self.span).min(1.0) as f32;
            vec2(track.min.x + track.size().x * share, track.centre().y)
        };
        let frontier = player.run.time_of(player.state().frontier);
        let parts = [
            (self.span, theme::RULE),
            (frontier, theme::ACCENT.tint(0.4)),
            (player.frame.time, theme::ACCENT),
        ];
        for (until, colour) in parts {
            canvas.lines(&[[at(0.0), at(until)]], track.size().y, colour);
        }
        let step = round_up(self.span * 60.0 / f64::from(track.size().x));
        for time in (0..=(self.span / step) as u32).map(|count| f64::from(count) * step) {
            let place = Rect::around([at(time) + vec2(0.0, 14.0)]);
            canvas.centred(place, &format!("{} s", time as f32), theme::SMALL);
        }
        let flag = Polygons::ring(vec![vec2(0.0, 3.0), vec2(4.5, 11.0), vec2(-4.5, 11.0)]);
        let edits = player.edits();
        let events = player.run.model.setup().events.iter().chain(&edits);
        for event in events.filter(|event| event.time <= self.span) {
            let colour = if event.open {
                theme::OPEN
            } else {
                theme::CLOSED
            };
            canvas.fill(&flag, Transform::at(at(event.time)), colour);
        }
        canvas.disc(at(player.playhead), 7.0, theme::ACCENT);
        canvas.disc(at(player.playhead), 3.0, theme::WHITE);
    }

    fn play_button(&self, canvas: &mut dyn Canvas, centre: Vec2) {
        canvas.disc(centre, 13.0, theme::ACCENT);
        let points = |points: [[f32; 2]; 4]| points.map(|point| centre + Vec2::from(point));
        if self.is_moving() {
            let [a, b, c, d] = points([[-3.5, -4.5], [-3.5, 4.5], [3.5, -4.5], [3.5, 4.5]]);
            canvas.lines(&[[a, b], [c, d]], 3.0, theme::WHITE);
        } else {
            let corners = points([[-2.0, -4.0], [4.0, 0.0], [-2.0, 4.0], [-2.0, -4.0]]);
            canvas.polyline(&corners, 4.5, theme::WHITE);
        }
    }
}
