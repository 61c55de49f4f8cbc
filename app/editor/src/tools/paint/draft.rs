//! What a click would make, with its sizes, and what the pointer has snapped to.

use crate::tools::{
    Tool, Tools,
    draw::{Doorway, usual_seats},
    geometry::{corners, rectangle, sides},
    input::Gesture,
    sketch::{car, outlines, usual_stairwell},
    snap::{Snap, Target},
};
use glam::{DVec2, Vec2, vec2};
use outflow_building::geometry::Segment;
use outflow_draw::{
    canvas::{Canvas, Polygons, Rect, Transform},
    theme,
};

impl Tools {
    pub(super) fn paint_draft(&self, canvas: &mut dyn Canvas) {
        let (point, aim) = (self.raw(), self.aim());
        match (&self.gesture, self.tool, point) {
            (Gesture::Drag(drag), ..) => {
                self.dash(canvas, drag.measures.iter().copied(), 1.0, theme::ACCENT);
                drag.measures
                    .iter()
                    .for_each(|&line| self.dimension(canvas, line, 6.0));
                self.paint_snap(canvas, drag.snap);
            }
            (_, Tool::Select, Some(point)) => {
                if let Some(press) = self.press.filter(|press| press.is_drag) {
                    self.paint_outline(canvas, &rectangle(press.point, point), 1.0);
                }
            }
            (_, Tool::Person, Some(_)) => {
                let radius = (0.2 * self.view.scale as f32).max(2.5);
                aim.into_iter().for_each(|aim| {
                    canvas.disc(self.view.pixel(aim.at), radius, theme::ACCENT.faded(0.45))
                });
            }
            (_, tool, _) if tool.usual_width().is_some() => {
                let doorway = match self.stretch().zip(aim) {
                    Some((from, to)) => {
                        self.dash(canvas, [Segment::new(from, to.at)], 1.5, theme::ACCENT);
                        self.paint_snap(canvas, to);
                        self.doorway_between(from, to.at).ok()
                    }
                    None => point.and_then(|point| self.doorway_at(point).ok()),
                };
                let is_badge = self
                    .pointer
                    .is_some_and(|pixel| self.proposal_at(pixel).is_some());
                self.paint_doorway(canvas, doorway.filter(|_| !is_badge));
            }
            _ => {
                if let Some((corners, is_rectangle)) = self.draft() {
                    self.paint_shape(canvas, &corners, is_rectangle);
                }
                aim.into_iter().for_each(|aim| self.paint_snap(canvas, aim));
            }
        }
        if let Some(pixel) = self.pointer.filter(|_| !self.typed.is_empty()) {
            let width = theme::SMALL.width(&self.typed.0);
            self.tag(
                canvas,
                pixel + vec2(24.0 + width / 2.0, 24.0),
                &self.typed.0,
                theme::INK,
            );
        }
    }

    fn paint_shape(&self, canvas: &mut dyn Canvas, all: &[DVec2], is_rectangle: bool) {
        let is_area = self.tool.draws_area() && all.len() > 2;
        if is_area {
            self.paint_outline(canvas, all, 1.0);
        }
        if let Some((_, plan)) = (is_area && self.tool == Tool::Seats)
            .then(|| usual_seats(all))
            .flatten()
        {
            for row in &plan.floors[0].obstacles {
                self.paint_outline(canvas, &corners(row.exterior()), 0.8);
            }
        }
        self.stroke(canvas, sides(all, is_rectangle), 2.0, theme::ACCENT);
        all.iter()
            .for_each(|&corner| canvas.disc(self.view.pixel(corner), 3.0, theme::ACCENT));
        match self.tool {
            // Its length means nothing until it is typed.
            Tool::Scale => {}
            _ if is_rectangle => self.dimensions(canvas, &all[..3], false),
            _ => self.dimensions(canvas, all, false),
        }
    }

    fn paint_outline(&self, canvas: &mut dyn Canvas, corners: &[DVec2], width: f32) {
        let flipped = corners
            .iter()
            .map(|&corner| self.view.pixel(corner) * vec2(1.0, -1.0));
        canvas.fill(
            &Polygons::ring(flipped.collect()),
            Transform::at(Vec2::ZERO),
            theme::ACCENT.faded(0.08),
        );
        self.stroke(
            canvas,
            sides(corners, true),
            width,
            theme::ACCENT.faded(0.7),
        );
    }

    fn paint_doorway(&self, canvas: &mut dyn Canvas, doorway: Option<Doorway>) {
        if let Gesture::Flight(_, first) = self.gesture {
            self.stroke(canvas, [first], 5.0, theme::ACCENT);
            // Where the flight would run.
            let back = -first.direction().perp() * 8.0;
            self.dash(
                canvas,
                [first.a, first.b].map(|end| Segment::new(end, end + back)),
                1.0,
                theme::ACCENT,
            );
            if let Some(Doorway { line, .. }) = doorway {
                self.paint_outline(canvas, &[first.b, first.a, line.b, line.a], 1.0);
            }
        }
        let Some(Doorway {
            tool,
            floor,
            line,
            cut,
        }) = doorway
        else {
            return;
        };
        let parts = match tool {
            Tool::Stairwell => usual_stairwell(line)
                .map(|plan| outlines(&plan))
                .unwrap_or_default(),
            Tool::Lift => vec![corners(car(line).outline().exterior())],
            _ => Vec::from_iter(cut.map(Vec::from)),
        };
        parts
            .iter()
            .for_each(|part| self.paint_outline(canvas, part, 1.0));
        self.stroke(
            canvas,
            [line],
            6.0,
            if tool == Tool::Exit {
                theme::OPEN
            } else {
                theme::ACCENT
            },
        );
        let is_left = self.sketch.floor_beside(floor, line)[0];
        self.dimension(canvas, if is_left { line.reversed() } else { line }, 0.0);
    }

    /// A square on an end, a diamond on a wall, and a cross elsewhere.
    fn paint_snap(&self, canvas: &mut dyn Canvas, snap: Snap) {
        let rays = snap
            .square_to
            .into_iter()
            .flatten()
            .map(|from| Segment::new(from, snap.at));
        self.dash(canvas, rays, 1.0, theme::WANTED);
        let at = self.view.pixel(snap.at);
        let square =
            |first: Vec2| [first, first.perp(), -first, -first.perp(), first].map(|arm| at + arm);
        match snap.to {
            Target::End => canvas.polyline(&square(vec2(6.0, 6.0)), 2.0, theme::WANTED),
            Target::Wall => canvas.polyline(&square(vec2(7.5, 0.0)), 2.0, theme::WANTED),
            Target::Grid | Target::Square => {
                let at = at.floor();
                let arms = [
                    Rect::new(at.x - 6.0, at.y, 13.0, 1.0),
                    Rect::new(at.x, at.y - 6.0, 1.0, 13.0),
                ];
                canvas.rects(&arms, theme::INK);
            }
            Target::Nothing => {}
        }
    }
}
