//! What lies on each floor and flight, kept until that is painted.

use super::Projection;
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect},
    plan::{Drawing, Spot, Underfoot},
    theme,
};
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;

pub(crate) struct Decals<'a> {
    drawing: &'a Drawing,
    projection: &'a Projection,
    surfaces: Vec<OnSurface>,
}

#[derive(Clone, Default)]
struct OnSurface {
    areas: Vec<(Polygons, Colour)>,
    /// Points, with the pixels across the lines between them.
    lines: Vec<(Vec<[Vec3; 2]>, f32, Colour)>,
    /// The pixel in the middle of each.
    names: Vec<(Vec2, String)>,
}

impl<'a> Decals<'a> {
    pub(super) fn new(drawing: &'a Drawing, projection: &'a Projection) -> Self {
        Self {
            drawing,
            projection,
            surfaces: vec![OnSurface::default(); drawing.surfaces.len()],
        }
    }

    fn height(&self, surface: usize) -> f32 {
        self.drawing.surfaces[surface].elevation * self.projection.spread
    }

    pub(super) fn paint_floor(&self, canvas: &mut dyn Canvas, floor: usize) {
        for (area, colour) in &self.surfaces[floor].areas {
            (self.projection).fill(canvas, area, self.height(floor), *colour);
        }
        self.paint_lines(canvas, floor, f32::NEG_INFINITY..=f32::INFINITY);
    }

    /// Paints the lines that have their middles between the heights of two points.
    pub(super) fn paint_lines(
        &self,
        canvas: &mut dyn Canvas,
        surface: usize,
        heights: RangeInclusive<f32>,
    ) {
        for (lines, width, colour) in &self.surfaces[surface].lines {
            let lines = lines
                .iter()
                .filter(|[a, b]| heights.contains(&a.z.midpoint(b.z)));
            let lines = lines.map(|line| line.map(|end| self.projection.pixel(end)));
            match Vec::from_iter(lines)[..] {
                [] => {}
                [line] => canvas.stroke(line, *width, *colour),
                ref lines => canvas.lines(lines, *width, *colour),
            }
        }
    }

    pub(super) fn paint_names(&self, canvas: &mut dyn Canvas, floor: usize) {
        for (centre, text) in &self.surfaces[floor].names {
            let half = Vec2::new(theme::SMALL.width(text) / 2.0 + 5.0, 7.5);
            let place = Rect::around([centre - half, centre + half]);
            canvas.pill(place, theme::WHITE.faded(0.8));
            canvas.centred(place, text, theme::SMALL.coloured(theme::INK));
        }
    }

    pub(super) fn has_areas(&self, surface: usize) -> bool {
        !self.surfaces[surface].areas.is_empty()
    }

    /// A colour under the areas that cover a point of a surface.
    pub(super) fn tinted(&self, surface: usize, at: Vec2, colour: Colour) -> Colour {
        let areas = self.surfaces[surface].areas.iter();
        (areas.filter(|it| it.0.contains(at))).fold(colour, |colour, it| colour.under(it.1))
    }
}

impl Underfoot for Decals<'_> {
    fn scale(&self) -> f32 {
        self.projection.scale
    }

    fn seen(&self, surface: usize) -> Option<Rect> {
        let (own, projection) = (&self.drawing.surfaces[surface], self.projection);
        let under = |pixel| projection.under(pixel, self.height(surface));
        projection.shows(surface).then(|| match own.course {
            Some(_) => own.bounds,
            None => Rect::around(projection.view.corners().map(under)),
        })
    }

    fn fill(&mut self, surface: usize, area: &Polygons, colour: Colour) {
        if self.projection.shows(surface) {
            // The copy then has the triangles, which would otherwise be found for every picture.
            area.triangles();
            self.surfaces[surface].areas.push((area.clone(), colour));
        }
    }

    fn cells(&mut self, surface: usize, cells: &[Rect], colour: Colour) {
        if self.projection.shows(surface) && !cells.is_empty() {
            (self.surfaces[surface].areas).push((Polygons::cells(cells), colour));
        }
    }

    fn lines(&mut self, lines: &[[Spot; 2]], width: f32, colour: Colour) {
        // Flights are numbered after floors, so a line that joins the two is on the flight.
        let surface = |[from, to]: &[Spot; 2]| from.0.max(to.0);
        let is_shown = |line: &&[Spot; 2]| {
            let is_level = |spot: &Spot| {
                let on = &self.drawing.surfaces[surface(line)];
                on.course.is_some() || (spot.1.z - on.elevation).abs() < 0.5
            };
            // A ride in a lift is on no floor.
            line.iter()
                .all(|it| self.projection.shows(it.0) && is_level(it))
        };
        for lines in lines.chunk_by(|a, b| surface(a) == surface(b)) {
            let points = lines.iter().filter(is_shown);
            let points = points.map(|line| line.map(|end| self.projection.point(end.1)));
            (self.surfaces[surface(&lines[0])].lines).push((points.collect(), width, colour));
        }
    }

    fn disc(&mut self, (surface, at): Spot, radius: f32, colour: Colour) {
        let step = Vec3::X * 0.05 / self.projection.scale;
        self.lines(
            &[[(surface, at), (surface, at + step)]],
            2.0 * radius,
            colour,
        );
    }

    fn name(&mut self, surface: usize, area: Rect, text: &str) {
        let pixel = |at: Vec2| self.projection.pixel(at.extend(self.height(surface)));
        let pixels = Rect::around(area.corners().map(pixel));
        if theme::SMALL.width(text) * 1.3 < pixels.size().x && pixels.size().y > 18.0 {
            (self.surfaces[surface].names).push((pixels.centre(), text.to_owned()));
        }
    }
}
