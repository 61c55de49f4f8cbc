//! What a scenario adds to its building: places, gauges and signs.

use super::{Drawing, Label, Layout, OnPlan, Spot, Underfoot};
use crate::{
    canvas::{Canvas, Polygons, Rect, Transform},
    theme,
};
use glam::{Vec2, vec2};
use outflow_engine::{Gauge, GaugeShape, Setup, Sign};
use outflow_sdk::PlaceKind;

/// Pixels of a dash in a gauge's line with the gap after it, and the most dashes in one side.
const DASH: f32 = 9.0;
const MOST_DASHES: f32 = 200.0;
/// Pixels from the middle of a sign to its side.
pub(crate) const SIGN_REACH: f32 = 6.0;

impl Drawing {
    /// Paints the places, the gauges and the signs on a plan.
    pub(crate) fn paint_setup(&self, canvas: &mut dyn Canvas, layout: &Layout, setup: &Setup) {
        let mut ground = OnPlan { canvas, layout };
        self.lay_places(&mut ground, setup);
        self.lay_gauges(&mut ground, setup);
        self.paint_signs(canvas, layout, setup);
    }

    pub(crate) fn lay_places(&self, ground: &mut dyn Underfoot, setup: &Setup) {
        for place in &setup.places {
            let area = self.polygons(&place.area);
            let colour = match place.kind {
                PlaceKind::Refuge => theme::REFUGE,
                _ => theme::PLACE,
            };
            ground.fill(place.floor, &area, colour);
            ground.name(place.floor, area.bounds(), &place.name);
        }
    }

    /// A gauge is a dashed line, since it stops nobody.
    pub(crate) fn lay_gauges(&self, ground: &mut dyn Underfoot, setup: &Setup) {
        for gauge in &setup.gauges {
            let mut dashes = Vec::new();
            for [from, to] in self.sides(gauge) {
                let count = (from.distance(to) * ground.scale() / DASH).ceil();
                let count = count.clamp(1.0, MOST_DASHES);
                let spot = |dashes: f32| from.lerp(to, dashes / (count - 0.5));
                let ends = |dash: u16| [0.0, 0.5].map(|part| spot(f32::from(dash) + part));
                let ends = (0..count as u16).map(ends);
                dashes.extend(ends.map(|ends| ends.map(|end| self.spot(gauge.surface, end))));
            }
            ground.lines(&dashes, 2.0, theme::GAUGE);
        }
    }

    fn sides(&self, gauge: &Gauge) -> Vec<[Vec2; 2]> {
        match &gauge.shape {
            GaugeShape::Line(line) => vec![self.line(*line)],
            GaugeShape::Area(area) => self.polygons(area).sides().collect(),
        }
    }

    pub(crate) fn paint_signs(&self, canvas: &mut dyn Canvas, layout: &Layout, setup: &Setup) {
        for sign in &setup.signs {
            if let Some(transform) = layout.place(sign.floor) {
                let facing = sign.facing.map(|it| it.as_vec2() * vec2(1.0, -1.0));
                paint_sign(canvas, transform.apply(self.local(sign.at)), facing);
            }
        }
    }

    /// The names of the gauges and the signs. `pixel` gives a spot's place if it is shown, when it
    /// is on the floor or a sign that hangs over it.
    pub(crate) fn setup_labels(
        &self,
        setup: &Setup,
        pixel: impl Fn(Spot, bool) -> Option<Vec2>,
    ) -> Vec<Label> {
        let gauge = |gauge: &Gauge| {
            let side = *self.sides(gauge).first()?;
            let [a, b] = side.map(|end| pixel(self.spot(gauge.surface, end), false));
            let name = theme::SMALL.fit(&gauge.name, 150.0);
            Some(Label::of_line([a.or(b)?, b.or(a)?], name, theme::GAUGE))
        };
        let sign = |sign: &Sign| {
            let centre = pixel(self.spot(sign.floor, self.local(sign.at)), true)?;
            let exit = theme::SMALL.fit(&self.gates[sign.exit].name, 150.0);
            let mark = Rect::around([centre]).grown(SIGN_REACH + 2.0);
            let mut label = Label::new(mark, format!("to {exit}"), theme::SIGN);
            label.tooltip = Some(sign.name.clone());
            Some(label)
        };
        let gauges = setup.gauges.iter().filter_map(gauge);
        gauges.chain(setup.signs.iter().filter_map(sign)).collect()
    }
}

/// A plate with a white middle, and a point to the side that it is read from, given in pixels.
pub(crate) fn paint_sign(canvas: &mut dyn Canvas, centre: Vec2, facing: Option<Vec2>) {
    let ahead = facing.map_or(Vec2::Y, |it| it.with_y(-it.y)) * SIGN_REACH;
    let corners = match facing {
        Some(_) => vec![
            [-0.7, 1.0],
            [0.5, 1.0],
            [1.6, 0.0],
            [0.5, -1.0],
            [-0.7, -1.0],
        ],
        None => vec![[-0.9, 0.9], [0.9, 0.9], [0.9, -0.9], [-0.9, -0.9]],
    };
    let plate = Polygons::ring(
        corners
            .into_iter()
            .map(|it| ahead.rotate(it.into()))
            .collect(),
    );
    canvas.fill(&plate, Transform::at(centre), theme::SIGN);
    canvas.disc(centre, 2.0, theme::WHITE);
}
