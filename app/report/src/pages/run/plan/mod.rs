//! Draws one storey, coloured cell by cell.

mod marks;

use super::Batch;
use crate::html::{Colour, Figure, Swatch, Text, put, round_step};
use geo::BoundingRect;
use outflow_building::{DVec2, Surface};

/// Room round the plan for the keys of exits, and under it for the scale.
const BORDER: f64 = 26.0;
const SCALE_ROOM: f64 = 14.0;
/// Plans longer than this many metres take the page's width, and so do long shallow ones.
const LONGEST_NARROW: f64 = 70.0;

/// A value for each cell of the grid, and how to colour it.
pub(super) struct Map {
    pub title: &'static str,
    /// `None` for a cell whose middle is in a wall.
    pub values: Vec<Option<f64>>,
    /// Rising lower bounds, each with its label and colour.
    pub scale: Vec<(f64, String, Colour)>,
}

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
        let all = batch.building().surfaces();
        let (own, whole) = (
            bounds(surfaces.iter().map(|&index| &all[index])),
            bounds(all.iter()),
        );
        // Storeys of about one size share a frame, so that they can be read against each other.
        let alike = (own[1] - own[0]).cmpgt(0.7 * (whole[1] - whole[0])).all();
        let [min, max] = if alike { whole } else { own };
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

    /// The storey's two maps. Keys are on the first and those left inside on the second, so that
    /// neither hides the other.
    pub(super) fn figures(
        &self,
        density: &Map,
        queueing: &Map,
        congested: &[usize],
    ) -> [Figure; 2] {
        let (mut first, mut second) = (self.outlines(), String::new());
        self.draw(density, &mut first);
        self.mark_gates(true, &mut first);
        self.mark_congestion(congested, &mut first);
        self.draw(queueing, &mut second);
        self.mark_gates(false, &mut second);
        self.mark_left_inside(&mut second);
        let dots = self
            .batch
            .tally
            .left_at
            .iter()
            .any(|(surface, _)| self.surfaces.contains(surface));
        let caption = if dots {
            "Red dots are people who were left inside."
        } else {
            ""
        };
        [
            self.figure(density, &first, &self.caption()),
            self.figure(queueing, &second, caption),
        ]
    }

    fn figure(&self, map: &Map, content: &str, caption: &str) -> Figure {
        let floor = &self.batch.building().surfaces()[self.surfaces[self.surfaces.len() - 1]];
        let title = format!("{}: {}", floor.name, map.title);
        let [width, height] = self.size.to_array();
        let svg = format!(
            "<svg class=\"plan\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\">{content}</svg>",
            Text(&title)
        );
        let legend: Vec<_> = map
            .scale
            .iter()
            .map(|(_, label, colour)| (label.clone(), Swatch("box", *colour)))
            .collect();
        Figure::new(self.wide, &title, &svg, &legend, caption)
    }

    /// Defines each surface's outline once for both maps.
    fn outlines(&self) -> String {
        let mut svg = String::from("<defs>");
        for &index in self.surfaces {
            let outline = self.outline(&self.batch.building().surfaces()[index]);
            put!(svg, "<path id=\"s{index}\" d=\"{outline}\"/>");
            put!(
                svg,
                "<clipPath id=\"c{index}\"><use class=\"floor\" href=\"#s{index}\"/></clipPath>"
            );
        }
        svg + "</defs>"
    }

    fn draw(&self, map: &Map, svg: &mut String) {
        for &index in self.surfaces {
            put!(
                svg,
                "<use class=\"floor\" href=\"#s{index}\"/><g clip-path=\"url(#c{index})\">"
            );
            self.cells(index, map, svg);
            let walls = self.segments(
                self.batch.building().surfaces()[index]
                    .thin_walls
                    .iter()
                    .copied(),
            );
            put!(
                svg,
                "</g><g class=\"wall\"><use href=\"#s{index}\"/><path d=\"{walls}\"/></g>"
            );
            self.treads(index, svg);
        }
        self.scale_bar(svg);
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
    fn cells(&self, surface: usize, map: &Map, svg: &mut String) {
        let value = |cell: usize| map.values[cell];
        let colour = |value: f64| {
            map.scale
                .iter()
                .rev()
                .find(|level| value > level.0)
                .map(|level| level.2)
        };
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

fn bounds<'a>(surfaces: impl Iterator<Item = &'a Surface>) -> [DVec2; 2] {
    let rects = surfaces.filter_map(|surface| surface.outline.bounding_rect());
    rects.fold([DVec2::MAX, DVec2::MIN], |[min, max], rect| {
        [
            min.min(rect.min().x_y().into()),
            max.max(rect.max().x_y().into()),
        ]
    })
}
