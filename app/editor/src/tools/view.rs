//! From the plan's metres to pixels, in double precision for the sake of survey grids.

use super::geometry::Bounds;
use glam::{DVec2, Vec2, dvec2};
use outflow_draw::{
    canvas::{Rect, Transform},
    plan::Drawing,
};

/// The least and the most pixels a metre.
const SCALES: [f64; 2] = [0.02, 2000.0];
/// Pixels within which the pointer is on something.
const REACH: f64 = 8.0;
/// Pixels round a plan that is fitted, for its labels.
const MARGIN: f32 = 70.0;

#[derive(Clone, Copy)]
pub(super) struct View {
    pub rect: Rect,
    /// The point in the middle of `rect`.
    pub centre: DVec2,
    /// Pixels a metre.
    pub scale: f64,
}

impl Default for View {
    fn default() -> Self {
        Self {
            rect: Rect::new(0.0, 0.0, 800.0, 600.0),
            centre: dvec2(10.0, 6.0),
            scale: 30.0,
        }
    }
}

impl View {
    pub fn pixel(&self, point: DVec2) -> Vec2 {
        self.rect.centre() + ((point - self.centre) * dvec2(self.scale, -self.scale)).as_vec2()
    }

    pub fn point(&self, pixel: Vec2) -> DVec2 {
        self.centre + (pixel - self.rect.centre()).as_dvec2() / dvec2(self.scale, -self.scale)
    }

    pub fn transform(&self, drawing: &Drawing) -> Transform {
        let middle = drawing.local(self.centre);
        Transform::centring(middle, self.rect.centre(), self.scale as f32)
    }

    /// What is in sight, and a little more.
    pub fn bounds(&self) -> Bounds {
        let rect = self.rect.grown(10.0);
        Bounds::around([self.point(rect.min), self.point(rect.max)])
    }

    /// Metres within which the pointer is on something.
    pub fn reach(&self) -> f64 {
        REACH / self.scale
    }

    /// Metres between the lines of the grid.
    pub fn grid(&self) -> f64 {
        let steps = [0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0, 100.0];
        (steps.into_iter().find(|&step| step >= self.reach())).unwrap_or(500.0)
    }

    /// The round number of metres that is next below a pixel.
    pub fn resolution(&self) -> f64 {
        let steps = [1.0, 0.1, 0.01];
        (steps.into_iter().find(|step| step * self.scale <= 1.0)).unwrap_or(0.001)
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.centre = self.point(self.rect.centre() - pixels);
    }

    pub fn zoom(&mut self, about: Vec2, factor: f32) {
        let held = self.point(about);
        self.scale = (self.scale * f64::from(factor)).clamp(SCALES[0], SCALES[1]);
        self.centre += held - self.point(about);
    }

    pub fn fit(&mut self, bounds: Bounds) {
        let size = self.rect.size();
        let room = (size - 2.0 * MARGIN).max(size / 2.0).as_dvec2();
        let scale = (room / bounds.size().max(DVec2::splat(4.0))).min_element();
        self.scale = scale.clamp(SCALES[0], SCALES[1]);
        self.centre = bounds.centre();
    }
}
