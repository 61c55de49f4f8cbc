//! What the pointer is on.

use super::{Figure, Item, Role, Side, Sketch};
use crate::tools::{geometry::Bounds, snap::least};
use glam::DVec2;

/// A side has a handle in its middle if it is so many times the pointer's reach.
const LONG_SIDE: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tools) struct Hit {
    pub figure: usize,
    pub grip: Grip,
}

/// The part by which a figure is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tools) enum Grip {
    Corner(usize),
    /// The side from this corner, to push in or out.
    Side(usize),
    /// All of it, by its line or its body.
    Whole,
    /// The open ground in it, where a drag draws a box unless it is selected.
    Inside,
}

impl Figure {
    /// Whether it shows handles while these are selected.
    pub fn has_handles(&self, selection: &[Item]) -> bool {
        matches!(selection, [only] if *only == self.item) && self.source.is_some()
    }

    /// Whether a side of it has a handle, when the pointer reaches so many metres.
    pub fn has_side_handle(&self, side: usize, reach: f64) -> bool {
        (self.is_ring || self.points.len() > 2) && self.side(side).length() > LONG_SIDE * reach
    }

    /// Small things are hit before the large ones that they lie on.
    fn rank(&self) -> u8 {
        match self.role {
            Role::Point | Role::Target => 0,
            Role::Opening => 1,
            Role::Wall | Role::Line => 2,
            Role::Solid => 3,
            Role::Outline => 4,
            Role::Seats | Role::Body => 5,
            Role::Area => 6,
        }
    }
}

impl Sketch {
    pub fn pick(&self, point: DVec2, reach: f64, selection: &[Item]) -> Option<Hit> {
        let figure = |side: &Side| &self.figures[side.figure];
        let is_shown = |it: &Figure| it.role != Role::Target || it.has_handles(selection);
        let near = Vec::from_iter(
            self.sides_near(point, reach)
                .filter(|it| is_shown(figure(it))),
        );
        let hit = |side: &Side, grip| Hit {
            figure: side.figure,
            grip,
        };
        let corner = |side: &Side| {
            let (line, next) = (side.line, (side.corner + 1) % figure(side).points.len());
            let ends = [(side.corner, line.a), (next, line.b)];
            let (corner, at) = least(ends, |it| it.1.distance(point))?;
            // The middle of a small thing must stay free to move it by.
            let most = figure(side).bounds.size().max_element() / 3.0;
            let reach = if figure(side).role == Role::Target {
                reach
            } else {
                reach.min(most)
            };
            let distance = at.distance(point);
            (distance < reach).then(|| (hit(side, Grip::Corner(corner)), distance))
        };
        let held = || {
            near.iter()
                .filter(|side| figure(side).has_handles(selection))
        };
        if let Some((hit, _)) = least(held().filter_map(corner), |it| it.1) {
            return Some(hit);
        }
        let closeness = |side: &&Side| {
            let order = f64::from(figure(side).rank().min(2));
            let tie = f64::from(figure(side).rank()) * 1e-3;
            order + tie + side.line.distance(point) / reach / 2.0
        };
        let nearest = least(
            near.iter().filter(|it| figure(it).role != Role::Body),
            closeness,
        );
        let is_by_handle = |side: &&Side| {
            figure(side).has_side_handle(side.corner, reach)
                && side.line.at(0.5).distance(point) < reach * 0.75
        };
        if nearest.is_none_or(|it| figure(it).rank() > 1)
            && let Some(side) = held().find(is_by_handle)
        {
            return Some(hit(side, Grip::Side(side.corner)));
        }
        if let Some(side) = nearest {
            return Some(match (figure(side).role, corner(side)) {
                (Role::Outline | Role::Wall, Some((hit, _))) if selection.len() < 2 => hit,
                (Role::Outline, _) if selection.len() < 2 => hit(side, Grip::Side(side.corner)),
                _ => hit(side, Grip::Whole),
            });
        }
        self.pick_inside(point, selection)
    }

    /// The smallest figure round a point.
    fn pick_inside(&self, point: DVec2, selection: &[Item]) -> Option<Hit> {
        let is_ground = |it: &Figure| matches!(it.role, Role::Area | Role::Outline);
        let around = self.figures.iter().enumerate().filter(|(_, it)| {
            let is_hole = it.role != Role::Solid && it.source.is_some_and(|it| it.ring > 0);
            !is_hole && it.encloses(point)
        });
        let size = |it: &Figure| it.bounds.size().element_product() - f64::from(it.rank()) * 1e-6;
        // An island in a hole is smaller than the hole, and so is hit before it.
        let (figure, found) = least(around, |it| size(it.1))?;
        let grip = match is_ground(found) && !selection.contains(&found.item) {
            true => Grip::Inside,
            false => Grip::Whole,
        };
        Some(Hit { figure, grip })
    }

    /// The items that lie wholly in a box, in order.
    pub fn within(&self, bounds: Bounds) -> Vec<Item> {
        let shown = || self.figures.iter().filter(|it| it.role != Role::Target);
        let mut outside = Vec::from_iter(
            shown()
                .filter(|it| !bounds.holds(it.bounds))
                .map(|it| it.item),
        );
        outside.sort();
        let mut items = Vec::from_iter(shown().map(|it| it.item));
        items.retain(|item| outside.binary_search(item).is_err());
        items.sort();
        items.dedup();
        items
    }
}
