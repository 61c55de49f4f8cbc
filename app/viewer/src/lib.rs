//! The window of the outflow evacuation simulator.
//!
//! `session` plays a run on a thread of its own, and `workspace` holds a document with its files and
//! batches. Neither needs a window. `watch` and `edit` are their panels, made of egui's and our
//! `widgets`, and `screen` is all that touches macroquad.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod edit;
mod screen;
mod session;
mod watch;
mod widgets;
mod workspace;

pub use screen::{Gpu, NoWindow, open};
pub use session::{Loaded, Source};
pub use workspace::Editing;

use glam::UVec2;
use outflow_draw::{axonometric, scene::Look};
use std::sync::Arc;

/// How the window starts to play a run.
pub struct Options {
    /// Colours and overlays.
    pub look: Look,
    /// The only storey to show, or in 3D the highest.
    pub storey: Option<usize>,
    /// The camera, if it starts in 3D.
    pub orbit: Option<axonometric::Camera>,
    /// Whether it waits at the start.
    pub paused: bool,
}

/// Plays a run in a window until that is closed. Its `size` is in pixels.
pub fn show(
    source: Source,
    first: Loaded,
    options: Options,
    size: Option<UVec2>,
) -> Result<(), NoWindow> {
    screen::show(size, move || {
        let session = session::Session::new(Arc::new(source), first, options.paused);
        watch::Viewer::new(session, options.look, options.storey, options.orbit)
    })
}

/// Edits a document in a window until that is closed. Its `size` is in pixels.
pub fn edit(editing: Editing, size: Option<UVec2>) -> Result<(), NoWindow> {
    screen::show(size, || {
        edit::Editor::new(workspace::Workspace::new(editing))
    })
}
