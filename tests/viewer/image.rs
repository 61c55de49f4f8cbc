//! Pixels to make assertions on.

use outflow_draw::canvas::Colour;
use std::path::Path;

#[derive(PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn png(path: &Path) -> Self {
        let pixmap = tiny_skia::Pixmap::load_png(path).unwrap();
        Self::rgba(pixmap.width() as usize, pixmap.data())
    }

    pub fn rgba(width: usize, bytes: &[u8]) -> Self {
        let pixels = bytes.chunks(4).map(|it| [it[0], it[1], it[2]]).collect();
        Self { width, pixels }
    }

    /// The pixels of a colour, row by row.
    pub fn find(&self, colour: Colour) -> Vec<[usize; 2]> {
        let (wanted, mut found) = ([colour.0[0], colour.0[1], colour.0[2]], Vec::new());
        for (index, pixel) in self.pixels.iter().enumerate() {
            if pixel[0] == wanted[0] && *pixel == wanted {
                found.push([index % self.width, index / self.width]);
            }
        }
        found
    }

    /// The same, left of the sidebar.
    pub fn find_in_plan(&self, colour: Colour) -> Vec<[usize; 2]> {
        let edge = self.width - outflow_draw::scene::sidebar_width(self.width as f32) as usize;
        (self.find(colour).into_iter().filter(|at| at[0] < edge)).collect()
    }
}

pub fn middle(points: &[[usize; 2]]) -> [usize; 2] {
    [0, 1].map(|axis| points.iter().map(|at| at[axis]).sum::<usize>() / points.len())
}
