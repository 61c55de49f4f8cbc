//! The few marks that pictures are made of, and the surfaces that take them.

mod animation;
mod colour;
mod font;
mod geometry;
mod polygons;
mod raster;
mod svg;
mod system_font;
mod video;

pub(crate) use animation::Animation;
pub use colour::Colour;
pub use font::{Font, Glyph};
pub use geometry::{Rect, Transform, round_up, strips};
pub use polygons::Polygons;
pub(crate) use raster::Raster;
pub use svg::{Escaped, Svg};
pub use system_font::{SystemFont, system_font};
pub(crate) use video::Video;

use glam::{Vec2, vec2};

/// Something to paint on, in pixels from the top left. Later marks cover earlier ones.
pub trait Canvas {
    /// Fills an area, which `transform` takes from metres to pixels.
    fn fill(&mut self, area: &Polygons, transform: Transform, colour: Colour);
    /// Fills rectangles, with hard edges so that they can tile.
    fn rects(&mut self, rects: &[Rect], colour: Colour);
    /// Strokes lines with round ends.
    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour);
    /// Fills discs.
    fn discs(&mut self, discs: &[Disc]);
    /// Writes one line of text from the left end of its baseline.
    fn text(&mut self, at: Vec2, text: &str, style: Font);

    /// Explains an area to whoever points at it, where the canvas can.
    fn tooltip(&mut self, _area: Rect, _text: &str) {}

    /// Fills a convex polygon.
    fn convex(&mut self, corners: &[Vec2], colour: Colour) {
        let area = Polygons::ring(corners.iter().map(|at| at.with_y(-at.y)).collect());
        self.fill(&area, Transform::at(Vec2::ZERO), colour);
    }

    /// Strokes one line with round ends.
    fn stroke(&mut self, line: [Vec2; 2], width: f32, colour: Colour) {
        self.lines(&[line], width, colour);
    }

    /// Fills one rectangle.
    fn rect(&mut self, rect: Rect, colour: Colour) {
        self.rects(&[rect], colour);
    }

    /// Fills one disc.
    fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.discs(&[Disc {
            centre,
            radius,
            colour,
        }]);
    }

    /// Fills a wide rectangle whose ends are half circles.
    fn pill(&mut self, rect: Rect, colour: Colour) {
        let half = Vec2::splat(rect.size().y / 2.0);
        self.lines(&[[rect.min + half, rect.max - half]], rect.size().y, colour);
    }

    /// Strokes the way through some points.
    fn polyline(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        let lines: Vec<_> = points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        self.lines(&lines, width, colour);
    }

    /// Strokes a circle.
    fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Colour) {
        let sides = (radius as u16).clamp(16, 96);
        let turn = std::f32::consts::TAU / f32::from(sides);
        let corner = |side| centre + Vec2::from_angle(f32::from(side) * turn) * radius;
        self.polyline(&(0..=sides).map(corner).collect::<Vec<_>>(), width, colour);
    }

    /// Writes text that ends at `right`, which is halfway up it.
    fn right_aligned(&mut self, right: Vec2, text: &str, style: Font) {
        self.text(
            right + vec2(-style.width(text), style.size * 0.36),
            text,
            style,
        );
    }

    /// Writes text in the middle of a rectangle.
    fn centred(&mut self, rect: Rect, text: &str, style: Font) {
        let offset = vec2(-style.width(text) / 2.0, style.size * 0.36);
        self.text(rect.centre() + offset, text, style);
    }
}

/// A filled circle.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    /// In pixels.
    pub centre: Vec2,
    /// In pixels.
    pub radius: f32,
    /// Its fill.
    pub colour: Colour,
}
