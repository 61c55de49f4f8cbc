//! What can be selected, and the lines and rings that it is drawn with.

use crate::{
    EntryId, Key,
    tools::geometry::{Bounds, SAME, ring, sides},
};
use geo::Intersects;
use glam::DVec2;
use outflow_building::geometry::{Segment, coord};

/// An entry, or one of the things that it lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    /// The entry.
    pub entry: EntryId,
    /// The thing, unless the whole entry is meant.
    pub piece: Option<Piece>,
}

/// One of the things that an entry lists, by its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// Of a floor's `walls`.
    Wall(usize),
    /// Of its `obstacles`.
    Obstacle(usize),
    /// Of its `seats`.
    Seats(usize),
    /// A hole in its `walkable`: the polygon, and the ring of that.
    Hole(usize, usize),
    /// Of a population's `positions`.
    Position(usize),
}

impl From<EntryId> for Item {
    fn from(entry: EntryId) -> Self {
        Self { entry, piece: None }
    }
}

impl Item {
    /// The key within the entry that holds the piece: for seats their block, else the whole list.
    pub fn key(&self) -> Option<Key> {
        Some(match self.piece? {
            Piece::Wall(_) => "walls".into(),
            Piece::Obstacle(_) => "obstacles".into(),
            Piece::Seats(block) => Key::top("seats").index(block),
            Piece::Hole(..) => "walkable".into(),
            Piece::Position(_) => "positions".into(),
        })
    }

    /// What it is, in a word.
    pub fn noun(&self) -> &'static str {
        match self.piece {
            None => self.entry.kind,
            Some(Piece::Wall(_)) => "wall",
            Some(Piece::Obstacle(_)) => "obstacle",
            Some(Piece::Seats(_)) => "seats",
            Some(Piece::Hole(..)) => "hole",
            Some(Piece::Position(_)) => "person",
        }
    }

    pub(in crate::tools) fn is_floor(&self) -> bool {
        self.entry.kind == "floor" && self.piece.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tools) enum Role {
    /// The outer ring of a floor.
    Outline,
    /// An obstacle, or a hole in a floor.
    Solid,
    /// A wall without thickness.
    Wall,
    Seats,
    /// An exit, a door, or where a stair, a stairwell or a lift meets this floor.
    Opening,
    /// Of a room, a population, a place, a hazard or a gauge.
    Area,
    /// A gauge, or a line of a stair that is not on this floor.
    Line,
    /// A person, a sign or the point that names a room.
    Point,
    /// A point that an entry refers to, such as a goal. It shows while that is selected.
    Target,
    /// What a flight or a shaft covers. It follows from other figures.
    Body,
}

/// Where a figure is written: which of the sketch's lists, which shape and which ring of that.
#[derive(Clone, Copy, Debug)]
pub(in crate::tools) struct Source {
    pub list: usize,
    pub shape: usize,
    pub ring: usize,
}

/// A point, a line or a ring.
pub(in crate::tools) struct Figure {
    pub item: Item,
    pub role: Role,
    /// Its place among the sketch's floors.
    pub floor: usize,
    pub source: Option<Source>,
    pub points: Vec<DVec2>,
    pub is_ring: bool,
    pub bounds: Bounds,
}

impl Figure {
    /// Whether nobody walks through it.
    pub fn is_barrier(&self) -> bool {
        matches!(self.role, Role::Outline | Role::Solid | Role::Wall)
    }

    /// Whether it moves and is deleted with one of these, which are in order.
    pub fn is_among(&self, items: &[Item]) -> bool {
        [self.item, self.item.entry.into()]
            .iter()
            .any(|it| items.binary_search(it).is_ok())
    }

    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        sides(&self.points, self.is_ring)
    }

    pub fn side(&self, index: usize) -> Segment {
        Segment::new(
            self.points[index],
            self.points[(index + 1) % self.points.len()],
        )
    }

    /// From its first point to its last.
    pub fn line(&self) -> Segment {
        Segment::new(self.points[0], self.points[self.points.len() - 1])
    }

    pub fn encloses(&self, point: DVec2) -> bool {
        self.is_ring && self.bounds.contains(point) && ring(&self.points).intersects(&coord(point))
    }

    /// The corner before or after one.
    pub fn beside(&self, corner: usize, is_after: bool) -> Option<usize> {
        let count = self.points.len();
        match (is_after, self.is_ring) {
            (true, true) => Some((corner + 1) % count),
            (false, true) => Some((corner + count - 1) % count),
            (true, false) => (corner + 1 < count).then_some(corner + 1),
            (false, false) => corner.checked_sub(1),
        }
    }

    /// The corners, in order, of the straight wall that a side is a part of.
    pub fn straight(&self, side: usize) -> Vec<usize> {
        let line = self.side(side);
        let mut run = vec![side, (side + 1) % self.points.len()];
        for (is_after, way) in [(true, line.direction()), (false, -line.direction())] {
            while let Some(next) = self.beside(run[run.len() - 1], is_after)
                && run.len() < self.points.len()
                && line.offset(self.points[next]).abs() < SAME
                && way.dot(self.points[next] - self.points[run[run.len() - 1]]) >= 0.0
            {
                run.push(next);
            }
            run.reverse();
        }
        run
    }
}
