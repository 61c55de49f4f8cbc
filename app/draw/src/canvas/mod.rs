//! The few marks that pictures are made of, and the surfaces that take them.

mod animation;
mod font;
mod raster;
mod polygons;
mod svg;

pub(crate) use animation::Animation;
pub use font::{Glyph, Font};
pub(crate) use raster::Raster;
pub use polygons::Polygons;
pub(crate) use svg::Svg;

use glam::{Vec2, vec2};

/// Something to paint on, in pixels from the top left. Later marks cover earlier ones.
pub trait Canvas {
    /// Fills a shape, which `transform` takes from metres to pixels.
    fn fill(&mut self, shape: &Polygons, transform: Transform, colour: Colour);
    /// Fills rectangles, with hard edges so that they can tile.
    fn rects(&mut self, rects: &[Rect], colour: Colour);
    /// Strokes lines with round ends.
    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour);
    /// Fills discs.
    fn discs(&mut self, discs: &[Disc]);
    /// Writes one line of text from the left end of its baseline.
    fn text(&mut self, at: Vec2, text: &str, style: Font);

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

    /// Writes text in the middle of a rectangle.
    fn centred(&mut self, rect: Rect, text: &str, style: Font) {
        let offset = vec2(-style.width(text) / 2.0, style.size * 0.36);
        self.text(rect.centre() + offset, text, style);
    }
}

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// The same with an opacity from 0 to 1.
    pub const fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (opacity * 255.0) as u8;
        self
    }

    /// An opaque mix of `share` of this with white.
    pub fn tint(self, share: f32) -> Self {
        Self(
            self.0
                .map(|part| 255 - (f32::from(255 - part) * share) as u8),
        )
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

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the lowest coordinates.
    pub min: Vec2,
    /// The corner with the highest.
    pub max: Vec2,
}

impl Rect {
    /// From its first corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            min: vec2(x, y),
            max: vec2(x + width, y + height),
        }
    }

    /// The smallest that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self {
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
        };
        points.into_iter().fold(nothing, |rect, point| Self {
            min: rect.min.min(point),
            max: rect.max.max(point),
        })
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Whether the point is in it.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x <= point.x && point.x <= self.max.x)
            && (self.min.y <= point.y && point.y <= self.max.y)
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

/// From metres, with north up, to pixels.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    /// Pixels a metre.
    pub scale: f32,
    /// The pixel of the plan's origin.
    pub origin: Vec2,
}

impl Transform {
    /// For a shape that is drawn in pixels, with y up, about `origin`.
    pub fn at(origin: Vec2) -> Self {
        Self { scale: 1.0, origin }
    }

    /// The pixel of a point.
    #[inline]
    pub fn apply(self, point: Vec2) -> Vec2 {
        vec2(
            self.origin.x + point.x * self.scale,
            self.origin.y - point.y * self.scale,
        )
    }

    /// The pixels of a rectangle.
    pub fn rect(self, rect: Rect) -> Rect {
        Rect::around([self.apply(rect.min), self.apply(rect.max)])
    }
}
