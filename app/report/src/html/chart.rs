//! A chart with two linear axes, drawn as SVG.

use super::{Colour, Figure, Swatch, Text, axis::Axis, put};

const HEIGHT: f64 = 270.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = 18.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 42.0;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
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
    shape: Shape,
    points: Vec<[f64; 2]>,
}

/// Series are drawn in the order given. One with an empty label stays out of the legend.
#[must_use]
pub struct Chart {
    titles: [String; 2],
    series: Vec<Series>,
    included: Vec<[f64; 2]>,
    categories: Vec<String>,
    wide: bool,
}

impl Chart {
    /// Takes the titles of the axes, with their units.
    pub fn new(x: &str, y: &str) -> Self {
        Self {
            titles: [x.into(), y.into()],
            series: Vec::new(),
            included: Vec::new(),
            categories: Vec::new(),
            wide: false,
        }
    }

    fn with(mut self, label: &str, colour: Colour, shape: Shape, points: &[[f64; 2]]) -> Self {
        let usable =
            |point: &&[f64; 2]| shape == Shape::Rule || point.iter().all(|v| v.is_finite());
        let points: Vec<_> = points.iter().filter(usable).copied().collect();
        if !points.is_empty() {
            self.series.push(Series {
                label: label.into(),
                colour,
                shape,
                points,
            });
        }
        self
    }

    /// A line through the points.
    pub fn line(self, label: &str, colour: Colour, points: &[[f64; 2]]) -> Self {
        self.with(label, colour, Shape::Line, points)
    }

    /// A dot at each point.
    pub fn points(self, label: &str, colour: Colour, points: &[[f64; 2]]) -> Self {
        self.with(label, colour, Shape::Points, points)
    }

    /// A pale area between two lines that run the same way.
    pub fn band(self, label: &str, colour: Colour, one: &[[f64; 2]], other: &[[f64; 2]]) -> Self {
        let outline: Vec<_> = one.iter().chain(other.iter().rev()).copied().collect();
        self.with(label, colour, Shape::Area, &outline)
    }

    /// Bars that rise from zero, each given by its middle and its height.
    pub fn bars(self, label: &str, colour: Colour, width: f64, bars: &[[f64; 2]]) -> Self {
        let feet = bars
            .iter()
            .flat_map(|&[x, _]| [[x - width / 2.0, 0.0], [x + width / 2.0, 0.0]]);
        feet.fold(self, Self::including)
            .with(label, colour, Shape::Bars { width }, bars)
    }

    /// Intervals, each given by its two ends.
    pub fn whiskers(self, label: &str, colour: Colour, intervals: &[[[f64; 2]; 2]]) -> Self {
        self.with(label, colour, Shape::Whiskers, intervals.as_flattened())
    }

    /// A dashed upright line.
    pub fn rule_x(self, label: &str, colour: Colour, x: f64) -> Self {
        self.with(label, colour, Shape::Rule, &[[x, f64::NAN]])
    }

    /// A dashed level line.
    pub fn rule_y(self, label: &str, colour: Colour, y: f64) -> Self {
        self.with(label, colour, Shape::Rule, &[[f64::NAN, y]])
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
        Self { wide: true, ..self }
    }

    /// Draws the chart.
    pub fn figure(&self, title: &str, caption: &str) -> Figure {
        let frame = Frame::new(self);
        let mut svg = format!(
            "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">",
            frame.right + RIGHT,
            frame.bottom + BOTTOM,
            Text(title)
        );
        frame.axes(self, &mut svg);
        self.series
            .iter()
            .for_each(|series| frame.series(series, &mut svg));
        svg.push_str("</svg>");
        let named = self.series.iter().filter(|series| !series.label.is_empty());
        let legend: Vec<_> = named
            .map(|series| (series.label.clone(), series.swatch()))
            .collect();
        Figure::new(self.wide, title, &svg, &legend, caption)
    }
}

impl Series {
    fn swatch(&self) -> Swatch {
        let class = match self.shape {
            Shape::Line | Shape::Whiskers => "stroke",
            Shape::Area => "box pale",
            Shape::Points => "dot",
            Shape::Bars { .. } => "box",
            Shape::Rule => "dash",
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
    const LONGEST_NAME: usize = 44;

    fn new(chart: &Chart) -> Self {
        let longest = chart
            .categories
            .iter()
            .map(|name| name.chars().count())
            .max();
        let left = longest.map_or(LEFT, |n| 20.0 + 6.6 * n.min(Self::LONGEST_NAME) as f64);
        let right = if chart.wide { 920.0 } else { 448.0 } - RIGHT;
        let bottom = longest.map_or(HEIGHT - BOTTOM, |_| {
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
            x: axis(0, (right - left) / 52.0, [left, right]),
            y: longest.is_none().then(|| axis(1, 6.0, [bottom, TOP])),
        }
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [
            self.x.place(x),
            self.y
                .as_ref()
                .map_or(TOP + Self::ROW * (y + 0.5), |axis| axis.place(y)),
        ]
    }

    fn axes(&self, chart: &Chart, svg: &mut String) {
        let Self {
            left,
            right,
            bottom,
            ..
        } = *self;
        for (x, label) in self.x.ticks() {
            put!(svg, "<path class=\"grid\" d=\"M{x:.1} {TOP}V{bottom}\"/>");
            put!(
                svg,
                "<text x=\"{x:.1}\" y=\"{}\" text-anchor=\"middle\">{label}</text>",
                bottom + 17.0
            );
        }
        let rows = chart.categories.iter().zip(0..).map(|(name, row)| {
            let cut = if name.chars().count() > Self::LONGEST_NAME {
                "…"
            } else {
                ""
            };
            let name: String = name.chars().take(Self::LONGEST_NAME).collect();
            (self.place([0.0, row.into()])[1], name + cut)
        });
        for (y, label) in self.y.iter().flat_map(Axis::ticks).chain(rows) {
            put!(
                svg,
                "<path class=\"grid\" d=\"M{left:.1} {y:.1}H{right}\"/>"
            );
            put!(
                svg,
                "<text x=\"{:.1}\" y=\"{:.1}\" text-anchor=\"end\">{}</text>",
                left - 7.0,
                y + 4.0,
                Text(&label)
            );
        }
        put!(
            svg,
            "<path class=\"axis\" d=\"M{left:.1} {bottom}H{right}\"/>"
        );
        let [x_title, y_title] = [Text(&chart.titles[0]), Text(&chart.titles[1])];
        put!(
            svg,
            "<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{x_title}</text>",
            left.midpoint(right),
            bottom + 36.0
        );
        put!(
            svg,
            "<text transform=\"translate(11 {})rotate(-90)\" text-anchor=\"middle\">{y_title}</text>",
            TOP.midpoint(bottom)
        );
    }

    fn series(&self, series: &Series, svg: &mut String) {
        let mut path = String::new();
        for (index, &point) in series.points.iter().enumerate() {
            let [x, y] = self.place(point);
            match series.shape {
                Shape::Line | Shape::Area => {
                    put!(path, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })
                }
                Shape::Whiskers => put!(
                    path,
                    "{}{x:.1} {y:.1}",
                    if index % 2 == 0 { 'M' } else { 'L' }
                ),
                Shape::Points => put!(path, "M{x:.1} {y:.1}h0"),
                Shape::Rule if x.is_nan() => put!(path, "M{:.1} {y:.1}H{}", self.left, self.right),
                Shape::Rule => put!(path, "M{x:.1} {TOP}V{}", self.bottom),
                Shape::Bars { width } => {
                    let [from, foot] = self.place([point[0] - width / 2.0, 0.0]);
                    put!(
                        path,
                        "M{from:.1} {foot:.1}V{y:.1}H{:.1}V{foot:.1}z",
                        2.0 * x - from
                    );
                }
            }
        }
        let class = match series.shape {
            Shape::Line | Shape::Whiskers => "line",
            Shape::Area => "area",
            Shape::Points if series.points.len() > 60 => "points many",
            Shape::Points => "points",
            Shape::Bars { .. } => "bars",
            Shape::Rule => "rule",
        };
        put!(
            svg,
            "<path class=\"{class}\" style=\"color:{}\" d=\"{path}\"/>",
            series.colour.0
        );
    }
}
