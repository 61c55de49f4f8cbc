//! A moment of a run in 3D.

use super::{Overlay, Scene, floors::Counts, overlays};
use crate::{
    axonometric::{Body, Painter, Pose, Projection},
    canvas::{Canvas, Disc},
    plan::Underfoot,
    record::{Dot, Figure, Trouble},
    theme,
};
use glam::{Vec2, Vec3};
use outflow_sdk::Kinematics;

/// Metres from which a body on wheels is a bed.
const BED: f32 = 1.6;

impl Scene<'_> {
    /// Paints the building and the people in 3D. It may spill beyond the view, as the plan does.
    pub fn axonometric(&self, canvas: &mut dyn Canvas, projection: &Projection) {
        let (drawing, setup) = (&*self.run.drawing, self.run.model.setup());
        let rooms = (self.look.shows(Overlay::Network)).then(|| self.run.model.building());
        let mut painter = Painter::new(drawing, projection, rooms);
        overlays::lay(&mut painter.decals, self);
        overlays::selected_path(&mut painter.decals, self);
        for figure in &self.frame.figures {
            self.lay_figure(&mut painter.decals, figure);
        }
        painter.add_building(self.open, &self.frame.cars, Some(setup));
        for body in self
            .frame
            .people
            .iter()
            .filter_map(|dot| self.body(projection, dot))
        {
            painter.add_body(body);
        }
        painter.paint(canvas);
        let (gates, counts) = ((self.open, &self.stopped()[..]), Counts::new(self).storeys);
        drawing.name_axonometric(canvas, projection, gates, Some(setup), &counts);
        if let Some(dot) = self.selected.and_then(|id| self.frame.person(id))
            && let Some(body) = self.body(projection, dot)
        {
            let disc = Disc {
                centre: projection.pixel(body.foot + Vec3::Z * body.height() / 2.0),
                radius: (dot.radius * projection.scale).max(2.0),
                colour: body.colour,
            };
            let to_pixels = |way| projection.direction(way);
            overlays::selection(canvas, self, (dot, disc), (projection.scale, to_pixels));
        }
    }

    fn body(&self, projection: &Projection, dot: &Dot) -> Option<Body> {
        let foot = projection.foot(dot)? + (dot.velocity * self.ahead).extend(0.0);
        let figures = &self.frame.figures;
        let figure = figures.binary_search_by_key(&dot.id, |it| it.id).ok();
        let figure = figure.map(|index| &figures[index]);
        let footprint = figure.and_then(|it| it.footprint);
        let is_in_device = figure.is_some_and(|it| it.is_in_device);
        let pose = match footprint {
            _ if dot.trouble == Some(Trouble::Fallen) => Pose::Fallen,
            Some(it) if it.kinematics == Kinematics::Omni || self.is_robot(dot) => Pose::Empty,
            Some(it) if it.length > BED => Pose::Lying,
            Some(_) => Pose::Sitting,
            None if is_in_device => Pose::Sitting,
            None => Pose::Standing,
        };
        // Those who wait are as grey as thick smoke.
        let rim = (dot.is_waiting && !self.frame.smoke.is_empty()).then_some((theme::WHITE, 1.0));
        let way = dot.velocity.normalize_or(Vec2::X);
        Some(Body {
            foot,
            radius: dot.radius,
            colour: self.look.colouring.colour(dot),
            pose,
            facing: footprint.map_or(way, |it| it.facing),
            chassis: (footprint.map(|it| it.length)).or(is_in_device.then_some(2.0 * dot.radius)),
            halo: dot.trouble.map(|it| (it.colour(), 3.2)).or(rim),
        })
    }

    fn is_robot(&self, dot: &Dot) -> bool {
        let population = &self.run.model.setup().populations[dot.population as usize];
        population.journey.goals.is_some() || population.journey.is_obstacle
    }

    /// The ring at someone's goal, and the line from one of the staff to their patient.
    fn lay_figure(&self, ground: &mut dyn Underfoot, figure: &Figure) -> Option<()> {
        let dot = self.frame.person(figure.id)?;
        if let Some((surface, centre)) = figure.goal {
            let radius = dot.radius.max(3.0 / ground.scale());
            let way = |side: u8| Vec2::from_angle(f32::from(side) * std::f32::consts::TAU / 24.0);
            let ring = (0..=24).map(|side| (surface, centre + (way(side) * radius).extend(0.0)));
            let colour = self.look.colouring.colour(dot).faded(0.6);
            ground.way(&Vec::from_iter(ring), 1.5, colour);
        }
        let (patient, width) = (self.frame.person(figure.patient?)?, ground.scale() * 0.08);
        ground.way(&[dot.spot(), patient.spot()], width.max(1.0), theme::INK);
        Some(())
    }
}
