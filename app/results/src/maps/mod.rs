//! Where it was crowded and where people queued, sampled once a simulated second.

mod grid;
mod presence;
mod raster;
mod sight;

pub use grid::{Grid, SurfaceCells};
pub(crate) use presence::Presence;

use crate::timeline::Timeline;
use outflow_engine::{PersonState, Simulation};
use serde::{Deserialize, Serialize};

/// People a square metre above which a place is congested.
pub const CONGESTED_DENSITY: f32 = 4.0;
/// The share of a run beyond which congestion is significant.
pub const SIGNIFICANT_SHARE: f64 = 0.1;

const NOWHERE: u32 = u32::MAX;

/// One run's maps, as lists of the cells that have a value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunMaps {
    /// The most people at once around a cell.
    pub peak: Sparse,
    /// Person-seconds of queueing in a cell.
    pub queueing: Sparse,
    /// Seconds of congestion, where it was significant.
    pub congested: Sparse,
    /// With a fire, when a cell last had anyone in it, as [`Presence`] counts time.
    #[serde(default, skip_serializing_if = "Sparse::is_empty")]
    pub last: Sparse,
    /// Empty for a run of version 0.1.
    #[serde(default)]
    pub timeline: Timeline,
}

/// Stretches of cells that are not zero, each with the index of its first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sparse(Vec<(usize, Vec<u32>)>);

impl Sparse {
    fn of(values: &[u32]) -> Self {
        let (mut start, mut stretches) = (0, Vec::new());
        for stretch in values.split(|&value| value == 0) {
            if !stretch.is_empty() {
                stretches.push((start, stretch.to_vec()));
            }
            start += stretch.len() + 1;
        }
        Self(stretches)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        self.0
            .iter()
            .flat_map(|(start, values)| (*start..).zip(values.iter().copied()))
    }
}

/// Keeps a head count around every cell. Only those who changed cell cost more than a look.
pub(crate) struct Sampler<'a> {
    grid: &'a Grid,
    alarm: f64,
    /// Samples taken so far, which is also the time of the next in seconds from the alarm.
    samples: u32,
    /// Each person's cell, and the sample that last saw them, by id.
    people: Vec<(u32, u32)>,
    /// The ids of those who are in a cell.
    present: Vec<usize>,
    arrivals: Vec<(usize, u32)>,
    around: Vec<u32>,
    peak: Vec<u32>,
    queueing: Vec<u32>,
    /// Ends less starts of the spells of congestion, wrapping while one lasts.
    congested: Vec<u32>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(grid: &'a Grid, alarm: f64) -> Self {
        let zeros = || vec![0; grid.count()];
        Self {
            grid,
            alarm,
            samples: 0,
            people: Vec::new(),
            present: Vec::new(),
            arrivals: Vec::new(),
            around: zeros(),
            peak: zeros(),
            queueing: zeros(),
            congested: zeros(),
        }
    }

    pub(crate) fn observe(&mut self, simulation: &Simulation) {
        if simulation.time() + 1e-6 >= self.alarm + f64::from(self.samples) {
            self.sample(simulation.people().filter(|it| it.lift.is_none()));
        }
    }

    /// All departures come before all arrivals, so that no count overshoots on the way.
    fn sample(&mut self, people: impl Iterator<Item = PersonState>) {
        people.for_each(|person| self.locate(&person));
        for at in 0..self.present.len() {
            let id = self.present[at];
            let (cell, seen) = self.people[id];
            if cell != NOWHERE && seen != self.samples {
                let sheet = self.grid.sheet_of(cell as usize);
                self.depart(sheet, cell);
                self.people[id].0 = NOWHERE;
            }
        }
        self.present.retain(|&id| self.people[id].0 != NOWHERE);
        while let Some((surface, cell)) = self.arrivals.pop() {
            self.arrive(self.grid.sheet(surface), cell);
        }
        self.samples += 1;
    }

    fn locate(&mut self, person: &PersonState) {
        let id = person.id as usize;
        if id >= self.people.len() {
            self.people.resize(id + 1, (NOWHERE, 0));
        }
        let cell = self
            .grid
            .cell_at(person.location)
            .map_or(NOWHERE, |cell| cell as u32);
        let (old, _) = std::mem::replace(&mut self.people[id], (cell, self.samples));
        if old != cell && old != NOWHERE {
            let sheet = self.grid.sheet(person.location.surface);
            let same = sheet.cells().contains(&(old as usize));
            self.depart(
                if same {
                    sheet
                } else {
                    self.grid.sheet_of(old as usize)
                },
                old,
            );
        }
        if cell == NOWHERE {
            return;
        }
        if old == NOWHERE {
            self.present.push(id);
        }
        if old != cell {
            self.arrivals.push((person.location.surface, cell));
        }
        let slow = 0.5 * person.free_speed;
        if person.velocity.length_squared() < slow * slow {
            self.queueing[cell as usize] += 1;
        }
    }

    fn depart(&mut self, sheet: &SurfaceCells, from: u32) {
        for cell in self.grid.around(sheet, from as usize) {
            if self.around[cell] == self.grid.congested_count(cell) {
                self.congested[cell] = self.congested[cell].wrapping_add(self.samples);
            }
            self.around[cell] -= 1;
        }
    }

    fn arrive(&mut self, sheet: &SurfaceCells, at: u32) {
        for cell in self.grid.around(sheet, at as usize) {
            self.around[cell] += 1;
            self.peak[cell] = self.peak[cell].max(self.around[cell]);
            if self.around[cell] == self.grid.congested_count(cell) {
                self.congested[cell] = self.congested[cell].wrapping_sub(self.samples);
            }
        }
    }

    pub(crate) fn finish(mut self, end: f64) -> RunMaps {
        // An empty sample ends every spell of congestion.
        self.sample(std::iter::empty());
        let significant = SIGNIFICANT_SHARE * (end - self.alarm);
        for seconds in &mut self.congested {
            if f64::from(*seconds) <= significant {
                *seconds = 0;
            }
        }
        RunMaps {
            peak: Sparse::of(&self.peak),
            queueing: Sparse::of(&self.queueing),
            congested: Sparse::of(&self.congested),
            ..RunMaps::default()
        }
    }
}

#[cfg(test)]
mod tests;
