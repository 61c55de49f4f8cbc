//! From the building to the picture.

use super::{Camera, camera::within, names, painter::THICKNESS, walls::GATE_HEIGHT};
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect, Transform},
    plan::Drawing,
};
use glam::{Vec2, Vec3, vec2};

/// Pixels round the building for labels, beside those for the names of the storeys.
const MARGIN: Vec2 = vec2(22.0, 26.0);

/// The picture's directions in the building.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub right: Vec2,
    /// The sine and the cosine of the tilt.
    pub sine: f32,
    pub cosine: f32,
}

impl Axes {
    pub fn new([azimuth, tilt]: [f32; 2]) -> Self {
        let (sine, cosine) = libm::sincosf(within(tilt, Camera::TILTS).to_radians());
        Self {
            right: Vec2::from_angle(azimuth.to_radians()),
            sine,
            cosine,
        }
    }

    /// In plan, from the eye.
    #[inline]
    pub fn away(self) -> Vec2 {
        self.right.perp()
    }

    /// Across and down the picture.
    #[inline]
    pub fn flat(self, vector: Vec3) -> Vec2 {
        let (at, height) = (vector.truncate(), vector.z);
        let up = self.away().dot(at) * self.sine + height * self.cosine;
        vec2(self.right.dot(at), -up)
    }

    /// The vector in the picture's plane that is so far across and down it.
    pub fn vector(self, Vec2 { x, y }: Vec2) -> Vec3 {
        (self.right * x - self.away() * self.sine * y).extend(-self.cosine * y)
    }
}

/// A building in a view. Its *points* are the drawing's metres with the storeys pulled apart.
pub struct Projection {
    /// The pixels that the building may use.
    pub view: Rect,
    /// Pixels a metre, across the picture.
    pub scale: f32,
    pub(super) axes: Axes,
    pub(super) spread: f32,
    /// The point in the middle of the view.
    middle: Vec3,
    /// How many storeys are shown, from the lowest.
    pub(super) storeys: usize,
    /// Whether each floor and flight is.
    shown: Vec<bool>,
    /// The elevation of the lowest storey that is not.
    pub(super) ceiling: f32,
}

impl Projection {
    /// Takes little time, after the first for a drawing.
    pub fn new(drawing: &Drawing, camera: Camera, view: Rect) -> Self {
        let (all, spread) = (
            drawing.storeys.len(),
            within(camera.spread, Camera::SPREADS),
        );
        let storeys = camera.top.map_or(all, |top| all.min(top + 1));
        let mut shown = vec![false; drawing.surfaces.len()];
        for surface in drawing.storeys[..storeys].iter().flat_map(|it| it.shown()) {
            shown[surface] = true;
        }
        let corners = drawing.relief().corners.iter().zip(&shown);
        let corners = corners.filter(|it| *it.1).flat_map(|it| it.0);
        let points = corners
            .flat_map(|at| [-THICKNESS, GATE_HEIGHT].map(|up| at.with_z(at.z * spread + up)));
        let mut points = Vec::from_iter(points);
        points.extend(points.is_empty().then_some(Vec3::ZERO));

        let fitted = Axes::new(camera.fitted);
        let extent = Rect::around(points.iter().map(|&at| fitted.flat(at)));
        let margin = MARGIN.min(view.size() / 8.0);
        let mut room = Rect::around([view.min + margin, view.max - margin]);
        room.min.x += names::width(drawing, view).unwrap_or(0.0);
        let fit = (room.size().max(Vec2::ONE) / extent.size().max(Vec2::ONE)).min_element();
        // An orbit is about the building's own middle, and not some other point behind that pixel.
        let [low, high] =
            [Vec3::min, Vec3::max].map(|end| points.iter().copied().fold(points[0], end));
        let middle = low.midpoint(high);
        let middle = middle + fitted.vector(extent.centre() - fitted.flat(middle));
        Self {
            view,
            scale: fit * camera.zoom,
            axes: Axes::new([camera.azimuth, camera.tilt]),
            spread,
            middle: middle + (fitted.vector(view.centre() - room.centre()) + camera.focus) / fit,
            storeys,
            shown,
            ceiling: (drawing.storeys.get(storeys)).map_or(f32::INFINITY, |it| it.elevation as f32),
        }
    }

    /// The pixel of a point of the drawing at an elevation, both in metres.
    pub(crate) fn pixel_of(&self, at: Vec2, elevation: f32) -> Vec2 {
        self.pixel(self.point(at.extend(elevation)))
    }

    /// The point of a place with its true elevation.
    #[inline]
    pub(crate) fn point(&self, at: Vec3) -> Vec3 {
        at.with_z(at.z * self.spread)
    }

    #[inline]
    pub(crate) fn pixel(&self, point: Vec3) -> Vec2 {
        self.view.centre() + self.axes.flat(point - self.middle) * self.scale
    }

    /// Across and down the picture, in metres, for a vector in plan.
    pub(crate) fn direction(&self, vector: Vec2) -> Vec2 {
        self.axes.flat(vector.extend(0.0))
    }

    /// What lies under a pixel at the height of a point.
    pub(super) fn under(&self, pixel: Vec2, height: f32) -> Vec2 {
        let point = self.middle + self.axes.vector((pixel - self.view.centre()) / self.scale);
        let behind = (point.z - height) * self.axes.cosine / self.axes.sine;
        point.truncate() + self.axes.away() * behind
    }

    #[inline]
    pub(crate) fn shows(&self, surface: usize) -> bool {
        self.shown.get(surface).is_some_and(|&shown| shown)
    }

    /// Whether any of a level rectangle at the height of a point may be in view.
    pub(super) fn may_show(&self, area: Rect, height: f32) -> bool {
        let pixels = Rect::around(area.corners().map(|at| self.pixel(at.extend(height))));
        (pixels.grown(GATE_HEIGHT * self.scale + 8.0)).overlaps(self.view)
    }

    /// Fills a level area at the height of a point.
    pub(super) fn fill(
        &self,
        canvas: &mut dyn Canvas,
        area: &Polygons,
        height: f32,
        colour: Colour,
    ) {
        let area = area.mapped(|at| self.pixel(at.extend(height)) * vec2(1.0, -1.0));
        canvas.fill(&area, Transform::at(Vec2::ZERO), colour);
    }

    /// The colour of an upright side that faces along a unit vector, in light from the left.
    pub(super) fn lit(&self, colour: Colour, facing: Vec2) -> Colour {
        colour.lit(0.88 - 0.12 * self.axes.right.dot(facing))
    }

    /// Whether a side that has its solid on its left faces the eye.
    pub(super) fn faces(&self, [from, to]: [Vec2; 2]) -> bool {
        self.axes.right.dot(to - from) > 0.0
    }
}
