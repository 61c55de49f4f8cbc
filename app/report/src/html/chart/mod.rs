//! A chart with two linear axes, drawn as SVG.

mod frame;

use super::{Colour, Csv, Figure, Swatch, Width};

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
    pub(crate) fn whiskers(self, label: &str, colour: Colour, intervals: &[[[f64; 2]; 2]]) -> Self {
        self.with(label, colour, Style::Whiskers, intervals.as_flattened())
    }

    /// A dashed upright line.
    pub(crate) fn rule_x(self, label: &str, colour: Colour, x: f64) -> Self {
        self.with(label, colour, Style::Rule, &[[x, f64::NAN]])
    }

    /// A dashed level line.
    pub(crate) fn rule_y(self, label: &str, colour: Colour, y: f64) -> Self {
        self.with(label, colour, Style::Rule, &[[f64::NAN, y]])
    }

    /// Stretches the axes to a point; a coordinate that is NaN leaves its axis alone.
    pub fn including(mut self, point: [f64; 2]) -> Self {
        self.included.push(point);
        self
    }

    /// Names the rows y = 0, 1, 2 … from the top, in place of a y axis.
    pub(crate) fn categories(self, names: Vec<String>) -> Self {
        Self {
            categories: names,
            ..self
        }
    }

    /// Takes the whole width of the page.
    pub(crate) fn wide(self) -> Self {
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
        let svg = frame::draw(self, title);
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
