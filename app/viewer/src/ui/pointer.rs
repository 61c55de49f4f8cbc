//! Clicks, drags and the wheel.

use super::{Action, Areas, Viewer, timeline};
use glam::Vec2;
use outflow_draw::plan::Layout;

/// Pixels by which a click may miss, or move before it is a drag.
const TOLERANCE: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    /// The button went down on the plan, here, and may yet be a click.
    Undecided(Vec2),
    Plan,
    Timeline,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Person(u32),
    Gate(usize),
}

impl Viewer {
    pub(super) fn press(&mut self, at: Vec2, areas: Areas) {
        self.pointer = at;
        if let Some(&(_, action)) = self.buttons.iter().find(|button| button.0.contains(at)) {
            self.act(action);
        } else if areas.view.contains(at) {
            self.drag = Some(Drag::Undecided(at));
        } else if timeline::track(areas.timeline).grown(14.0).contains(at) {
            self.drag = Some(Drag::Timeline);
            self.move_to(at, areas);
        }
    }

    pub(super) fn move_to(&mut self, at: Vec2, areas: Areas) {
        match self.drag {
            Some(Drag::Undecided(from)) if from.distance(at) > TOLERANCE => {
                self.camera.pan += at - from;
                self.drag = Some(Drag::Plan);
            }
            Some(Drag::Plan) => self.camera.pan += at - self.pointer,
            Some(Drag::Timeline) => {
                let track = timeline::track(areas.timeline);
                let share = ((at.x - track.min.x) / track.size().x).clamp(0.0, 1.0);
                self.session.player.seek(f64::from(share) * self.span);
            }
            Some(Drag::Undecided(_)) | None => {}
        }
        self.pointer = at;
    }

    pub(super) fn release(&mut self, at: Vec2, areas: Areas) {
        self.move_to(at, areas);
        if let Some(Drag::Undecided(at)) = self.drag.take() {
            self.act(match self.target(at, &self.layout(areas)) {
                Some(Target::Person(id)) => Action::Select(Some(id)),
                Some(Target::Gate(gate)) => Action::Toggle(gate),
                None => Action::Select(None),
            });
        }
    }

    pub(super) fn wheel(&mut self, turn: f32, areas: Areas) {
        if areas.sidebar.contains(self.pointer) {
            self.scroll = (self.scroll - turn * 40.0).max(0.0);
        } else {
            let about = self.pointer - areas.view.centre();
            self.camera.zoom_by(1.2_f32.powf(turn), about);
        }
    }

    /// What a click would hit. A gate's own line wins, since a busy one is covered in people.
    pub(super) fn target(&self, at: Vec2, layout: &Layout) -> Option<Target> {
        if !layout.view.contains(at) {
            return None;
        }
        let player = &self.session.player;
        let gates = player.run.drawing.gates.iter().enumerate();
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
