//! Measurements from people's tracks, made as the experimenters made theirs.

use crate::{
    builder::Point,
    harness::{Outcome, Run, Trial},
};
use outflow_building::DVec2;
use outflow_engine::Location;
use std::ops::Range;

/// Seconds before and after a frame between which speed is taken: the Jülich recordings' five
/// frames at 16 a second, to the nearest step.
const HALF_WINDOW: f64 = 0.3125;

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(s, n), value| (s + value, n + 1.0));
    sum / count
}

/// NaN if there are no values or any is NaN, so that a missing figure fails.
pub(crate) fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    let greater = |a: f64, b: f64| if a.is_nan() || a > b { a } else { b };
    values.into_iter().reduce(greater).unwrap_or(f64::NAN)
}

/// Interpolates between points in order of x, and is level beyond them.
pub(crate) fn interpolate(points: &[Point], x: f64) -> f64 {
    let next = points
        .partition_point(|point| point[0] < x)
        .clamp(1, points.len() - 1);
    let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0)
}

/// A rectangle in plan on one surface.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    surface: usize,
    low: DVec2,
    high: DVec2,
}

impl Gauge {
    pub(crate) fn new(low: Point, high: Point) -> Self {
        Self {
            surface: 0,
            low: low.into(),
            high: high.into(),
        }
    }

    pub(crate) fn on(self, surface: usize) -> Self {
        Self { surface, ..self }
    }

    fn holds(&self, location: &Location) -> bool {
        let at = location.position.truncate();
        location.surface == self.surface && at.cmpge(self.low).all() && at.cmplt(self.high).all()
    }
}

/// Where everyone was in each frame of a run. People go by their index, one less than their id.
pub(crate) struct Tracks {
    pub(crate) run: Run,
    /// Seconds between frames.
    pub(crate) step: f64,
    /// Each person's places until they left.
    pub(crate) people: Vec<Vec<Location>>,
}

impl Tracks {
    pub(crate) fn record(trial: &Trial, run: u64) -> Outcome<Self> {
        let mut people = vec![Vec::new(); trial.model().head_counts().iter().sum()];
        let run = trial.watch(run, |simulation| {
            for person in simulation.people() {
                people[person.id as usize - 1].push(person.location);
            }
        })?;
        let step = trial.model().setup().settings.time_step;
        Ok(Self { run, step, people })
    }

    pub(crate) fn frames(&self, seconds: Range<f64>) -> Range<usize> {
        let recorded = self.people.iter().map(Vec::len).max().unwrap_or(0);
        let frame = |time: f64| ((time / self.step).round() as usize).min(recorded);
        frame(seconds.start)..frame(seconds.end)
    }

    /// Who is inside a gauge in a frame, and where.
    pub(crate) fn inside(
        &self,
        gauge: Gauge,
        frame: usize,
    ) -> impl Iterator<Item = (usize, DVec2)> {
        self.people
            .iter()
            .enumerate()
            .filter_map(move |(person, track)| {
                let location = track.get(frame).filter(|location| gauge.holds(location))?;
                Some((person, location.position.truncate()))
            })
    }

    /// A person's speed in plan about a frame.
    pub(crate) fn speed(&self, person: usize, frame: usize) -> Option<f64> {
        let half = (HALF_WINDOW / self.step).round() as usize;
        let track = &self.people[person];
        let stride =
            track.get(frame + half)?.position - track.get(frame.checked_sub(half)?)?.position;
        Some(stride.truncate().length() / (2.0 * half as f64 * self.step))
    }

    /// The mean density over frames, empty ones included, and the mean speed over all
    /// (person, frame) samples.
    pub(crate) fn density_and_speed(&self, gauge: Gauge, seconds: Range<f64>) -> Point {
        let frames = self.frames(seconds);
        let samples = frames.clone().flat_map(|frame| {
            self.inside(gauge, frame)
                .map(move |(person, _)| self.speed(person, frame))
        });
        let samples: Vec<_> = samples.collect();
        let area = (gauge.high - gauge.low).element_product();
        let density = samples.len() as f64 / frames.len() as f64 / area;
        [density, mean(samples.into_iter().flatten())]
    }

    /// The start, and the density and speed, of each of a run's spans of `seconds`.
    pub(crate) fn history(&self, gauge: Gauge, seconds: f64) -> Vec<(f64, Point)> {
        let spans = (self.frames(0.0..f64::INFINITY).end as f64 * self.step / seconds) as usize;
        let starts = (0..spans).map(|span| span as f64 * seconds);
        starts
            .map(|start| (start, self.density_and_speed(gauge, start..start + seconds)))
            .collect()
    }

    /// Seconds that the first person spent on a surface.
    pub(crate) fn time_on(&self, surface: usize) -> f64 {
        self.people[0]
            .iter()
            .filter(|place| place.surface == surface)
            .count() as f64
            * self.step
    }
}

pub(crate) fn centre(points: &[Point]) -> Point {
    [0, 1].map(|axis| mean(points.iter().map(|point| point[axis])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_figure_is_never_hidden_by_a_greater_one() {
        assert_eq!(greatest([1.0, 3.0, 2.0]), 3.0);
        assert!(greatest([f64::NAN, 1.0]).is_nan() && greatest([1.0, f64::NAN, 2.0]).is_nan());
        assert!(greatest([]).is_nan() && mean([]).is_nan());
    }

    #[test]
    fn interpolation_is_level_beyond_the_data() {
        let points = [[1.0, 4.0], [2.0, 2.0], [4.0, 1.0]];
        assert_eq!(
            [0.0, 1.5, 3.0, 9.0].map(|x| interpolate(&points, x)),
            [4.0, 3.0, 1.5, 1.0]
        );
    }
}
