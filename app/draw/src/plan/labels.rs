//! Names beside their things, where they hide neither each other nor the things; the scale bar.

use super::{Drawing, Layout, Spot};
use crate::{
    canvas::{Canvas, Colour, Font, Rect, round_up},
    theme,
};
use glam::{Vec2, vec2};
use outflow_building::GateKind;
use outflow_engine::Setup;

/// Past so many, a picture's labels could not be read anyway.
const MOST: usize = 300;
/// Pixels by which each ring of places for a label lies further out.
const RING: f32 = 12.0;

/// Pixels: the type of the names in a picture.
const SIZE: f32 = 11.0;

/// Gives a label for the gate of an index, if that is shown.
pub(crate) type Labeller<'a> = &'a dyn Fn(usize, String, Colour) -> Option<Label>;

/// A short text on a coloured ground.
pub struct Label {
    /// The pixels of what it names.
    mark: Rect,
    /// The way from there in which it stands if it can: up, down, left or right.
    side: Vec2,
    /// Whether the opposite side is as good.
    is_two_sided: bool,
    text: String,
    colour: Colour,
    /// What it says when pointed at.
    pub tooltip: Option<String>,
    /// How many places it tries, from the nearest, before it is left out.
    pub tries: usize,
}

impl Label {
    /// Stands above what covers `mark`.
    pub fn new(mark: Rect, text: impl Into<String>, colour: Colour) -> Self {
        Self {
            mark,
            side: Vec2::NEG_Y,
            is_two_sided: true,
            text: text.into(),
            colour,
            tooltip: None,
            tries: 16,
        }
    }

    /// Stands at the end of a line, and so on the wall beside a door, clear of its queue.
    pub fn of_line([a, b]: [Vec2; 2], text: impl Into<String>, colour: Colour) -> Self {
        Self::new(Rect::around([a, b]).grown(2.0), text, colour).towards(b - a)
    }

    pub(crate) fn towards(mut self, Vec2 { x, y }: Vec2) -> Self {
        self.side = match x.abs() > y.abs() {
            true => vec2(x.signum(), 0.0),
            false => vec2(0.0, y.signum()),
        };
        self
    }
}

/// The free room of a picture.
pub struct Labels {
    view: Rect,
    pub(crate) taken: Vec<Rect>,
}

impl Labels {
    /// Keeps labels within a view.
    pub fn new(view: Rect) -> Self {
        Self {
            view,
            taken: Vec::new(),
        }
    }

    /// Paints a scale bar at the foot of the view, and keeps labels off it.
    pub fn with_scale_bar(canvas: &mut dyn Canvas, layout: &Layout) -> Self {
        let metres = round_up(50.0 / f64::from(layout.scale));
        let length = metres as f32 * layout.scale;
        let left = vec2(layout.view.min.x + 16.5, layout.view.max.y - 8.5).floor() + 0.5;
        let (right, tick) = (left + Vec2::X * length, vec2(0.0, -5.0));
        let label = format!("{} m", metres as f32);
        let width = length + theme::SMALL.width(&label) + 24.0;
        let back = Rect::new(left.x - 9.0, left.y - 12.0, width, 18.0);
        canvas.pill(back, theme::PAPER);
        canvas.polyline(&[left + tick, left, right, right + tick], 1.2, theme::WALL);
        canvas.text(right + vec2(6.0, 1.0), &label, theme::SMALL);
        Self {
            view: layout.view,
            taken: vec![back],
        }
    }

    /// Paints labels in type of `size` pixels, the first in the best places.
    pub fn paint(mut self, canvas: &mut dyn Canvas, mut labels: Vec<Label>, size: f32) {
        let font = Font::new(size, theme::WHITE).bold();
        labels.retain(|label| self.view.contains(label.mark.centre()));
        labels.truncate(MOST);
        self.taken.extend(labels.iter().map(|label| label.mark));
        let mut placed = Vec::new();
        for label in &labels {
            let size = vec2(font.width(&label.text) + size * 0.9, size * 1.45).round();
            if let Some(rect) = self.room_for(label, size) {
                let mark = label.mark.centre();
                let leader = [mark, mark.clamp(rect.grown(-4.0).min, rect.grown(-4.0).max)];
                canvas.lines(&[leader], 0.8, label.colour);
                self.taken.push(rect.grown(1.0));
                placed.push((label, rect));
            }
        }
        for (label, rect) in placed {
            canvas.pill(rect.grown(0.8), theme::WHITE);
            canvas.pill(rect, label.colour);
            canvas.centred(rect, &label.text, font);
            if let Some(text) = &label.tooltip {
                canvas.tooltip(rect, text);
            }
        }
    }

    /// Paints the names in a picture.
    pub(crate) fn paint_names(self, canvas: &mut dyn Canvas, labels: Vec<Label>) {
        self.paint(canvas, labels, SIZE);
    }

    fn room_for(&self, label: &Label, size: Vec2) -> Option<Rect> {
        let (ahead, aside) = (label.side, label.side.perp());
        let corners = |way: Vec2| [way + aside, way - aside];
        let ways = [
            [ahead, -ahead],
            corners(ahead),
            [aside, -aside],
            corners(-ahead),
        ];
        let mut ways = ways.concat();
        if !label.is_two_sided {
            ways[1..4].rotate_left(1);
        }
        let room = self.view.grown(-2.0);
        let place = |offset: Vec2| {
            let min = label.mark.centre() + offset - size / 2.0;
            let min = min.min(room.max - size).max(room.min).round();
            Rect::around([min, min + size])
        };
        let reach = |ring| (label.mark.size() + size) / 2.0 + 2.0 + RING * f32::from(ring);
        (0_u8..)
            .flat_map(|ring| ways.iter().map(move |&way| place(way * reach(ring))))
            .take(label.tries)
            .find(|&rect| !self.taken.iter().any(|other| other.overlaps(rect)))
    }
}

impl Drawing {
    /// A label for a gate that is shown: outside an exit, and beside a door or a flight.
    pub fn label(
        &self,
        gate: usize,
        layout: &Layout,
        text: String,
        colour: Colour,
    ) -> Option<Label> {
        let gate = Some(&self.gates[gate]).filter(|gate| !gate.is_unlabelled)?;
        let [a, b] = gate.pixels(layout)?;
        let mut label = Label::of_line([a, b], text, colour);
        if let Some(out) = gate.outward.map(|out| out.with_y(-out.y)) {
            let tip = a.midpoint(b) + out * 2.2 * layout.gate_width();
            label.mark = Rect::around([label.mark.min, label.mark.max, tip]);
            label.is_two_sided = false;
            label = label.towards(out);
        } else if gate.kind == GateKind::Stair {
            label.mark = (layout.place(gate.surface)?).rect(self.surfaces[gate.surface].bounds);
        }
        Some(label)
    }

    /// Names the storeys, the exits, the stairwells, what moves, whatever is not `open`, and the
    /// gauges and signs of `setup`, over a scale bar. `stopped` are the indices among the stairs of
    /// escalators that no longer run.
    pub(crate) fn paint_names(
        &self,
        canvas: &mut dyn Canvas,
        layout: &Layout,
        (open, stopped): (&[bool], &[usize]),
        setup: Option<&Setup>,
    ) {
        let mut room = Labels::with_scale_bar(canvas, layout);
        if self.storeys.len() > 1 {
            self.titles(canvas, layout, &mut room.taken);
        }
        let labeller = |gate, text, colour| self.label(gate, layout, text, colour);
        let mut labels = self.gate_labels(&labeller, open, stopped);
        labels.extend(self.lift_labels(layout));
        let pixel = |(surface, at): Spot, _| Some(layout.place(surface)?.apply(at.truncate()));
        labels.extend(
            setup
                .into_iter()
                .flat_map(|it| self.setup_labels(it, pixel)),
        );
        room.paint_names(canvas, labels);
    }

    /// The names of the exits, the stairwells, the escalators and whatever is not `open`.
    pub(crate) fn gate_labels(
        &self,
        labeller: Labeller,
        open: &[bool],
        stopped: &[usize],
    ) -> Vec<Label> {
        let label = |(index, gate): (usize, &super::Gate)| {
            let colour = match (open[index], gate.kind) {
                _ if self.is_named_by_stairwell(index, open) => return None,
                (false, _) => theme::CLOSED,
                (true, GateKind::Exit) => theme::OPEN,
                (true, _) => return None,
            };
            let name = Font::new(SIZE, colour).bold().fit(&gate.name, 150.0);
            labeller(index, name, colour)
        };
        (self.gates.iter().enumerate().filter_map(label))
            .chain(self.stairwell_labels(labeller, open))
            .chain(self.escalator_labels(labeller, open, stopped))
            .collect()
    }

    fn titles(&self, canvas: &mut dyn Canvas, layout: &Layout, taken: &mut Vec<Rect>) {
        for panel in &layout.panels {
            let storey = &self.storeys[panel.storey];
            let bounds = panel.transform.rect(self.bounds(panel.storey));
            if !bounds.overlaps(layout.view) {
                continue;
            }
            let at = (bounds.min - vec2(0.0, 9.0)).max(layout.view.min + vec2(8.0, 18.0));
            let room = (bounds.size().x + 16.0).max(72.0);
            let name = theme::HEADING.fit(&storey.name, room);
            canvas.text(at, &name, theme::HEADING);
            let mut width = theme::HEADING.width(&name) + 8.0;
            let height = format!("{:+.1} m", storey.elevation).replace('-', "−");
            if width + theme::SMALL.width(&height) < room {
                canvas.text(at + Vec2::X * width, &height, theme::SMALL);
                width += theme::SMALL.width(&height);
            }
            taken.push(Rect::new(at.x, at.y - 13.0, width, 17.0));
        }
    }
}
