//! The user's input as egui's events, in order.

use egui_macroquad::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, pos2, vec2};
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{EventHandler, KeyCode, KeyMods, MouseButton},
    window::screen_dpi_scale,
};

pub(super) struct Inputs {
    subscriber: usize,
    modifiers: Modifiers,
    events: Vec<(Event, Modifiers)>,
}

struct Discard;

impl EventHandler for Discard {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}

impl Inputs {
    /// Comes before any other use of egui, whose own subscriber is then the next after ours.
    pub fn new() -> Self {
        let subscriber = register_input_subscriber();
        egui_macroquad::cfg(|_| ());
        Self {
            subscriber,
            modifiers: Modifiers::NONE,
            events: Vec::new(),
        }
    }

    /// What the user has done since the last call, with the keys that were held.
    pub fn take(&mut self) -> Vec<(Event, Modifiers)> {
        // egui-macroquad would hand a frame's events to one pass, which sees only the last click.
        repeat_all_miniquad_input(&mut Discard, self.subscriber + 1);
        repeat_all_miniquad_input(self, self.subscriber);
        macroquad::input::clear_input_queue();
        std::mem::take(&mut self.events)
    }

    fn push(&mut self, event: Event) {
        self.events.push((event, self.modifiers));
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.mouse_motion_event(x, y);
        self.push(Event::PointerButton {
            pos: pos2(x, y) / screen_dpi_scale(),
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    fn key(&mut self, code: KeyCode, mut held: KeyMods, pressed: bool) {
        // X11 reports what was held before this key.
        match code {
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = pressed,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = pressed,
            _ => {}
        }
        let is_mac = cfg!(target_os = "macos");
        self.modifiers = Modifiers {
            alt: held.alt,
            ctrl: held.ctrl,
            shift: held.shift,
            mac_cmd: is_mac && held.logo,
            command: if is_mac { held.logo } else { held.ctrl },
        };
        // The two libraries give letters and the keys that edit text the same names.
        let key = match code {
            KeyCode::KpEnter => Some(Key::Enter),
            _ => Key::from_name(&format!("{code:?}")),
        };
        if let Some(key) = key {
            self.push(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: self.modifiers,
            });
        }
    }
}

impl EventHandler for Inputs {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.events).pop_if(|last| matches!(last.0, Event::PointerMoved(_)));
        self.push(Event::PointerMoved(pos2(x, y) / screen_dpi_scale()));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            // Platforms differ a hundredfold in what they report for one notch.
            delta: vec2(x.clamp(-1.0, 1.0), y.clamp(-1.0, 1.0)),
            modifiers: Modifiers::NONE,
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        // Windows reports AltGr as Ctrl and Alt, and macOS its arrows as private characters.
        let is_command = held.ctrl && !held.alt || held.logo;
        let is_private = ('\u{e000}'..='\u{f8ff}').contains(&character);
        if !is_command && !is_private && !character.is_control() {
            self.push(Event::Text(character.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _: bool) {
        self.key(code, held, true);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    /// It is also the loss of the focus, after which no key's release is reported.
    fn window_minimized_event(&mut self) {
        self.modifiers = Modifiers::NONE;
    }
}
