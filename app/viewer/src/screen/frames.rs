//! The loop of frames: input, panels, the plan, and rest.

use super::{Gpu, input::Inputs};
use crate::widgets;
use egui_macroquad::egui::{Context, Event, Key, Modifiers, OutputCommand, RawInput};
use macroquad::{input, miniquad, window};
use std::time::{Duration, Instant};

/// What fills the window.
pub(crate) trait Content {
    /// Lays out the panels and takes their input. It is called for each event, and for each frame.
    fn panels(&mut self, context: &Context);
    /// Moves on by so many seconds of the wall clock.
    fn advance(&mut self, elapsed: f64);
    /// Paints what lies under the panels.
    fn paint(&mut self, canvas: &mut Gpu);
    /// Whether the next frame will most likely be the same.
    fn is_still(&self) -> bool;
    /// Answers the window's close button.
    fn close(&mut self);
    fn is_closed(&self) -> bool;
}

/// The shortest frame after so long without a change. OpenGL may be in software.
fn shortest_frame(still_for: Duration) -> Duration {
    Duration::from_millis(match still_for.as_millis() {
        ..200 => 15,
        200..2000 => 60,
        _ => 150,
    })
}

/// Shows `content` until it is closed.
pub(crate) async fn run(mut content: impl Content) {
    let (mut inputs, mut canvas) = (Inputs::new(), Gpu::new());
    input::prevent_quit();
    egui_macroquad::cfg(|context| {
        widgets::style(context);
        context.set_pixels_per_point(window::screen_dpi_scale());
    });
    // Fonts and the scale take a pass to come into force.
    egui_macroquad::ui(|_| ());
    egui_macroquad::draw();
    let (mut began, mut changed) = (Instant::now(), Instant::now());
    while !content.is_closed() {
        let elapsed = std::mem::replace(&mut began, Instant::now()).elapsed();
        egui_macroquad::cfg(|context| {
            context.set_pixels_per_point(window::screen_dpi_scale());
            for (event, modifiers) in inputs.take() {
                deliver(context, &mut content, event, modifiers);
                changed = Instant::now();
            }
        });
        if input::is_quit_requested() {
            content.close();
        }
        content.advance(elapsed.as_secs_f64());
        egui_macroquad::ui(|context| {
            content.panels(context);
            widgets::add_missing_fonts(context);
        });
        content.paint(&mut canvas);
        canvas.flush();
        egui_macroquad::draw();
        if !content.is_still() {
            changed = Instant::now();
        }
        // Input is gathered between frames, so a rest after that would delay it.
        std::thread::sleep(shortest_frame(changed.elapsed()).saturating_sub(began.elapsed()));
        window::next_frame().await;
    }
}

/// Gives an event a pass of its own, so that a slow frame loses none and keeps their order.
fn deliver(context: &Context, content: &mut impl Content, event: Event, modifiers: Modifiers) {
    let is_typing = context.wants_keyboard_input();
    let event = match event {
        Event::Key { key, pressed, .. } if pressed => match key {
            Key::C if is_typing && modifiers.command => Event::Copy,
            Key::X if is_typing && modifiers.command => Event::Cut,
            Key::V if is_typing && modifiers.command => {
                Event::Paste(miniquad::window::clipboard_get().unwrap_or_default())
            }
            // It would give a button the focus, and take the keys from the plan.
            Key::Tab if !is_typing => Event::Text("\t".into()),
            _ => event,
        },
        _ => event,
    };
    let may_change_layout = match event {
        Event::PointerMoved(_) | Event::MouseWheel { .. } => false,
        Event::Key { pressed, .. } => pressed,
        _ => true,
    };
    pass(context, content, vec![event], modifiers);
    if may_change_layout {
        // The next click is tested against the widgets of the pass before it.
        pass(context, content, Vec::new(), modifiers);
    }
}

/// A pass that is not painted.
fn pass(context: &Context, content: &mut impl Content, events: Vec<Event>, modifiers: Modifiers) {
    let input = RawInput {
        events,
        modifiers,
        time: Some(miniquad::date::now()),
        ..context.input(|last| last.raw.clone())
    };
    let output = context.run(input, |context| content.panels(context));
    // New letters still have to reach the painter's texture.
    for (texture, change) in output.textures_delta.set {
        context.tex_manager().write().set(texture, change);
    }
    for command in output.platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            miniquad::window::clipboard_set(&text);
        }
    }
}
