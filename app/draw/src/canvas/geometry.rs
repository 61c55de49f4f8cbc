//! Rectangles, scales and grids.

use glam::{Vec2, vec2};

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

    /// Its corners, in turn from the one with the lowest coordinates.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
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

    /// Puts the point `middle` at the pixel `centre`.
    pub fn centring(middle: Vec2, centre: Vec2, scale: f32) -> Self {
        let origin = centre - middle * vec2(scale, -scale);
        Self { scale, origin }
    }

    /// The pixel of a point.
    #[inline]
    pub fn apply(self, point: Vec2) -> Vec2 {
        vec2(
            self.origin.x + point.x * self.scale,
            self.origin.y - point.y * self.scale,
        )
    }

    /// The point of a pixel.
    pub fn invert(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * vec2(1.0, -1.0) / self.scale
    }

    /// The pixels of a rectangle.
    pub fn rect(self, rect: Rect) -> Rect {
        Rect::around([self.apply(rect.min), self.apply(rect.max)])
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
pub fn round_up(value: f64) -> f64 {
    let power = libm::exp10(libm::log10(value).floor());
    let mut round = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    round.find(|&round| round >= value).unwrap_or(power * 10.0)
}

/// The stretches of like cells in a grid of squares that is given row by row from `corner`.
pub fn strips<T: PartialEq + Copy>(
    cells: &[T],
    columns: usize,
    corner: Vec2,
    side: f32,
) -> impl Iterator<Item = (T, Rect)> {
    let at = move |column, row| corner + vec2(column as f32, row as f32) * side;
    let rows = cells.chunks(columns.max(1)).enumerate();
    rows.flat_map(move |(row, cells)| {
        cells.chunk_by(T::eq).scan(0, move |column, like| {
            let first = at(*column, row);
            *column += like.len();
            Some((like[0], Rect::around([first, at(*column, row + 1)])))
        })
    })
}
