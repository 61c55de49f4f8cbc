//! The names of the storeys and the labels, over the picture.

use super::{Projection, painter::SIGN_HEIGHT, walls::GATE_HEIGHT};
use crate::{
    canvas::{Canvas, Rect},
    plan::{Drawing, Label, Labels, Spot},
    theme,
};
use glam::{Vec2, Vec3, vec2};
use outflow_building::Storey;
use outflow_engine::Setup;

/// Pixels: the most for a storey's name, those for its count, and those from one name to the next.
const WIDEST: f32 = 130.0;
const COUNT: f32 = 38.0;
const ROW: f32 = 14.0;
/// Pixels from a count to its storey, at least.
const LEADER: f32 = 14.0;
/// The share of the view's width from which a storey is too far from the column of names.
const FAR: f32 = 0.1;

/// Pixels that the names of the storeys take, left of the building; none in too narrow a view.
pub(super) fn width(drawing: &Drawing, view: Rect) -> Option<f32> {
    let widths = drawing
        .storeys
        .iter()
        .map(|it| theme::HEADING.width(&it.name));
    let width = widths.fold(0.0, f32::max).min(WIDEST) + COUNT;
    (drawing.storeys.len() > 1 && width < view.size().x * 0.4).then_some(width)
}

impl Drawing {
    /// Names the storeys, with their `counts` of people if there are any, and what the plan names.
    pub(crate) fn name_axonometric(
        &self,
        canvas: &mut dyn Canvas,
        projection: &Projection,
        (open, stopped): (&[bool], &[usize]),
        setup: Option<&Setup>,
        counts: &[usize],
    ) {
        let mut room = Labels::new(projection.view);
        room.taken.push(key(canvas, projection));
        self.name_storeys(canvas, projection, counts, &mut room.taken);
        let seen = |point: Vec3| (!projection.hides(self, point)).then(|| projection.pixel(point));
        let labeller = |gate: usize, text, colour| {
            let gate = Some(&self.gates[gate]);
            let gate = gate.filter(|it| !it.is_unlabelled && projection.shows(it.surface))?;
            let [a, b] = self.ends(gate).map(|end| projection.point(end));
            let middle = a.midpoint(b);
            seen(middle).or_else(|| seen(middle + Vec3::Z * GATE_HEIGHT))?;
            let out = gate.outward.unwrap_or_default().extend(0.0);
            let [c, d] = [a, b].map(|end| end + Vec3::Z * GATE_HEIGHT);
            let corners = [a, b, c, d, middle + out * 1.3];
            let mark = Rect::around(corners.map(|at| projection.pixel(at)));
            let label = Label::new(mark, text, colour);
            Some(match gate.outward {
                Some(outward) => label.towards(projection.direction(outward) * vec2(1.0, 2.0)),
                None => label,
            })
        };
        let mut labels = self.gate_labels(&labeller, open, stopped);
        labels.extend(self.shafts.iter().filter_map(|shaft| {
            let [_, top] = shaft.heights(self, projection)?;
            let mark = Rect::around(shaft.corners.map(|at| projection.pixel(at.extend(top))));
            seen(shaft.corners[0].extend(top))?;
            let name = theme::SMALL.fit(&shaft.name, 150.0);
            Some(Label::new(mark, name, theme::LIFT))
        }));
        let pixel = |(surface, at): Spot, is_sign: bool| {
            let point = projection.point(at) + Vec3::Z * SIGN_HEIGHT * f32::from(is_sign);
            seen(point).filter(|_| projection.shows(surface))
        };
        labels.extend(
            setup
                .into_iter()
                .flat_map(|it| self.setup_labels(it, pixel)),
        );
        room.paint_names(canvas, labels);
    }

    /// In a column on the left, but for a storey that is far from it. Where they would crowd, some
    /// are left out.
    fn name_storeys(
        &self,
        canvas: &mut dyn Canvas,
        projection: &Projection,
        counts: &[usize],
        taken: &mut Vec<Rect>,
    ) {
        let (view, relief) = (projection.view, self.relief());
        let Some(width) = width(self, view) else {
            return;
        };
        let left_of = |storey: &Storey| {
            let corners = storey.shown().flat_map(|surface| &relief.corners[surface]);
            let pixels = corners.map(|&at| projection.pixel(projection.point(at)));
            Rect::around(pixels).min.x
        };
        let lefts = Vec::from_iter(self.storeys[..projection.storeys].iter().map(left_of));
        let leftmost = lefts.iter().copied().fold(f32::INFINITY, f32::min);
        let column = (leftmost - LEADER).max(view.min.x + width + 6.0);
        let first = taken.len();
        for (index, (storey, left)) in self.storeys.iter().zip(lefts).enumerate() {
            let name = theme::HEADING.fit(&storey.name, WIDEST);
            let length = theme::HEADING.width(&name) + if counts.is_empty() { 0.0 } else { COUNT };
            let is_far = left - column > view.size().x * FAR;
            let Some(corner) = self.corner_to_name(projection, index, is_far.then_some(length))
            else {
                continue;
            };
            let (end, left) = match is_far {
                true => (corner.x - LEADER, corner.x),
                false => (column, left),
            };
            let (start, row) = (
                end - length,
                Rect::new(end - length, corner.y - ROW / 2.0, length, ROW),
            );
            if !view.contains(row.centre()) || taken[first..].iter().any(|it| it.overlaps(row)) {
                continue;
            }
            if is_far || left < end + LEADER - 1.0 {
                let back = Rect::new(start - 7.0, row.min.y - 2.0, end - start + 14.0, ROW + 4.0);
                canvas.pill(back, theme::PAPER.faded(0.9));
            }
            if left > end + LEADER - 1.0 {
                let leader = [corner.with_x(end + 5.0), corner.with_x(left - 3.0)];
                canvas.stroke(leader, 1.0, theme::SLAB);
            }
            canvas.text(
                vec2(start, corner.y + theme::HEADING.size * 0.36),
                &name,
                theme::HEADING,
            );
            if let Some(count) = counts.get(index) {
                let font = theme::BODY.coloured(if *count > 0 {
                    theme::ACCENT
                } else {
                    theme::MUTED
                });
                canvas.right_aligned(corner.with_x(end), &count.to_string(), font);
            }
            taken.push(row);
        }
    }

    /// The pixel of a storey's leftmost corner that can be seen. If a name of some `length` in
    /// pixels is to stand beside it, at best that of one where the name covers no floor.
    fn corner_to_name(
        &self,
        projection: &Projection,
        storey: usize,
        length: Option<f32>,
    ) -> Option<Vec2> {
        let elevation = self.storeys[storey].elevation as f32;
        let hull = self.relief().hulls[storey].iter();
        let mut corners = Vec::from_iter(hull.map(|&at| projection.pixel_of(at, elevation)));
        // Of two that are about as far left, the one in front is less easily mistaken.
        let rank = |at: &Vec2| at.x - 0.2 * at.y / projection.axes.sine;
        corners.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        corners.retain(|&at| !projection.has_floor_at(self, at, elevation * projection.spread));
        let Some(length) = length else {
            return corners.first().copied();
        };
        let is_clear = |corner: &&Vec2| {
            let along = [0.0, 0.5, 1.0].map(|it| **corner - Vec2::X * (LEADER + it * length));
            !along
                .iter()
                .any(|&at| projection.has_floor_at(self, at, f32::NEG_INFINITY))
        };
        corners.iter().find(is_clear).or(corners.first()).copied()
    }
}

/// Says where north is and whether heights are to scale, and gives the pixels that this takes.
fn key(canvas: &mut dyn Canvas, projection: &Projection) -> Rect {
    let text = match projection.spread {
        1.0 => String::new(),
        spread if projection.view.size().x < 300.0 => format!("Heights ×{spread:.1}"),
        spread => format!("Storeys {spread:.1} times as far apart"),
    };
    let (view, width) = (projection.view, theme::SMALL.width(&text) + 56.0);
    let back = Rect::new(view.max.x - width - 4.0, view.max.y - 22.0, width, 18.0);
    canvas.pill(back, theme::PAPER);
    canvas.right_aligned(
        vec2(back.max.x - 46.0, back.centre().y),
        &text,
        theme::SMALL,
    );
    let centre = vec2(back.max.x - 27.0, back.centre().y);
    let north = projection.direction(Vec2::Y).normalize() * 7.0;
    let barb = |side: f32| [centre + north, centre + north * 0.3 + north.perp() * side];
    let arrow = [[centre - north, centre + north], barb(0.45), barb(-0.45)];
    canvas.lines(&arrow, 1.2, theme::WALL);
    canvas.right_aligned(centre.with_x(back.max.x - 7.0), "N", theme::SMALL);
    back
}
