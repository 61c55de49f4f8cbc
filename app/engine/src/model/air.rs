//! The fire as pictures and results read it.

use super::Model;
use crate::environment::Spot;
use glam::{DVec2, Vec2};
use outflow_building::Ground;
use outflow_fire::Field;

/// Square cells over a floor or a flight in plan, at which the air can be read.
pub struct AirGrid {
    /// Row by row from the south-west; none for a cell that is off the surface.
    spots: Vec<Option<Spot>>,
}

impl AirGrid {
    /// `corner` is the south-west one in plan, `side` is in metres, and `counts` are columns and rows.
    pub fn new(
        model: &Model,
        surface: usize,
        corner: DVec2,
        side: f64,
        counts: [usize; 2],
    ) -> Self {
        let (building, [columns, rows]) = (model.building(), counts);
        let (sheet, mut spots) = (&building.sheets()[surface], vec![None; columns * rows]);
        let middle = |cell: usize| {
            corner + (DVec2::new((cell % columns) as f64, (cell / columns) as f64) + 0.5) * side
        };
        let on_surface = |at: Vec2| {
            building
                .space_at(surface, at)
                .map(|_| Spot::new(surface, at))
        };
        if !matches!(sheet.ground, Ground::Slope(_)) {
            for (cell, spot) in spots.iter_mut().enumerate() {
                *spot = on_surface(sheet.from_plan(middle(cell)));
            }
            return Self { spots };
        }
        // A flight's sheet need not have its shape in plan, so each cell takes the nearest of its points.
        let (step, mut misses) = (side as f32 / 4.0, vec![f64::MAX; spots.len()]);
        let Some(bounds) = geo::BoundingRect::bounding_rect(&sheet.outline) else {
            return Self { spots };
        };
        let low = Vec2::new(bounds.min().x as f32, bounds.min().y as f32);
        let steps = (Vec2::new(bounds.width() as f32, bounds.height() as f32) / step)
            .ceil()
            .as_uvec2();
        let points = (0..steps.y).flat_map(|y| (0..steps.x).map(move |x| glam::uvec2(x, y)));
        for spot in points.filter_map(|it| on_surface(low + (it.as_vec2() + 0.5) * step)) {
            let point = spot.to_plan(building).truncate();
            let [column, row] = ((point - corner) / side).to_array().map(|it| it as usize);
            let cell = row.min(rows - 1) * columns + column.min(columns - 1);
            if point.distance(middle(cell)) < misses[cell] {
                (misses[cell], spots[cell]) = (point.distance(middle(cell)), Some(spot));
            }
        }
        Self { spots }
    }

    /// The extinction coefficient of each cell in 1/m, so many seconds from the start.
    pub fn extinction(&self, model: &Model, time: f64) -> impl Iterator<Item = Option<f32>> {
        let now = model.smoke.at(time);
        self.spots
            .iter()
            .map(move |&spot| Some(now.extinction(spot?)))
    }

    /// Seconds from the start at which each cell's air first passes a limit; infinite for never.
    pub fn untenable_from(&self, model: &Model) -> impl Iterator<Item = Option<f64>> {
        let time =
            |spot| (model.smoke).untenable_from(spot, model.smoke.limits_at(spot).0, f64::INFINITY);
        self.spots.iter().map(move |spot| spot.map(time))
    }

    /// Whether anything is known of the air in each cell.
    pub fn is_known(&self, model: &Model) -> impl Iterator<Item = bool> {
        let is_known = |spot: Spot| {
            let field = model
                .computed_fire()
                .filter(|_| model.smoke.plumes.is_empty());
            field.is_none_or(|field| field.covers(spot.sheet as usize, spot.at))
        };
        self.spots
            .iter()
            .map(move |spot| spot.is_some_and(is_known))
    }
}

impl Model {
    /// Whether it has a hazard or a computed fire.
    pub fn has_fire(&self) -> bool {
        self.smoke.exists()
    }

    /// The results of a fire model, as they were sampled.
    pub fn computed_fire(&self) -> Option<&Field> {
        Some(&self.smoke.computed.as_ref()?.field)
    }

    /// Seconds from the start until which those who stay inside are held to the limits.
    pub fn fire_horizon(&self) -> f64 {
        self.smoke.horizon(self.setup.settings.max_time)
    }

    /// The names of the quantities that neither the computed fire nor any hazard gives.
    pub fn missing_quantities(&self) -> Vec<String> {
        let hazards = &self.setup.hazards;
        let mut missing = match (self.computed_fire(), hazards.first()) {
            (Some(field), _) => field.provenance.missing.clone(),
            (None, first) => first
                .iter()
                .flat_map(|it| &it.unstated)
                .map(|&it| it.into())
                .collect(),
        };
        missing.retain(|name| {
            hazards
                .iter()
                .all(|it| it.unstated.contains(&name.as_str()))
        });
        missing
    }
}
