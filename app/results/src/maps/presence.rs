//! When each place last had anyone in it: the map of the time that escape takes (RSET).

use super::{Grid, Sparse};
use outflow_engine::{Location, Model, PersonOutcome, Simulation, Status};

/// Seconds between samples, in which a walker crosses about one cell.
const INTERVAL: f64 = 0.4;

pub(crate) struct Presence<'a> {
    grid: &'a Grid,
    /// Whether each population is one of obstacles.
    are_obstacles: Vec<bool>,
    /// Seconds from the start of the alarm, of the end of what is known of the air, and of the next sample.
    alarm: f64,
    horizon: f64,
    next: f64,
    /// For each cell, one more than the tenths of a second from the start; 0 for never.
    last: Vec<u32>,
}

impl<'a> Presence<'a> {
    /// None without a fire.
    pub fn new(model: &Model, grid: &'a Grid) -> Option<Self> {
        let populations = model.setup().populations.iter();
        model.has_fire().then(|| Self {
            grid,
            are_obstacles: populations.map(|it| it.journey.is_obstacle).collect(),
            alarm: model.setup().settings.alarm,
            horizon: model.fire_horizon(),
            next: 0.0,
            last: vec![0; grid.count()],
        })
    }

    pub fn observe(&mut self, simulation: &Simulation) {
        let (time, has_obstacles) = (simulation.time(), self.are_obstacles.contains(&true));
        if time + 1e-6 < self.next {
            return;
        }
        self.next += INTERVAL;
        for person in simulation.people().filter(|it| !it.has_fallen) {
            if !(has_obstacles && self.are_obstacles[simulation.population_of(person.id)]) {
                self.mark(person.location, time);
            }
        }
    }

    /// Whoever is still inside is there until they fall, or for as long as the air is known.
    pub fn add_person(&mut self, person: &PersonOutcome) {
        let is_gone = matches!(person.status, Status::Out { .. } | Status::Left { .. });
        if let Some(own) = person.exposure.filter(|_| !is_gone) {
            self.mark(
                person.end,
                own.fell.map_or(self.horizon, |fell| self.alarm + fell),
            );
        }
    }

    fn mark(&mut self, at: Location, time: f64) {
        if let Some(cell) = self.grid.cell_at(at) {
            self.last[cell] = self.last[cell].max((time * 10.0).round() as u32 + 1);
        }
    }

    pub fn finish(self) -> Sparse {
        Sparse::of(&self.last)
    }
}
