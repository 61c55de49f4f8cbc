//! Finds what walls enclose although they have gaps, and where the gaps are.
//!
//! The outside floods in through every gap that is too wide to be an opening. Its front then
//! advances wherever that shortens the front by more than the ground is worth, which clears
//! corners and recesses of the facade and stops at the narrowest line of each doorway.

use super::{Area, Edges, Mesh, Segment, canonical, length, mesh::Side, middle, reading_order};
use petgraph::unionfind::UnionFind;

/// Metres of front that a square metre of floor is worth.
const WORTH: f64 = 0.3;
/// The most triangles in a row that one advance crosses.
const DEEPEST: usize = 200;

pub(crate) struct Enclosure {
    /// All that is not outside, the walls' own thickness included.
    pub(crate) area: Area,
    /// The lines across the gaps in the outer wall.
    pub(crate) gaps: Vec<Segment>,
}

struct Flood<'a> {
    mesh: &'a Mesh,
    doors: &'a Edges,
    outside: Vec<bool>,
    /// The number of the last search that came by.
    seen: Vec<usize>,
    search: usize,
}

/// `doors` are among the mesh's lines; `widest` is the widest gap that counts as an opening.
pub(crate) fn enclose(mesh: &Mesh, doors: &Edges, widest: f64) -> Enclosure {
    let mut flood = Flood {
        mesh,
        doors,
        outside: vec![false; mesh.len()],
        seen: vec![0; mesh.len()],
        search: 0,
    };
    flood.pour(widest);
    for _ in 0..3 {
        flood.advance();
    }
    flood.square_up();
    flood.fill_recesses();
    let mut gaps = Vec::from_iter(flood.front().map(|(_, side)| canonical(side.line)));
    gaps.sort_by(|a, b| reading_order(a[0], b[0]));
    Enclosure {
        area: mesh.area(|triangle| !flood.outside[triangle]),
        gaps,
    }
}

impl Flood<'_> {
    fn pour(&mut self, widest: f64) {
        let rim = self.mesh.all_sides().filter(|(_, side)| side.next == 0);
        let mut stack: Vec<_> = rim.map(|(triangle, _)| triangle).collect();
        self.outside[0] = true;
        while let Some(triangle) = stack.pop() {
            if !std::mem::replace(&mut self.outside[triangle], true) {
                let open = |side: &Side| !side.drawn && length(side.line) > widest;
                let sides = self.mesh.sides(triangle).into_iter();
                stack.extend(sides.filter(open).map(|side| side.next));
            }
        }
    }

    /// The open sides that face the outside, each with its inner triangle.
    fn front(&self) -> impl Iterator<Item = (usize, Side)> {
        let facing = |(at, side): &(usize, Side)| {
            !self.outside[*at] && self.outside[side.next] && !side.drawn
        };
        self.mesh.all_sides().filter(facing)
    }

    fn door_width(&self, side: Side) -> f64 {
        let is_door = side.drawn && self.doors.touch(middle(side.line), 0.001);
        if is_door { length(side.line) } else { 0.0 }
    }

    fn advance(&mut self) {
        for (triangle, side) in Vec::from_iter(self.front()) {
            if self.outside[triangle] {
                continue;
            }
            self.search += 1;
            let mut taken = Vec::new();
            let width = length(side.line);
            if self.cost(triangle, side.next, width, DEEPEST, &mut taken) < width {
                for triangle in taken {
                    self.outside[triangle] = true;
                }
            }
        }
    }

    /// Slides one end of a slanting front along its wall for as long as that shortens it.
    fn square_up(&mut self) {
        let mut front = Vec::from_iter(self.front());
        while let Some((triangle, entry)) = front.pop() {
            let sides = self.mesh.sides(triangle).into_iter();
            let others = sides.filter(|side| side.next != entry.next && !side.drawn);
            if let [mut onward] = Vec::from_iter(others)[..]
                && !self.outside[triangle]
                && !self.outside[onward.next]
                && length(onward.line) < length(entry.line) - 0.001
            {
                self.outside[triangle] = true;
                front.push((std::mem::replace(&mut onward.next, triangle), onward));
            }
        }
    }

    /// The least front and ground that it costs to give up a triangle, entered from another.
    fn cost(
        &mut self,
        triangle: usize,
        from: usize,
        budget: f64,
        depth: usize,
        taken: &mut Vec<usize>,
    ) -> f64 {
        self.seen[triangle] = self.search;
        taken.push(triangle);
        let mut cost = WORTH * self.mesh.size(triangle);
        for side in self.mesh.sides(triangle) {
            if side.next == from || self.outside[side.next] {
                continue;
            }
            if side.drawn {
                cost += self.door_width(side);
                continue;
            }
            let (mut cheapest, before) = (length(side.line), taken.len());
            if cost < budget && depth > 0 && self.seen[side.next] != self.search {
                let left = cheapest.min(budget - cost);
                let onward = self.cost(side.next, triangle, left, depth - 1, taken);
                if onward < cheapest {
                    cheapest = onward;
                } else {
                    taken.truncate(before);
                }
            }
            cost += cheapest;
        }
        cost
    }

    /// Gives up light wells and passages between buildings: they are narrower than their mouth,
    /// and less door opens on them than they have mouth.
    fn fill_recesses(&mut self) {
        let mesh = self.mesh;
        let mut sets = UnionFind::new(mesh.len());
        for (triangle, side) in mesh.all_sides() {
            if !side.drawn && self.outside[triangle] == self.outside[side.next] {
                sets.union(triangle, side.next);
            }
        }
        let spaces = mesh.measure(sets.into_labeling());
        let [mut widest, mut mouth] = [(); 2].map(|()| vec![0.0_f64; mesh.len()]);
        for (triangle, side) in self.front() {
            let space = spaces.of[triangle];
            widest[space] = widest[space].max(length(side.line));
            mouth[space] += length(side.line);
        }
        let has_mouth = |(at, _): &(usize, _)| widest[spaces.of[*at]] > 0.0;
        for (triangle, side) in mesh.all_sides().filter(has_mouth) {
            mouth[spaces.of[triangle]] -= self.door_width(side);
        }
        let inner = (1..mesh.len()).filter(|&triangle| !self.outside[triangle]);
        let total: f64 = inner.map(|triangle| mesh.size(triangle)).sum();
        for (outside, &space) in self.outside.iter_mut().zip(&spaces.of) {
            let own = spaces.all[space];
            *outside |=
                own.breadth() < widest[space] && mouth[space] > 0.0 && own.area < total / 5.0;
        }
    }
}
