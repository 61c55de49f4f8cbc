//! What goes along when a wall moves: the ends of walls that meet it, and the openings in it.

use super::changes::Changes;
use crate::tools::{
    draw::along,
    geometry::{SAME, crossing, tidied},
    sketch::{Role, Side},
};
use glam::DVec2;
use outflow_building::{SNAP, geometry::Segment};

/// Metres by which a doorway may grow or shrink and still be that of its door.
const STRETCH: f64 = 1.0;

impl Changes<'_> {
    pub(super) fn carry(&mut self) {
        let figures = &self.before.sketch.figures;
        if self.points.keys().any(|&index| figures[index].is_barrier()) {
            let walls =
                (0..figures.len()).filter_map(|index| Some((index, self.wall_ends(index)?)));
            for (index, points) in Vec::from_iter(walls) {
                self.set(index, points);
            }
            for (index, figure) in self.before.sketch.openings() {
                if !self.points.contains_key(&index)
                    && !self.before.shared.contains(&figure.item.entry)
                    && let Some(line) = self.opening(figure.line())
                {
                    self.set(index, vec![line.a, line.b]);
                }
            }
        }
        // The point that says which way a door is passed stays on its side of it.
        let marks = figures
            .iter()
            .enumerate()
            .filter(|it| it.1.role == Role::Target);
        for (index, mark) in marks.filter(|it| it.1.item.entry.kind == "door") {
            let is_its_door =
                |it: &usize| figures[*it].item == mark.item && figures[*it].role == Role::Opening;
            if let Some(door) = self.points.keys().copied().find(is_its_door) {
                let (old, new) = (
                    figures[door].line(),
                    Segment::new(self.points[&door][0], self.points[&door][1]),
                );
                let turn = old
                    .direction()
                    .with_y(-old.direction().y)
                    .rotate(new.direction());
                self.set(
                    index,
                    vec![tidied(
                        new.at(0.5) + turn.rotate(mark.points[0] - old.at(0.5)),
                    )],
                );
            }
        }
    }

    /// Where a side is now, if it has moved.
    fn moved(&self, side: Side) -> Option<Segment> {
        let points = self.points.get(&side.figure)?;
        let is_alike = points.len() == self.before.sketch.figures[side.figure].points.len();
        let now = is_alike.then(|| {
            Segment::new(
                points[side.corner],
                points[(side.corner + 1) % points.len()],
            )
        })?;
        (now != side.line && now.length() > SAME).then_some(now)
    }

    /// A wall whose ends still reach what they met: a gap there would let people through.
    fn wall_ends(&self, index: usize) -> Option<Vec<DVec2>> {
        let sketch = &self.before.sketch;
        let wall = &sketch.figures[index];
        if wall.role != Role::Wall
            || wall.is_ring
            || wall.points.len() < 2
            || self.points.contains_key(&index)
        {
            return None;
        }
        let (mut points, last) = (None, wall.points.len() - 1);
        for (end, inner) in [(0, 1), (last, last - 1)] {
            let own = Segment::new(wall.points[inner], wall.points[end]);
            let met = Vec::from_iter(
                sketch
                    .walls_near(own.b, SNAP)
                    .filter(|it| it.figure != index),
            );
            let is_held = |side: &Side| {
                sketch.figures[side.figure].role != Role::Wall
                    && !self.points.contains_key(&side.figure)
            };
            let moved = || {
                met.iter()
                    .filter_map(|&side| Some((side.line, self.moved(side)?)))
            };
            let reached = moved().find_map(|(_, now)| {
                crossing(own, now).filter(|&at| now.distance(at) < SAME && own.share(at) > 0.01)
            });
            // At a corner that is dragged it goes with that corner.
            let corner = || {
                let mut bent = moved().filter(|(old, now)| (old.a == now.a) != (old.b == now.b));
                bent.find_map(|(old, now)| {
                    let mut ends = [(old.a, now.a), (old.b, now.b)].into_iter();
                    ends.find(|(old, now)| old != now && old.distance(own.b) < SAME)
                        .map(|it| it.1)
                })
            };
            if let Some(at) = reached
                .or_else(corner)
                .filter(|at| at.distance(own.b) > SAME && at.distance(own.a) > SAME)
                && !met.iter().any(is_held)
            {
                points.get_or_insert_with(|| wall.points.clone())[end] = tidied(at);
            }
        }
        points
    }

    /// The new line of an opening whose wall, or one of whose posts, has moved.
    fn opening(&self, line: Segment) -> Option<Segment> {
        let sketch = &self.before.sketch;
        let walls = Vec::from_iter(sketch.walls_along(line));
        if !walls.is_empty() {
            let moved = Option::<Vec<_>>::from_iter(walls.iter().map(|&side| self.moved(side)))?;
            return in_wall(line, walls[0].line, moved[0]);
        }
        let post = |end: DVec2| {
            let moved = sketch
                .walls_near(end, SNAP)
                .filter_map(|side| Some((side.line, self.moved(side)?)));
            let shifts = moved.map(|(old, now)| {
                let share = old.share(end).clamp(0.0, 1.0);
                match now.distance(end) <= old.distance(end) + SAME {
                    true => DVec2::ZERO,
                    false => now.at(share) - old.at(share),
                }
            });
            shifts
                .min_by(|a, b| a.length().total_cmp(&b.length()))
                .map_or(end, |shift| tidied(end + shift))
        };
        let now = line.map(post);
        ((now.length() - line.length()).abs() <= STRETCH && now.length() > 0.1).then_some(now)
    }
}

/// An opening in a wall that has moved, as wide as it was; nothing if it stays or no longer fits.
fn in_wall(line: Segment, old: Segment, now: Segment) -> Option<Segment> {
    let (shift, middle) = (now.a - old.a, line.at(0.5));
    if shift.distance(now.b - old.b) < SAME {
        return Some(line.map(|end| tidied(end + shift)));
    }
    let is_there = [line.a, line.b]
        .iter()
        .all(|&end| now.distance(end) <= old.distance(end) + SAME);
    if is_there || now.length() < line.length() - SAME {
        return None;
    }
    // It keeps its distance from the end that has not moved.
    let middle = match (old.a == now.a, old.b == now.b) {
        (true, _) => now.a + now.direction() * old.a.distance(middle),
        (_, true) => now.b - now.direction() * old.b.distance(middle),
        _ => now.at(old.share(middle)),
    };
    let moved = along(now, middle, line.length());
    Some(if line.direction().dot(old.direction()) < 0.0 {
        moved.reversed()
    } else {
        moved
    })
}
