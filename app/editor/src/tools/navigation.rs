//! Going to a floor, an entry or a problem.

use super::{
    Tools,
    geometry::{Bounds, polygon},
    input::Gesture,
    sketch::{Role, is_level},
    snap::least,
};
use crate::{Document, EntryId, Floor, Problem, Proposal};
use geo::Area;

impl Tools {
    /// Selects an entry, and goes to a floor that it is on.
    pub fn select(&mut self, document: &Document, entry: EntryId) {
        self.refresh(document);
        let shows = |floor: &&Floor| match entry.kind {
            "floor" => floor.id == entry,
            _ => document.is_on(entry, &floor.name),
        };
        if let Some(floor) = self.floor.iter().chain(&self.floors).find(shows).cloned() {
            self.set_floor(document, &floor.name);
        }
        self.selection = vec![entry.into()];
    }

    /// The name of the floor in hand.
    pub fn floor(&self) -> Option<&str> {
        self.floor.as_ref().map(|floor| floor.name.as_str())
    }

    /// Goes to a floor, unless something is being dragged.
    pub fn set_floor(&mut self, document: &Document, name: &str) {
        self.refresh(document);
        let floor = self.floors.iter().find(|floor| floor.name == name);
        if floor.is_none() || self.floor() == Some(name) || self.gesture.is_editing() {
            return;
        }
        self.floor = floor.cloned();
        self.press = None;
        if !matches!(self.gesture, Gesture::Flight(..)) {
            self.gesture = Gesture::Idle;
        }
        self.read_floor(document);
        let figures = &self.sketch.figures;
        (self.selection).retain(|item| figures.iter().any(|it| it.item.entry == item.entry));
    }

    /// Goes so many levels up, or down if negative, as far as there are any.
    pub fn step_floor(&mut self, document: &Document, steps: isize) {
        self.refresh(document);
        let levels = Vec::from_iter(self.floors.chunk_by(is_level));
        let is_here = |level: &&[Floor]| level.iter().any(|it| Some(it) == self.floor.as_ref());
        if let Some(at) = levels.iter().position(is_here) {
            let next = at.saturating_add_signed(steps).min(levels.len() - 1);
            let name = least(levels[next], |it| -extent(document, it)).map(|it| it.name.clone());
            if let Some(name) = name.filter(|_| next != at) {
                self.set_floor(document, &name);
            }
        }
    }

    /// The floor to start on: the nearest to the ground that is no mere landing.
    pub(super) fn ground_floor(&self, document: &Document) -> Option<Floor> {
        let all = Vec::from_iter(self.floors.iter().map(|it| (it, extent(document, it))));
        let largest = all.iter().map(|it| it.1).fold(0.0, f64::max);
        let storeys = all.into_iter().filter(|it| it.1 >= largest / 5.0);
        least(storeys, |it| it.0.elevation.abs()).map(|it| it.0.clone())
    }

    /// Shows all of the floor in hand or, without one, of the underlay.
    pub fn fit(&mut self) {
        let drawn = self.sketch.bounds(|it| it.role != Role::Target);
        let mut all = [drawn, self.backdrop.bounds(), self.guides.bounds()].into_iter();
        if let Some(bounds) = all.find(|it| !it.is_empty()) {
            self.view.fit(bounds);
        }
    }

    /// Selects what a problem is about, and brings it to the middle of the view.
    pub fn go_to(&mut self, document: &Document, problem: &Problem) {
        if let Some(floor) = &problem.floor {
            self.set_floor(document, floor);
        }
        if let Some(entry) = problem.entry.filter(|&entry| document.contains(entry)) {
            self.select(document, entry);
        }
        let about = self
            .sketch
            .bounds(|it| Some(it.item.entry) == problem.entry);
        self.look_at(problem.point.map_or(about, |point| Bounds::around([point])));
    }

    /// Goes to the floor of a proposed exit or another opening, and brings it to the middle.
    pub fn show(&mut self, document: &Document, proposal: &Proposal) {
        self.set_floor(document, &proposal.floor);
        self.selection = Vec::from_iter(proposal.exit.map(Into::into));
        self.look_at(Bounds::around(proposal.line));
    }

    /// With enough round it to tell where it is.
    fn look_at(&mut self, bounds: Bounds) {
        if !bounds.is_empty() {
            self.view
                .fit(Bounds::around([bounds.min - 6.0, bounds.max + 6.0]));
        }
    }
}

/// The square metres of a floor's outline.
fn extent(document: &Document, floor: &Floor) -> f64 {
    let parts = document.shapes(floor.id, "walkable").unwrap_or_default();
    parts
        .iter()
        .filter_map(polygon)
        .map(|it| it.unsigned_area())
        .sum()
}
