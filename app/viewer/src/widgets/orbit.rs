//! The controls of the 3D view.

use super::{Gesture, PlanArea, text};
use egui_macroquad::egui::{PointerButton, Slider, Ui};
use glam::Vec2;
use outflow_draw::{axonometric::Camera, theme};

pub(crate) const HINT: &str = "Drag to orbit, right-drag to pan";

/// The factor of one notch of the wheel, or of one key.
pub(crate) const NOTCH: f32 = 1.2;

/// The line that is logged when the view changes.
pub(crate) fn in_words(camera: Option<Camera>) -> &'static str {
    camera.map_or("View: plan", |_| "View: 3D")
}

/// By how many notches a key pulls the storeys apart.
pub(crate) fn spread_of(key: Gesture) -> Option<i32> {
    match key {
        Gesture::Character('[') => Some(-1),
        Gesture::Character(']') => Some(1),
        _ => None,
    }
}

pub(crate) fn spread(camera: &mut Camera, notches: i32) {
    camera.spread_by(NOTCH.powi(notches));
}

/// Follows a drag of so many pixels.
pub(crate) fn drag(camera: &mut Camera, by: Vec2, area: &PlanArea) {
    match area.held {
        Some(PointerButton::Primary) if !area.modifiers.shift => camera.orbit(by),
        Some(_) => camera.pan_by(by),
        None => {}
    }
}

pub(crate) fn slider(ui: &mut Ui, camera: &mut Camera) {
    ui.label(text("Pull apart", theme::SMALL));
    ui.spacing_mut().slider_width = 90.0;
    ui.spacing_mut().slider_rail_height = 5.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let slider = Slider::new(&mut camera.spread, Camera::SPREADS);
    (ui.add(slider.logarithmic(true).show_value(false)))
        .on_hover_text("Pulls the storeys apart, as ] does. [ brings them together.");
}
