//! The names of the storeys and the labels, over the picture.

use super::{Projection, painter::SIGN_HEIGHT, walls::GATE_HEIGHT};
use crate::{
    canvas::{Canvas, Rect},
    plan::{Drawing, Label, Labels, Spot},
    theme,
};
use glam::{Vec2, Vec3, vec2};
use outflow_engine::Setup;

/// Pixels: the most for a storey's name, those for its count, and those from one name to the next.
const WIDEST: f32 = 130.0;
const COUNT: f32 = 38.0;
const ROW: f32 = 14.0;

/// Pixels that the names of the storeys take, left of the building.
pub(super) fn width(drawing: &Drawing) -> f32 {
    let widths = drawing
        .storeys
        .iter()
        .map(|it| theme::HEADING.width(&it.name));
    match drawing.storeys.len() {
        0 | 1 => 0.0,
        _ => widths.fold(0.0, f32::max).min(WIDEST) + COUNT,
    }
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
        if self.storeys.len() > 1 {
            self.name_storeys(canvas, projection, counts, &mut room.taken);
        }
        let seen = |point: Vec3| (!projection.hides(self, point)).then(|| projection.pixel(point));
        let labeller = |gate: usize, text, colour| {
            let gate = Some(&self.gates[gate]);
            let gate = gate.filter(|it| !it.is_unlabelled && projection.shows(it.surface))?;
            let [a, b] = self.ends(gate).map(|end| projection.point(end));
            let middle = a.midpoint(b);
            seen(middle).or_else(|| seen(middle + Vec3::Z * GATE_HEIGHT))?;
            let out = gate.outward.unwrap_or_default().extend(0.0);
            let corners = [a, b, middle + Vec3::Z * GATE_HEIGHT, middle + out * 1.3];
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

    /// In a column on the left. Where they would crowd, some are left out.
    fn name_storeys(
        &self,
        canvas: &mut dyn Canvas,
        projection: &Projection,
        counts: &[usize],
        taken: &mut Vec<Rect>,
    ) {
        let (view, relief) = (projection.view, self.relief());
        let leftmost = |pixels: &mut dyn Iterator<Item = Vec2>| {
            pixels.min_by(|a, b| a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y)))
        };
        let shown = relief
            .corners
            .iter()
            .enumerate()
            .filter(|it| projection.shows(it.0));
        let pixel = |&at: &Vec3| projection.pixel(projection.point(at));
        let edge = leftmost(&mut shown.flat_map(|it| it.1).map(pixel))
            .unwrap_or(view.min)
            .x;
        let edge = (edge - 14.0).max(view.min.x + width(self) + 6.0);
        let names_end = edge - if counts.is_empty() { 0.0 } else { COUNT };
        let first = taken.len();
        for (index, storey) in self.storeys[..projection.storeys].iter().enumerate() {
            let pixel = |&at: &Vec2| projection.pixel_of(at, storey.elevation as f32);
            let Some(corner) = leftmost(&mut relief.hulls[index].iter().map(pixel)) else {
                continue;
            };
            let name = theme::HEADING.fit(&storey.name, WIDEST);
            let left = names_end - theme::HEADING.width(&name);
            let row = Rect::new(left, corner.y - ROW / 2.0, edge - left, ROW);
            if !view.contains(row.centre()) || taken[first..].iter().any(|it| it.overlaps(row)) {
                continue;
            }
            if corner.x > edge + 10.0 {
                let leader = [corner.with_x(edge + 5.0), corner.with_x(edge + 10.0)];
                canvas.stroke(leader, 1.0, theme::SLAB);
            } else {
                canvas.pill(
                    Rect::new(left - 6.0, row.min.y - 1.0, edge - left + 12.0, ROW + 2.0),
                    theme::PAPER,
                );
            }
            canvas.right_aligned(corner.with_x(names_end), &name, theme::HEADING);
            if let Some(count) = counts.get(index) {
                let ink = if *count > 0 {
                    theme::ACCENT
                } else {
                    theme::MUTED
                };
                let font = theme::BODY.coloured(ink);
                canvas.right_aligned(corner.with_x(edge), &count.to_string(), font);
            }
            taken.push(row);
        }
    }
}

/// Says where north is and whether heights are to scale, and gives the pixels that this takes.
fn key(canvas: &mut dyn Canvas, projection: &Projection) -> Rect {
    let text = match projection.spread {
        1.0 => String::new(),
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
