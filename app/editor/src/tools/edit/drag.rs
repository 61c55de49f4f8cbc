//! Dragging the selection, a corner or a side, or an opening along its wall.

use super::changes::{Before, Changes};
use crate::{
    Document,
    tools::{
        Outcome, Tools,
        draw::along,
        geometry::{SAME, rounded, tidied},
        input::{Gesture, Press},
        sketch::{Figure, Grip, Hit, Role, Side},
        snap::{Snap, Target, least, right_angles, step_along},
    },
};
use glam::DVec2;
use outflow_building::geometry::Segment;

pub(in crate::tools) struct Drag {
    before: Before,
    hit: Hit,
    /// Where the pointer took hold.
    from: DVec2,
    /// Which figures move, if it is a move.
    moving: Vec<bool>,
    /// The wall of an opening that is dragged alone.
    wall: Option<Segment>,
    pub snap: Snap,
    /// The lines whose lengths are shown.
    pub measures: Vec<Segment>,
    /// Where the point that is held was at the start.
    origin: DVec2,
}

impl Tools {
    pub(in crate::tools) fn start_drag(&mut self, document: &mut Document, press: Press) {
        let Some(hit) = press
            .hit
            .filter(|hit| hit.grip != Grip::Inside && !self.modifiers.shift)
        else {
            return;
        };
        let before = self.before(document);
        let figure = &before.sketch.figures[hit.figure];
        // A stairwell or a lift is moved by its doorway, wherever it is held.
        let is_shaft = figure.role == Role::Body && figure.item.entry.kind != "stair";
        let doorway = before
            .sketch
            .openings()
            .find(|it| is_shaft && it.1.item == figure.item);
        let hit = doorway.map_or(hit, |(figure, _)| Hit {
            figure,
            grip: Grip::Whole,
        });
        let figure = &before.sketch.figures[hit.figure];
        let is_alone = figure.role == Role::Opening && self.selection.len() == 1;
        let wall = before
            .sketch
            .walls_along(figure.line())
            .next()
            .filter(|_| is_alone);
        let verb = if hit.grip == Grip::Whole {
            "Move"
        } else {
            "Reshape"
        };
        document.begin(&format!("{verb} {}", self.selection_noun()));
        self.gesture = Gesture::Drag(Box::new(Drag {
            moving: before.moving_with(&self.selection),
            wall: wall.map(|side| before.sketch.straight(side)),
            origin: match hit.grip {
                Grip::Corner(corner) => figure.points[corner],
                Grip::Side(side) => figure.side(side).nearest(press.point),
                _ => least(figure.points.iter().copied(), |it| it.distance(press.point))
                    .unwrap_or(press.point),
            },
            from: press.point,
            snap: press.snap,
            measures: Vec::new(),
            before,
            hit,
        }));
    }

    pub(in crate::tools) fn drag_to(&mut self, document: &mut Document, point: DVec2) -> Outcome {
        self.drag_with(document, |tools, drag| {
            tools.aim_drag(drag, drag.origin + point - drag.from)
        })
    }

    /// Ends the drag so many metres from where it began, the way that it was going.
    pub(super) fn drag_by(&mut self, document: &mut Document, metres: f64) -> Outcome {
        self.drag_with(document, |_, drag| Snap {
            at: drag.origin + (drag.snap.at - drag.origin).normalize_or_zero() * metres,
            ..drag.snap
        })?;
        self.press = None;
        self.finish_drag(document);
        Ok(())
    }

    fn drag_with(
        &mut self,
        document: &mut Document,
        aim: impl FnOnce(&Self, &Drag) -> Snap,
    ) -> Outcome {
        let Gesture::Drag(drag) = &self.gesture else {
            return Ok(());
        };
        let snap = aim(self, drag);
        let (changes, measures) = self.dragged(drag, snap.at);
        document.rewind();
        changes.write(document)?;
        if let Gesture::Drag(drag) = &mut self.gesture {
            (drag.snap, drag.measures) = (snap, measures);
        }
        Ok(())
    }

    pub(in crate::tools) fn finish_drag(&mut self, document: &mut Document) {
        let gesture = std::mem::take(&mut self.gesture);
        document.commit();
        self.refresh(document);
        if let Gesture::Drag(drag) = gesture {
            self.tell_of_loose(document, &drag.before.loose);
            if drag.hit.grip == Grip::Whole {
                self.tell_of_shared(document, &drag.before);
            }
        }
    }

    /// Where the point that is held snaps to, from where the pointer would put it.
    fn aim_drag(&self, drag: &Drag, point: DVec2) -> Snap {
        let sketch = &drag.before.sketch;
        let (figure, step) = (&sketch.figures[drag.hit.figure], self.step());
        let stepped = |at| Snap {
            at,
            ..Snap::default()
        };
        let wall = drag.wall.filter(|_| !self.modifiers.ctrl);
        let is_plan = |it: &Figure| {
            it.role != Role::Opening && (it.role != Role::Area || figure.role == Role::Area)
        };
        match drag.hit.grip {
            Grip::Corner(corner) => {
                if let Some(wall) = drag.wall {
                    return stepped(wall.nearest(step_along(wall, point, step.min(0.1))));
                }
                let beside = [false, true].map(|is_after| figure.beside(corner, is_after));
                let rays = beside.into_iter().flatten().flat_map(|other| {
                    let at = figure.points[other];
                    let walls = figure.sides().filter(|side| side.a == at || side.b == at);
                    right_angles(at, walls)
                });
                let is_still = |it: &Figure, side: Segment| {
                    is_plan(it)
                        && !(std::ptr::eq(it, figure) && [side.a, side.b].contains(&drag.origin))
                };
                self.snap(sketch, point, &Vec::from_iter(rays), is_still)
            }
            Grip::Side(side) => {
                let line = figure.side(side);
                let snap = self.snap(sketch, point, &[], |it, side| {
                    is_plan(it)
                        && !std::ptr::eq(it, figure)
                        && side.direction().perp_dot(line.direction()).abs() < 0.01
                });
                let path = Segment::new(drag.origin, drag.origin + line.direction().perp());
                match snap.to {
                    Target::End | Target::Wall => Snap {
                        at: path.a + path.direction() * line.offset(snap.at),
                        ..snap
                    },
                    _ => stepped(step_along(path, point, step)),
                }
            }
            _ if wall.is_some() => {
                let way = figure.line().direction();
                let moved = point - drag.origin;
                stepped(
                    drag.origin
                        + way * rounded(way.dot(moved), step.min(0.1))
                        + moved.reject_from_normalized(way),
                )
            }
            _ => {
                let is_still = |it: &Figure, _| is_plan(it) && !it.is_among(&self.selection);
                let moves_floor = self.selection.iter().any(|item| item.is_floor());
                let snap = self.snap(sketch, point, &[], is_still);
                let step = if figure.role == Role::Point {
                    step.min(0.1)
                } else {
                    step
                };
                match snap.to {
                    Target::End | Target::Wall
                        if figure.role != Role::Point
                            && (!moves_floor || snap.to == Target::End) =>
                    {
                        snap
                    }
                    _ => stepped(
                        drag.origin + (point - drag.origin).map(|metres| rounded(metres, step)),
                    ),
                }
            }
        }
    }

    /// What changes when the point that is held is at `at`, and the lines to measure.
    fn dragged<'a>(&self, drag: &'a Drag, at: DVec2) -> (Changes<'a>, Vec<Segment>) {
        let index = drag.hit.figure;
        let (figure, mut changes) = (&drag.before.sketch.figures[index], drag.before.unchanged());
        let (mut points, by) = (figure.points.clone(), at - drag.origin);
        let mut measures = vec![Segment::new(drag.origin, at)];
        match (drag.hit.grip, drag.wall) {
            _ if by.length() < SAME => {}
            (Grip::Corner(corner), _) => {
                let beside = [false, true]
                    .into_iter()
                    .filter_map(|is_after| figure.beside(corner, is_after));
                measures = beside
                    .map(|other| Segment::new(points[other], at))
                    .collect();
                // A closed wall has its first corner twice.
                points
                    .iter_mut()
                    .filter(|it| **it == drag.origin)
                    .for_each(|it| *it = tidied(at));
                if measures.iter().all(|side| side.length() > SAME) {
                    changes.set(index, points);
                }
            }
            (Grip::Side(side), _) => {
                let moved = Vec::from_iter(
                    figure
                        .straight(side)
                        .into_iter()
                        .map(|corner| points[corner]),
                );
                points
                    .iter_mut()
                    .filter(|it| moved.contains(it))
                    .for_each(|it| *it = tidied(*it + by));
                changes.set(index, points);
            }
            (_, Some(own)) if !self.modifiers.ctrl => {
                let middle = figure.line().at(0.5) + by;
                let (wall, line) = self.slid(&drag.before, index, own, middle);
                changes.set_line(index, line);
                measures = vec![Segment::new(wall.a, line.a), Segment::new(line.b, wall.b)];
            }
            _ => changes.shift(&drag.moving, by),
        }
        (changes, measures)
    }

    /// The wall that an opening goes to, which is its own unless its middle is at another, and
    /// its line there.
    pub(super) fn slid(
        &self,
        before: &Before,
        opening: usize,
        own: Segment,
        middle: DVec2,
    ) -> (Segment, Segment) {
        let (sketch, figure) = (&before.sketch, &before.sketch.figures[opening]);
        let width = figure.line().length();
        let suits = |side: &Side| {
            let wall = &sketch.figures[side.figure];
            let is_thin = wall.role == Role::Wall;
            let is_own_thin = sketch.floor_beside(figure.floor, figure.line()) == [true; 2];
            wall.floor == figure.floor
                && is_thin == is_own_thin
                && sketch.straight(*side).length() >= width - SAME
        };
        let near = sketch
            .walls_near(middle, 2.0 * self.view.reach())
            .filter(suits);
        let other = least(near, |side| side.line.distance(middle));
        match other.filter(|side| side.line.distance(middle) < own.distance(middle) - SAME) {
            Some(side) => {
                let wall = sketch.straight(side);
                (
                    wall,
                    along(wall, self.middle_on(wall, middle, width), width),
                )
            }
            // One that overhangs its wall keeps its width.
            None if own.length() < width - SAME => (own, figure.line()),
            None => (own, along(own, middle, width)),
        }
    }
}
