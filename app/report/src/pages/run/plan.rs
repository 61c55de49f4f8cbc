//! Draws one storey, coloured cell by cell.

use super::Batch;
use crate::html::{Colour, Text, put, round_step};
use geo::{BoundingRect, Intersects};
use outflow_building::{DVec2, GateKind, Surface};

/// Room round the plan for the keys of exits, and under it for the scale.
const BORDER: f64 = 26.0;
const SCALE_ROOM: f64 = 14.0;
/// Plans longer than this many metres take the page's width, and so do long shallow ones.
const LONGEST_NARROW: f64 = 70.0;

pub(super) struct Plan<'a> {
    batch: Batch<'a>,
    surfaces: &'a [usize],
    /// The point of the building at the top left of the picture.
    corner: DVec2,
    /// Units of the picture to a metre.
    scale: f64,
    size: DVec2,
    wide: bool,
}

impl<'a> Plan<'a> {
    pub(super) fn new(batch: Batch<'a>, surfaces: &'a [usize]) -> Self {
        let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
        for rect in surfaces
            .iter()
            .filter_map(|&s| batch.building().surfaces()[s].outline.bounding_rect())
        {
            (min, max) = (
                min.min(rect.min().x_y().into()),
                max.max(rect.max().x_y().into()),
            );
        }
        let extent = (max - min).max(DVec2::ONE);
        let wide = extent.x > LONGEST_NARROW || (extent.x > 45.0 && extent.x > 1.3 * extent.y);
        let room = if wide {
            DVec2::new(920.0, 560.0)
        } else {
            DVec2::new(448.0, 480.0)
        };
        let scale = ((room - 2.0 * BORDER) / extent).min_element();
        let size = DVec2::new(
            room.x,
            (extent.y * scale + 2.0 * BORDER + SCALE_ROOM).round(),
        );
        let corner = DVec2::new(
            min.x.midpoint(max.x) - size.x / 2.0 / scale,
            max.y + BORDER / scale,
        );
        Self {
            batch,
            surfaces,
            corner,
            scale,
            size,
            wide,
        }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.wide
    }

    pub(super) fn floor(&self) -> &'a Surface {
        &self.batch.building().surfaces()[self.surfaces[self.surfaces.len() - 1]]
    }

    /// Names the exits, whose keys are on the plan.
    pub(super) fn caption(&self) -> String {
        let gates = self.batch.building().gates();
        let exits = self
            .gates()
            .filter(|&gate| gates[gate].kind == GateKind::Exit);
        let names: Vec<_> = exits
            .map(|gate| format!("{} {}", self.batch.key(gate), gates[gate].name))
            .collect();
        if names.len() <= 24 {
            names.join(" · ")
        } else {
            String::new()
        }
    }

    /// `value` is `None` for a cell whose middle is in a wall.
    pub(super) fn draw(
        &self,
        title: &str,
        value: &dyn Fn(usize) -> Option<f64>,
        colour: &dyn Fn(f64) -> Option<Colour>,
    ) -> String {
        let mut svg = format!(
            "<svg class=\"plan\" viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">",
            self.size.x,
            self.size.y,
            Text(title)
        );
        for &index in self.surfaces {
            let surface = &self.batch.building().surfaces()[index];
            let outline = self.outline(surface);
            put!(
                svg,
                "<path class=\"floor\" d=\"{outline}\"/><g style=\"clip-path:path(evenodd,'{outline}') view-box\">"
            );
            self.cells(index, value, colour, &mut svg);
            put!(
                svg,
                "</g><path class=\"wall\" d=\"{outline}{}\"/>",
                self.segments(surface.thin_walls.iter().copied())
            );
            self.treads(index, &mut svg);
        }
        self.gate_marks(&mut svg);
        self.left_inside(&mut svg);
        self.scale_bar(&mut svg);
        svg + "</svg>"
    }

    fn place(&self, point: DVec2) -> DVec2 {
        (point - self.corner) * DVec2::new(self.scale, -self.scale)
    }

    fn outline(&self, surface: &Surface) -> String {
        let mut path = String::new();
        for ring in surface
            .outline
            .iter()
            .flat_map(|part| part.interiors().iter().chain([part.exterior()]))
        {
            let mut points: Vec<_> = ring
                .coords()
                .map(|point| self.place(point.x_y().into()))
                .collect();
            points.dedup_by(|next, kept| next.distance_squared(*kept) < 0.1);
            for (index, point) in points.iter().enumerate() {
                put!(
                    path,
                    "{}{:.1} {:.1}",
                    if index == 0 { 'M' } else { 'L' },
                    point.x,
                    point.y
                );
            }
            path.push('Z');
        }
        path
    }

    fn segments(&self, segments: impl IntoIterator<Item = [DVec2; 2]>) -> String {
        let mut path = String::new();
        for [a, b] in segments
            .into_iter()
            .map(|ends| ends.map(|end| self.place(end)))
        {
            put!(path, "M{:.1} {:.1}L{:.1} {:.1}", a.x, a.y, b.x, b.y);
        }
        path
    }

    /// One path for each colour, made of the stretches of each row that have it.
    fn cells(
        &self,
        surface: usize,
        value: &dyn Fn(usize) -> Option<f64>,
        colour: &dyn Fn(f64) -> Option<Colour>,
        svg: &mut String,
    ) {
        let sheet = self.batch.grid.sheet(surface);
        // A cell in a wall takes a neighbour's value, so that the colour reaches the wall.
        let shade = |cell: usize| {
            let beside = [
                cell.wrapping_sub(1),
                cell + 1,
                cell.wrapping_sub(sheet.columns),
                cell + sheet.columns,
            ];
            let known = beside
                .into_iter()
                .filter(|near| sheet.cells().contains(near))
                .filter_map(value);
            value(cell)
                .or_else(|| known.reduce(f64::max))
                .and_then(colour)
        };
        let shades: Vec<_> = sheet.cells().map(shade).collect();
        let mut paths: Vec<(Colour, String)> = Vec::new();
        for (row, shades) in shades.chunks(sheet.columns).enumerate() {
            let mut column = 0;
            for stretch in shades.chunk_by(|a, b| a == b) {
                if let Some(colour) = stretch[0] {
                    let known = paths.iter().position(|(other, _)| *other == colour);
                    let index = known.unwrap_or_else(|| {
                        paths.push((colour, String::new()));
                        paths.len() - 1
                    });
                    put!(paths[index].1, "M{column} {row}h{0}v1h-{0}z", stretch.len());
                }
                column += stretch.len();
            }
        }
        let (origin, side) = (
            self.place(sheet.origin),
            self.batch.grid.size() * self.scale,
        );
        put!(
            svg,
            "<g class=\"cells\" transform=\"matrix({side:.4} 0 0 -{side:.4} {:.2} {:.2})\">",
            origin.x,
            origin.y
        );
        for (Colour(colour), path) in paths {
            put!(svg, "<path fill=\"{colour}\" d=\"{path}\"/>");
        }
        svg.push_str("</g>");
    }

    /// The lower and the upper end of a flight, running the same way.
    fn flight(&self, surface: usize) -> Option<[[DVec2; 2]; 2]> {
        let plan = self.batch.building().plan();
        let stair = &plan.stairs[surface.checked_sub(plan.floors.len())?];
        let ([a, b], [c, d]) = (stair.bottom.line, stair.top.line);
        Some([
            [a, b],
            if (b - a).dot(d - c) < 0.0 {
                [d, c]
            } else {
                [c, d]
            },
        ])
    }

    fn treads(&self, surface: usize, svg: &mut String) {
        if let Some([low, high]) = self.flight(surface) {
            let count = (low[0].distance(high[0]) * self.scale / 4.0).clamp(2.0, 14.0) as u32;
            let tread = |step| {
                [0, 1].map(|side| low[side].lerp(high[side], f64::from(step) / f64::from(count)))
            };
            put!(
                svg,
                "<path class=\"tread\" d=\"{}\"/>",
                self.segments((1..count).map(tread))
            );
        }
    }

    /// The exits and doors of these surfaces, the flights among them, and those that end on them.
    fn gates(&self) -> impl Iterator<Item = usize> + '_ {
        let building = self.batch.building();
        (0..building.gates().len()).filter(move |gate| {
            self.surfaces.contains(&building.gates()[*gate].floor)
                || self
                    .flight_of(*gate)
                    .is_some_and(|surface| self.surfaces.contains(&surface))
        })
    }

    /// The surface of a gate that is a stair; both lists end in the stairs.
    fn flight_of(&self, gate: usize) -> Option<usize> {
        let building = self.batch.building();
        let stair = building.gates()[gate].kind == GateKind::Stair;
        stair.then(|| building.surfaces().len() - (building.gates().len() - gate))
    }

    fn gate_marks(&self, svg: &mut String) {
        let mut keys = String::new();
        let mut taken: Vec<DVec2> = Vec::new();
        for index in self.gates() {
            let gate = &self.batch.building().gates()[index];
            let colour = match gate.kind {
                _ if !gate.open => Colour::RED.0,
                GateKind::Exit => "#00805d",
                GateKind::Door => Colour::BLUE.0,
                GateKind::Stair => "#44505d",
            };
            let drawn = self
                .flight_of(index)
                .filter(|surface| self.surfaces.contains(surface));
            let line = match drawn.and_then(|surface| self.flight(surface)) {
                Some([low, high]) => [0, 1].map(|side| low[side].midpoint(high[side])),
                None => {
                    put!(
                        svg,
                        "<path class=\"gate\" style=\"color:{colour}\" d=\"{}\"/>",
                        self.segments([gate.line])
                    );
                    gate.line
                }
            };
            let free = |at: &DVec2| {
                taken
                    .iter()
                    .all(|other| (at.x - other.x).abs() > 23.0 || (at.y - other.y).abs() > 14.0)
            };
            if let Some(at) = self
                .key_places(line, drawn.is_some())
                .into_iter()
                .find(free)
            {
                taken.push(at);
                let (key, name) = (self.batch.key(index), Text(&gate.name));
                let width = 6.0 * key.len() as f64 + 6.0;
                put!(
                    keys,
                    "<g style=\"color:{colour}\" transform=\"translate({:.1} {:.1})\"><title>{name}</title>\
                     <rect class=\"key\" x=\"{}\" y=\"-6.5\" width=\"{width}\" height=\"13\" rx=\"3\"/>\
                     <text y=\"3.4\">{key}</text></g>",
                    at.x,
                    at.y,
                    -width / 2.0
                );
            }
        }
        svg.push_str(&keys);
    }

    /// Beside a line, or past its ends; places off the floor come first, as they hide nothing.
    fn key_places(&self, [a, b]: [DVec2; 2], past_ends: bool) -> Vec<DVec2> {
        let along = (b - a).normalize_or_zero();
        let (way, from) = if past_ends {
            (along, a.distance(b) / 2.0)
        } else {
            (along.perp(), 0.0)
        };
        let clear = from + (10.0 + 4.0 * way.x.abs()) / self.scale;
        let mut places = [1.0, -1.0].map(|side| a.midpoint(b) + way * side * clear);
        let surfaces = self.batch.building().surfaces();
        places.sort_by_key(|at| {
            self.surfaces
                .iter()
                .any(|&s| surfaces[s].outline.intersects(&geo::Point::new(at.x, at.y)))
        });
        places.map(|at| self.place(at)).to_vec()
    }

    fn left_inside(&self, svg: &mut String) {
        let surfaces = self.batch.building().surfaces();
        for person in &self.batch.summary.first_left_inside {
            if self
                .surfaces
                .iter()
                .any(|&surface| surfaces[surface].name == person.floor)
            {
                let at = self.place(DVec2::new(person.x, person.y));
                put!(
                    svg,
                    "<circle class=\"left\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"4.5\"/>",
                    at.x,
                    at.y
                );
            }
        }
    }

    fn scale_bar(&self, svg: &mut String) {
        let metres = round_step((40.0 / self.scale).max(1.0)).round();
        let (length, y) = (metres * self.scale, self.size.y - 9.0);
        put!(
            svg,
            "<path class=\"wall\" d=\"M10 {}v4h{length:.1}v-4\"/>",
            y - 4.0
        );
        put!(
            svg,
            "<text x=\"{:.1}\" y=\"{}\">{metres} m</text>",
            length + 16.0,
            y + 1.0
        );
    }
}
