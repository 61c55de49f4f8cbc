//! What the buttons of the editor do, and the keys that do the same.

use super::Editor;
use crate::{
    screen::Content,
    widgets::orbit,
    workspace::{Next, Purpose, Wish},
};
use egui_macroquad::egui::{Context, Event, Key};
use outflow_draw::axonometric::Camera;
use outflow_editor::tools::{self, Stroke, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    New,
    Choose(Purpose),
    Save,
    Quit,
    Undo,
    Redo,
    /// A command of the tools, such as to copy.
    Stroke(Stroke),
    Tool(Tool),
    Play,
    Batch,
    /// From the plan to 3D, or back.
    SwitchView,
    Fit,
    /// One floor up or down.
    Climb(isize),
}

impl Command {
    /// That of a key with Ctrl.
    fn with_control(key: Key, has_shift: bool) -> Option<Self> {
        Some(match (key, has_shift) {
            (Key::N, _) => Self::New,
            (Key::O, _) => Self::Choose(Purpose::Open),
            (Key::I, _) => Self::Choose(Purpose::Import),
            (Key::U, _) => Self::Choose(Purpose::Underlay),
            (Key::S, true) => Self::Choose(Purpose::SaveAs),
            (Key::S, false) => Self::Save,
            (Key::Q, _) => Self::Quit,
            (Key::R, _) => Self::Batch,
            (Key::Z, true) | (Key::Y, _) => Self::Redo,
            (Key::Z, false) => Self::Undo,
            (Key::D, _) => Self::Stroke(Stroke::Duplicate),
            (Key::C, _) => Self::Stroke(Stroke::Copy),
            (Key::X, _) => Self::Stroke(Stroke::Cut),
            (Key::V, _) => Self::Stroke(Stroke::Paste),
            (Key::A, _) => Self::Stroke(Stroke::SelectAll),
            _ => return None,
        })
    }

    /// Whether it acts on the plan, and so neither on typed text nor during a run.
    fn is_for_plan(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Stroke(_))
    }
}

impl Editor {
    pub(super) fn shortcuts(&mut self, context: &Context) {
        let command = |event: &Event| match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if modifiers.command && !modifiers.alt => Command::with_control(key, modifiers.shift),
            _ => None,
        };
        let has_plan = !context.wants_keyboard_input() && self.playing.is_none();
        let command = context.input(|input| input.events.iter().find_map(command));
        if let Some(command) = command.filter(|it| has_plan || !it.is_for_plan()) {
            context.memory_mut(|memory| memory.stop_text_input());
            self.obey(command);
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        self.keys.commit(&mut self.workspace);
        if !matches!(
            command,
            Command::Batch | Command::Save | Command::Quit | Command::Play
        ) {
            self.stop_playing();
        }
        let workspace = &mut self.workspace;
        match command {
            Command::New => workspace.leave(Next::New),
            Command::Choose(purpose) => {
                self.orbit.take_if(|_| purpose == Purpose::Underlay);
                workspace.choose(purpose);
            }
            Command::Save => workspace.save(),
            Command::Quit => self.close(),
            Command::Undo => workspace.undo(),
            Command::Redo => workspace.redo(),
            Command::Stroke(stroke) => self.hand_over(tools::Event::Key(stroke)),
            Command::Tool(tool) => {
                self.orbit = None;
                workspace.tools.set_tool(&mut workspace.document, tool);
            }
            Command::Play if self.playing.is_some() => {}
            Command::Play => workspace.start(Wish::Play),
            Command::Batch => self.batch.show(),
            Command::SwitchView => self.switch_view(),
            Command::Fit => match &mut self.orbit {
                Some(camera) => camera.fit(),
                None => workspace.tools.fit(),
            },
            Command::Climb(by) => workspace.tools.step_floor(&workspace.document, by),
        }
    }

    fn switch_view(&mut self) {
        let workspace = &mut self.workspace;
        workspace.tools.cancel(&mut workspace.document);
        let drawing = workspace.checker.latest().and_then(|it| it.drawing.clone());
        self.orbit = match (self.orbit, drawing) {
            (None, Some(drawing)) => Some(Camera::fitting(&drawing, None)),
            (None, None) => {
                return workspace
                    .notice
                    .tell("There is no building to show in 3D yet");
            }
            (Some(_), _) => None,
        };
        workspace.log(orbit::in_words(self.orbit));
    }
}
