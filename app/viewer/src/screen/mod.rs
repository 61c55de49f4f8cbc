//! The window, its input and its pixels.

mod glyphs;
mod gpu;
mod input;

pub use gpu::Gpu;
pub(crate) use input::{Input, Key};

use glam::{UVec2, Vec2, vec2};
use macroquad::{miniquad, window};
use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// The shortest frames while something moves, and while nothing does.
const FRAME: [Duration; 2] = [Duration::from_millis(15), Duration::from_millis(60)];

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

/// The open window.
pub(crate) struct Screen {
    pub canvas: Gpu,
    subscriber: usize,
    frame_began: Instant,
    /// Seconds that the last frame took.
    pub elapsed: f64,
}

impl Screen {
    pub fn new() -> Self {
        Self {
            canvas: Gpu::new(),
            subscriber: macroquad::input::utils::register_input_subscriber(),
            frame_began: Instant::now(),
            elapsed: 0.0,
        }
    }

    pub fn size(&self) -> Vec2 {
        vec2(window::screen_width(), window::screen_height())
    }

    /// What the user has done since the last call, in order.
    pub fn inputs(&self) -> Vec<Input> {
        input::gather(self.subscriber)
    }

    pub async fn present(&mut self, is_still: bool) {
        self.canvas.flush();
        window::next_frame().await;
        let shortest = FRAME[usize::from(is_still)];
        std::thread::sleep(shortest.saturating_sub(self.frame_began.elapsed()));
        self.elapsed = self.frame_began.elapsed().as_secs_f64();
        self.frame_began = Instant::now();
    }
}
