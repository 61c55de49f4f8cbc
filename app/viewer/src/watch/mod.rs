//! The panels round a run that plays, and what input does to it.

mod action;
mod bars;
mod inspector;
mod messages;
mod pointer;
mod timeline;

use crate::{
    screen::{Content, Gpu},
    session::Session,
    widgets::{self, PlanArea},
};
use action::Action;
use egui_macroquad::egui::{self, Context, Frame, ScrollArea, SidePanel};
use glam::Vec2;
use outflow_draw::{
    axonometric::{self, Projection, Target},
    canvas::{Canvas, Rect},
    plan::{Camera, Layout},
    scene::{self, Look, Scene},
    theme,
};

/// What the user asks of the window that the run plays in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Request {
    /// To keep the exits and doors that they have closed and opened.
    Save,
    /// To go back to editing.
    Back,
    Quit,
}

/// The sidebar is a part of the picture, as in `render`. egui gives it room and scrolls it.
struct Sidebar {
    area: Rect,
    /// Pixels by which it is moved up.
    scroll: f32,
    /// Pixels that it took when it was last painted.
    height: f32,
}

pub(crate) struct Viewer {
    pub session: Session,
    pub look: Look,
    camera: Camera,
    /// The camera of the 3D view, while that is shown.
    pub orbit: Option<axonometric::Camera>,
    pub request: Option<Request>,
    selected: Option<u32>,
    area: PlanArea,
    sidebar: Sidebar,
    hovered: Option<Target>,
    /// Where the button went down on the plan, while that may yet be a click.
    pressed_at: Option<Vec2>,
    is_scrubbing: bool,
    /// Seconds that the timeline covers.
    span: f64,
}

impl Viewer {
    pub fn new(
        session: Session,
        look: Look,
        storey: Option<usize>,
        orbit: Option<axonometric::Camera>,
    ) -> Self {
        Self {
            span: timeline::span(&session.player),
            session,
            look,
            camera: Camera::fitting(storey),
            orbit,
            request: None,
            selected: None,
            area: PlanArea::default(),
            sidebar: Sidebar {
                area: Rect::new(0.0, 0.0, 1.0, 1.0),
                scroll: 0.0,
                height: 0.0,
            },
            hovered: None,
            pressed_at: None,
            is_scrubbing: false,
        }
    }

    /// Lays out its panels in what others have left. It takes no keys unless it `is_listening`.
    pub fn show_panels(&mut self, context: &Context, is_listening: bool) {
        self.keys(context);
        self.timeline(context);
        self.sidebar(context);
        self.tabs(context);
        for gesture in self.area.show(context) {
            if is_listening {
                self.follow(gesture);
            }
        }
        self.messages(context);
    }

    fn sidebar(&mut self, context: &Context) {
        let width = scene::sidebar_width(context.screen_rect().width());
        let panel = SidePanel::right("sidebar").frame(Frame::NONE);
        let panel = panel.resizable(false).show_separator_line(false);
        panel.exact_width(width).show(context, |ui| {
            self.sidebar.area = widgets::rect(ui.max_rect());
            let scrolled = ScrollArea::vertical().id_salt(self.selected);
            let size = egui::vec2(0.0, self.sidebar.height);
            let scrolled = (scrolled.auto_shrink(false)).show(ui, |ui| ui.allocate_space(size));
            self.sidebar.scroll = scrolled.state.offset.y.round();
        });
    }

    fn is_moving(&self) -> bool {
        self.session.is_playing && !self.session.player.frame.is_over
    }

    fn layout(&self) -> Layout {
        let drawing = &self.session.player.run.drawing;
        Layout::new(drawing, self.camera, self.area.view)
    }

    /// Paints the plan and the sidebar, and gives the pixels that are left under that.
    fn paint_scene(&self, canvas: &mut dyn Canvas) -> f32 {
        let (player, layout) = (&self.session.player, &self.layout());
        let drawing = &player.run.drawing;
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
        match self.orbit {
            Some(it) => scene.axonometric(canvas, &Projection::new(drawing, it, layout.view)),
            None => scene.plan(canvas),
        }
        if let (Some(Target::Gate(gate)), None) = (self.hovered, self.orbit) {
            let line = drawing.gates[gate].pixels(layout);
            canvas.lines(line.as_slice(), 12.0, theme::ACCENT.faded(0.3));
        }
        let mut column = scene.sidebar(canvas, self.sidebar.area, self.sidebar.scroll);
        match self.selected {
            Some(id) => inspector::paint(&mut column, &scene, id),
            None => scene.summary(&mut column, true),
        }
        column.free.size().y
    }
}

impl Content for Viewer {
    fn panels(&mut self, context: &Context) {
        self.show_panels(context, true);
        if self.request.take_if(|it| *it != Request::Quit) == Some(Request::Save) {
            self.session.save();
        }
    }

    fn advance(&mut self, elapsed: f64) {
        let elapsed = if self.is_scrubbing { 0.0 } else { elapsed };
        self.session.update(elapsed, self.look.probe(self.selected));
        // A reload may have taken the storey away.
        let storeys = self.session.player.run.drawing.storeys.len();
        self.camera.storey.take_if(|storey| *storey >= storeys);
        if let Some(orbit) = &mut self.orbit {
            orbit.top = self.camera.storey;
        }
        if !self.is_scrubbing {
            self.span = timeline::span(&self.session.player);
        }
        let pointer = self.area.hover.filter(|_| self.area.held.is_none());
        self.hovered = pointer.and_then(|at| self.target(at));
    }

    fn paint(&mut self, canvas: &mut Gpu) {
        let spare = self.paint_scene(canvas);
        let sidebar = &mut self.sidebar;
        sidebar.height = sidebar.area.size().y + sidebar.scroll - spare - 8.0;
    }

    fn is_still(&self) -> bool {
        !self.is_moving() && self.session.player.has_caught_up()
    }

    fn close(&mut self) {
        self.request = Some(Request::Quit);
    }

    fn is_closed(&self) -> bool {
        self.request == Some(Request::Quit)
    }
}
