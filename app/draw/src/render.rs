//! Whole pictures and films, as the bytes of files.

use crate::{
    axonometric::{self, Projection},
    canvas::{Animation, Canvas, Raster, Rect, Svg, Video},
    plan::{Camera, Drawing, Layout},
    record::{Details, Frame, History, Live, Playback, Run},
    scene::{self, Look, Overlay, Scene},
    theme,
};
use glam::{UVec2, Vec2, vec2};
use outflow_building::{Building, Problem};
use outflow_engine::{Fault, Setup, Simulation};
use std::{io, sync::Arc};

/// Larger pictures than this enlarge their text and lines in proportion.
const FULL_SIZE: Vec2 = vec2(1600.0, 900.0);
/// Seconds that a film lasts at most, unless its speed is given.
const FILM_LENGTH: f64 = 15.0;
const MOST_FRAMES: f64 = 10_000.0;
/// Hundredths of a second for which a film's last frame stays.
const HOLD: u16 = 200;
/// Bytes of past frames for trails.
const HISTORY: usize = 128 << 20;

/// A kind of still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Pixels.
    Png,
    /// Vectors.
    Svg,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The people do not fit.
    #[error("{0}")]
    Placing(#[from] Problem),
    /// A behaviour failed.
    #[error("{0}")]
    Fault(#[from] Fault),
    /// Stored trajectories are damaged.
    #[error("{0}")]
    Recording(String),
    /// A film would be too long.
    #[error("the film would have {0} frames, past the limit of 10000; raise --speed")]
    TooLong(u64),
    /// It was no longer wanted.
    #[error("interrupted")]
    Cancelled,
    /// The picture could not be encoded.
    #[error("{0}")]
    Encoding(#[from] io::Error),
}

/// The pace of a film.
#[derive(Clone, Copy, Debug)]
pub struct Film {
    /// Frames a second, from 1 to 50.
    pub fps: f64,
    /// Simulated seconds a second; by default enough for a film of 15 s.
    pub speed: Option<f64>,
    /// Seconds from the start at which it ends; by default the run's end.
    pub until: Option<f64>,
}

/// What to draw.
pub struct Picture {
    /// Width and height in pixels.
    pub size: UVec2,
    /// Colours and overlays.
    pub look: Look,
    /// The only storey to draw in plan.
    pub storey: Option<usize>,
    /// For 3D in place of the plan.
    pub camera: Option<axonometric::Camera>,
}

impl Picture {
    /// A building with nobody in it, its drawing, and the setup that it is of.
    pub fn map(
        &self,
        (building, drawing, setup): (&Building, &Drawing, &Setup),
        format: Format,
    ) -> Result<Vec<u8>, Error> {
        let open = Vec::from_iter(building.gates().iter().map(|gate| gate.open));
        let rooms = self.look.shows(Overlay::Network).then_some(building);
        if let Some(camera) = self.camera {
            let projection = Projection::new(drawing, camera, self.area());
            return self.encode(format, |canvas| {
                drawing.paint_empty(canvas, &projection, &open, (Some(setup), rooms));
            });
        }
        let layout = Layout::new(drawing, Camera::fitting(self.storey), self.area());
        self.encode(format, |canvas| {
            drawing.paint_floors(canvas, &layout);
            rooms.inspect(|building| drawing.paint_rooms(canvas, &layout, building));
            drawing.paint_walls(canvas, &layout);
            drawing.paint_gates(canvas, &layout, &open, theme::DOOR);
            drawing.paint_setup(canvas, &layout, setup);
            rooms.inspect(|building| drawing.name_rooms(canvas, &layout, building));
            drawing.paint_names(canvas, &layout, (&open, &[]), Some(setup));
        })
    }

    /// The run after `time` seconds, or at its end if that is sooner, and the time that is shown.
    pub fn still(&self, run: &Run, time: f64, format: Format) -> Result<(Vec<u8>, f64), Error> {
        let mut renderer = Renderer::new(self, run)?;
        let frame = renderer.advance(run.tick_at(time))?;
        let span = frame.time.max(10.0);
        let bytes = self.encode(format, |canvas| renderer.paint(canvas, &frame, span))?;
        Ok((bytes, frame.time))
    }

    /// The present moment of a simulation of the run.
    pub fn live(
        &self,
        run: &Run,
        simulation: &Simulation,
        past: &mut Live,
        format: Format,
    ) -> Result<Vec<u8>, Error> {
        let (frame, details) = past.read(run, simulation, self.look.probe(None));
        let moment = (&*frame, &past.history, &details);
        self.encode(format, |canvas| {
            self.paint(canvas, run, moment, frame.time.max(10.0))
        })
    }

    /// The run as a GIF, and the time at which that ends.
    pub fn film(&self, run: &Run, film: Film) -> Result<(Vec<u8>, f64), Error> {
        let delay = (100.0 / film.fps).round();
        let mut animation = Animation::new(self.size)?;
        let end = self.frames(run, film, delay / 100.0, |rgba, is_last| {
            animation.push(rgba, if is_last { HOLD } else { delay as u16 })
        })?;
        Ok((animation.finish()?, end))
    }

    /// The run as an MP4, and the time at which that ends. It needs the program ffmpeg.
    pub fn video(&self, run: &Run, film: Film) -> Result<(Vec<u8>, f64), Error> {
        let held = (film.fps * f64::from(HOLD) / 100.0).round() as u32;
        let mut video = Video::new(self.size, film.fps)?;
        let end = self.frames(run, film, film.fps.recip(), |rgba, is_last| {
            (0..if is_last { held } else { 1 }).try_for_each(|_| video.push(rgba))
        })?;
        Ok((video.finish()?, end))
    }

    /// Hands over the pixels of frames that stay for `delay` seconds, each with whether it is the
    /// last, and gives the time of that.
    fn frames(
        &self,
        run: &Run,
        film: Film,
        delay: f64,
        mut push: impl FnMut(&[u8], bool) -> io::Result<()>,
    ) -> Result<f64, Error> {
        // A first pass finds the end, which sets the pace and the curve's axis.
        let mut scout = Playback::new(run)?;
        let last = film.until.map_or(u32::MAX, |time| run.tick_at(time));
        while scout.tick() < last && !scout.is_over() {
            scout.step()?;
        }
        let (last, end) = (scout.tick(), scout.time());
        drop(scout);

        let speed = film.speed.unwrap_or((end / FILM_LENGTH).ceil().max(1.0));
        let interval = speed * delay;
        let frames = (end / interval - 1e-6).ceil();
        if frames > MOST_FRAMES {
            return Err(Error::TooLong(frames as u64));
        }
        let mut renderer = Renderer::new(self, run)?;
        let mut raster = Raster::new(self.size, self.zoom());
        for count in 0..=frames as u32 {
            let frame = renderer.advance(run.tick_at(f64::from(count) * interval).min(last))?;
            renderer.paint(&mut raster, &frame, end.max(1.0));
            push(raster.rgba(), count == frames as u32)?;
        }
        Ok(end)
    }

    fn paint(
        &self,
        canvas: &mut dyn Canvas,
        run: &Run,
        (frame, history, details): (&Frame, &History, &Details),
        span: f64,
    ) {
        let (mut view, mut side) = (self.area(), self.area());
        view.max.x -= scene::sidebar_width(view.max.x);
        side.min.x = view.max.x;
        let scene = Scene {
            run,
            frame,
            history,
            details,
            look: &self.look,
            layout: &Layout::new(&run.drawing, Camera::fitting(self.storey), view),
            open: &frame.open,
            selected: None,
            ahead: 0.0,
            span,
        };
        match self.camera {
            Some(camera) => scene.axonometric(canvas, &Projection::new(&run.drawing, camera, view)),
            None => scene.plan(canvas),
        }
        scene.summary(&mut scene.sidebar(canvas, side, 0.0), false);
    }

    fn zoom(&self) -> f32 {
        (self.size.as_vec2() / FULL_SIZE).min_element().max(1.0)
    }

    fn area(&self) -> Rect {
        Rect::around([Vec2::ZERO, self.size.as_vec2() / self.zoom()])
    }

    fn encode(&self, format: Format, paint: impl Fn(&mut dyn Canvas)) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Png => {
                let mut raster = Raster::new(self.size, self.zoom());
                paint(&mut raster);
                raster.png()?
            }
            Format::Svg => {
                let mut svg = Svg::new(2);
                paint(&mut svg);
                svg.file("outflow", self.size.as_vec2(), self.zoom())
                    .into_bytes()
            }
        })
    }
}

/// A run on its way through a picture's moments.
struct Renderer<'a> {
    picture: &'a Picture,
    run: &'a Run,
    playback: Playback,
    history: History,
}

impl<'a> Renderer<'a> {
    fn new(picture: &'a Picture, run: &'a Run) -> Result<Self, Error> {
        Ok(Self {
            picture,
            run,
            playback: Playback::new(run)?,
            history: History::new(HISTORY),
        })
    }

    fn advance(&mut self, tick: u32) -> Result<Frame, Error> {
        let has_trails = self.picture.look.shows(Overlay::Trails)
            || self.run.appearances.iter().any(|it| it.trail > 0.0);
        while self.playback.tick() < tick && !self.playback.is_over() {
            if has_trails && self.history.wants(self.playback.tick()) {
                self.history.keep(&Arc::new(self.playback.frame()));
            }
            self.playback.step()?;
            self.history.note(self.playback.progress());
        }
        Ok(self.playback.frame())
    }

    fn paint(&self, canvas: &mut dyn Canvas, frame: &Frame, span: f64) {
        let details = self.playback.details(self.picture.look.probe(None));
        (self.picture).paint(canvas, self.run, (frame, &self.history, &details), span);
    }
}
