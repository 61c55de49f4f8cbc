//! The window, its input and its pixels.

mod frames;
mod glyphs;
mod gpu;
mod input;

pub use gpu::Gpu;

pub(crate) use frames::Content;

use glam::UVec2;
use macroquad::miniquad;
use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
};

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    /// The environment names none.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// It does not answer, or a library is missing.
    #[error("cannot open a window: that needs a display that answers, with X11 and OpenGL")]
    Refused,
}

/// Shows something in a window of so many pixels, or of the usual size at the display's scale.
pub(crate) fn show<C: Content>(
    size: Option<UVec2>,
    content: impl FnOnce() -> C + 'static,
) -> Result<(), NoWindow> {
    const USUAL: UVec2 = UVec2::new(1280, 800);
    open(size.unwrap_or(USUAL), async move {
        let scale = miniquad::window::dpi_scale();
        // macOS has scaled it already.
        if size.is_none() && scale > 1.0 && !cfg!(target_os = "macos") {
            let scaled = (USUAL.as_vec2() * scale).as_uvec2();
            miniquad::window::set_window_size(scaled.x, scaled.y);
        }
        frames::run(content()).await;
    })
}

/// Runs `body` in a window titled "outflow".
pub fn open(size: UVec2, body: impl Future<Output = ()> + 'static) -> Result<(), NoWindow> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(NoWindow::NoDisplay);
    }
    let mut config = miniquad::conf::Conf {
        window_title: "outflow".into(),
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: true,
        ..Default::default()
    };
    if !is_set("DISPLAY") {
        config.platform.linux_backend = miniquad::conf::LinuxBackend::WaylandOnly;
    }
    // A panic is the only way in which macroquad says that it found no display.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async {
            IS_OPEN.store(true, Ordering::Relaxed);
            body.await;
        });
    }));
    match (outcome, IS_OPEN.swap(true, Ordering::Relaxed)) {
        (_, false) => Err(NoWindow::Refused),
        (Ok(()), true) => Ok(()),
        (Err(panic), true) => panic::resume_unwind(panic),
    }
}
