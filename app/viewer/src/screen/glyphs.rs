//! The characters that have been drawn, packed in one texture.

use glam::{Vec2, vec2};
use macroquad::texture::{FilterMode, Texture2D};
use outflow_draw::canvas::{Font, Rect};
use std::collections::HashMap;

/// The texture's side in pixels.
pub(super) const SIDE: usize = 1024;
/// A character is kept at this many positions within a pixel.
const SHIFTS: f32 = 3.0;

/// From the pen to a character's corner, and its pixels in the texture.
type Entry = Option<(Vec2, Rect)>;

pub(super) struct GlyphCache {
    pub texture: Texture2D,
    entries: HashMap<(char, u32, bool, u8), Entry>,
    /// The next free corner, and the bottom of the row that it is in.
    next: [usize; 2],
    row_end: usize,
}

impl GlyphCache {
    pub fn new() -> Self {
        let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &vec![0; SIDE * SIDE * 4]);
        texture.set_filter(FilterMode::Nearest);
        Self {
            texture,
            entries: HashMap::new(),
            next: [0, 0],
            row_end: 0,
        }
    }

    /// A character whose pen is `shift` of a pixel to the right.
    pub fn entry(&mut self, character: char, style: Font, shift: f32) -> Entry {
        let shift = (shift * SHIFTS) as u8;
        let key = (character, style.size.to_bits(), style.is_bold, shift);
        if let Some(&entry) = self.entries.get(&key) {
            return entry;
        }
        let entry = self.add(character, style, f32::from(shift) / SHIFTS);
        self.entries.insert(key, entry);
        entry
    }

    fn add(&mut self, character: char, style: Font, shift: f32) -> Entry {
        let glyph = style.glyph(character, shift)?;
        let (width, height) = (glyph.width, glyph.coverage.len() / glyph.width);
        if self.next[0] + width > SIDE {
            self.next = [0, self.row_end];
        }
        if self.next[1] + height > SIDE {
            // Starting again spoils some characters for one frame.
            self.entries.clear();
            (self.next, self.row_end) = ([0, 0], 0);
        }
        let [x, y] = self.next;
        self.next[0] += width;
        self.row_end = self.row_end.max(y + height);
        let image = macroquad::texture::Image {
            bytes: glyph.coverage.iter().flat_map(|&ink| [ink; 4]).collect(),
            width: width as u16,
            height: height as u16,
        };
        (self.texture).update_part(&image, x as i32, y as i32, width as i32, height as i32);
        let corner = vec2(x as f32, y as f32);
        let pixels = Rect::new(corner.x, corner.y, width as f32, height as f32);
        Some((glyph.offset.as_vec2(), pixels))
    }
}
