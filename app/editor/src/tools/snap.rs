//! Where the pointer is taken to be: on an end, a wall, a right angle or the grid.

use super::{
    Tools,
    geometry::{SAME, crossing, rounded, tidied},
    sketch::{Figure, Role, Sketch},
};
use glam::DVec2;
use outflow_building::geometry::Segment;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snap {
    pub at: DVec2,
    pub to: Target,
    /// The points to which it is square.
    pub square_to: [Option<DVec2>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Target {
    #[default]
    Nothing,
    Grid,
    Square,
    Wall,
    End,
}

/// The lines through a point along x and y, and along and across each of some walls.
pub(super) fn right_angles(at: DVec2, walls: impl IntoIterator<Item = Segment>) -> Vec<Segment> {
    let ways = std::iter::once(DVec2::X).chain(walls.into_iter().map(Segment::direction));
    let ways = ways.flat_map(|way| [way, way.perp()]);
    ways.map(|way| Segment::new(at, at + way)).collect()
}

/// The nearest point of an endless line that is on the grid or, if the line slants, a whole
/// number of steps from its start.
pub(super) fn step_along(line: Segment, point: DVec2, step: f64) -> DVec2 {
    let (way, span) = (line.direction(), (line.b - line.a).abs());
    if span.y < 1e-9 {
        line.a.with_x(rounded(point.x, step))
    } else if span.x < 1e-9 {
        line.a.with_y(rounded(point.y, step))
    } else {
        tidied(line.a + way * rounded(way.dot(point - line.a), step))
    }
}

impl Tools {
    /// Metres that positions are rounded to now.
    pub(super) fn step(&self) -> f64 {
        match self.modifiers.ctrl {
            true => self.view.resolution(),
            false => self.view.grid(),
        }
    }

    /// Snaps a point to the sides of `sketch` that `is_still`, to the guides, and to `rays`.
    pub(super) fn snap(
        &self,
        sketch: &Sketch,
        point: DVec2,
        rays: &[Segment],
        is_still: impl Fn(&Figure, Segment) -> bool,
    ) -> Snap {
        let (reach, step) = (self.view.reach(), self.step());
        let snap = |at, to| Snap {
            at,
            to,
            square_to: [None; 2],
        };
        let on_grid = point.map(|metres| rounded(metres, step));
        if self.modifiers.ctrl {
            return snap(on_grid, Target::Nothing);
        }
        let own = sketch.sides_near(point, reach).filter(|side| {
            let figure = &sketch.figures[side.figure];
            !matches!(figure.role, Role::Body | Role::Point | Role::Target)
                && is_still(figure, side.line)
        });
        let own = Vec::from_iter(own.map(|side| side.line));
        let traced = Vec::from_iter(self.guides.near(point, reach));
        let end_of = |lines: &[Segment]| {
            let ends = lines.iter().flat_map(|line| [line.a, line.b]);
            least(ends, |end| end.distance(point)).filter(|end| end.distance(point) <= reach)
        };
        // What is drawn comes first: to miss it by a hair would leave a gap.
        if let Some(end) = end_of(&own) {
            return snap(end, Target::End);
        }
        let nearest = |lines: &[Segment]| least(lines.iter().copied(), |it| it.distance(point));
        let own = nearest(&own);
        if let Some(end) = end_of(&traced) {
            let at = own.map_or(end, |wall| wall.nearest(end));
            return snap(tidied(at), Target::End);
        }
        let wall = own.or_else(|| nearest(&traced));
        let mut rays = Vec::from_iter(rays.iter().filter(|it| it.offset(point).abs() <= reach));
        rays.sort_by(|a, b| a.offset(point).abs().total_cmp(&b.offset(point).abs()));
        let Some(first) = wall.or(rays.first().copied().copied()) else {
            return snap(on_grid, Target::Grid);
        };
        let is_near = |at: &DVec2| at.distance(point) <= 1.5 * reach;
        let meeting = |line: Segment| crossing(first, line).filter(is_near).map(tidied);
        let square = (rays.iter()).find_map(|ray| Some((meeting(**ray)?, Some(ray.a))));
        let junction = || traced.iter().find_map(|&line| Some((meeting(line)?, None)));
        let (at, from) =
            (square.or_else(junction)).unwrap_or((step_along(first, point, step), None));
        match wall {
            Some(wall) => Snap {
                at: if wall.distance(at) < SAME {
                    at
                } else {
                    tidied(wall.nearest(at))
                },
                to: Target::Wall,
                square_to: [from, None],
            },
            None => Snap {
                at,
                to: Target::Square,
                square_to: [from, Some(first.a)],
            },
        }
    }
}

/// The first of those with the least measure.
pub(super) fn least<T>(all: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    all.into_iter()
        .min_by(|a, b| measure(a).total_cmp(&measure(b)))
}
