//! Finds the sides of figures by place, and what an opening lies in.

use super::{Figure, Role, Sketch};
use crate::{Document, tools::snap::least};
use glam::DVec2;
use outflow_building::{
    SNAP,
    geometry::{Segment, SegmentIndex},
};
use std::collections::BTreeSet;

/// Metres beside a wall at which the floor is looked for.
const BESIDE: f64 = 0.02;

/// One side of a figure, or a lone point.
#[derive(Clone, Copy, Debug)]
pub(in crate::tools) struct Side {
    pub figure: usize,
    /// The corner that it starts at.
    pub corner: usize,
    pub line: Segment,
}

impl Sketch {
    /// Those that come within `reach` metres of a point, in the figures' order.
    pub fn sides_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Side> + use<> {
        let (index, owners) = self.index.get_or_init(|| {
            let (mut lines, mut owners) = (Vec::new(), Vec::new());
            for (number, figure) in self.figures.iter().enumerate() {
                let lone = (figure.points.len() == 1).then(|| figure.line());
                for (corner, line) in figure.sides().chain(lone).enumerate() {
                    lines.push(line);
                    owners.push((number, corner));
                }
            }
            (SegmentIndex::new(lines), owners)
        });
        let mut found = Vec::from_iter(index.within(point, reach).map(|(line, number)| {
            let (figure, corner) = owners[number];
            Side {
                figure,
                corner,
                line,
            }
        }));
        found.sort_by_key(|side| (side.figure, side.corner));
        found.into_iter()
    }

    /// The same, of walls, obstacles and outlines alone.
    pub fn walls_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Side> {
        (self.sides_near(point, reach))
            .filter(|side| self.figures[side.figure].is_barrier() && side.line.a != side.line.b)
    }

    /// The whole straight wall that a side is a part of.
    pub fn straight(&self, side: Side) -> Segment {
        let figure = &self.figures[side.figure];
        let run = figure.straight(side.corner);
        Segment::new(figure.points[run[0]], figure.points[run[run.len() - 1]])
    }

    /// The walls that a line lies along.
    pub fn walls_along(&self, line: Segment) -> impl Iterator<Item = Side> {
        let lies_on =
            move |wall: Segment| [line.a, line.b].map(|end| wall.offset(end).abs() <= SNAP);
        (self.walls_near(line.at(0.5), SNAP)).filter(move |it| lies_on(it.line) == [true; 2])
    }

    /// Whether a floor lies to the left and to the right of a line's middle.
    pub fn floor_beside(&self, floor: usize, line: Segment) -> [bool; 2] {
        let left = line.direction().perp() * BESIDE;
        [left, -left].map(|side| self.floors[floor].is_walkable(line.at(0.5) + side))
    }

    /// The line with the floor on its left, if it lies on the floor's edge from end to end.
    pub fn on_edge(&self, floor: usize, line: Segment) -> Option<Segment> {
        let wall = least(self.walls_along(line), |it| it.line.distance(line.at(0.5)))?.line;
        let foot = line.map(|end| end - wall.direction().perp() * wall.offset(end));
        let parts = [(0.0, 0.1), (0.0, 1.0), (0.9, 1.0)];
        match parts.map(|(from, to)| self.floor_beside(floor, foot.part(from, to))) {
            sides if sides == [[true, false]; 3] => Some(line),
            sides if sides == [[false, true]; 3] => Some(line.reversed()),
            _ => None,
        }
    }

    /// The metres to each wall that a ray meets within `reach`, the nearest first.
    pub fn cast(&self, from: DVec2, way: DVec2, reach: f64) -> Vec<f64> {
        let ray = Segment::new(from, from + way * reach);
        let walls = self.walls_near(ray.at(0.5), reach / 2.0);
        let mut met = Vec::from_iter(walls.filter_map(|wall| Some(ray.meets(wall.line)? * reach)));
        met.sort_by(f64::total_cmp);
        met
    }

    pub fn openings(&self) -> impl Iterator<Item = (usize, &Figure)> {
        (self.figures.iter().enumerate()).filter(|it| it.1.role == Role::Opening)
    }

    /// The opening that shares some of a line.
    pub fn opening_in(&self, line: Segment) -> Option<&Figure> {
        self.openings().map(|it| it.1).find(|other| {
            let (other, [from, to]) = (other.line(), line.shadow(other.line()));
            line.offset(other.a).abs().max(line.offset(other.b).abs()) <= SNAP
                && (to - from) * line.length() > 0.01
        })
    }

    /// The kinds and names of the openings that lie neither in a wall nor from one to another.
    pub fn loose_openings(&self, document: &Document) -> BTreeSet<(&'static str, String)> {
        let is_loose = |line: Segment| {
            let touches = |end| self.walls_near(end, SNAP).next().is_some();
            !(touches(line.a) && touches(line.b))
        };
        let loose = self.openings().filter(|it| is_loose(it.1.line()));
        (loose.map(|(_, it)| (it.item.entry.kind, document.name(it.item.entry)))).collect()
    }
}
