//! Where the next corner would go, and the shape that would make.

use crate::tools::{
    Tool, Tools,
    geometry::{SAME, rectangle, rounded, tidied},
    input::Gesture,
    sketch::Role,
    snap::{Snap, Target, right_angles},
    typed::Measure,
};
use glam::{DVec2, dvec2};
use outflow_building::geometry::Segment;

impl Tools {
    /// Where a click would land.
    pub(in crate::tools) fn aim(&self) -> Option<Snap> {
        let point = self.raw()?;
        let plain = |step: f64, to| Snap {
            at: point.map(|metres| rounded(metres, step)),
            to,
            ..Snap::default()
        };
        let corners = match (&self.gesture, self.tool) {
            (Gesture::Drag(drag), _) => return Some(drag.snap),
            (_, Tool::Select | Tool::Scale) => {
                return Some(plain(self.view.resolution() / 10.0, Target::Nothing));
            }
            (_, Tool::Person) => return Some(plain(self.step().min(0.1), Target::Nothing)),
            (Gesture::Corners(corners, _), _) => corners.clone(),
            (_, tool) if tool.draws_area() => Vec::new(),
            _ => Vec::from_iter(self.stretch()),
        };
        let mut rays = Vec::new();
        if let (Some(&first), Some(&last)) = (corners.first(), corners.last()) {
            if corners.len() > 2 && first.distance(point) <= self.view.reach() {
                return Some(Snap {
                    at: first,
                    to: Target::End,
                    ..Snap::default()
                });
            }
            let pieces = || {
                corners
                    .windows(2)
                    .map(|pair| Segment::new(pair[0], pair[1]))
            };
            let walls = self.sketch.walls_near(last, SAME).map(|side| side.line);
            rays = right_angles(last, pieces().next_back().into_iter().chain(walls));
            rays.extend(
                pieces()
                    .next()
                    .into_iter()
                    .flat_map(|piece| right_angles(first, [piece])),
            );
        }
        let is_plan =
            |role| role != Role::Area || self.tool.draws_area() && self.tool != Tool::Obstacle;
        Some(self.snap(&self.sketch, point, &rays, |figure, _| is_plan(figure.role)))
    }

    /// The corners of the shape under way, up to the pointer or as typed, and whether they are
    /// those of a rectangle.
    pub(in crate::tools) fn draft(&self) -> Option<(Vec<DVec2>, bool)> {
        let mut corners = match &self.gesture {
            Gesture::Corners(corners, _) => corners.clone(),
            _ => Vec::from_iter(self.stretch()),
        };
        let aim = self.aim().map(|snap| snap.at);
        let measure = self.typed.measure().ok();
        if corners.is_empty()
            && self.tool.draws_area()
            && matches!(measure, Some(Measure::Size(..)))
        {
            corners.push(aim.unwrap_or_default());
        }
        let last = *corners.last()?;
        if self.tool == Tool::Scale {
            corners.extend(aim.filter(|_| corners.len() < 2));
            return Some((corners, false));
        }
        let way = aim.map_or(DVec2::ZERO, |aim| aim - last);
        let is_rectangle = self.tool.draws_area()
            && corners.len() == 1
            && (self.stretch().is_some() || matches!(measure, Some(Measure::Size(..))));
        let next = match measure {
            Some(Measure::Size(width, depth)) => tidied(last + dvec2(width, depth) * way.signum()),
            Some(Measure::Polar(metres, angle)) => {
                tidied(last + DVec2::from_angle(angle.to_radians()) * metres)
            }
            Some(Measure::Length(metres)) => tidied(last + way.normalize_or(DVec2::X) * metres),
            None => aim.unwrap_or(last),
        };
        corners.push(next);
        Some((
            if is_rectangle {
                rectangle(last, next)
            } else {
                corners
            },
            is_rectangle,
        ))
    }
}
