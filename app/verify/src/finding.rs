//! What a test found.

use crate::suite::Test;
use serde::Serialize;
use std::{collections::BTreeMap, fmt::Display};

/// The result of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The test's id, such as `rimea-01`.
    pub id: &'static str,
    /// What it tests, and the published tests that it is modelled on.
    pub title: &'static str,
    /// The set-up and how it is measured.
    pub method: &'static str,
    /// Each figure against its bar.
    pub checks: Vec<Check>,
    /// What else a reader should know.
    pub notes: Vec<String>,
    /// The scenarios that were run, as TOML, by the name of their file.
    pub scenarios: BTreeMap<String, String>,
    pub(crate) plots: Vec<Plot>,
}

/// One figure against its bar.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The test's id and the figure's name, such as `door-flow/1.2`.
    pub id: String,
    /// The bar, in words.
    pub expected: String,
    /// The figure; none if it could not be measured, which fails.
    pub measured: Option<f64>,
    /// The unit of both.
    pub unit: &'static str,
    /// Whether it met the bar.
    pub passed: bool,
    /// The least and the greatest figure that would, which may be infinite.
    #[serde(skip)]
    pub bounds: [f64; 2],
}

impl Check {
    /// The measured figure, to the digits that matter.
    pub fn measured_text(&self) -> String {
        self.measured.map_or("none".to_owned(), short)
    }
}

fn short(number: f64) -> String {
    let decimals = match number.abs() {
        100.0.. => 0,
        10.0.. => 1,
        _ => 3,
    };
    let rounded: f64 = format!("{number:.decimals$}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}

/// The figures that pass.
#[derive(Clone, Copy)]
pub(crate) enum Bar {
    Exactly(f64),
    Between(f64, f64),
    /// A value and a percentage of it.
    Percent(f64, f64),
    /// A value and a distance from it.
    Near(f64, f64),
    AtLeast(f64),
    AtMost(f64),
    Over(f64),
    Under(f64),
}

impl Bar {
    fn bounds(self) -> [f64; 2] {
        match self {
            Self::Exactly(value) => [value, value],
            Self::Between(low, high) => [low, high],
            Self::Percent(value, percent) => Self::Near(value, value * percent / 100.0).bounds(),
            Self::Near(value, distance) => [value - distance, value + distance],
            Self::AtLeast(low) => [low, f64::INFINITY],
            Self::AtMost(high) => [f64::NEG_INFINITY, high],
            Self::Over(low) => [low.next_up(), f64::INFINITY],
            Self::Under(high) => [f64::NEG_INFINITY, high.next_down()],
        }
    }

    fn admits(self, figure: f64) -> bool {
        let [low, high] = self.bounds();
        (low..=high).contains(&figure)
    }

    fn text(self) -> String {
        match self {
            Self::Exactly(value) => short(value),
            Self::Between(low, high) => format!("{} to {}", short(low), short(high)),
            Self::Percent(value, percent) => format!("{} ± {percent}%", short(value)),
            Self::Near(value, distance) => format!("{} ± {}", short(value), short(distance)),
            Self::AtLeast(low) => format!("at least {}", short(low)),
            Self::AtMost(high) => format!("at most {}", short(high)),
            Self::Over(low) => format!("over {}", short(low)),
            Self::Under(high) => format!("under {}", short(high)),
        }
    }
}

impl Finding {
    pub(crate) fn new(test: &Test) -> Self {
        Self {
            id: test.id,
            title: test.title,
            method: test.method,
            checks: Vec::new(),
            notes: Vec::new(),
            scenarios: BTreeMap::new(),
            plots: Vec::new(),
        }
    }

    /// Whether every figure met its bar.
    pub fn passed(&self) -> bool {
        self.checks.iter().all(|check| check.passed)
    }

    /// A figure that is not finite is one that could not be measured.
    pub(crate) fn check(&mut self, name: impl Display, figure: f64, bar: Bar, unit: &'static str) {
        let measured = figure.is_finite().then_some(figure);
        self.checks.push(Check {
            id: format!("{}/{name}", self.id),
            expected: bar.text(),
            measured,
            unit,
            bounds: bar.bounds(),
            passed: measured.is_some_and(|figure| bar.admits(figure)),
        });
    }

    /// Checks that y rises from each point to the next.
    pub(crate) fn check_rising(&mut self, name: &str, points: &[[f64; 2]], unit: &'static str) {
        let rises = points.windows(2).map(|pair| pair[1][1] - pair[0][1]);
        self.check(
            name,
            -crate::gauge::greatest(rises.map(|rise| -rise)),
            Bar::Over(0.0),
            unit,
        );
    }

    pub(crate) fn abandon(&mut self, error: String) {
        self.check("ran", f64::NAN, Bar::Exactly(1.0), "");
        self.notes.push(error);
    }

    pub(crate) fn plot(&mut self, x: &'static str, y: &'static str, series: Vec<Series>) {
        let name = |axis: &'static str| axis.split(" (").next().unwrap_or(axis);
        let title = format!("{} against {}", name(y), name(x).to_lowercase());
        self.plots.push(Plot {
            title,
            x,
            y,
            series,
        });
    }

    /// Plots places in plan.
    pub(crate) fn plan(&mut self, title: &str, series: Vec<Series>) {
        self.plots.push(Plot {
            title: title.to_owned(),
            x: "x (m)",
            y: "y (m)",
            series,
        });
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    pub(crate) title: String,
    pub(crate) x: &'static str,
    pub(crate) y: &'static str,
    pub(crate) series: Vec<Series>,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) points: Vec<[f64; 2]>,
    pub(crate) joined: bool,
}

impl Series {
    pub(crate) fn line(name: &str, points: impl Into<Vec<[f64; 2]>>) -> Self {
        Self {
            name: name.to_owned(),
            points: points.into(),
            joined: true,
        }
    }

    pub(crate) fn dots(name: &str, points: impl Into<Vec<[f64; 2]>>) -> Self {
        Self {
            joined: false,
            ..Self::line(name, points)
        }
    }
}
