//! Marks that lie on floors and flights, and so are described once for the plan and for 3D.

use super::Layout;
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect},
    theme,
};
use glam::{Vec2, Vec3};

/// A floor or a flight, and a point on it in the drawing's metres with its elevation.
pub type Spot = (usize, Vec3);

/// Takes shapes in the drawing's metres. Widths and radii are pixels.
pub(crate) trait Underfoot {
    /// Pixels a metre.
    fn scale(&self) -> f32;
    /// The part of a surface's plane that may be in view, if the surface is shown.
    fn seen(&self, surface: usize) -> Option<Rect>;
    fn fill(&mut self, surface: usize, area: &Polygons, colour: Colour);
    /// Fills rectangles that tile.
    fn cells(&mut self, surface: usize, cells: &[Rect], colour: Colour);
    fn lines(&mut self, lines: &[[Spot; 2]], width: f32, colour: Colour);
    fn disc(&mut self, spot: Spot, radius: f32, colour: Colour);
    /// Writes in the middle of an area, if that is large enough.
    fn name(&mut self, surface: usize, area: Rect, text: &str);

    /// Strokes the way through some spots.
    fn way(&mut self, spots: &[Spot], width: f32, colour: Colour) {
        let moves = spots.windows(2).filter(|pair| pair[0] != pair[1]);
        let lines = Vec::from_iter(moves.map(|pair| [pair[0], pair[1]]));
        self.lines(&lines, width, colour);
    }
}

/// Paints on a plan at once.
pub(crate) struct OnPlan<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub layout: &'a Layout,
}

impl OnPlan<'_> {
    /// None if the ends are on different storeys, or on one that is not shown.
    fn line(&self, [from, to]: [Spot; 2]) -> Option<[Vec2; 2]> {
        let (a, b) = (self.layout.place(from.0)?, self.layout.place(to.0)?);
        (a.origin == b.origin).then(|| [a.apply(from.1.truncate()), b.apply(to.1.truncate())])
    }
}

impl Underfoot for OnPlan<'_> {
    fn scale(&self) -> f32 {
        self.layout.scale
    }

    fn seen(&self, surface: usize) -> Option<Rect> {
        let (transform, Rect { min, max }) = (self.layout.place(surface)?, self.layout.view);
        Some(Rect::around([min, max].map(|at| transform.invert(at))))
    }

    fn fill(&mut self, surface: usize, area: &Polygons, colour: Colour) {
        if let Some(transform) = self.layout.place(surface) {
            self.canvas.fill(area, transform, colour);
        }
    }

    fn cells(&mut self, surface: usize, cells: &[Rect], colour: Colour) {
        if let Some(transform) = self.layout.place(surface) {
            let pixels = cells.iter().map(|&cell| transform.rect(cell));
            self.canvas.rects(&Vec::from_iter(pixels), colour);
        }
    }

    fn lines(&mut self, lines: &[[Spot; 2]], width: f32, colour: Colour) {
        let pixels = Vec::from_iter(lines.iter().filter_map(|&line| self.line(line)));
        self.canvas.lines(&pixels, width, colour);
    }

    fn disc(&mut self, spot: Spot, radius: f32, colour: Colour) {
        if let Some([centre, _]) = self.line([spot; 2]) {
            self.canvas.disc(centre, radius, colour);
        }
    }

    fn name(&mut self, surface: usize, area: Rect, text: &str) {
        if let Some(area) = self.layout.place(surface).map(|it| it.rect(area))
            && theme::SMALL.width(text) < area.size().x
            && area.size().y > 14.0
        {
            self.canvas.centred(area, text, theme::SMALL);
        }
    }
}
