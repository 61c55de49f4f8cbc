//! A stair in section, beside how full each of its storeys was over time.

use super::{Batch, stairs};
use crate::html::{Axis, Colour, Csv, Figure, Swatch, Width};
use geo::CoordsIter;
use outflow_building::{DVec2, Item, Vec2};
use outflow_draw::{
    canvas::{Canvas, Font, Rect, Svg},
    theme,
};
use outflow_results::{
    StairCore,
    text::head_count,
    timeline::{Rise, Series, Zone},
};

const NOTE: &str = "Each band is the part of the stair that leads down from a floor. Its \
    colour is the people on it over the area in plan of its flights and landings, in Fruin's levels \
    of service for stairs, each with the density at which it begins. The section, not to scale, has \
    the colour of the most at once.";

/// The lower bound in people a square metre, the label and the colour.
const LEVELS: [(f64, &str, u32); 6] = [
    (0.0, "A", 0xd9e9f5),
    (0.54, "B 0.54", 0x9cc8e4),
    (0.72, "C 0.72", 0xfdf0b0),
    (1.08, "D 1.08", 0xfdc171),
    (1.54, "E 1.54", 0xee7a3b),
    (2.69, "F 2.69 people/m²", 0xc0262d),
];
/// Pixels from the left at which the names end, and between which the section and the bands lie.
const NAMES: f32 = 104.0;
const SECTION: [f32; 2] = [122.0, 242.0];
const BANDS: [f32; 2] = [266.0, 838.0];
const TOP: f32 = 22.0;
const FOOT: f32 = 40.0;
const FONT: Font = theme::SMALL;

struct Section<'a> {
    batch: Batch<'a>,
    /// From the lowest, each with its head count if anyone was ever there.
    rises: Vec<(&'a Rise, Option<&'a Series>)>,
    /// The pixel of the lowest height.
    bottom: f32,
    svg: Svg,
}

/// Takes the index of a stair core. The first of several says how to read them.
pub(super) fn figure(batch: Batch, core: usize, is_first: bool) -> Figure {
    let zones = batch.grid.zones();
    let count = |index: usize| batch.head_count(Zone::Rise(index));
    let own = (zones.rises.iter().enumerate()).filter(|(_, rise)| rise.core == core);
    let rises = Vec::from_iter(own.map(|(index, rise)| (rise, count(index))));
    let mut section = Section {
        batch,
        bottom: TOP + (24.0 * rises.len() as f32).clamp(56.0, 800.0),
        rises,
        svg: Svg::new(1),
    };
    // All stairs share the axis.
    let ends = (0..zones.rises.len())
        .filter_map(count)
        .map(|it| it.end() as f64);
    let time = Axis::new(ends.chain([0.0]), 10.0, true, BANDS.map(f64::from));
    section.bands(&time);
    let has_alarms = section.levels(&time);
    section.flights(&zones.cores[core]);

    let mut legend =
        Vec::from(LEVELS.map(|it| (it.1.to_owned(), Swatch("box", Colour::hex(it.2)))));
    legend.extend(has_alarms.then(|| ("The floor's alarm".into(), Swatch("dot", theme::INK))));
    let title = format!("People on {}", stairs::name(batch, &zones.cores[core]));
    let (numbers, size) = (
        section.numbers(),
        Vec2::new(Width::Whole.pixels(), section.bottom + FOOT),
    );
    let caption = if is_first {
        batch.means() + NOTE
    } else {
        String::new()
    };
    let picture = section.svg.element(&title, size);
    Figure::new(
        Width::Whole,
        [&title, &caption],
        &picture,
        &legend,
        Some(&numbers),
    )
}

/// None for a stair that is as good as empty.
fn colour(people: f64, rise: &Rise) -> Option<Colour> {
    let level = LEVELS.iter().rfind(|level| people / rise.area >= level.0)?;
    (people >= 0.05).then(|| Colour::hex(level.2))
}

impl Section<'_> {
    /// The pixel of a height in metres.
    fn y(&self, height: f64) -> f32 {
        let low = self.rises[0].0.heights[0];
        let high = self.rises[self.rises.len() - 1].0.heights[1];
        self.bottom - (self.bottom - TOP) * ((height - low) / (high - low).max(0.01)) as f32
    }

    fn peak(&self, count: Option<&Series>) -> f64 {
        count.map_or(0.0, |it| it.peak(self.batch.summary.runs))
    }

    fn bands(&mut self, time: &Axis) {
        let end = time.ticks().last().map_or(BANDS[1], |tick| tick.0 as f32);
        for &(rise, count) in &self.rises {
            let [foot, head] = rise.heights.map(|height| self.y(height));
            let points = count.map_or(Vec::new(), |it| it.means(self.batch.summary.runs));
            let mut starts = Vec::from_iter(
                points
                    .iter()
                    .map(|&[second, people]| (time.place(second) as f32, colour(people, rise))),
            );
            starts.dedup_by_key(|start| start.1);
            starts.push((end, None));
            for pair in starts.windows(2) {
                let band = Rect::around([Vec2::new(pair[0].0, head), Vec2::new(pair[1].0, foot)]);
                (pair[0].1).inspect(|&colour| self.svg.rect(band, colour));
            }
        }
        let under = |x: f32, drop: f32| Rect::around([Vec2::new(x, self.bottom + drop)]);
        for (x, label) in time.ticks() {
            let line = [TOP, self.bottom + 3.0].map(|y| Vec2::new(x as f32, y));
            self.svg.lines(&[line], 0.7, theme::WALL.faded(0.15));
            self.svg.centred(under(x as f32, 13.0), &label, FONT);
        }
        let middle = BANDS[0].midpoint(BANDS[1]);
        (self.svg).centred(under(middle, 31.0), "Time from the alarm (s)", FONT);
    }

    /// Each floor's line, name, alarm and most people. Says whether any has an alarm of its own.
    fn levels(&mut self, time: &Axis) -> bool {
        let (batch, right) = (self.batch, Width::Whole.pixels() - 2.0);
        let zones = batch.grid.zones();
        let lowest = &batch.building().plan().stairs[zones.cores[self.rises[0].0.core].flights[0]];
        let heads = self.rises.iter().map(|it| (it.0.floor, it.0.heights[1]));
        let foot = (lowest.bottom.floor, self.rises[0].0.heights[0]);
        let (mut free_above, mut has_alarms) = (f32::INFINITY, false);
        for (floor, height) in [foot].into_iter().chain(heads) {
            let y = self.y(height);
            let line = [NAMES + 5.0, BANDS[1]].map(|x| Vec2::new(x, y));
            self.svg.lines(&[line], 0.7, theme::WALL.faded(0.35));
            if y <= free_above {
                let name = FONT.fit(batch.surface_name(floor), NAMES);
                self.svg.right_aligned(Vec2::new(NAMES, y), &name, FONT);
                free_above = y - FONT.size;
            }
            for alarm in batch.alarms_on(floor) {
                let x = time.place(alarm) as f32;
                if x <= BANDS[1] {
                    self.svg.disc(Vec2::new(x, y), 2.6, theme::INK);
                    has_alarms = true;
                }
            }
        }
        (self.svg).right_aligned(Vec2::new(right, 9.0), "Most at once", FONT);
        free_above = f32::INFINITY;
        for &(rise, count) in &self.rises {
            let y = self.y(rise.heights[0].midpoint(rise.heights[1]));
            if y <= free_above {
                let people = head_count(self.peak(count));
                self.svg.right_aligned(Vec2::new(right, y), &people, FONT);
                free_above = y - FONT.size;
            }
        }
        has_alarms
    }

    /// The flights and landings, seen from the side of the lowest flight.
    fn flights(&mut self, core: &StairCore) {
        let plan = self.batch.building().plan();
        let middle = |[a, b]: [DVec2; 2]| a.midpoint(b);
        let lowest = plan.stairs[core.flights[0]].lines();
        let along = (middle(lowest[1]) - middle(lowest[0])).normalize_or(DVec2::X);
        let height = |floor: usize| plan.floors[floor].elevation;
        // Each is a way through points of metres along and metres of height.
        let mut parts = Vec::new();
        for stair in core.flights.iter().map(|&flight| &plan.stairs[flight]) {
            let (lines, foot) = (stair.lines(), height(stair.bottom.floor));
            let step = (height(stair.top.floor) - foot) / (lines.len() - 1) as f64;
            let point = |(index, &line)| [along.dot(middle(line)), foot + step * index as f64];
            parts.push(Vec::from_iter(lines.iter().enumerate().map(point)));
        }
        let level = |floor: usize, corners: &mut dyn Iterator<Item = geo::Coord>| {
            let all = corners.map(|at| along.dot(at.x_y().into()));
            Vec::from(span(all).map(|end| [end, height(floor)]))
        };
        for &floor in &core.landings {
            parts.push(level(floor, &mut plan.floors[floor].walkable.coords_iter()));
        }
        let owner = core.stairwell.map(Item::Stairwell);
        for part in plan.enclosures.iter().filter(|it| Some(it.owner) == owner) {
            parts.push(level(part.floor, &mut part.shape.coords_iter()));
        }

        let [from, to] = span(parts.iter().flatten().map(|point| point[0]));
        let scale = f64::from(SECTION[1] - SECTION[0]) / (to - from).max(0.01);
        let width = ((self.bottom - TOP) / self.rises.len() as f32 / 6.0).clamp(1.0, 5.0);
        let ways = Vec::from_iter(parts.iter().map(|part| {
            let pixel =
                |&[x, z]: &[f64; 2]| Vec2::new(SECTION[0] + ((x - from) * scale) as f32, self.y(z));
            let top = part[part.len() - 1][1];
            let below = (self.rises).partition_point(|it| it.0.heights[1] < top - 0.01);
            let (rise, count) = self.rises[below.min(self.rises.len() - 1)];
            let colour = colour(self.peak(count), rise).unwrap_or(theme::WHITE);
            (Vec::from_iter(part.iter().map(pixel)), colour)
        }));
        (ways.iter()).for_each(|(way, _)| self.svg.polyline(way, width + 1.4, theme::WALL));
        (ways.iter()).for_each(|(way, colour)| self.svg.polyline(way, width, *colour));
    }

    fn numbers(&self) -> Csv {
        let mut csv = Csv::new(&["down from", "time (s)", "people", "people/m²"]);
        for &(rise, count) in &self.rises {
            for [second, people] in count.map_or(Vec::new(), |it| it.means(self.batch.summary.runs))
            {
                let floor = self.batch.surface_name(rise.floor);
                csv.row(&[floor], &[second, people, people / rise.area]);
            }
        }
        csv
    }
}

fn span(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], it| {
        [low.min(it), high.max(it)]
    })
}
