//! The rows of `runs.csv`, `people.csv` and the other tables.

use crate::{
    record::ending,
    record::{Cleared, RunRecord, listed_floors},
    text::{csv_field, push_fixed, push_integer},
};
use outflow_engine::{
    Crossing, Decision, Exposure, Location, Model, PersonOutcome, Recorded, Status,
};
use outflow_fire::Channel;

/// The first line of `runs.csv`.
pub const RUNS_HEADER: &str = "run,people,evacuated,remaining,egress_time,in_refuge,safe_time\n";
/// The first line of `people.csv`.
pub const PEOPLE_HEADER: &str = "run,id,population,type,group,floor,x,y,radius,speed,\
    pre_movement,status,exit,egress_time,distance,end_floor,end_x,end_y,set_off,queueing,alarm,\
    fed,fed_heat,least_visibility,highest_temperature,highest_radiation,margin,fell,lift,assisted_by\n";
/// The first line of `crossings.csv`.
pub const CROSSINGS_HEADER: &str = "run,id,line,time,direction\n";
/// The first line of `decisions.csv`.
pub const DECISIONS_HEADER: &str = "run,id,time,collection,behaviour,floor,x,y\n";

/// The first line of `clearing.csv`.
pub const CLEARING_HEADER: &str = "run,kind,name,people,clear\n";

/// The first line of `lifts.csv`.
pub const LIFTS_HEADER: &str = "run,lift,floor,arrived,left,boarded,alighted\n";

/// The first line of `gauges.csv`.
pub const GAUGES_HEADER: &str = "run,gauge,time,count,density,speed\n";
/// The first line of `records.csv`.
pub const RECORDS_HEADER: &str = "run,id,time,name,value\n";

/// The value keeps all its digits.
pub(crate) fn record_row(line: &mut Vec<u8>, run: u64, recorded: &Recorded) {
    let value = format!("{:?}", recorded.value);
    Row(line)
        .integer(run)
        .integer(recorded.id.into())
        .number(recorded.time)
        .text(&csv_field(&recorded.name))
        .text(value.strip_suffix(".0").unwrap_or(&value))
        .end();
}

pub(crate) fn gauge_row(
    line: &mut Vec<u8>,
    (run, second): (u64, u64),
    quoted: &str,
    count: i64,
    [density, speed]: [Option<f64>; 2],
) {
    Row(line)
        .integer(run)
        .text(quoted)
        .number(second as f64)
        .text(itoa::Buffer::new().format(count))
        .number(density)
        .number(speed)
        .end();
}

/// A run's rows of `lifts.csv`.
pub fn lift_rows(model: &Model, record: &RunRecord) -> Vec<u8> {
    let (plan, mut rows) = (&model.setup().plan, Vec::new());
    for stop in &record.stops {
        // A stored record may have been changed.
        let Some((lift, floor)) = plan.lifts.get(stop.lift).zip(plan.floors.get(stop.floor)) else {
            continue;
        };
        Row(&mut rows)
            .integer(record.run)
            .text(&csv_field(&lift.name))
            .text(&csv_field(&floor.name))
            .number(stop.arrived)
            .number(stop.left)
            .integer(stop.boarded.into())
            .integer(stop.alighted.into())
            .end();
    }
    rows
}

/// Writes the rows of `clearing.csv`.
pub struct ClearingRows {
    /// The index and the quoted name of each floor that is listed.
    floors: Vec<(usize, String)>,
    rooms: Vec<String>,
}

impl ClearingRows {
    /// For the runs of a model.
    pub fn new(model: &Model) -> Self {
        let building = model.building();
        let named = |floor: usize| (floor, csv_field(&building.surfaces()[floor].name));
        Self {
            floors: listed_floors(building).into_iter().map(named).collect(),
            rooms: building
                .rooms()
                .iter()
                .map(|room| csv_field(&room.name))
                .collect(),
        }
    }

    /// Those of one run.
    pub fn of(&self, record: &RunRecord) -> Vec<u8> {
        let (clearing, mut rows) = (&record.clearing, Vec::new());
        let floors = (self.floors.iter())
            .filter_map(|(floor, name)| Some(("floor", name, clearing.floors.get(*floor)?)));
        let rooms = (self.rooms.iter().zip(&clearing.rooms)).map(|(name, it)| ("room", name, it));
        for (kind, name, &Cleared(people, clear)) in floors.chain(rooms) {
            Row(&mut rows)
                .integer(record.run)
                .text(kind)
                .text(name)
                .integer(people.into())
                .number(clear)
                .end();
        }
        rows
    }
}

/// A run's line of `runs.csv`.
pub fn run_row(record: &RunRecord) -> Vec<u8> {
    let (remaining, in_refuge) = (
        record.remaining + record.staying.roaming,
        record.staying.in_refuge(),
    );
    let mut line = Vec::new();
    Row(&mut line)
        .integer(record.run)
        .integer(record.people)
        .integer(record.people - remaining - in_refuge)
        .integer(remaining)
        .number(record.egress_time)
        .integer(in_refuge)
        .number(record.safe_time())
        .end();
    line
}

/// A scenario's names, quoted once for all rows.
pub(crate) struct Names {
    surfaces: Vec<String>,
    gates: Vec<String>,
    lifts: Vec<String>,
    /// Each population's name and its type's.
    populations: Vec<[String; 2]>,
    /// Whether the fire gives each [`Channel`].
    is_known: [bool; 4],
}

impl Names {
    pub(crate) fn new(model: &Model) -> Self {
        let (building, setup) = (model.building(), model.setup());
        let populations = setup.populations.iter().map(|population| {
            let kind = &setup.types[population.pedestrian_type];
            [csv_field(&population.name), csv_field(&kind.name)]
        });
        Self {
            surfaces: building
                .surfaces()
                .iter()
                .map(|s| csv_field(&s.name))
                .collect(),
            gates: building
                .gates()
                .iter()
                .map(|g| csv_field(&g.name))
                .collect(),
            lifts: (setup.plan.lifts.iter())
                .map(|it| csv_field(&it.name))
                .collect(),
            populations: populations.collect(),
            is_known: Channel::ALL.map(|channel| {
                !setup.hazards.is_empty() || model.computed_fire().is_some_and(|it| it.has(channel))
            }),
        }
    }

    pub(crate) fn crossing_row(&self, line: &mut Vec<u8>, run: u64, crossing: &Crossing) {
        Row(line)
            .integer(run)
            .integer(crossing.id.into())
            .text(&self.gates[crossing.gate])
            .number(crossing.time)
            .text(if crossing.direction < 0 { "-1" } else { "1" })
            .end();
    }

    pub(crate) fn decision_row(&self, line: &mut Vec<u8>, run: u64, decision: &Decision) {
        Row(line)
            .integer(run)
            .integer(decision.id.into())
            .number(decision.time)
            .text(&decision.collection.map(csv_field).unwrap_or_default())
            .text(&decision.behaviour.map(csv_field).unwrap_or_default())
            .place(&self.surfaces, decision.location)
            .end();
    }

    pub(crate) fn person_row(&self, line: &mut Vec<u8>, run: u64, person: &PersonOutcome) {
        let [population, kind] = &self.populations[person.population];
        let (status, exit, egress_time) = match (ending(person.status), person.status) {
            (None, Status::Left { exit }) => ("left", self.gates[exit].as_str(), None),
            (None, Status::InRefuge { .. }) => ("refuge", "", None),
            (None, Status::Roaming) => ("time_limit", "", None),
            (None, Status::Stayed) => ("stayed", "", None),
            (None, Status::Obstacle) => ("obstacle", "", None),
            (Some(Ok((None, time))), _) => ("arrived", "", Some(time)),
            (None, _) => ("absent", "", None),
            (Some(Ok((Some(exit), time))), _) => ("out", self.gates[exit].as_str(), Some(time)),
            (Some(Err(cause)), _) => (cause.status(), "", None),
        };
        let group = person
            .group
            .map(|group| group.to_string())
            .unwrap_or_default();
        Row(line)
            .integer(run)
            .integer(person.id.into())
            .text(population)
            .text(kind)
            .text(&group)
            .place(&self.surfaces, person.start)
            .number(f64::from(person.radius))
            .number(f64::from(person.speed))
            .number(person.pre_movement)
            .text(status)
            .text(exit)
            .number(egress_time)
            .number(f64::from(person.distance))
            .place(&self.surfaces, person.end)
            .number(person.set_off)
            .number(f64::from(person.queueing))
            .number(person.alarm)
            .exposure(person.exposure.as_ref(), self.is_known)
            .text(person.lift.map_or("", |lift| &self.lifts[lift]))
            .text(&Vec::from_iter(person.assisted_by.iter().map(u32::to_string)).join(" "))
            .end();
    }
}

/// Appends fields, each followed by a comma.
struct Row<'a>(&'a mut Vec<u8>);

impl Row<'_> {
    fn text(self, quoted: &str) -> Self {
        self.0.extend_from_slice(quoted.as_bytes());
        self.0.push(b',');
        self
    }

    fn integer(self, value: u64) -> Self {
        push_integer(self.0, value);
        self.text("")
    }

    fn number(self, value: impl Into<Option<f64>>) -> Self {
        if let Some(value) = value.into() {
            push_fixed(self.0, value, 3);
        }
        self.text("")
    }

    /// What the fire does not give is left empty, since 0 would read as harmless.
    fn exposure(mut self, own: Option<&Exposure>, is_known: [bool; 4]) -> Self {
        let [soot, heat, radiation, gases] = is_known.map(|is_known| own.filter(|_| is_known));
        for (value, decimals) in [
            (gases.map(|it| it.fed), 6),
            (heat.or(radiation).map(|it| it.fed_heat), 6),
            (soot.map(|it| it.least_visibility.into()), 4),
            (heat.map(|it| it.highest_temperature.into()), 3),
            (radiation.map(|it| it.highest_radiation.into()), 3),
            (own.and_then(|it| it.margin), 3),
            (own.and_then(|it| it.fell), 3),
        ] {
            value
                .into_iter()
                .for_each(|it| push_fixed(self.0, it.min(1e9), decimals));
            self = self.text("");
        }
        self
    }

    fn place(self, surfaces: &[String], at: Location) -> Self {
        let row = self.text(&surfaces[at.surface]);
        push_fixed(row.0, at.position.x, 4);
        row.0.push(b',');
        push_fixed(row.0, at.position.y, 4);
        row.text("")
    }

    fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}
