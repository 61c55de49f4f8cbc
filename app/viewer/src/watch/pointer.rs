//! Clicks, drags and the wheel.

use super::{Action, Viewer};
use crate::widgets::{Gesture, orbit};
use egui_macroquad::egui::PointerButton;
use glam::Vec2;
use outflow_draw::axonometric::{Projection, Target};

/// Pixels by which a click may miss, or move before it is a drag.
const TOLERANCE: f32 = 6.0;

impl Viewer {
    pub(super) fn follow(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Press(button, at) => {
                self.pressed_at = (button == PointerButton::Primary).then_some(at);
            }
            Gesture::Move(from, to) => match self.pressed_at {
                Some(first) if first.distance(to) <= TOLERANCE => {}
                _ => {
                    let from = self.pressed_at.take().unwrap_or(from);
                    self.drag(to - from);
                }
            },
            Gesture::Release(..) => {
                if let Some(at) = self.pressed_at.take() {
                    self.act(match self.target(at) {
                        Some(Target::Person(id)) => Action::Select(Some(id)),
                        Some(Target::Gate(gate)) => Action::Toggle(gate),
                        None => Action::Select(None),
                    });
                }
            }
            Gesture::Wheel(turn, at) => {
                let (factor, about) = (orbit::NOTCH.powf(turn), at - self.area.view.centre());
                match &mut self.orbit {
                    Some(orbit) => orbit.zoom_by(factor, about),
                    None => self.camera.zoom_by(factor, about),
                }
            }
            Gesture::Character(_) | Gesture::Key(_) if self.area.modifiers.command => {}
            key => Action::of(key).into_iter().for_each(|it| self.act(it)),
        }
    }

    fn drag(&mut self, by: Vec2) {
        match &mut self.orbit {
            Some(camera) => orbit::drag(camera, by, &self.area),
            None if self.area.held.is_some() => self.camera.pan += by,
            None => {}
        }
    }

    /// What a click would hit. A gate's own line wins, since a busy one is covered in people.
    pub(super) fn target(&self, at: Vec2) -> Option<Target> {
        let player = &self.session.player;
        let drawing = &player.run.drawing;
        if let Some(camera) = self.orbit {
            let projection = Projection::new(drawing, camera, self.area.view);
            return projection.pick(drawing, &player.frame.people, at);
        }
        let layout = &self.layout();
        let gates = drawing.gates.iter().enumerate();
        let gates = gates.filter_map(|(index, gate)| {
            let [a, b] = gate.pixels(layout)?;
            let (along, length) = (b - a).normalize_and_length();
            let nearest = a + along * along.dot(at - a).clamp(0.0, length);
            Some((nearest.distance(at) - 3.0, Target::Gate(index)))
        });
        let people = player.frame.people.iter().filter_map(|dot| {
            let centre = layout.place(dot.surface as usize)?.apply(dot.at);
            let gap = centre.distance(at) - dot.radius * layout.scale;
            Some((gap.max(0.0), Target::Person(dot.id)))
        });
        let near = gates.chain(people).filter(|it| it.0 <= TOLERANCE);
        Some(near.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}
