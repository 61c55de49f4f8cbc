//! The room that the panels leave, and the pointer and the keys that are meant for it.

use super::{point, rect};
use egui_macroquad::egui::{
    CentralPanel, Context, Event, Frame, Key, Modifiers, PointerButton, Sense,
};
use glam::Vec2;
use outflow_draw::canvas::Rect;

/// What the user does to the plan. Positions are in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Press(PointerButton, Vec2),
    Release(PointerButton, Vec2),
    /// From a position, to one.
    Move(Vec2, Vec2),
    /// 1 away from the user and -1 towards them, at a position.
    Wheel(f32, Vec2),
    /// As the keyboard's layout gives it.
    Character(char),
    Key(Key),
}

pub(crate) struct PlanArea {
    pub view: Rect,
    /// Where the pointer is, while that is on the plan.
    pub hover: Option<Vec2>,
    /// The button that went down on the plan, while it is held.
    pub held: Option<PointerButton>,
    pub modifiers: Modifiers,
    pointer: Vec2,
    was_typing: bool,
}

impl Default for PlanArea {
    fn default() -> Self {
        Self {
            view: Rect::new(0.0, 0.0, 1.0, 1.0),
            hover: None,
            held: None,
            modifiers: Modifiers::NONE,
            pointer: Vec2::ZERO,
            was_typing: false,
        }
    }
}

impl PlanArea {
    /// Takes the rest of the window, so it comes after every panel.
    pub fn show(&mut self, context: &Context) -> Vec<Gesture> {
        let panel = CentralPanel::default().frame(Frame::NONE);
        let sense = Sense::CLICK | Sense::DRAG;
        let response = panel.show(context, |ui| ui.allocate_rect(ui.max_rect(), sense));
        let response = response.inner;
        self.view = rect(response.rect);
        let has_popup = context.memory(|memory| memory.any_popup_open());
        // The key that ends typing is not for the plan either.
        let is_typing = context.wants_keyboard_input() || has_popup;
        let has_keys = !std::mem::replace(&mut self.was_typing, is_typing) && !is_typing;
        let is_over = response.contains_pointer();
        let mut gestures = Vec::new();
        for event in context.input(|input| input.events.clone()) {
            self.modifiers = context.input(|input| input.modifiers);
            match event {
                Event::PointerMoved(to) => {
                    let from = std::mem::replace(&mut self.pointer, point(to));
                    if is_over || self.held.is_some() {
                        gestures.push(Gesture::Move(from, self.pointer));
                    }
                }
                Event::PointerButton {
                    button, pressed, ..
                } => {
                    let is_on = response.is_pointer_button_down_on() && !has_popup;
                    if pressed && self.held.is_none() && is_on {
                        self.held = Some(button);
                        gestures.push(Gesture::Press(button, self.pointer));
                    } else if self.held.take_if(|it| !pressed && *it == button).is_some() {
                        gestures.push(Gesture::Release(button, self.pointer));
                    }
                }
                Event::MouseWheel { delta, .. } if is_over => {
                    gestures.push(Gesture::Wheel(delta.y, self.pointer));
                }
                Event::Text(text) if has_keys => {
                    gestures.extend(text.chars().map(Gesture::Character));
                }
                Event::Key { key, pressed, .. } if pressed && has_keys => {
                    gestures.push(Gesture::Key(key));
                }
                _ => {}
            }
        }
        self.hover = is_over.then_some(self.pointer);
        gestures
    }
}
