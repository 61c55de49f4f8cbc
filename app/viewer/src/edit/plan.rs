//! The plan under the tools, or the building in 3D: its input and its picture.

use super::{Command, Editor};
use crate::{
    screen::Gpu,
    widgets::{Gesture, orbit},
};
use egui_macroquad::egui::{Key, PointerButton};
use glam::Vec2;
use outflow_draw::{axonometric::Projection, canvas::Canvas, theme};
use outflow_editor::{
    Checked,
    tools::{Event, Modifiers, Stroke, Tool},
};
use std::time::{Duration, Instant};

/// The most time and pixels between the two clicks of a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(400), 4.0);

#[derive(Default)]
pub(super) struct Clicks {
    pressed_at: Vec2,
    last: Option<(Instant, Vec2)>,
    was_over: bool,
}

impl Clicks {
    /// Whether a release ends a double click.
    fn is_double(&mut self, at: Vec2) -> bool {
        let is_near = |other: Vec2| other.distance(at) <= DOUBLE_CLICK.1;
        let is_click = is_near(self.pressed_at);
        let is_second =
            |last: (Instant, Vec2)| last.0.elapsed() < DOUBLE_CLICK.0 && is_near(last.1);
        let is_double = self.last.take().is_some_and(is_second) && is_click;
        self.last = (is_click && !is_double).then(|| (Instant::now(), at));
        is_double
    }
}

fn command_of(key: Key) -> Option<Command> {
    Some(Command::Stroke(match key {
        Key::PageUp => return Some(Command::Climb(1)),
        Key::PageDown => return Some(Command::Climb(-1)),
        Key::Enter => Stroke::Enter,
        Key::Escape => Stroke::Escape,
        Key::Backspace => Stroke::Backspace,
        Key::Delete => Stroke::Delete,
        Key::ArrowLeft => Stroke::Left,
        Key::ArrowRight => Stroke::Right,
        Key::ArrowUp => Stroke::Up,
        Key::ArrowDown => Stroke::Down,
        _ => return None,
    }))
}

impl Editor {
    pub(super) fn hand_over(&mut self, event: Event) {
        let workspace = &mut self.workspace;
        workspace.tools.handle(&mut workspace.document, event);
    }

    pub(super) fn follow(&mut self, gesture: Gesture) {
        let tools = &self.workspace.tools;
        let is_drawing = tools.is_busy() || tools.is_typing();
        match gesture {
            Gesture::Character(' ') if !is_drawing => self.obey(Command::Play),
            Gesture::Character('f' | 'F') => self.obey(Command::Fit),
            Gesture::Character('v' | 'V') => self.obey(Command::SwitchView),
            Gesture::Key(Key::Escape) if self.batch.is_open => self.batch.is_open = false,
            _ if self.orbit.is_some() => self.follow_in_3d(gesture),
            _ => self.follow_on_plan(gesture),
        }
    }

    fn follow_on_plan(&mut self, gesture: Gesture) {
        let held = Modifiers {
            shift: self.area.modifiers.shift,
            ctrl: self.area.modifiers.command,
        };
        let is_panning = (self.area.held).is_some_and(|it| it != PointerButton::Primary);
        match gesture {
            Gesture::Press(PointerButton::Primary, at) => {
                self.clicks.pressed_at = at;
                self.hand_over(Event::Press(at, held));
            }
            Gesture::Release(PointerButton::Primary, at) => {
                self.hand_over(Event::Release(at, held));
                if self.clicks.is_double(at) {
                    self.hand_over(Event::DoubleClick(at));
                }
            }
            Gesture::Press(..) | Gesture::Release(..) => {}
            Gesture::Move(from, to) if is_panning => self.hand_over(Event::Pan(to - from)),
            Gesture::Move(_, to) => self.hand_over(Event::Move(to, held)),
            Gesture::Wheel(turn, at) => self.hand_over(Event::Zoom(at, orbit::NOTCH.powf(turn))),
            Gesture::Character(letter) => self.hand_over(Event::Text(letter)),
            Gesture::Key(key) => command_of(key).into_iter().for_each(|it| self.obey(it)),
        }
    }

    /// Nothing is drawn or moved in 3D, so a tool's key goes back to the plan.
    fn follow_in_3d(&mut self, gesture: Gesture) {
        let Some(camera) = &mut self.orbit else {
            return;
        };
        match gesture {
            Gesture::Move(from, to) => orbit::drag(camera, to - from, &self.area),
            Gesture::Wheel(turn, at) => {
                camera.zoom_by(orbit::NOTCH.powf(turn), at - self.area.view.centre());
            }
            Gesture::Key(Key::Escape) => self.obey(Command::SwitchView),
            Gesture::Key(Key::ArrowUp | Key::PageUp) => self.obey(Command::Climb(1)),
            Gesture::Key(Key::ArrowDown | Key::PageDown) => self.obey(Command::Climb(-1)),
            Gesture::Key(Key::Delete) => self.obey(Command::Stroke(Stroke::Delete)),
            Gesture::Character(letter) => {
                (orbit::spread_of(gesture).into_iter()).for_each(|by| orbit::spread(camera, by));
                let is_its = |tool: &Tool| tool.shortcut().eq_ignore_ascii_case(&letter);
                let tool = Tool::ALL.into_iter().find(is_its);
                tool.into_iter().for_each(|it| self.obey(Command::Tool(it)));
            }
            _ => {}
        }
    }

    /// The storey that holds the floor that is being edited.
    fn storey(&self, checked: &Checked) -> Option<usize> {
        let name = self.workspace.tools.floor()?;
        let mut floors = checked.building()?.plan().floors.iter();
        (checked.drawing.as_ref()?).storey_of(floors.position(|floor| floor.name == name)?)
    }

    pub(super) fn paint_plan(&mut self, canvas: &mut Gpu) {
        let is_over = self.area.hover.is_some() || self.area.held.is_some();
        if std::mem::replace(&mut self.clicks.was_over, is_over) && !is_over {
            self.hand_over(Event::Leave);
        }
        if self.orbit.is_some() {
            return self.paint_in_3d(canvas);
        }
        let tools = &mut self.workspace.tools;
        tools.paint_floors(canvas);
        if let Some(picture) = tools.picture() {
            canvas.picture(&picture.pixels, picture.rect, picture.opacity);
        }
        tools.paint_plan(canvas);
    }

    fn paint_in_3d(&mut self, canvas: &mut Gpu) {
        let checked = self.workspace.checker.latest().unwrap_or_default();
        let top = self.storey(&checked).filter(|_| self.hides_above);
        let (Some(drawing), Some(building), Some(camera)) =
            (&checked.drawing, checked.building(), &mut self.orbit)
        else {
            return canvas.rect(self.area.view, theme::PAPER);
        };
        camera.top = top;
        let open = Vec::from_iter(building.gates().iter().map(|gate| gate.open));
        let setup = checked.study.as_ref().map(|it| it.scenario.model.setup());
        let projection = Projection::new(drawing, *camera, self.area.view);
        drawing.paint_axonometric(canvas, &projection, &open, setup);
    }
}
