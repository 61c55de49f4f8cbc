//! A chart's axes and series, in pixels.

use super::{Chart, Series, Style};
use crate::html::{Axis, Colour, Width};
use outflow_building::Vec2;
use outflow_draw::canvas::{Canvas, Font, Polygons, Rect, Svg, Transform};

const HEIGHT: f64 = 250.0;
const SMALL_HEIGHT: f64 = 140.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = 18.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 42.0;
const FONT: Font = Font::new(12.0, Colour::hex(0x44505d));
const GRID: Colour = Colour::hex(0xe7ebef);
const AXIS: Colour = Colour::hex(0x8f9ba8);

/// The chart as an SVG element.
pub(super) fn draw(chart: &Chart, title: &str) -> String {
    let frame = Frame::new(chart);
    let mut svg = Svg::new(1);
    frame.axes(chart, &mut svg);
    for series in &chart.series {
        frame.series(series, &mut svg);
    }
    svg.element(title, pixel(frame.right + RIGHT, frame.bottom + BOTTOM))
}

/// The plotting area in the picture.
struct Frame {
    left: f64,
    right: f64,
    bottom: f64,
    x: Axis,
    /// Categories have rows instead.
    y: Option<Axis>,
}

impl Frame {
    const ROW: f64 = 28.0;
    const WIDEST_NAME: f32 = 290.0;

    fn new(chart: &Chart) -> Self {
        let widths = chart.categories.iter().map(|name| FONT.width(name));
        let longest = widths.reduce(f32::max);
        let left = longest.map_or(LEFT, |width| 20.0 + f64::from(width.min(Self::WIDEST_NAME)));
        let right = f64::from(chart.width.pixels()) - RIGHT;
        let (height, levels, spacing) = match chart.width {
            Width::Quarter => (SMALL_HEIGHT, 3.0, 36.0),
            _ => (HEIGHT, 6.0, 52.0),
        };
        let bottom = longest.map_or(height - BOTTOM, |_| {
            TOP + Self::ROW * chart.categories.len() as f64
        });
        let axis = |index: usize, ticks, ends| {
            let points = chart
                .series
                .iter()
                .flat_map(|series| &series.points)
                .chain(&chart.included);
            let values = points
                .map(|point| point[index])
                .filter(|value| value.is_finite());
            let counts = values.clone().all(|value| value.fract() == 0.0)
                && values.clone().any(|value| value != 0.0);
            Axis::new(values, ticks, counts, ends)
        };
        Self {
            left,
            right,
            bottom,
            x: axis(0, (right - left) / spacing, [left, right]),
            y: longest.is_none().then(|| axis(1, levels, [bottom, TOP])),
        }
    }

    fn place(&self, [x, y]: [f64; 2]) -> Vec2 {
        let row = TOP + Self::ROW * (y + 0.5);
        let y = self.y.as_ref().map_or(row, |axis| axis.place(y));
        pixel(self.x.place(x), y)
    }

    fn axes(&self, chart: &Chart, svg: &mut Svg) {
        let (left, right, bottom) = (self.left, self.right, self.bottom);
        let under = |x, drop| Rect::around([pixel(x, bottom + drop)]);
        let level = |y| [pixel(left, y), pixel(right, y)];
        let mut grid = Vec::new();
        for (x, label) in self.x.ticks() {
            grid.push([pixel(x, TOP), pixel(x, bottom)]);
            svg.centred(under(x, 13.0), &label, FONT);
        }
        let rows = chart.categories.iter().zip(0..).map(|(name, row)| {
            let y = self.place([0.0, row.into()]).y;
            (y.into(), FONT.fit(name, Self::WIDEST_NAME))
        });
        for (y, label) in self.y.iter().flat_map(Axis::ticks).chain(rows) {
            grid.push(level(y));
            svg.right_aligned(pixel(left - 7.0, y), &label, FONT);
        }
        svg.lines(&grid, 1.0, GRID);
        svg.lines(&[level(bottom)], 1.0, AXIS);
        svg.centred(under(left.midpoint(right), 32.0), &chart.titles[0], FONT);
        svg.upright(pixel(7.0, TOP.midpoint(bottom)), &chart.titles[1], FONT);
    }

    fn series(&self, series: &Series, svg: &mut Svg) {
        let colour = series.colour;
        let pixels = Vec::from_iter(series.points.iter().map(|&point| self.place(point)));
        match series.style {
            Style::Line => svg.polyline(&pixels, 2.0, colour),
            Style::Whiskers => svg.lines(pixels.as_chunks().0, 2.0, colour),
            Style::Area => {
                let area = Polygons::ring(pixels.iter().map(|at| at.with_y(-at.y)).collect());
                svg.fill(&area, Transform::at(Vec2::ZERO), colour.faded(0.2));
            }
            Style::Points => {
                let dots = Vec::from_iter(pixels.iter().map(|&at| [at; 2]));
                match dots.len() > 60 {
                    true => svg.lines(&dots, 4.5, colour.faded(0.7)),
                    false => svg.lines(&dots, 8.0, colour),
                }
            }
            Style::Bars { width } => {
                let bar = |&[x, y]: &[f64; 2]| {
                    let foot = self.place([x - width / 2.0, 0.0]) + Vec2::X;
                    Rect::around([foot, self.place([x + width / 2.0, y])])
                };
                svg.rects(&Vec::from_iter(series.points.iter().map(bar)), colour);
            }
            Style::Rule => {
                let at = pixels[0];
                let corners = [pixel(self.left, TOP), pixel(self.right, self.bottom)];
                let [from, to] = corners.map(|end| {
                    if at.x.is_nan() {
                        end.with_y(at.y)
                    } else {
                        end.with_x(at.x)
                    }
                });
                let dash = |step: u16| {
                    [0.0, 3.5].map(|on| from.move_towards(to, 9.0 * f32::from(step) + on))
                };
                let dashes = (0..=(from.distance(to) / 9.0) as u16).map(dash);
                svg.lines(&Vec::from_iter(dashes), 1.5, colour);
            }
        }
    }
}

fn pixel(x: f64, y: f64) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
