//! The building in 3D: its storeys stacked, in a parallel projection from above.
//!
//! A canvas has no depth, so things are painted from the back. Seen from above, whatever hides
//! something is also higher than it. The picture is therefore cut at the level of each floor, and
//! painted level by level from the lowest: first the floor, then the flat *faces* that stand for
//! what lies between it and the next, each after those that it hides.

mod bodies;
mod camera;
mod decals;
mod flights;
mod lifts;
mod names;
mod order;
mod painter;
mod pick;
mod projection;
mod relief;
mod walls;

pub use camera::Camera;
pub use pick::Target;
pub use projection::Projection;
pub(crate) use {
    bodies::{Body, Pose},
    painter::Painter,
    relief::Relief,
};

use crate::{canvas::Canvas, plan::Drawing};
use outflow_building::Building;
use outflow_engine::Setup;

impl Drawing {
    /// Paints the building with nobody in it, and the places, gauges and signs of a setup. `open`
    /// says for each gate whether it is. It may spill beyond the view.
    pub fn paint_axonometric(
        &self,
        canvas: &mut dyn Canvas,
        projection: &Projection,
        open: &[bool],
        setup: Option<&Setup>,
    ) {
        self.paint_empty(canvas, projection, open, (setup, None));
    }

    /// The same with the rooms of a building.
    pub(crate) fn paint_empty(
        &self,
        canvas: &mut dyn Canvas,
        projection: &Projection,
        open: &[bool],
        (setup, rooms): (Option<&Setup>, Option<&Building>),
    ) {
        let mut painter = Painter::new(self, projection, rooms);
        if let Some(setup) = setup {
            self.lay_places(&mut painter.decals, setup);
            self.lay_gauges(&mut painter.decals, setup);
        }
        painter.add_building(open, &[], setup);
        painter.paint(canvas);
        self.name_axonometric(canvas, projection, (open, &[]), setup, &[]);
    }
}

#[cfg(test)]
mod tests;
