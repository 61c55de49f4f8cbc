//! The maps of one storey: its plan, coloured cell by cell, with keys to the tables.

use super::{Batch, refuges, storeys};
use crate::html::{Colour, Csv, Figure, Swatch, Width};
use outflow_building::{DVec2, GateKind, Room, Storey, Vec2};
use outflow_draw::{
    canvas::{Canvas, Rect, Svg, Transform, strips},
    plan::{Drawing, Label, Labels, Layout, Panel},
    theme,
};

/// Pixels round the plan for the keys of exits, and under it for the scale.
const BORDER: f32 = 32.0;
const SCALE_ROOM: f32 = 10.0;
/// Plans longer than this many metres take the page's width, and so do long shallow ones.
const LONGEST_NARROW: f32 = 70.0;
/// Beyond so many cells, the numbers of a map are those of an even sample.
const MOST_ROWS: usize = 20_000;

/// A value for each cell of the grid, and how to colour it.
pub(super) struct Map {
    /// Tells it from the other maps of the page.
    pub id: String,
    pub title: String,
    /// `None` for a cell whose middle is in a wall.
    pub values: Vec<Option<f64>>,
    /// Rising lower bounds, each with its label and colour.
    pub scale: Vec<(f64, String, Colour)>,
}

pub(super) struct Plan<'a> {
    batch: Batch<'a>,
    drawing: &'a Drawing,
    storey: &'a Storey,
    layout: Layout,
    width: Width,
}

impl<'a> Plan<'a> {
    pub(super) fn new(batch: Batch<'a>, storey: usize) -> Self {
        let drawing = batch.drawing;
        let all = (0..drawing.storeys.len()).map(|storey| drawing.bounds(storey));
        let whole = Rect::around(all.flat_map(|bounds| [bounds.min, bounds.max]));
        let own = drawing.bounds(storey);
        // Storeys of about one size share a frame, so that they can be read against each other.
        let alike = own.size().cmpgt(0.7 * whole.size()).all();
        let frame = if alike { whole } else { own };
        let extent = frame.size().max(Vec2::ONE);
        let wide = extent.x > LONGEST_NARROW || (extent.x > 55.0 && extent.x > 1.3 * extent.y);
        let width = if wide { Width::Whole } else { Width::Half };
        let room = Vec2::new(width.pixels(), if wide { 520.0 } else { 400.0 });
        let scale = ((room - 2.0 * BORDER) / extent).min_element();
        let size = room.with_y((extent.y * scale + 2.0 * BORDER).round());
        let transform = Transform::centring(frame.centre(), size / 2.0, scale);
        let view = Rect::new(0.0, 0.0, size.x, size.y + SCALE_ROOM);
        Self {
            batch,
            drawing,
            storey: &drawing.storeys[storey],
            layout: Layout::of(drawing, vec![Panel { storey, transform }], view),
            width,
        }
    }

    /// Pixels a metre.
    pub(super) fn scale(&self) -> f32 {
        self.layout.scale
    }

    /// The bare plan of the first of some storeys that are alike, with its rooms and its keys.
    pub(super) fn with_names(&self, alike: &[usize]) -> Figure {
        let (mut svg, room) = self.draw(None);
        let labels = self
            .keys()
            .chain(self.room_names())
            .chain(self.doorway_widths());
        room.paint(&mut svg, labels.collect(), 9.5);
        let mut caption = self.exits();
        if alike.len() > 1 {
            caption += &format!(" The keys are those of {}.", self.storey.name);
        }
        let title = storeys::named_storeys(self.batch, alike);
        let picture = svg.element(&title, self.layout.view.size());
        Figure::new(self.width, [&title, caption.trim()], &picture, &[], None)
    }

    /// The map with the keys of the gates, and of the places whose worst cells are `congested`.
    pub(super) fn with_keys(&self, map: &Map, congested: &[usize]) -> Figure {
        let (mut svg, room) = self.draw(Some(map));
        let grid = self.batch.grid;
        let places = congested.iter().zip(1..).filter_map(|(&cell, number)| {
            let middle = grid.sheet_of(cell).middle(cell, grid.size());
            let mark = Rect::around([self.pixel(grid.surface_of(cell), middle)?]).grown(8.0);
            let mut label = Label::new(mark, format!("C{number}"), theme::INK);
            label.tooltip = Some("Significant congestion".into());
            Some(label)
        });
        room.paint(&mut svg, places.chain(self.keys()).collect(), 9.5);
        self.map_figure(map, svg, &self.exits())
    }

    /// Of the rooms that are large enough for them, if there are several.
    fn room_names(&self) -> Vec<Label> {
        let all = self.batch.building().rooms().iter();
        let rooms = Vec::from_iter(all.filter(|it| self.storey.floors.contains(&it.floor)));
        let label = |room: &&Room| {
            let floor = self.batch.surface_name(room.floor);
            let short = room
                .name
                .strip_prefix(floor)
                .filter(|_| room.entry.is_none());
            let name = short.map_or(&*room.name, str::trim);
            let mark = Rect::around([self.pixel(room.floor, room.inside)?]);
            let mut label = Label::new(mark, name, theme::IDLE);
            label.tries = 2;
            let side = room.area.sqrt() as f32 * self.scale();
            (rooms.len() > 1 && theme::SMALL.width(name) < 1.2 * side).then_some(label)
        };
        rooms.iter().filter_map(label).collect()
    }

    /// Of the doorways that are in no table, where the plan is large enough.
    fn doorway_widths(&self) -> impl Iterator<Item = Label> {
        let all = self.batch.building().doorways().iter();
        all.filter(|it| it.gate.is_none()).filter_map(|doorway| {
            let [a, b] = doorway.line.map(|end| self.pixel(doorway.floor, end));
            let text = format!("{:.2} m", doorway.width);
            let mut label = Label::of_line([a?, b?], text, theme::DOORWAY);
            label.tries = 2;
            (self.scale() > 12.0).then_some(label)
        })
    }

    fn keys(&self) -> impl Iterator<Item = Label> {
        let gates = (0..self.batch.building().gates().len()).filter_map(|gate| self.key(gate));
        gates.chain(self.drawing.lift_labels(&self.layout))
    }

    /// The keys and the names of the exits that are shown, unless they are many.
    fn exits(&self) -> String {
        let gates = self.batch.building().gates();
        let exits = gates.iter().enumerate().filter(|(_, gate)| {
            gate.kind == GateKind::Exit && self.layout.place(gate.floor).is_some()
        });
        let names = exits.map(|(index, exit)| format!("{} {}", self.batch.key(index), exit.name));
        let names = Some(Vec::from_iter(names)).filter(|names| names.len() <= 24);
        names.unwrap_or_default().join(" · ")
    }

    /// The map with those who were left inside. Keys would hide them.
    pub(super) fn with_people(&self, map: &Map) -> Figure {
        let (mut svg, _) = self.draw(Some(map));
        let radius = (0.22 * self.layout.scale).clamp(2.4, 5.0);
        let mut caption = "";
        for &(surface, at) in &self.batch.tally.left_at {
            if let Some(centre) = self.pixel(surface, at.into()) {
                svg.disc(centre, radius + 0.4, theme::WHITE);
                svg.disc(centre, radius - 0.4, Colour::RED);
                caption = "Red dots are people who were left inside.";
            }
        }
        self.map_figure(map, svg, caption)
    }

    /// The map with a key at each of some points, which come with their surfaces.
    pub(super) fn with_marks(&self, map: &Map, marks: &[(usize, DVec2, String)]) -> Figure {
        let ((mut svg, room), mut labels) = (self.draw(Some(map)), Vec::new());
        for (surface, at, key) in marks {
            if let Some(centre) = self.pixel(*surface, *at) {
                svg.disc(centre, 3.4, theme::WHITE);
                svg.disc(centre, 2.4, theme::INK);
                labels.push(Label::new(
                    Rect::around([centre]).grown(4.0),
                    key.clone(),
                    theme::INK,
                ));
            }
        }
        room.paint(&mut svg, labels, 9.5);
        self.map_figure(map, svg, "")
    }

    fn map_figure(&self, map: &Map, svg: Svg, caption: &str) -> Figure {
        let entry = |(_, label, colour): &(_, String, _)| (label.clone(), Swatch("box", *colour));
        let legend = Vec::from_iter(map.scale.iter().map(entry));
        self.figure(
            [&map.title, caption],
            svg,
            &legend,
            Some(&self.numbers(map)),
        )
    }

    /// The storey's name is put before the title.
    pub(super) fn figure(
        &self,
        [title, caption]: [&str; 2],
        svg: Svg,
        legend: &[(String, Swatch)],
        numbers: Option<&Csv>,
    ) -> Figure {
        let names = (self.storey.floors.iter()).map(|&floor| self.batch.surface_name(floor));
        let title = format!("{}: {title}", Vec::from_iter(names).join(", "));
        let picture = svg.element(&title, self.layout.view.size());
        Figure::new(self.width, [&title, caption], &picture, legend, numbers)
    }

    /// The cells that have a colour. A value that is infinite, such as never, is left empty.
    fn numbers(&self, map: &Map) -> Csv {
        let grid = self.batch.grid;
        let cells = self.storey.shown().flat_map(|it| grid.sheet(it).cells());
        let cells = cells.filter_map(|cell| Some((cell, map.values[cell]?)));
        let cells = Vec::from_iter(cells.filter(|it| it.1 > map.scale[0].0));
        let mut csv = Csv::new(&["floor or stair", "x (m)", "y (m)", &map.title]);
        for &(cell, value) in cells.iter().step_by(cells.len().div_ceil(MOST_ROWS).max(1)) {
            let at = grid.sheet_of(cell).middle(cell, grid.size());
            let name = self.batch.surface_name(grid.surface_of(cell));
            csv.row(&[name], &[at.x, at.y, value]);
        }
        csv
    }

    /// The plan, coloured by a map or else with its refuges, and the room that is free for labels.
    pub(super) fn draw(&self, map: Option<&Map>) -> (Svg, Labels) {
        let (drawing, layout, mut svg) = (self.drawing, &self.layout, Svg::new(1));
        let Panel { storey, transform } = layout.panels[0];
        drawing.paint_floors(&mut svg, layout);
        if let Some(map) = map {
            let id = format!("{}-{storey}", map.id);
            for surface in self.storey.shown() {
                let bands = self.bands(map, surface);
                drawing.shade(&mut svg, (&id, surface, transform), bands);
            }
        } else {
            let refuges = refuges::among(&self.batch.subject.model.setup().places);
            for (_, place) in refuges.filter(|it| self.storey.surfaces.contains(&it.1.floor)) {
                svg.fill(&drawing.polygons(&place.area), transform, theme::REFUGE);
            }
        }
        drawing.paint_walls(&mut svg, layout);
        let open = Vec::from_iter(self.batch.building().gates().iter().map(|gate| gate.open));
        drawing.paint_gates(&mut svg, layout, &open, Colour::BLUE);
        let room = Labels::with_scale_bar(&mut svg, layout);
        (svg, room)
    }

    /// Where a point is in the picture, if its surface is shown.
    pub(super) fn pixel(&self, surface: usize, point: DVec2) -> Option<Vec2> {
        Some((self.layout.place(surface)?).apply(self.drawing.local(point)))
    }

    fn key(&self, index: usize) -> Option<Label> {
        let (gate, key) = (&self.batch.building().gates()[index], self.batch.key(index));
        let colour = match gate.kind {
            _ if !gate.open => theme::CLOSED,
            GateKind::Exit => theme::OPEN,
            GateKind::Door => Colour::BLUE,
            GateKind::Stair => theme::WALL,
        };
        let mut label = self.drawing.label(index, &self.layout, key, colour)?;
        if gate.kind == GateKind::Door {
            // Anywhere but on the wall, its key would hide its queue.
            label.tries = 2;
        }
        label.tooltip = Some(gate.name.clone());
        Some(label)
    }

    /// The parts of a surface that have each colour of a map's scale.
    fn bands(&self, map: &Map, surface: usize) -> Vec<(Colour, Vec<Rect>)> {
        let (sheet, side) = (self.batch.grid.sheet(surface), self.batch.grid.size());
        // A cell in a wall takes a neighbour's value, so that the colour reaches the wall.
        let band = |cell: usize| {
            let beside = [1, sheet.columns].map(|step| [cell.wrapping_sub(step), cell + step]);
            let beside = beside.into_iter().flatten();
            let known = beside.filter(|near| sheet.cells().contains(near));
            let value = map.values[cell]
                .or_else(|| known.filter_map(|near| map.values[near]).reduce(f64::max))?;
            map.scale.iter().rposition(|level| value > level.0)
        };
        let cells = Vec::from_iter(sheet.cells().map(band));
        let mut bands = Vec::from_iter(map.scale.iter().map(|level| (level.2, Vec::new())));
        let corner = self.drawing.local(sheet.origin);
        for (band, strip) in strips(&cells, sheet.columns, corner, side as f32) {
            if let Some(band) = band {
                bands[band].1.push(strip);
            }
        }
        bands
    }
}
