//! One moment of a run, on any canvas.

mod axonometric;
mod colouring;
mod column;
mod curve;
mod density;
mod floors;
mod overlays;
mod people;
mod sidebar;

pub use colouring::Colouring;
pub use column::Column;
pub use curve::clock;
pub use sidebar::sidebar_width;

use crate::{
    canvas::Canvas,
    plan::{Layout, OnPlan},
    record::{Details, Frame, History, Run},
    theme,
};
use glam::Vec2;

/// How a building is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// From above, with its storeys side by side.
    #[default]
    Plan,
    /// From a side, with its storeys stacked.
    ThreeD,
}

impl View {
    /// Every view.
    pub const ALL: [Self; 2] = [Self::Plan, Self::ThreeD];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plan => "plan",
            Self::ThreeD => "3d",
        }
    }
}

/// Something drawn over the floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// Where people have just been.
    Trails,
    /// Where they are going.
    Paths,
    /// The rooms and doorways.
    Network,
    /// People a square metre.
    Density,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: [Self; 4] = [Self::Trails, Self::Paths, Self::Network, Self::Density];

    /// Its name on the command line and on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trails => "trails",
            Self::Paths => "paths",
            Self::Network => "network",
            Self::Density => "density",
        }
    }
}

/// How a run is shown.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// What people's colours mean.
    pub colouring: Colouring,
    /// What is drawn under them.
    pub overlays: Vec<Overlay>,
}

impl Look {
    /// Whether an overlay is on.
    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    /// The details that it takes to draw this, and to inspect `person`.
    pub fn probe(&self, person: Option<u32>) -> crate::record::Probe {
        crate::record::Probe {
            person,
            paths: self.shows(Overlay::Paths),
        }
    }
}

/// One moment of a run, as it is to be shown.
pub struct Scene<'a> {
    /// The run.
    pub run: &'a Run,
    /// The moment.
    pub frame: &'a Frame,
    /// What led up to it.
    pub history: &'a History,
    /// Paths and the selected person's inspection.
    pub details: &'a Details,
    /// Colours and overlays.
    pub look: &'a Look,
    /// Where the storeys go in plan.
    pub layout: &'a Layout,
    /// Whether each gate is shown as open.
    pub open: &'a [bool],
    /// The selected person.
    pub selected: Option<u32>,
    /// Seconds by which people are moved on along their velocity, to glide between steps.
    pub ahead: f32,
    /// Seconds that the curve's axis covers.
    pub span: f64,
}

impl Scene<'_> {
    /// Paints the building and the people. It may spill beyond the view, so what surrounds that
    /// is painted afterwards.
    pub fn plan(&self, canvas: &mut dyn Canvas) {
        let (drawing, layout) = (&*self.run.drawing, self.layout);
        drawing.paint_floors(canvas, layout);
        let rooms = (self.look.shows(Overlay::Network)).then(|| self.run.model.building());
        rooms.inspect(|building| drawing.paint_rooms(canvas, layout, building));
        drawing.paint_cars(canvas, layout, &self.frame.cars);
        overlays::lay(&mut OnPlan { canvas, layout }, self);
        drawing.paint_walls(canvas, layout);
        drawing.paint_gates(canvas, layout, self.open, theme::DOOR);
        people::paint(canvas, self);
        let setup = self.run.model.setup();
        drawing.paint_signs(canvas, layout, setup);
        rooms.inspect(|building| drawing.name_rooms(canvas, layout, building));
        drawing.paint_names(canvas, layout, (self.open, &self.stopped()), Some(setup));
        overlays::selected_path(&mut OnPlan { canvas, layout }, self);
        if let Some(dot) = self.selected.and_then(|id| self.frame.person(id))
            && let Some(disc) = self.disc(dot)
        {
            let to_pixels = |way: Vec2| way.with_y(-way.y);
            overlays::selection(canvas, self, (dot, disc), (layout.scale, to_pixels));
        }
    }

    /// The indices among the stairs of the escalators that no longer run.
    fn stopped(&self) -> Vec<usize> {
        let stops = self.run.model.setup().escalator_stops.iter();
        let stopped = stops.filter(|it| it.time <= self.frame.time);
        stopped.map(|it| it.stair).collect()
    }
}
