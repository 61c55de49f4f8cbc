//! Watches one run, streams its rows and reduces it to a record.

use super::{Cause, Clearing, Experiment, Rows, RunRecord, Stop, census::Census, gates::Passages};
use crate::{
    gauges::Gauges,
    maps::{Grid, Presence, Sampler},
    tables::{Names, record_row},
    text::to_thousandth,
    timeline::TimelineRecorder,
};
use outflow_engine::{Model, Simulation, Status};
use std::{
    io::{self, Write},
    sync::Arc,
};

/// The exit and the egress time, or why there is none; nothing for someone who was not in the
/// building when the alarm sounded, or is counted apart.
pub(crate) fn ending(status: Status) -> Option<Result<(Option<usize>, f64), Cause>> {
    Some(match status {
        Status::Left { .. } | Status::Absent | Status::Stayed => return None,
        Status::InRefuge { .. } | Status::Roaming | Status::Obstacle => return None,
        Status::Arrived { time } => Ok((None, to_thousandth(time))),
        Status::Out { exit, egress_time } => Ok((Some(exit), to_thousandth(egress_time))),
        Status::NoRoute => Err(Cause::NoRoute),
        Status::RefugeFull => Err(Cause::RefugeFull),
        Status::Incapacitated => Err(Cause::Incapacitated),
        Status::Stuck => Err(Cause::Stuck),
        Status::TimeLimit => Err(Cause::TimeLimit),
    })
}

/// Follows one run from its start to its end.
pub struct Recorder<'a> {
    run: u64,
    names: Names,
    census: Census,
    clearing: Clearing,
    stops: Vec<Stop>,
    gauges: Option<Gauges>,
    experiment: Experiment,
    /// The rows of `records.csv`.
    recorded: Vec<u8>,
    alarm: f64,
    maps: Option<Sampler<'a>>,
    presence: Option<Presence<'a>>,
    timeline: Option<TimelineRecorder<'a>>,
    line: Vec<u8>,
}

impl<'a> Recorder<'a> {
    /// With a grid it also gathers the report's maps and timeline.
    pub fn new(model: &Arc<Model>, run: u64, grid: Option<&'a Grid>) -> Self {
        let (setup, building) = (model.setup(), model.building());
        let alarm = setup.settings.alarm;
        let populations = setup.populations.iter().map(|it| it.name.clone()).collect();
        let surfaces = building
            .surfaces()
            .iter()
            .map(|it| it.name.clone())
            .collect();
        Self {
            run,
            names: Names::new(model),
            census: Census::new(run, populations, surfaces, Passages::of(building, alarm)),
            clearing: Clearing::new(setup.plan.floors.len(), building.rooms().len()),
            stops: Vec::new(),
            gauges: Gauges::new(model, run),
            experiment: Experiment::default(),
            recorded: Vec::new(),
            alarm,
            maps: grid.map(|grid| Sampler::new(grid, alarm)),
            presence: grid.and_then(|grid| Presence::new(model, grid)),
            timeline: grid.map(|grid| TimelineRecorder::new(model, grid.zones(), run)),
            line: Vec::new(),
        }
    }

    /// Takes in the events of the last step, and writes its rows of `crossings.csv`.
    pub fn observe(&mut self, simulation: &Simulation, rows: &mut impl Write) -> io::Result<()> {
        self.line.clear();
        for event in simulation.events() {
            self.census.add_event(event);
            self.experiment.add_event(event, simulation);
            self.clearing.add_event(event, self.alarm);
            if let Some(crossing) = event.crossing() {
                self.names.crossing_row(&mut self.line, self.run, crossing);
            }
        }
        (self.stops).extend(simulation.lift_stops().iter().copied().map(Stop::from));
        for recorded in simulation.records() {
            record_row(&mut self.recorded, self.run, recorded);
        }
        if let Some(gauges) = &mut self.gauges {
            gauges.observe(simulation);
        }
        if let Some(maps) = &mut self.maps {
            maps.observe(simulation);
        }
        if let Some(presence) = &mut self.presence {
            presence.observe(simulation);
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.observe(simulation);
        }
        rows.write_all(&self.line)
    }

    /// Writes the run's rows of `people.csv`.
    pub fn finish(
        mut self,
        simulation: &Simulation,
        rows: &mut impl Write,
    ) -> io::Result<RunRecord> {
        let mut maps = self.maps.map(|maps| maps.finish(simulation.time()));
        (self.timeline.iter_mut()).for_each(|it| it.end(simulation));
        for person in simulation.outcomes() {
            self.line.clear();
            self.names.person_row(&mut self.line, self.run, &person);
            rows.write_all(&self.line)?;
            self.census.add_person(&person);
            self.clearing.add_person(&person);
            (self.timeline.iter_mut()).for_each(|it| it.add_person(&person));
            self.presence
                .iter_mut()
                .for_each(|it| it.add_person(&person));
        }
        if let Some((maps, presence)) = maps.as_mut().zip(self.presence) {
            maps.last = presence.finish();
        }
        if let Some((maps, timeline)) = maps.as_mut().zip(self.timeline) {
            maps.timeline = timeline.finish();
        }
        self.clearing.count(simulation.occupants_at_alarm());
        let mut record = self.census.finish();
        if let Some(exposed) = &mut record.exposed {
            exposed.runs_outlasting = simulation.outlasts_fire().into();
        }
        (self.stops).extend(simulation.cars().filter_map(|car| car.stop).map(Stop::from));
        self.stops.sort_by(|a, b| a.arrived.total_cmp(&b.arrived));
        self.experiment.add_sources(simulation);
        let (gauged, readings) = self.gauges.map(|it| it.finish(simulation)).unzip();
        self.experiment.readings.extend(readings);
        let text = |rows| String::from_utf8(rows).map_err(io::Error::other);
        Ok(RunRecord {
            person_steps: simulation.person_steps(),
            clearing: self.clearing,
            stops: self.stops,
            experiment: self.experiment,
            rows: Rows {
                gauges: text(gauged.unwrap_or_default())?,
                records: text(self.recorded)?,
            },
            maps,
            ..record
        })
    }
}
