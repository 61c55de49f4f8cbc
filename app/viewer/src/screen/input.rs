//! Input as a list of events, so that a slow frame loses none and keeps their order.

use glam::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// In lower case, as the keyboard's layout gives it.
    Character(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Escape,
}

/// Positions are in the canvas's pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input {
    Key(Key),
    Press(Vec2),
    Release(Vec2),
    Move(Vec2),
    /// 1 away from the user, -1 towards them.
    Wheel(f32),
}

pub(super) fn gather(subscriber: usize) -> Vec<Input> {
    let mut inputs = Inputs(Vec::new());
    macroquad::input::utils::repeat_all_miniquad_input(&mut inputs, subscriber);
    macroquad::input::clear_input_queue();
    inputs.0
}

struct Inputs(Vec<Input>);

fn pixel(x: f32, y: f32) -> Vec2 {
    vec2(x, y) / macroquad::window::screen_dpi_scale()
}

impl EventHandler for Inputs {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Input::Move(pixel(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        // Platforms differ a hundredfold in what they report for one notch.
        self.0.push(Input::Wheel(y.clamp(-1.0, 1.0)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.0.push(Input::Press(pixel(x, y)));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.0.push(Input::Release(pixel(x, y)));
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        if !modifiers.ctrl && !modifiers.logo {
            let key = Key::Character(character.to_ascii_lowercase());
            self.0.push(Input::Key(key));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.0.push(Input::Key(match code {
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up | KeyCode::PageUp => Key::Up,
            KeyCode::Down | KeyCode::PageDown => Key::Down,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::Escape => Key::Escape,
            _ => return,
        }));
    }
}
