//! The picture of what was understood: a plan of each storey, with a grid to read coordinates
//! from, and the notes below.

use crate::{
    geometry::{Area, Segment, length, longest, segments},
    map::{Floor, Map},
    notes::{FEW, Note, NoteKind, decimal},
};
use geo::InteriorPoint;
use glam::{DVec2, Vec2, vec2};
use outflow_draw::{
    canvas::{Canvas, Colour, Font, Rect, Svg, Transform, round_up},
    plan::{Drawing, Label, Labels, Layout, Panel},
    theme,
};

/// Tells the picture from those of others.
pub(crate) const CLASS: &str = "outflow-import";

/// In pixels.
const WIDTH: f32 = 1500.0;
const MARGIN: f32 = 70.0;
const TALLEST: f32 = 1100.0;
const LINE: f32 = 19.0;
/// Pixels to the metre.
const LARGEST_SCALE: f32 = 55.0;

const SPARE: Colour = Colour::hex(0x7f7a1a);
const STAIR: Colour = Colour::hex(0x7a35b8);
const START: Colour = Colour::hex(0xf3d77c);
const CUT_OFF: Colour = Colour::hex(0xf6b3ad);
const REPAIR: Colour = Colour::hex(0xa85d00);
const FAINT: Colour = theme::WALL.faded(0.35);

const LEGEND: [(Colour, &str); 9] = [
    (theme::WHITE, "walkable"),
    (theme::WALL, "wall"),
    (theme::OPEN, "exit"),
    (SPARE, "not yet an exit"),
    (Colour::BLUE, "door"),
    (STAIR, "stair"),
    (START, "starting area"),
    (CUT_OFF, "no way out"),
    (FAINT, "the drawing"),
];

fn colour(kind: NoteKind) -> Colour {
    match kind {
        NoteKind::Assumed => theme::INK,
        NoteKind::Repaired => REPAIR,
        NoteKind::Trouble => theme::CLOSED,
    }
}

pub(crate) fn picture(map: &Map, source: &str, notes: &[Note]) -> String {
    let (mut svg, drawing) = (Svg::new(1), Drawing::unchecked(&map.plan()));
    svg.text(
        vec2(MARGIN, 36.0),
        source,
        Font::new(20.0, theme::INK).bold(),
    );
    for ((colour, name), column) in LEGEND.into_iter().zip(0_u8..) {
        let swatch = Rect::new(MARGIN + 140.0 * f32::from(column), 50.0, 18.0, 13.0);
        svg.rect(swatch.grown(1.0), theme::RULE);
        svg.rect(swatch, colour);
        svg.text(swatch.min + vec2(24.0, 11.0), name, theme::BODY);
    }
    let mut top = 80.0;
    for storey in 0..drawing.storeys.len() {
        let plan = Plan::new(map, &drawing, storey, top + 34.0);
        plan.draw(&mut svg, notes);
        top = plan.layout.view.max.y + 30.0;
    }
    for note in notes {
        let font = theme::BODY.coloured(colour(note.kind()));
        let lines = font.wrap(&note.to_string(), WIDTH - 3.0 * MARGIN);
        for (number, line) in lines.iter().enumerate() {
            top += LINE;
            let indent = if number > 0 { 30.0 } else { 0.0 };
            svg.text(vec2(MARGIN + indent, top), line, font);
        }
    }
    svg.file(CLASS, vec2(WIDTH, (top + 30.0).ceil()), 1.0)
}

fn describe(floor: &Floor) -> String {
    let (name, area, elevation) = (&floor.name, floor.area.size(), floor.elevation);
    format!("{name}: {area:.1} m², elevation {elevation} m")
}

/// One storey in the picture.
struct Plan<'a> {
    map: &'a Map,
    drawing: &'a Drawing,
    panel: Panel,
    layout: Layout,
}

impl<'a> Plan<'a> {
    fn new(map: &'a Map, drawing: &'a Drawing, storey: usize, top: f32) -> Self {
        let bounds = drawing.bounds(storey);
        let size = bounds.size() + bounds.size().max_element() * 0.1 + 2.0;
        let extents = (0..drawing.storeys.len()).map(|at| drawing.bounds(at).size().length());
        let share = bounds.size().length() / extents.fold(0.0, f32::max);
        let room = vec2(
            WIDTH - MARGIN - 20.0,
            TALLEST * (2.0 * share).clamp(0.33, 1.0),
        );
        let scale = (room / size).min_element().min(LARGEST_SCALE);
        let view = Rect::new(MARGIN, top, room.x, (size.y * scale).max(160.0));
        let transform = Transform::centring(bounds.centre(), view.centre(), scale);
        let panel = Panel { storey, transform };
        let layout = Layout::of(drawing, vec![panel], view);
        Self {
            map,
            drawing,
            panel,
            layout,
        }
    }

    fn pixel(&self, point: DVec2) -> Vec2 {
        self.panel.transform.apply(self.drawing.local(point))
    }

    fn shows(&self, floor: usize) -> bool {
        self.layout.place(floor).is_some()
    }

    /// Strokes those of the lines that lie in the view.
    fn lines(&self, svg: &mut Svg, lines: impl Iterator<Item = Segment>, width: f32, ink: Colour) {
        let lines = lines.map(|line| line.map(|end| self.pixel(end)));
        let inside = lines.filter(|line| line.iter().all(|&end| self.layout.view.contains(end)));
        svg.lines(&Vec::from_iter(inside), width, ink);
    }

    fn draw(&self, svg: &mut Svg, notes: &[Note]) {
        let (drawing, layout) = (self.drawing, &self.layout);
        let storey = &drawing.storeys[self.panel.storey];
        let floors = (self.map.floors.iter().enumerate()).filter(|&(index, _)| self.shows(index));
        drawing.paint_floors(svg, layout);
        for (_, floor) in floors.clone() {
            let starts = Area::union(&floor.starts).within(&floor.area);
            for (area, colour) in [(&starts, START), (&floor.cut_off, CUT_OFF)] {
                let area = drawing.polygons(&area.to_geo());
                svg.fill(&area, self.panel.transform, colour);
            }
            let background = floor.background.iter().flat_map(|path| segments(path));
            self.lines(svg, background, 0.7, FAINT);
            self.lines(svg, floor.doorways.iter().copied(), 1.2, Colour::BLUE);
        }
        self.grid(svg);
        drawing.paint_walls(svg, layout);
        drawing.paint_gates(svg, layout, &vec![true; drawing.gates.len()], Colour::BLUE);

        let mut labels = self.notes(svg, notes);
        labels.extend(self.gates(svg));
        for (index, floor) in floors {
            self.name_rooms(svg, floor);
            if index == storey.floors[0] {
                let font = Font::new(15.0, theme::INK).bold();
                svg.text(layout.view.min - Vec2::Y * 8.0, &describe(floor), font);
            } else if let Some(inside) = floor.area.to_geo().interior_point() {
                let mark = Rect::around([self.pixel(inside.x_y().into())]).grown(12.0);
                labels.push(Label::new(mark, describe(floor), theme::MUTED));
            }
        }
        labels.iter_mut().for_each(|label| label.tries = 128);
        Labels::new(layout.view).paint(svg, labels, 11.5);
    }

    /// Writes the names of the rooms that they fit in.
    fn name_rooms(&self, svg: &mut Svg, floor: &Floor) {
        for room in floor.rooms.iter().filter(|room| room.extent.is_some()) {
            let at = room.area.inside();
            let across = room
                .area
                .lines_inside(&[room.area.bounds().map(|end| end.with_y(at.y))]);
            let width = longest(across).map_or(0.0, length) as f32 * self.panel.transform.scale;
            let lines = theme::SMALL.wrap(&room.name, width - 6.0);
            let is_whole = lines.join(" ") == room.name && lines.len() <= 3;
            for (line, number) in lines.iter().zip(0_u8..).filter(|_| is_whole) {
                let down = 13.0 * (f32::from(number) - (lines.len() - 1) as f32 / 2.0);
                svg.centred(
                    Rect::around([self.pixel(at) + Vec2::Y * down]),
                    line,
                    theme::SMALL,
                );
            }
        }
    }

    /// Rings the places of the notes, and gives their labels.
    fn notes(&self, svg: &mut Svg, notes: &[Note]) -> Vec<Label> {
        let view = self.layout.view;
        let ring = |note: &Note| {
            let mark = note.mark.filter(|mark| self.shows(mark.floor))?;
            let at = self.pixel(mark.at).clamp(view.min + 1.0, view.max - 1.0);
            let (number, colour) = (format!("[{}]", mark.number), colour(note.kind()));
            svg.ring(at, 8.0, 2.0, colour);
            Some(Label::new(Rect::around([at]).grown(8.0), number, colour))
        };
        notes.iter().filter_map(ring).collect()
    }

    /// Marks the spare exits and the ends of flights, and gives the labels of all gates.
    fn gates(&self, svg: &mut Svg) -> Vec<Label> {
        let (map, layout) = (self.map, &self.layout);
        let text = |name: &str, line| format!("{name} ({} m)", decimal(length(line), 2));
        let exits = map.exits.iter().map(|it| (&it.name, it.line, theme::OPEN));
        let doors = map.doors.iter().map(|it| (&it.name, it.line, Colour::BLUE));
        let flights = map.stairs.iter().map(|it| (&it.name, it.top.line, STAIR));
        let label = |(gate, (name, line, colour)): (_, (&String, _, _))| {
            self.drawing.label(gate, layout, text(name, line), colour)
        };
        // The names of many doors would hide the plan.
        let here = map.doors.iter().filter(|door| self.shows(door.floor));
        let doors_at = map.exits.len()..map.exits.len() + map.doors.len();
        let has_few_doors = here.count() <= FEW;
        let gates = exits.chain(doors).chain(flights).enumerate();
        let gates = gates.filter(|(gate, _)| has_few_doors || !doors_at.contains(gate));
        let mut labels = Vec::from_iter(gates.filter_map(label));

        // The likeliest come first.
        let spares = map
            .spare_exits
            .iter()
            .filter(|it| self.shows(it.floor))
            .enumerate();
        let spares = spares.map(|(rank, it)| {
            (
                it.floor,
                it.line,
                (rank < 2 * FEW).then(|| it.name.clone()),
                SPARE,
            )
        });
        let lifts = map.lifts.iter().flat_map(|it| {
            it.floors.iter().map(|&floor| {
                (
                    floor,
                    it.line,
                    Some(format!("{}, shut", it.name)),
                    theme::CLOSED,
                )
            })
        });
        // An end is named where its flight is not drawn.
        let ends = (map.floors.len()..)
            .zip(&map.stairs)
            .flat_map(|(flight, stair)| {
                [(stair.bottom, "↑"), (stair.top, "↓")].map(|(end, way)| {
                    let name = (!self.shows(flight)).then(|| format!("{way} {}", stair.name));
                    (end.floor, end.line, name, STAIR)
                })
            });
        for (_, line, name, colour) in spares
            .chain(lifts)
            .chain(ends)
            .filter(|it| self.shows(it.0))
        {
            let pixels = line.map(|end| self.pixel(end));
            svg.lines(&[pixels], 4.0, colour);
            labels.extend(name.map(|name| Label::of_line(pixels, text(&name, line), colour)));
        }
        labels
    }

    fn grid(&self, svg: &mut Svg) {
        let (view, transform) = (self.layout.view, self.panel.transform);
        let step = round_up(f64::from(70.0 / transform.scale)).max(1.0);
        let corners = [view.min, view.max].map(|at| self.drawing.in_plan(transform.invert(at)));
        let (low, high) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
        let ticks = |axis: usize| {
            ((low[axis] / step).ceil() as i64..=(high[axis] / step).floor() as i64)
                .map(move |tick| tick as f64 * step)
        };
        let mut lines = Vec::new();
        for x in ticks(0) {
            let foot = self.pixel(low.with_x(x));
            lines.push([foot, foot.with_y(view.min.y)]);
            svg.centred(
                Rect::around([foot + Vec2::Y * 10.0]),
                &x.to_string(),
                theme::SMALL,
            );
        }
        for y in ticks(1) {
            let left = self.pixel(low.with_y(y));
            lines.push([left, left.with_x(view.max.x)]);
            svg.right_aligned(left - Vec2::X * 5.0, &y.to_string(), theme::SMALL);
        }
        svg.lines(&lines, 1.0, theme::ACCENT.faded(0.14));
    }
}
