//! What is only traced over: the floor below, and the lines of an imported drawing.

use super::{
    geometry::{Bounds, sides},
    sketch::{Sketch, is_level},
};
use crate::{Document, Floor};
use glam::DVec2;
use outflow_building::geometry::{Segment, SegmentIndex};

#[derive(Default)]
pub(super) struct Guides {
    below: Sketch,
    /// The drawing's lines, with the places of the underlays that they are from.
    drawing: Option<(Vec<usize>, SegmentIndex)>,
}

impl Guides {
    /// `all` floors are in order from the lowest.
    pub fn read(&mut self, document: &Document, floor: Option<&Floor>, all: &[Floor]) {
        let is_under =
            |it: &&Floor| floor.is_some_and(|on| it.elevation < on.elevation && !is_level(it, on));
        let under = Vec::from_iter(all.iter().filter(is_under));
        // A landing alone would be no guide to the storey under it.
        let is_guide = |it: &&Floor| {
            let below = under
                .iter()
                .rfind(|below| floor.is_some_and(|on| on.elevation - below.elevation > 2.2));
            below.is_none_or(|below| it.elevation > below.elevation || is_level(it, below))
        };
        self.below = Sketch::bare(document, under.iter().copied().filter(is_guide));

        let underlays = document.underlay();
        let is_here = |name: &str| {
            let named = all.iter().find(|it| it.name == name);
            named
                .zip(floor)
                .is_none_or(|(named, floor)| is_level(named, floor))
        };
        let shown =
            Vec::from_iter((0..underlays.len()).filter(|&at| is_here(&underlays[at].floor)));
        if self.drawing.as_ref().is_none_or(|it| it.0 != shown) {
            let lines = shown.iter().flat_map(|&at| &underlays[at].lines);
            let index = SegmentIndex::new(lines.flat_map(|line| sides(line, false)));
            self.drawing = Some((shown, index));
        }
    }

    /// The lines of both that come within `reach` metres of a point.
    pub fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Segment> {
        let drawn = self
            .drawing
            .iter()
            .flat_map(move |it| it.1.within(point, reach));
        (self.below.walls_near(point, reach).map(|side| side.line)).chain(drawn.map(|it| it.0))
    }

    pub fn below(&self, view: Bounds) -> impl Iterator<Item = Segment> {
        let walls = self
            .below
            .figures
            .iter()
            .filter(move |it| it.is_barrier() && it.bounds.overlaps(view));
        walls.flat_map(|figure| figure.sides())
    }

    pub fn drawing(&self, view: Bounds) -> impl Iterator<Item = Segment> {
        let diagonal = Segment::new(view.min, view.max);
        self.drawing
            .iter()
            .flat_map(move |it| it.1.near(diagonal, 0.0).map(|found| found.0))
    }

    /// The box round the drawing.
    pub fn bounds(&self) -> Bounds {
        let lines = self.drawing.iter().flat_map(|it| it.1.iter());
        Bounds::around(lines.flat_map(|(line, _)| [line.a, line.b]))
    }
}
