//! What floats over the plan: errors, notices and the name of what is under the pointer.

use super::Viewer;
use crate::widgets::{banner, note, notice};
use egui_macroquad::egui::{Align2, Context};
use glam::vec2;
use outflow_draw::axonometric::Target;

impl Viewer {
    pub(super) fn messages(&self, context: &Context) {
        if let Some(error) = self.session.error() {
            banner(context, &error, self.area.view);
        }
        if let Some(status) = self.status() {
            notice(context, &status, self.area.view);
        }
        if let Some((target, pointer)) = self.hovered.zip(self.area.hover) {
            let (name, corner) = (self.name_of(target), pointer + vec2(12.0, 16.0));
            note(context, "pointer", &name, corner, Align2::LEFT_TOP, 340.0);
        }
    }

    fn status(&self) -> Option<String> {
        let player = &self.session.player;
        let is_behind = player.playhead - player.frame.time > self.session.speed().max(1.0);
        if self.session.is_loading() {
            Some("Loading…".into())
        } else if let Some(notice) = self.session.notice.current() {
            Some(notice.into())
        } else {
            is_behind.then(|| "Simulating…".into())
        }
    }

    /// Says what a click would do.
    fn name_of(&self, target: Target) -> String {
        let player = &self.session.player;
        match target {
            Target::Person(id) => format!("Person {id}"),
            Target::Gate(index) => {
                let verb = match player.run.drawing.is_open(index, &player.open()) {
                    true => "Close",
                    false => "Open",
                };
                let name = &player.run.drawing.gates[index].name;
                format!("{verb} {name} ({} passed)", player.frame.passed[index])
            }
        }
    }
}
