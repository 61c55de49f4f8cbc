//! The selection and its handles, problems, and proposed exits.

use crate::{
    Proposal, Severity,
    tools::{
        Item, Tool, Tools,
        geometry::shown,
        input::Gesture,
        proposals::BADGE,
        sketch::{Figure, Grip, Role},
    },
};
use glam::{Vec2, vec2};
use outflow_building::geometry::Segment;
use outflow_draw::{
    canvas::{Canvas, Colour, Font, Rect},
    theme,
};

/// With more corners in sight than this, handles would hide the plan.
const MOST_HANDLES: usize = 600;

impl Tools {
    /// A glow under what is selected, and a fainter one under what a click would select.
    pub(super) fn paint_highlights(&self, canvas: &mut dyn Canvas) {
        self.glow(canvas, &self.selection, theme::ACCENT.faded(0.4));
        let is_free = self.tool == Tool::Select && self.press.is_none();
        let pixel = self
            .pointer
            .filter(|&pixel| is_free && self.proposal_at(pixel).is_none());
        let hit = pixel.and_then(|pixel| {
            self.sketch
                .pick(self.view.point(pixel), self.view.reach(), &self.selection)
        });
        let Some(hit) = hit else { return };
        let figure = &self.sketch.figures[hit.figure];
        match hit.grip {
            Grip::Side(side) => {
                self.stroke(canvas, [figure.side(side)], 10.0, theme::ACCENT.faded(0.25))
            }
            Grip::Corner(corner) => canvas.disc(
                self.view.pixel(figure.points[corner]),
                9.0,
                theme::ACCENT.faded(0.3),
            ),
            _ => self.glow(canvas, &[figure.item], theme::ACCENT.faded(0.16)),
        }
    }

    fn glow(&self, canvas: &mut dyn Canvas, items: &[Item], colour: Colour) {
        let seen = self.view.bounds();
        let is_lit = |it: &&Figure| {
            let is_meant = items.binary_search(&it.item).is_ok()
                || it.role == Role::Point && it.is_among(items);
            is_meant && it.bounds.overlaps(seen)
        };
        let mut lines = [Vec::new(), Vec::new()];
        for figure in self.sketch.figures.iter().filter(is_lit) {
            if figure.role == Role::Point {
                let radius = (0.2 * self.view.scale as f32).max(5.0) + 2.5;
                canvas.ring(self.view.pixel(figure.points[0]), radius, 4.0, colour);
            }
            lines[usize::from(figure.role == Role::Opening)].extend(figure.sides());
        }
        for (lines, width) in lines.into_iter().zip([7.0, 13.0]) {
            self.stroke(canvas, lines, width, colour);
        }
    }

    pub(super) fn paint_handles(&self, canvas: &mut dyn Canvas) {
        if self.tool != Tool::Select {
            return;
        }
        let (seen, reach) = (self.view.bounds(), self.view.reach());
        let (mut corners, mut middles) = (Vec::new(), Vec::new());
        for figure in self
            .sketch
            .figures
            .iter()
            .filter(|it| it.has_handles(&self.selection))
        {
            if figure.role != Role::Point {
                corners.extend(
                    figure
                        .points
                        .iter()
                        .filter(|&&at| seen.contains(at))
                        .map(|&at| self.view.pixel(at)),
                );
            }
            let sides = figure
                .sides()
                .enumerate()
                .filter(|it| figure.has_side_handle(it.0, reach));
            middles.extend(
                self.in_sight(sides.map(|(_, side)| side.part(0.5, 0.5)))
                    .map(|it| it[0]),
            );
        }
        if corners.len() > MOST_HANDLES {
            return;
        }
        for middle in middles {
            canvas.disc(middle, 3.8, theme::ACCENT);
            canvas.disc(middle, 2.4, theme::WHITE);
        }
        for (half, colour) in [(4.0, theme::ACCENT), (2.5, theme::WHITE)] {
            let squares = corners
                .iter()
                .map(|&at| Rect::around([at.round()]).grown(half));
            canvas.rects(&Vec::from_iter(squares), colour);
        }
        let is_still = matches!(self.gesture, Gesture::Idle);
        match self.sole_figure().map(|it| it.1).filter(|_| is_still) {
            Some(figure) if figure.points.len() > 8 => {}
            Some(figure) if figure.role == Role::Opening => {
                let floor = self.sketch.floor_beside(figure.floor, figure.line());
                let line = if floor[0] {
                    figure.line().reversed()
                } else {
                    figure.line()
                };
                self.dimension(canvas, line, 0.0);
            }
            Some(figure) => self.dimensions(canvas, &figure.points, figure.is_ring),
            None => {}
        }
    }

    /// The lengths of the sides of a shape, outside it.
    pub(super) fn dimensions(
        &self,
        canvas: &mut dyn Canvas,
        corners: &[glam::DVec2],
        is_ring: bool,
    ) {
        use geo::Winding;
        let is_clockwise =
            corners.len() > 2 && crate::tools::geometry::ring(corners).exterior().is_cw();
        for side in crate::tools::geometry::sides(corners, is_ring) {
            self.dimension(
                canvas,
                if is_clockwise { side.reversed() } else { side },
                24.0,
            );
        }
    }

    /// The length of a line, to its right, if it is at least so many pixels long.
    pub(super) fn dimension(&self, canvas: &mut dyn Canvas, line: Segment, least: f32) {
        let Some([a, b]) = self
            .in_sight([line])
            .next()
            .filter(|[a, b]| a.distance(*b) > least)
        else {
            return;
        };
        let (text, right) = (
            format!("{} m", shown(line.length())),
            (b - a).normalize_or_zero().perp(),
        );
        let half = vec2(theme::SMALL.width(&text) / 2.0 + 6.0, 8.0);
        self.tag(
            canvas,
            a.midpoint(b) + right * (right.abs().dot(half) + 8.0),
            &text,
            theme::ACCENT,
        );
    }

    /// A short text on white, kept within the view.
    pub(super) fn tag(&self, canvas: &mut dyn Canvas, centre: Vec2, text: &str, colour: Colour) {
        let font = Font::new(11.5, colour).bold();
        let half = vec2(font.width(text) / 2.0 + 6.0, 8.0);
        let centre = centre
            .min(self.view.rect.max - half)
            .max(self.view.rect.min + half)
            .round();
        let rect = Rect::around([centre - half, centre + half]);
        canvas.pill(rect.grown(0.8), theme::RULE);
        canvas.pill(rect, theme::WHITE);
        canvas.centred(rect, text, font);
    }

    pub(super) fn paint_proposals(&self, canvas: &mut dyn Canvas) {
        let seen = self.view.bounds();
        let pointed = self.pointer.and_then(|pixel| self.proposal_at(pixel));
        for proposal in self
            .proposals
            .iter()
            .filter(|it| it.line.iter().any(|&end| seen.contains(end)))
        {
            if proposal.exit.is_none() {
                self.stroke(canvas, [proposal.line.into()], 4.0, theme::WANTED);
            }
            for (at, accepts) in self
                .badges(proposal)
                .into_iter()
                .filter(|_| self.shows_badges())
            {
                let (strokes, colour) = match (accepts, proposal.exit) {
                    (false, _) => (
                        [[-3.0, -3.0, 3.0, 3.0], [-3.0, 3.0, 3.0, -3.0]],
                        theme::CLOSED,
                    ),
                    (true, Some(_)) => (
                        [[-3.5, 0.0, -1.0, 3.0], [-1.0, 3.0, 3.5, -3.0]],
                        theme::OPEN,
                    ),
                    (true, None) => ([[-4.0, 0.0, 4.0, 0.0], [0.0, -4.0, 0.0, 4.0]], theme::OPEN),
                };
                let is_pointed = pointed == Some((proposal, accepts));
                canvas.disc(at, BADGE, colour);
                canvas.disc(
                    at,
                    BADGE - 1.3,
                    if is_pointed { colour } else { theme::WHITE },
                );
                let strokes = strokes.map(|[a, b, c, d]| [at + vec2(a, b), at + vec2(c, d)]);
                canvas.lines(
                    &strokes,
                    1.8,
                    if is_pointed { theme::WHITE } else { colour },
                );
            }
        }
    }

    pub(super) fn paint_problems(&self, canvas: &mut dyn Canvas) {
        let problems = self
            .checked
            .iter()
            .flat_map(|checked| checked.problems.iter().rev());
        for problem in problems {
            let colour = match problem.severity {
                Severity::Error => theme::CLOSED,
                Severity::Warning => theme::WANTED,
                _ => continue,
            };
            let is_shown =
                |name: &String| self.sketch.floors.iter().any(|it| it.floor.name == *name);
            let is_about =
                |it: &&Figure| Some(it.item.entry) == problem.entry && it.role != Role::Target;
            let figure = self.sketch.figures.iter().find(is_about);
            let point = match problem.point {
                Some(point) if problem.floor.as_ref().is_some_and(is_shown) || figure.is_some() => {
                    point
                }
                _ => match figure {
                    Some(figure) if figure.is_ring => figure.points[0],
                    Some(figure) => figure.bounds.centre(),
                    None => continue,
                },
            };
            // Its badges mark a proposal, and must not be hidden.
            let is_at = |it: &Proposal| Segment::from(it.line).distance(point) < 0.3;
            if problem.severity == Severity::Warning && self.proposals.iter().any(is_at) {
                continue;
            }
            let foot = self.view.pixel(point);
            if self.view.rect.contains(foot) {
                let at = foot + vec2(13.0, -15.0);
                canvas.lines(&[[foot, at]], 1.5, colour);
                canvas.disc(at, 9.0, theme::WHITE);
                canvas.disc(at, 8.0, colour);
                let mark = Rect::around([at]).grown(8.0);
                canvas.centred(mark, "!", Font::new(12.0, theme::WHITE).bold());
                canvas.tooltip(mark, &problem.message);
            }
        }
    }
}
