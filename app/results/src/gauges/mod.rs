//! Gauges: the rows of `gauges.csv`, and each run's steady state. Times are seconds from the start.

mod steady;
#[cfg(test)]
mod tests;

pub(crate) use steady::Reading;

use crate::{tables::gauge_row, text::csv_field};
use geo::{BoundingRect, Intersects, MultiPolygon, Rect};
use outflow_building::{
    DVec2,
    geometry::{Segment, coord},
};
use outflow_engine::{Event, GaugeShape, Location, Model, Simulation};
use steady::{Pass, Sample};

/// Metres that someone who leaves is taken to go on, so that a line on their exit counts them.
const PAST_EXIT: f64 = 0.02;
/// Metres by which a line is longer at each end than it was drawn, for rounding.
const SLACK: f64 = 1e-6;

struct Line {
    line: Segment,
    passes: Vec<Pass>,
    /// How many of those have been in a row, and their net count.
    written: usize,
    net: i64,
}

struct Area {
    shape: MultiPolygon,
    bounds: Option<Rect>,
    /// One a second, and the one that is being taken.
    samples: Vec<Sample>,
    now: Sample,
}

enum Meter {
    Line(Line),
    Area(Area),
}

/// Watches the gauges of one run.
pub(crate) struct Gauges {
    run: u64,
    /// Each one's quoted name, its metres or square metres, and what it has seen.
    all: Vec<(String, f64, Meter)>,
    /// Their indices, for each floor and stair.
    on_surface: Vec<Vec<usize>>,
    /// By index of id, where each person was a step ago; empty without a line.
    before: Vec<Option<Location>>,
    /// Whether each population is counted: obstacles are not.
    counts: Vec<bool>,
    last_step: f64,
    next_row: u64,
    rows: Vec<u8>,
}

impl Gauges {
    /// None if the scenario has no gauge.
    pub fn new(model: &Model, run: u64) -> Option<Self> {
        let setup = model.setup();
        setup.gauges.first()?;
        let mut on_surface = vec![Vec::new(); model.building().surfaces().len()];
        let (mut all, mut people) = (Vec::new(), 0);
        for (gauge, &size) in setup.gauges.iter().zip(model.gauge_sizes()) {
            on_surface[gauge.surface].push(all.len());
            let meter = match &gauge.shape {
                &GaugeShape::Line(ends) => {
                    people = model.head_counts().iter().sum::<usize>().max(1);
                    Meter::Line(Line::new(ends))
                }
                GaugeShape::Area(area) => Meter::Area(Area {
                    bounds: area.bounding_rect(),
                    shape: area.clone(),
                    samples: Vec::new(),
                    now: Sample::default(),
                }),
            };
            all.push((csv_field(&gauge.name), size, meter));
        }
        Some(Self {
            run,
            all,
            on_surface,
            before: vec![None; people],
            counts: Vec::from_iter(setup.populations.iter().map(|it| !it.journey.is_obstacle)),
            last_step: 0.0,
            next_row: 0,
            rows: Vec::new(),
        })
    }

    /// Takes in the last step.
    pub fn observe(&mut self, simulation: &Simulation) {
        let now = simulation.time();
        if !self.before.is_empty() {
            for person in simulation.people() {
                let walks =
                    person.lift.is_none() && self.counts[simulation.population_of(person.id)];
                self.stride(person.id, walks.then_some(person.location), now, 0.0);
            }
            for event in simulation.events() {
                if let Event::Left { id, time, .. } = *event {
                    self.stride(id, Some(simulation.location_of(id)), time, PAST_EXIT);
                }
            }
        }
        self.last_step = now;
        if now + 1e-9 >= self.next_row as f64 {
            self.write_rows(simulation);
        }
    }

    /// The rows, of which the last has the end of the run, and each gauge's reading.
    pub fn finish(mut self, simulation: &Simulation) -> (Vec<u8>, Vec<Reading>) {
        if simulation.time() > self.next_row as f64 - 1.0 + 1e-9 {
            self.write_rows(simulation);
        }
        let reading = |(_, size, meter): (String, f64, Meter)| match meter {
            Meter::Line(line) => Reading::of_line(line.passes, size),
            Meter::Area(area) => Reading::of_area(&area.samples, size),
        };
        (self.rows, self.all.into_iter().map(reading).collect())
    }

    /// Someone has come to a location at a time, and goes `on` so many metres.
    fn stride(&mut self, id: u32, to: Option<Location>, time: f64, on: f64) {
        // A program may have added people.
        self.before.resize(self.before.len().max(id as usize), None);
        let from = std::mem::replace(&mut self.before[id as usize - 1], to);
        let Some((from, to)) = from.zip(to) else {
            return;
        };
        let onward = (from.surface != to.surface).then(|| &self.on_surface[to.surface]);
        let near = self.on_surface[from.surface]
            .iter()
            .chain(onward.into_iter().flatten());
        let (start, step) = (
            from.position.truncate(),
            (to.position - from.position).truncate(),
        );
        let seconds = time - self.last_step;
        for &gauge in near {
            if let Meter::Line(meter) = &mut self.all[gauge].2
                && let Some((share, direction)) =
                    meter.cut(start, start + step + step.normalize_or_zero() * on)
            {
                meter.passes.push(Pass {
                    id,
                    time: self.last_step + share * seconds,
                    direction,
                    speed: step.length() / seconds.max(1e-3),
                });
            }
        }
    }

    fn write_rows(&mut self, simulation: &Simulation) {
        let is_counted = |id| self.counts[simulation.population_of(id)];
        for person in simulation
            .people()
            .filter(|it| it.lift.is_none() && is_counted(it.id))
        {
            let at = coord(person.location.position.truncate());
            for &gauge in &self.on_surface[person.location.surface] {
                if let Meter::Area(area) = &mut self.all[gauge].2
                    && area.bounds.is_some_and(|bounds| bounds.intersects(&at))
                    && area.shape.intersects(&at)
                {
                    area.now.add(person.velocity.length().into());
                }
            }
        }
        for (name, size, meter) in &mut self.all {
            let (count, density, sample) = match meter {
                Meter::Line(line) => {
                    let mut sample = Sample::default();
                    for pass in &line.passes[line.written..] {
                        sample.add(pass.speed);
                        line.net += i64::from(pass.direction);
                    }
                    line.written = line.passes.len();
                    (line.net, None, sample)
                }
                Meter::Area(area) => {
                    let sample = std::mem::take(&mut area.now);
                    area.samples.push(sample);
                    (
                        sample.people.into(),
                        Some(f64::from(sample.people) / *size),
                        sample,
                    )
                }
            };
            let when = (self.run, self.next_row);
            gauge_row(&mut self.rows, when, name, count, [density, sample.speed()]);
        }
        self.next_row += 1;
    }
}

impl Line {
    fn new(ends: [DVec2; 2]) -> Self {
        Self {
            line: Segment::from(ends),
            passes: Vec::new(),
            written: 0,
            net: 0,
        }
    }

    /// The share of a stride at which it crosses, and 1 if that is from left to right. The line
    /// itself belongs to the left, as a door's does.
    fn cut(&self, from: DVec2, to: DVec2) -> Option<(f64, i8)> {
        let (a, span) = (self.line.a, self.line.b - self.line.a);
        let [before, after] = [from, to].map(|at| span.perp_dot(at - a));
        let share = ((before < 0.0) != (after < 0.0)).then(|| before / (before - after))?;
        (self.line.distance(from.lerp(to, share)) <= SLACK)
            .then_some((share, if after < 0.0 { 1 } else { -1 }))
    }
}
