//! A chart with two linear axes, drawn as SVG.

use super::{Axis, Colour, Csv, Figure, Swatch, Width};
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

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Line,
    Area,
    Points,
    /// Each point is a bar's middle and its height.
    Bars {
        width: f64,
    },
    /// Each two points are the ends of an interval.
    Whiskers,
    /// A dashed line across the chart; the other coordinate is NaN.
    Rule,
}

struct Series {
    label: String,
    colour: Colour,
    style: Style,
    points: Vec<[f64; 2]>,
}

/// Series are drawn in the order given. One with an empty label stays out of the legend.
#[must_use]
pub struct Chart {
    titles: [String; 2],
    series: Vec<Series>,
    included: Vec<[f64; 2]>,
    categories: Vec<String>,
    width: Width,
    has_legend: bool,
}

impl Chart {
    /// Takes the titles of the axes, with their units.
    pub fn new(x: &str, y: &str) -> Self {
        Self {
            titles: [x.into(), y.into()],
            series: Vec::new(),
            included: Vec::new(),
            categories: Vec::new(),
            width: Width::Half,
            has_legend: true,
        }
    }

    fn with(mut self, label: &str, colour: Colour, style: Style, points: &[[f64; 2]]) -> Self {
        let usable =
            |point: &&[f64; 2]| style == Style::Rule || point.iter().all(|v| v.is_finite());
        let points: Vec<_> = points.iter().filter(usable).copied().collect();
        if !points.is_empty() {
            self.series.push(Series {
                label: label.into(),
                colour,
                style,
                points,
            });
        }
        self
    }

    /// A line through the points.
    pub fn line(self, label: &str, colour: Colour, points: &[[f64; 2]]) -> Self {
        self.with(label, colour, Style::Line, points)
    }

    /// A dot at each point.
    pub fn points(self, label: &str, colour: Colour, points: &[[f64; 2]]) -> Self {
        self.with(label, colour, Style::Points, points)
    }

    /// A pale area between two lines that run the same way.
    pub fn band(self, label: &str, colour: Colour, one: &[[f64; 2]], other: &[[f64; 2]]) -> Self {
        let outline: Vec<_> = one.iter().chain(other.iter().rev()).copied().collect();
        self.with(label, colour, Style::Area, &outline)
    }

    /// Bars that rise from zero, each given by its middle and its height.
    pub fn bars(self, label: &str, colour: Colour, width: f64, bars: &[[f64; 2]]) -> Self {
        let feet = bars
            .iter()
            .flat_map(|&[x, _]| [[x - width / 2.0, 0.0], [x + width / 2.0, 0.0]]);
        feet.fold(self, Self::including)
            .with(label, colour, Style::Bars { width }, bars)
    }

    /// Intervals, each given by its two ends.
    pub fn whiskers(self, label: &str, colour: Colour, intervals: &[[[f64; 2]; 2]]) -> Self {
        self.with(label, colour, Style::Whiskers, intervals.as_flattened())
    }

    /// A dashed upright line.
    pub fn rule_x(self, label: &str, colour: Colour, x: f64) -> Self {
        self.with(label, colour, Style::Rule, &[[x, f64::NAN]])
    }

    /// A dashed level line.
    pub fn rule_y(self, label: &str, colour: Colour, y: f64) -> Self {
        self.with(label, colour, Style::Rule, &[[f64::NAN, y]])
    }

    /// Stretches the axes to a point; a coordinate that is NaN leaves its axis alone.
    pub fn including(mut self, point: [f64; 2]) -> Self {
        self.included.push(point);
        self
    }

    /// Names the rows y = 0, 1, 2 … from the top, in place of a y axis.
    pub fn categories(self, names: Vec<String>) -> Self {
        Self {
            categories: names,
            ..self
        }
    }

    /// Takes the whole width of the page.
    pub fn wide(self) -> Self {
        Self {
            width: Width::Whole,
            ..self
        }
    }

    /// Takes a quarter of it, as one of several that share a legend.
    pub(crate) fn small(self) -> Self {
        Self {
            width: Width::Quarter,
            has_legend: false,
            ..self
        }
    }

    /// The series that have labels.
    pub(super) fn legend(&self) -> Vec<(String, Swatch)> {
        let named = self.series.iter().filter(|series| !series.label.is_empty());
        Vec::from_iter(named.map(|series| (series.label.clone(), series.swatch())))
    }

    /// A row for each point. Both edges of a band and both ends of an interval are series.
    fn numbers(&self) -> Csv {
        let [x, y] = &self.titles;
        let mut csv = match self.categories.is_empty() {
            true => Csv::new(&["series", x, y]),
            false => Csv::new(&["series", "category", x]),
        };
        for series in &self.series {
            let alike = (self.series.iter()).filter(|other| other.colour == series.colour);
            let labels = [series].into_iter().chain(alike).map(|it| &it.label);
            let label = labels.chain([y, x]).find(|label| !label.is_empty());
            let label = label.map_or("", String::as_str);
            let mut points = series.points.clone();
            let half = points.len() / 2;
            if series.style == Style::Area {
                points[half..].reverse();
            }
            for (index, &[x, y]) in points.iter().enumerate() {
                let end = match series.style {
                    Style::Area => [", from", ", to"][usize::from(index >= half)],
                    Style::Whiskers => [", from", ", to"][index % 2],
                    _ => "",
                };
                let name = format!("{label}{end}");
                match self.categories.get(y.round() as usize) {
                    Some(_) if y.is_nan() => csv.row(&[&name, ""], &[x]),
                    Some(category) => csv.row(&[&name, category], &[x]),
                    None => csv.row(&[&name], &[x, y]),
                }
            }
        }
        csv
    }

    /// Draws the chart.
    pub fn figure(&self, title: &str, caption: &str) -> Figure {
        let frame = Frame::new(self);
        let mut svg = Svg::new(1);
        frame.axes(self, &mut svg);
        for series in &self.series {
            frame.series(series, &mut svg);
        }
        let svg = svg.element(title, pixel(frame.right + RIGHT, frame.bottom + BOTTOM));
        let legend = Some(self.legend()).filter(|_| self.has_legend);
        let (legend, numbers) = (legend.unwrap_or_default(), self.numbers());
        Figure::new(self.width, [title, caption], &svg, &legend, Some(&numbers))
    }
}

impl Series {
    fn swatch(&self) -> Swatch {
        let class = match self.style {
            Style::Line | Style::Whiskers => "stroke",
            Style::Area => "box pale",
            Style::Points => "dot",
            Style::Bars { .. } => "box",
            Style::Rule => "dash",
        };
        Swatch(class, self.colour)
    }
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
