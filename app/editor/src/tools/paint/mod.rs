//! The editing view: the plan as it is written, and over it the marks of the tool in hand.

mod draft;
mod marks;

use super::{
    Piece, Tools,
    geometry::Bounds,
    sketch::{Figure, Role},
};
use glam::{DVec2, Vec2, dvec2};
use outflow_building::{GateKind, geometry::Segment};
use outflow_draw::{
    canvas::{Canvas, Colour, Disc, Rect},
    plan::{Label, Labels, Layout, Panel},
    theme,
};

/// Pixels of the labels' type.
const LABEL: f32 = 11.0;
/// Pixels across the smallest room that shows its name.
const NAMED_ROOM: f64 = 80.0;

/// The colour of an entry that the drawing of plans does not show.
fn colour(kind: &str) -> Colour {
    match kind {
        "population" => theme::ACCENT,
        "hazard" => theme::CLOSED,
        "place" => theme::PLACE.faded(1.0),
        "room" => theme::NOTE,
        "stairwell" | "stair" => theme::WALL,
        _ => theme::MUTED,
    }
}

impl Tools {
    /// Paints the ground, the floors and the grid.
    pub fn paint_floors(&self, canvas: &mut dyn Canvas) {
        let (drawn, seen) = (&self.sketch.drawn, self.view.bounds());
        let transform = self.view.transform(&drawn.drawing);
        drawn.drawing.paint_floors(canvas, &self.layout());
        for (entry, _, area) in drawn.areas.iter().filter(|it| it.1.overlaps(seen)) {
            let tint = match entry.kind {
                "population" => theme::SCALE[1].faded(0.14),
                "hazard" => theme::CLOSED.faded(0.16),
                "place" => theme::PLACE,
                kind => colour(kind).faded(0.06),
            };
            canvas.fill(area, transform, tint);
        }
        for (_, solid) in drawn.solids.iter().filter(|it| it.0.overlaps(seen)) {
            canvas.fill(solid, transform, theme::SOLID);
        }
        self.paint_grid(canvas, seen);
    }

    /// Paints all the rest.
    pub fn paint_plan(&self, canvas: &mut dyn Canvas) {
        let (drawn, layout, seen) = (&self.sketch.drawn, self.layout(), self.view.bounds());
        self.stroke(
            canvas,
            self.guides.drawing(seen),
            1.0,
            theme::LIFT.faded(0.35),
        );
        self.stroke(
            canvas,
            self.guides.below(seen),
            1.2,
            theme::WALL.faded(0.22),
        );
        self.paint_entries(canvas, seen);
        self.paint_highlights(canvas);
        drawn.drawing.paint_walls(canvas, &layout);
        drawn
            .drawing
            .paint_gates(canvas, &layout, &drawn.open, theme::DOOR);
        let labels = Labels::with_scale_bar(canvas, &layout);
        labels.paint(canvas, self.labels(&layout), LABEL);
        self.paint_proposals(canvas);
        self.paint_problems(canvas);
        self.paint_handles(canvas);
        self.paint_draft(canvas);
    }

    fn layout(&self) -> Layout {
        let drawing = &self.sketch.drawn.drawing;
        let transform = self.view.transform(drawing);
        let panels = (0..drawing.storeys.len()).map(|storey| Panel { storey, transform });
        let mut layout = Layout::of(drawing, panels.collect(), self.view.rect);
        layout.scale = transform.scale;
        layout
    }

    fn paint_grid(&self, canvas: &mut dyn Canvas, seen: Bounds) {
        let step = self.view.grid();
        let mut lines = [Vec::new(), Vec::new()];
        for axis in 0..2 {
            let [first, last] =
                [seen.min, seen.max].map(|corner| (corner[axis] / step).round() as i64);
            for number in first..=last.min(first.saturating_add(2000)) {
                let at = self.view.pixel(DVec2::splat(number as f64 * step))[axis].floor();
                let mut rect = self.view.rect;
                (rect.min[axis], rect.max[axis]) = (at, at + 1.0);
                lines[usize::from(number % 10 == 0)].push(rect);
            }
        }
        canvas.rects(&lines[0], theme::WALL.faded(0.045));
        canvas.rects(&lines[1], theme::WALL.faded(0.11));
    }

    /// The outlines of areas, and people, seats, gauges and signs.
    fn paint_entries(&self, canvas: &mut dyn Canvas, seen: Bounds) {
        let radius = (0.2 * self.view.scale as f32).max(2.5);
        let seats = self
            .sketch
            .drawn
            .seats
            .iter()
            .filter(|&&at| seen.contains(at) && self.view.scale > 12.0);
        let disc = |at, radius, colour| Disc {
            centre: self.view.pixel(at),
            radius,
            colour,
        };
        let mut discs = Vec::from_iter(seats.map(|&at| disc(at, radius * 0.5, theme::RULE)));
        for figure in self
            .sketch
            .figures
            .iter()
            .filter(|it| it.bounds.overlaps(seen))
        {
            let colour = colour(figure.item.entry.kind);
            match figure.role {
                Role::Area | Role::Seats => {
                    self.dash(canvas, figure.sides(), 1.2, colour.faded(0.7))
                }
                Role::Line if figure.item.entry.kind == "gauge" => {
                    self.dash(canvas, figure.sides(), 1.5, colour)
                }
                Role::Point if figure.item.piece.is_some() => {
                    discs.push(disc(figure.points[0], radius, colour))
                }
                Role::Point => {
                    discs.push(disc(figure.points[0], 5.0, colour));
                    discs.push(disc(figure.points[0], 2.5, theme::WHITE));
                }
                _ => {}
            }
        }
        canvas.discs(&discs);
    }

    fn labels(&self, layout: &Layout) -> Vec<Label> {
        let drawn = &self.sketch.drawn;
        let gates = drawn
            .drawing
            .gates
            .iter()
            .enumerate()
            .filter(|it| it.1.kind == GateKind::Exit);
        let mut labels = Vec::from_iter(gates.filter_map(|(index, gate)| {
            let colour = if drawn.open[index] {
                theme::OPEN
            } else {
                theme::CLOSED
            };
            drawn
                .drawing
                .label(index, layout, theme::SMALL.fit(&gate.name, 150.0), colour)
        }));
        labels.extend(drawn.drawing.lift_labels(layout));
        let mut named = std::collections::BTreeSet::new();
        for figure in &self.sketch.figures {
            let entry = figure.item.entry;
            let is_its_mark = match figure.role {
                // A plan may have hundreds of rooms, whose names would hide it.
                Role::Area if entry.kind == "room" && !figure.is_among(&self.selection) => {
                    figure.bounds.size().x * self.view.scale > NAMED_ROOM
                }
                Role::Area | Role::Point | Role::Body => {
                    !matches!(figure.item.piece, Some(Piece::Position(1..)))
                }
                Role::Line => entry.kind == "gauge",
                _ => false,
            };
            if let Some(text) = drawn
                .captions
                .get(&entry)
                .filter(|_| is_its_mark && named.insert(entry))
            {
                labels.push(Label::new(
                    self.label_mark(figure),
                    theme::SMALL.fit(text, 190.0),
                    colour(entry.kind),
                ));
            }
        }
        labels
    }

    /// What a label stands by: a point just inside the top of an area, or all of anything else.
    fn label_mark(&self, figure: &Figure) -> Rect {
        let bounds = match figure.role {
            Role::Body => self.sketch.bounds(|it| it.item == figure.item),
            _ => figure.bounds,
        };
        let rect = Rect::around([bounds.min, bounds.max].map(|corner| self.view.pixel(corner)));
        match figure.role {
            Role::Area => Rect::around([Vec2::new(
                rect.centre().x,
                (rect.min.y + 26.0).min(rect.max.y),
            )]),
            _ => rect.grown(6.0),
        }
    }

    /// The pixels of what is in sight of some lines.
    fn in_sight(
        &self,
        lines: impl IntoIterator<Item = Segment>,
    ) -> impl Iterator<Item = [Vec2; 2]> {
        let Bounds { min, max } = self.view.bounds();
        let edges = [
            (min, dvec2(1.0, 0.0)),
            (max, dvec2(0.0, 1.0)),
            (max, dvec2(-1.0, 0.0)),
            (min, dvec2(0.0, -1.0)),
        ];
        let cut = move |line: Segment| {
            edges
                .iter()
                .try_fold(line, |line, &(from, way)| line.left_of(from, way))
        };
        lines
            .into_iter()
            .filter_map(cut)
            .map(|line| [line.a, line.b].map(|end| self.view.pixel(end)))
    }

    fn stroke(
        &self,
        canvas: &mut dyn Canvas,
        lines: impl IntoIterator<Item = Segment>,
        width: f32,
        colour: Colour,
    ) {
        canvas.lines(&Vec::from_iter(self.in_sight(lines)), width, colour);
    }

    fn dash(
        &self,
        canvas: &mut dyn Canvas,
        lines: impl IntoIterator<Item = Segment>,
        width: f32,
        colour: Colour,
    ) {
        let period = 8.0 + width;
        let dashes = self.in_sight(lines).flat_map(|[a, b]| {
            let count = (a.distance(b) / period).ceil().max(1.0);
            (0..count as u16).map(move |dash| {
                [0.25, 0.75].map(|part| a.lerp(b, (f32::from(dash) + part) / count))
            })
        });
        canvas.lines(&Vec::from_iter(dashes), width, colour);
    }
}
