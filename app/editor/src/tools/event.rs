//! What the user does, in the canvas's pixels.

use glam::Vec2;

/// One thing that the pointer or the keyboard did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The main button went down.
    Press(Vec2, Modifiers),
    /// The pointer moved, with the button up or down.
    Move(Vec2, Modifiers),
    /// The main button came up.
    Release(Vec2, Modifiers),
    /// The two clicks before this were a double click.
    DoubleClick(Vec2),
    /// The plan is pushed by so many pixels.
    Pan(Vec2),
    /// The plan is enlarged about a pixel by a factor.
    Zoom(Vec2, f32),
    /// The pointer left the view.
    Leave,
    /// A character of a length, or a tool's shortcut.
    Text(char),
    /// Another key.
    Key(Stroke),
}

/// The keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Adds to the selection.
    pub shift: bool,
    /// Suspends snapping.
    pub ctrl: bool,
}

/// A key, or the usual keys for a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Takes what was typed, or finishes a shape.
    Enter,
    /// Steps back: from typing, a gesture, a tool, the selection.
    Escape,
    /// Takes back a character or a corner, or else deletes.
    Backspace,
    /// Deletes the selection.
    Delete,
    /// Moves it west by a step of the grid.
    Left,
    /// East.
    Right,
    /// North.
    Up,
    /// South.
    Down,
    /// Copies it.
    Copy,
    /// Copies and deletes it.
    Cut,
    /// Pastes at the pointer, or in the same place on another floor.
    Paste,
    /// Puts a copy beside the selection.
    Duplicate,
    /// Selects all that is on the floor.
    SelectAll,
}
