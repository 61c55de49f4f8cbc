//! A canvas of pixels in memory.

use super::{Canvas, Colour, Disc, Font, Polygons, Rect, Transform};
use glam::{UVec2, Vec2, ivec2, vec2};
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke};

pub(crate) struct Raster {
    pixmap: Pixmap,
    /// The pixmap's pixels to one of the canvas's.
    zoom: f32,
}

impl Raster {
    pub fn new(size: UVec2, zoom: f32) -> Self {
        let pixmap = Pixmap::new(size.x, size.y).expect("the size has been checked");
        Self { pixmap, zoom }
    }

    pub fn rgba(&self) -> &[u8] {
        self.pixmap.data()
    }

    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        self.pixmap.encode_png().map_err(std::io::Error::other)
    }

    fn zoomed(&self) -> tiny_skia::Transform {
        tiny_skia::Transform::from_scale(self.zoom, self.zoom)
    }

    fn fill_path(&mut self, path: Option<Path>, transform: tiny_skia::Transform, colour: Colour) {
        if let Some(path) = path {
            (self.pixmap).fill_path(&path, &paint(colour), FillRule::EvenOdd, transform, None);
        }
    }

    fn blend(&mut self, x: i32, y: i32, colour: Colour, coverage: u8) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        if coverage == 0 || x < 0 || y < 0 || x >= width || y >= height {
            return;
        }
        let share = i32::from(coverage) * i32::from(colour.0[3]) / 255;
        let pixel = &mut self.pixmap.data_mut()[(y * width + x) as usize * 4..][..3];
        for (old, new) in pixel.iter_mut().zip(colour.0) {
            *old = ((i32::from(*old) * (255 - share) + i32::from(new) * share) / 255) as u8;
        }
    }
}

fn paint(Colour([red, green, blue, opacity]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

impl Canvas for Raster {
    fn fill(&mut self, shape: &Polygons, Transform { scale, origin }: Transform, colour: Colour) {
        let place = tiny_skia::Transform::from_row(scale, 0.0, 0.0, -scale, origin.x, origin.y);
        self.fill_path(shape.path(), self.zoomed().pre_concat(place), colour);
    }

    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        let mut paint = paint(colour);
        paint.anti_alias = false;
        for rect in rects {
            let [min, max] = [rect.min, rect.max].map(|corner| (corner * self.zoom).round());
            let rect = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
            if let Some(rect) = rect.filter(|_| min.cmplt(max).all()) {
                (self.pixmap).fill_rect(rect, &paint, tiny_skia::Transform::identity(), None);
            }
        }
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Colour) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        // The cost of a path grows faster than its length.
        for lines in lines.chunks(256) {
            let mut path = PathBuilder::new();
            for [from, to] in lines {
                path.move_to(from.x, from.y);
                path.line_to(to.x, to.y);
            }
            if let Some(path) = path.finish() {
                (self.pixmap).stroke_path(&path, &paint(colour), &stroke, self.zoomed(), None);
            }
        }
    }

    /// A short or upright line is quicker done by each pixel's distance than as a path.
    fn stroke(&mut self, line: [Vec2; 2], width: f32, colour: Colour) {
        let ([from, to], radius) = (line.map(|end| end * self.zoom), width * self.zoom / 2.0);
        if (to - from).abs().min_element() > 4.0 + radius {
            return self.lines(&[line], width, colour);
        }
        let (along, length) = (to - from).normalize_and_length();
        let size = vec2(self.pixmap.width() as f32, self.pixmap.height() as f32);
        let reach = Rect::around([from, to]).grown(radius + 0.5);
        let [min, max] = [reach.min, reach.max].map(|at| at.round().clamp(Vec2::ZERO, size));
        for y in min.y as i32..max.y as i32 {
            for x in min.x as i32..max.x as i32 {
                let at = vec2(x as f32 + 0.5, y as f32 + 0.5) - from;
                let away = (at - along * along.dot(at).clamp(0.0, length)).length_squared();
                let cover = (radius + 0.5 - away.sqrt()).clamp(0.0, (2.0 * radius).min(1.0));
                self.blend(x, y, colour, (cover * 255.0) as u8);
            }
        }
    }

    fn convex(&mut self, corners: &[Vec2], colour: Colour) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].x, corners[0].y);
        corners[1..].iter().for_each(|at| path.line_to(at.x, at.y));
        path.close();
        self.fill_path(path.finish(), self.zoomed(), colour);
    }

    fn discs(&mut self, discs: &[Disc]) {
        for disc in discs {
            let path = PathBuilder::from_circle(disc.centre.x, disc.centre.y, disc.radius);
            self.fill_path(path, self.zoomed(), disc.colour);
        }
    }

    fn text(&mut self, at: Vec2, text: &str, mut style: Font) {
        style.size *= self.zoom;
        let mut pen = (at * self.zoom).round();
        for character in text.chars() {
            if let Some(glyph) = style.glyph(character, pen.x - pen.x.floor()) {
                let corner = pen.floor().as_ivec2() + glyph.offset;
                for (index, &coverage) in glyph.coverage.iter().enumerate() {
                    let at = corner + ivec2((index % glyph.width) as _, (index / glyph.width) as _);
                    self.blend(at.x, at.y, style.colour, coverage);
                }
            }
            pen.x += style.advance(character);
        }
    }
}
