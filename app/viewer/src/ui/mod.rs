//! What is on screen, and what input does to it.

mod action;
mod bars;
mod inspector;
mod messages;
mod pointer;
mod timeline;

use crate::{
    screen::{Input, Screen},
    session::Session,
};
use action::Action;
use glam::Vec2;
use outflow_draw::{
    canvas::{Canvas, Rect},
    plan::{Camera, Layout},
    scene::{self, Look, Scene},
};
use pointer::{Drag, Target};

/// The parts of the window.
#[derive(Clone, Copy)]
struct Areas {
    tabs: Rect,
    view: Rect,
    sidebar: Rect,
    timeline: Rect,
    keys: Rect,
}

impl Areas {
    fn new(size: Vec2) -> Self {
        const TABS: f32 = 32.0;
        const TIMELINE: f32 = 40.0;
        let keys = bars::keys_height(size.x);
        let (side, foot) = (scene::sidebar_width(size.x), size.y - keys - TIMELINE);
        Self {
            tabs: Rect::new(0.0, 0.0, size.x - side, TABS),
            view: Rect::new(0.0, TABS, size.x - side, foot - TABS),
            sidebar: Rect::new(size.x - side, 0.0, side, foot),
            timeline: Rect::new(0.0, foot, size.x, TIMELINE),
            keys: Rect::new(0.0, size.y - keys, size.x, keys),
        }
    }
}

pub(crate) struct Viewer {
    session: Session,
    look: Look,
    camera: Camera,
    selected: Option<u32>,
    /// Pixels by which the sidebar is moved up.
    scroll: f32,
    pointer: Vec2,
    drag: Option<Drag>,
    /// What could be clicked in the last frame, beside the plan.
    buttons: Vec<(Rect, Action)>,
    /// Seconds that the timeline covers.
    span: f64,
    had_input: bool,
    is_closed: bool,
}

impl Viewer {
    pub fn new(session: Session, look: Look, storey: Option<usize>) -> Self {
        Self {
            session,
            look,
            camera: Camera::fitting(storey),
            selected: None,
            scroll: 0.0,
            pointer: Vec2::NEG_ONE,
            drag: None,
            buttons: Vec::new(),
            span: 1.0,
            had_input: false,
            is_closed: false,
        }
    }

    /// Takes input, moves on and paints; false once the user has quit.
    pub fn frame(&mut self, screen: &mut Screen) -> bool {
        let areas = Areas::new(screen.size());
        let inputs = screen.inputs();
        self.had_input = !inputs.is_empty();
        for input in inputs {
            match input {
                Input::Key(key) => Action::of(key).into_iter().for_each(|it| self.act(it)),
                Input::Press(at) => self.press(at, areas),
                Input::Move(at) => self.move_to(at, areas),
                Input::Release(at) => self.release(at, areas),
                Input::Wheel(turn) => self.wheel(turn, areas),
            }
        }
        let is_scrubbing = matches!(self.drag, Some(Drag::Timeline));
        let elapsed = if is_scrubbing { 0.0 } else { screen.elapsed };
        self.session.update(elapsed, self.look.probe(self.selected));
        // A reload may have taken the storey away.
        let storeys = self.session.player.run.drawing.storeys.len();
        self.camera.storey.take_if(|storey| *storey >= storeys);
        if !is_scrubbing {
            self.span = timeline::span(&self.session.player);
        }
        self.paint(&mut screen.canvas, areas);
        !self.is_closed
    }

    /// Whether the next frame will most likely be the same.
    pub fn is_still(&self) -> bool {
        !self.had_input && !self.is_moving() && self.session.player.has_caught_up()
    }

    fn is_moving(&self) -> bool {
        self.session.is_playing && !self.session.player.frame.is_over
    }

    fn layout(&self, areas: Areas) -> Layout {
        Layout::new(&self.session.player.run.drawing, self.camera, areas.view)
    }

    fn paint(&mut self, canvas: &mut dyn Canvas, areas: Areas) {
        let layout = self.layout(areas);
        let mut buttons = Vec::new();
        self.scroll -= self.paint_scene(canvas, areas, &layout);
        self.tabs(canvas, areas.tabs, &mut buttons);
        self.timeline(canvas, areas.timeline, &mut buttons);
        self.keys(canvas, areas.keys, &mut buttons);
        self.messages(canvas, &layout);
        self.buttons = buttons;
    }

    /// Paints the plan and the sidebar, and gives the pixels by which that is scrolled too far.
    fn paint_scene(&self, canvas: &mut dyn Canvas, areas: Areas, layout: &Layout) -> f32 {
        let player = &self.session.player;
        let (open, step) = (player.open(), player.run.time_step());
        let ahead = (player.playhead - player.frame.time).clamp(-step, step);
        let state = player.state();
        let scene = Scene {
            run: &player.run,
            frame: &player.frame,
            history: &state.history,
            details: &player.details,
            look: &self.look,
            layout,
            open: &open,
            selected: self.selected,
            ahead: if self.is_moving() { ahead as f32 } else { 0.0 },
            span: self.span,
        };
        scene.plan(canvas);
        let mut column = scene.sidebar(canvas, areas.sidebar, self.scroll);
        match self.selected {
            Some(id) => inspector::paint(&mut column, &scene, id),
            None => scene.summary(&mut column, true),
        }
        let spare = column.free.size().y;
        bars::scrollbar(canvas, areas.sidebar, self.scroll, (-spare).max(0.0));
        spare.clamp(0.0, self.scroll)
    }

    fn hovered(&self, layout: &Layout) -> Option<Target> {
        (self.drag.is_none()).then(|| self.target(self.pointer, layout))?
    }
}
