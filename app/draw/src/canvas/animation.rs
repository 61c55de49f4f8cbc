//! A GIF whose frames hold only the pixels that changed, each frame with colours of its own.

use glam::UVec2;
use std::{cmp::Reverse, collections::HashMap, io};

/// The index that lets the last frame show through.
const UNCHANGED: u8 = 0;
/// Squared distance within which a rare colour, such as a smoothed edge's, takes a known one.
const ALIKE: i32 = 500;
/// Pixels in a frame from which a colour is a surface's, and is kept exactly.
const COMMON: u64 = 300;

type Rgb = [u8; 3];

pub(crate) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    last: Vec<u8>,
}

impl Animation {
    pub fn new(size: UVec2) -> io::Result<Self> {
        let size = size.to_array().map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), size[0], size[1], &[]).map_err(io::Error::other)?;
        (encoder.set_repeat(gif::Repeat::Infinite)).map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            size,
            last: vec![0; usize::from(size[0]) * usize::from(size[1]) * 4],
        })
    }

    /// Adds a frame that stays for `delay` hundredths of a second.
    pub fn push(&mut self, rgba: &[u8], delay: u16) -> io::Result<()> {
        let changed = self.changes(rgba);
        let (palette, indices) =
            palette(changed.iter().map(|&(at, it)| (it, self.weight(rgba, at))));
        let mut pixels = vec![UNCHANGED; rgba.len() / 4];
        for (pixel, colour) in changed {
            pixels[pixel] = indices[&colour];
        }
        self.last.copy_from_slice(rgba);
        let [width, height] = self.size;
        let palette = palette.as_flattened();
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, pixels, palette, Some(UNCHANGED));
        frame.delay = delay;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }

    /// A pixel amid its like is a surface's, however little of that has changed.
    fn weight(&self, rgba: &[u8], pixel: usize) -> u64 {
        let at = |pixel: usize| rgba.get(pixel.wrapping_mul(4)..)?.first_chunk::<4>();
        let row = usize::from(self.size[0]);
        let around = [1, row].map(|step| [pixel + step, pixel.wrapping_sub(step)]);
        let is_amid = around.as_flattened().iter().all(|&it| at(it) == at(pixel));
        if is_amid { COMMON } else { 1 }
    }

    fn changes(&self, rgba: &[u8]) -> Vec<(usize, Rgb)> {
        const RUN: usize = 32;
        let mut changed = Vec::new();
        let runs = rgba.chunks(RUN * 4).zip(self.last.chunks(RUN * 4));
        for (run, (new, old)) in runs.enumerate().filter(|(_, (new, old))| new != old) {
            for (pixel, (new, old)) in new.chunks(4).zip(old.chunks(4)).enumerate() {
                if new != old {
                    changed.push((run * RUN + pixel, [new[0], new[1], new[2]]));
                }
            }
        }
        changed
    }
}

/// Takes weighted colours from the most used down, and gives each colour's index.
fn palette(colours: impl Iterator<Item = (Rgb, u64)>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut counts: HashMap<Rgb, u64> = HashMap::new();
    colours.for_each(|(colour, weight)| *counts.entry(colour).or_default() += weight);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(colour, count)| (Reverse(count), colour));
    let (mut palette, mut indices) = (vec![[0; 3]], HashMap::new());
    for (colour, count) in counts {
        let apart = |index: usize| -> i32 {
            let part = |at: usize| i32::from(palette[index][at]) - i32::from(colour[at]);
            part(0).pow(2) + part(1).pow(2) + part(2).pow(2)
        };
        let nearest = (1..palette.len()).min_by_key(|&index| apart(index));
        let will_do = |&at: &usize| palette.len() == 256 || count < COMMON && apart(at) <= ALIKE;
        let index = nearest.filter(will_do).unwrap_or(palette.len());
        if index == palette.len() {
            palette.push(colour);
        }
        indices.insert(colour, index as u8);
    }
    (palette, indices)
}
