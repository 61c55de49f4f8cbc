//! What the user can do, and the keys that do it.

use super::{Request, Viewer};
use crate::widgets::{Gesture, orbit};
use egui_macroquad::egui::Key;
use outflow_draw::{
    axonometric,
    plan::Camera,
    scene::{Colouring, Overlay, clock},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    PlayOrPause,
    Step(i32),
    Speed(isize),
    ToStart,
    ToEnd,
    NextSeed,
    /// One storey up or down.
    Climb(isize),
    Show(Option<usize>),
    Fit,
    /// From the plan to 3D, or back.
    SwitchView,
    /// Pulls the storeys apart, or together.
    Spread(i32),
    NextColouring,
    Overlay(Overlay),
    Select(Option<u32>),
    /// Stops inspecting, or else playing.
    Back,
    Toggle(usize),
    Undo,
    Save,
    Quit,
}

/// Keys that are listed together: each one's cap, and what they do.
pub(super) type Binding = (&'static [(&'static str, Gesture, Action)], &'static str);

#[rustfmt::skip]
pub(super) const BINDINGS: [Binding; 16] = {
    use {Action::*, Gesture::{Character, Key as Named}, self::Overlay as Layer};
    [
        (&[("Space", Character(' '), PlayOrPause)], "pause"),
        (&[("←", Named(Key::ArrowLeft), Step(-1)), ("→", Named(Key::ArrowRight), Step(1))], "step"),
        (&[("−", Character('-'), Speed(-1)), ("+", Character('+'), Speed(1))], "speed"),
        (&[("Home", Named(Key::Home), ToStart), ("End", Named(Key::End), ToEnd)], "jump"),
        (&[("R", Character('r'), NextSeed)], "new seed"),
        (&[("↓", Named(Key::ArrowDown), Climb(-1)), ("↑", Named(Key::ArrowUp), Climb(1)), ("A", Character('a'), Show(None))], "floor"),
        (&[("F", Character('f'), Fit)], "fit"),
        (&[("V", Character('v'), SwitchView)], "3D"),
        (&[("C", Character('c'), NextColouring)], "colour"),
        (&[("T", Character('t'), Action::Overlay(Layer::Trails))], "trails"),
        (&[("P", Character('p'), Action::Overlay(Layer::Paths))], "paths"),
        (&[("N", Character('n'), Action::Overlay(Layer::Network))], "network"),
        (&[("D", Character('d'), Action::Overlay(Layer::Density))], "density"),
        (&[("U", Character('u'), Undo)], "undo"),
        (&[("S", Character('s'), Save)], "save events"),
        (&[("Q", Character('q'), Quit)], "quit"),
    ]
};

impl Action {
    pub fn of(key: Gesture) -> Option<Self> {
        let key = match key {
            Gesture::Key(Key::Escape) => return Some(Self::Back),
            Gesture::Key(Key::PageUp) => Gesture::Key(Key::ArrowUp),
            Gesture::Key(Key::PageDown) => Gesture::Key(Key::ArrowDown),
            Gesture::Character('=') => Gesture::Character('+'),
            Gesture::Character(letter) => Gesture::Character(letter.to_ascii_lowercase()),
            _ => key,
        };
        let mut listed = BINDINGS.iter().flat_map(|binding| binding.0);
        let listed = listed.find(|entry| entry.1 == key).map(|entry| entry.2);
        listed.or(orbit::spread_of(key).map(Self::Spread))
    }
}

impl Viewer {
    pub(super) fn act(&mut self, action: Action) {
        let session = &mut self.session;
        match action {
            Action::PlayOrPause => self.play_or_pause(),
            Action::Step(by) => {
                session.is_playing = false;
                let player = &mut session.player;
                let tick = player.run.tick_at(player.playhead);
                player.seek(player.run.time_of(tick.saturating_add_signed(by)));
            }
            Action::Speed(by) => session.change_speed(by),
            Action::ToStart => session.player.seek(0.0),
            Action::ToEnd => session.player.seek(f64::MAX),
            Action::NextSeed => session.restart_with_next_seed(),
            Action::Climb(by) => {
                let top = session.player.run.drawing.storeys.len() - 1;
                let first = if by > 0 { 0 } else { top };
                let next = |storey: usize| storey.saturating_add_signed(by).min(top);
                self.show(Some(self.camera.storey.map_or(first, next)));
            }
            Action::Show(storey) => self.show(storey),
            Action::Fit => match &mut self.orbit {
                Some(orbit) => orbit.fit(),
                None => self.camera = Camera::fitting(self.camera.storey),
            },
            Action::SwitchView => {
                let drawing = &session.player.run.drawing;
                let fitting = || axonometric::Camera::fitting(drawing, self.camera.storey);
                self.orbit = self.orbit.is_none().then(fitting);
                session.log(orbit::in_words(self.orbit));
            }
            Action::Spread(by) => self.orbit.iter_mut().for_each(|it| orbit::spread(it, by)),
            Action::NextColouring => {
                let next = self.look.colouring as usize + 1;
                self.look.colouring = Colouring::ALL[next % Colouring::ALL.len()];
            }
            Action::Overlay(overlay) if self.look.shows(overlay) => {
                self.look.overlays.retain(|&other| other != overlay);
            }
            Action::Overlay(overlay) => self.look.overlays.push(overlay),
            Action::Select(person) => {
                self.selected = person;
                if let Some(id) = person {
                    session.log(&format!("Selected person {id}"));
                }
            }
            Action::Back if self.selected.is_some() => self.selected = None,
            Action::Back => self.request = Some(Request::Back),
            Action::Toggle(gate) => session.toggle(gate),
            Action::Undo => session.undo(),
            Action::Save => self.request = Some(Request::Save),
            Action::Quit => self.request = Some(Request::Quit),
        }
    }

    fn play_or_pause(&mut self) {
        let session = &mut self.session;
        let is_over = session.player.frame.is_over && session.player.state().end.is_some();
        session.is_playing = is_over || !session.is_playing;
        if is_over {
            session.player.seek(0.0);
        } else if !session.is_playing {
            let time = session.player.frame.time;
            session.player.seek(time);
            session.log(&format!("Paused at {}", clock(time)));
        }
    }

    fn show(&mut self, storey: Option<usize>) {
        self.camera = Camera::fitting(storey);
        self.orbit.iter_mut().for_each(|orbit| orbit.top = storey);
        let storeys = &self.session.player.run.drawing.storeys;
        let name = storey.map_or("all floors", |storey| &storeys[storey].name);
        self.session.log(&format!("Showing {name}"));
    }
}
