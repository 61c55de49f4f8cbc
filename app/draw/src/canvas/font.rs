//! Text, measured and shaped alike for every canvas.

use super::{Colour, system_font};
use glam::{IVec2, ivec2};
use std::{borrow::Cow, sync::LazyLock};
use tiny_skia::{FillRule, IntRect, Mask, Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    use dejavu::sans_condensed::{bold, regular};
    [regular(), bold()].map(|data| Face::parse(data, 0).expect("the built-in font is whole"))
});

/// Samples across a pixel. With the rasteriser's own few, upright strokes vary in weight.
const FINE: usize = 4;

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// The em, in pixels.
    pub size: f32,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Its ink.
    pub colour: Colour,
}

/// One character as pixels.
pub struct Glyph {
    /// From the pen to the top left pixel.
    pub offset: IVec2,
    /// Pixels a row.
    pub width: usize,
    /// How much of each pixel is inked, row by row.
    pub coverage: Vec<u8>,
}

impl Font {
    /// Regular type.
    pub const fn new(size: f32, colour: Colour) -> Self {
        Self {
            size,
            is_bold: false,
            colour,
        }
    }

    /// The same in bold.
    pub const fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    /// The same in another colour.
    pub const fn coloured(mut self, colour: Colour) -> Self {
        self.colour = colour;
        self
    }

    /// Pixels from one character to the next.
    pub fn advance(self, character: char) -> f32 {
        let glyph = self.face().glyph_index(character);
        let units = glyph.and_then(|glyph| self.face().glyph_hor_advance(glyph));
        // What the font lacks is mostly Chinese, Japanese or Korean, and so an em wide or half
        // of one. The layout is thus the same whatever fonts are installed.
        let is_narrow = ('\u{ff61}'..='\u{ffdc}').contains(&character);
        let usual = self.size * if is_narrow { 0.5 } else { 1.0 };
        units.map_or(usual, |units| f32::from(units) * self.unit(self.face()))
    }

    /// The width of a line in pixels.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The text, cut short with an ellipsis if it is wider than `width` pixels.
    pub fn fit(self, text: &str, width: f32) -> String {
        let text = text.replace(char::is_control, " ");
        if self.width(&text) <= width {
            return text;
        }
        let mut left = width - self.advance('…');
        let fits = |&character: &char| {
            left -= self.advance(character);
            left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// The text as lines of at most `width` pixels.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        // Letters differ in width, so start from as many a line as fit on average.
        let most = text.chars().count() as f32 * width / self.width(text).max(1.0);
        let fits = |lines: &Vec<Cow<str>>| lines.iter().all(|line| self.width(line) <= width);
        let mut tries = (1..=most as usize).rev().map(|n| textwrap::wrap(text, n));
        (tries.find(fits).into_iter().flatten().map(Cow::into_owned)).collect()
    }

    /// A character whose pen is `shift` of a pixel to the right; none for a space.
    pub fn glyph(self, character: char, shift: f32) -> Option<Glyph> {
        let mut pen = Pen(PathBuilder::new());
        let is_lacking = self.face().glyph_index(character).is_none();
        let other = is_lacking.then(|| system_font(character)).flatten();
        if is_lacking && character.is_whitespace() {
            return None;
        }
        let face = other.map_or(self.face(), |font| &font.face);
        face.outline_glyph(face.glyph_index(character).unwrap_or_default(), &mut pen)?;
        let unit = self.unit(face);
        let to_pixels = Transform::from_row(unit, 0.0, 0.0, -unit, shift, 0.0);
        let path: Path = pen.0.finish()?.transform(to_pixels)?;
        // tiny-skia's `round_out` rounds the size, and so may lose the last column or row.
        let tight = path.bounds();
        let [left, top] = [tight.left(), tight.top()].map(|it| it.floor() as i32);
        let [right, foot] = [tight.right(), tight.bottom()].map(|it| it.ceil() as i32);
        let bounds = IntRect::from_ltrb(left, top, right, foot)?;
        let mut mask = Mask::new(bounds.width() * FINE as u32, bounds.height())?;
        let to_corner = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(
            &path,
            FillRule::Winding,
            true,
            to_corner.post_scale(FINE as f32, 1.0),
        );
        let mean = |parts: &[u8]| parts.iter().map(|&part| usize::from(part)).sum::<usize>() / FINE;
        Some(Glyph {
            offset: ivec2(bounds.x(), bounds.y()),
            width: bounds.width() as usize,
            coverage: mask
                .data()
                .chunks(FINE)
                .map(|parts| mean(parts) as u8)
                .collect(),
        })
    }

    fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    fn unit(self, face: &Face) -> f32 {
        self.size / f32::from(face.units_per_em())
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use crate::theme;

    #[test]
    fn a_letter_has_all_its_ink_wherever_it_stands_in_a_pixel() {
        for letter in "nlM8".chars() {
            let ink = |eighths: u8| {
                let glyph = theme::SMALL
                    .glyph(letter, f32::from(eighths) / 8.0)
                    .unwrap();
                glyph.coverage.into_iter().map(u32::from).sum::<u32>()
            };
            let inks = Vec::from_iter((0..8).map(ink));
            let (least, most) = (inks.iter().min().unwrap(), inks.iter().max().unwrap());
            assert!(least * 10 > most * 9, "{letter}: {inks:?}");
        }
    }
}
