//! The window of the outflow evacuation simulator.
//!
//! `session` plays a run on a thread of its own, `ui` turns it into marks and input into actions,
//! and `screen` is all that touches macroquad.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod screen;
mod session;
mod ui;

pub use screen::{Gpu, NoWindow, open};
pub use session::{Loaded, Source};

use glam::UVec2;
use outflow_draw::scene::Look;
use std::sync::Arc;

/// How the window starts.
pub struct Options {
    /// Width and height in pixels.
    pub size: UVec2,
    /// Colours and overlays.
    pub look: Look,
    /// The only storey to show.
    pub storey: Option<usize>,
    /// Whether it waits at the start.
    pub paused: bool,
}

/// Plays a run in a window until that is closed.
pub fn show(source: Source, first: Loaded, options: Options) -> Result<(), NoWindow> {
    open(options.size, async move {
        let session = session::Session::new(Arc::new(source), first, options.paused);
        let mut viewer = ui::Viewer::new(session, options.look, options.storey);
        let mut screen = screen::Screen::new();
        while viewer.frame(&mut screen) {
            screen.present(viewer.is_still()).await;
        }
    })
}
