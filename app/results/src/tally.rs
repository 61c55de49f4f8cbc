//! Adds up the runs of a batch. Beyond a time a run for it and for each floor and room, it does not grow with their number.

use crate::{
    Curves,
    maps::{Grid, RunMaps},
    record::{
        Cause, Cleared, GateUse, LISTED, LeftInside, LiftTotals, Others, PopulationTimes,
        RunRecord, Stop, Stranded,
    },
    timeline::Timeline,
};
use std::collections::BTreeMap;

/// The runs of a batch so far. The same records in the same order give the same bits.
#[derive(Default)]
pub struct Tally {
    /// Each run's, in seconds from the alarm, if it has one.
    pub egress_times: Vec<Option<f64>>,
    /// Until everyone was out or in a refuge.
    pub(crate) safe_times: Vec<Option<f64>>,
    /// The most in any run.
    pub(crate) people: u64,
    pub(crate) others: Option<Others>,
    pub(crate) incomplete_runs: u64,
    pub(crate) staying: crate::record::Staying,
    pub(crate) person_steps: u64,
    pub(crate) gates: Vec<GateTotals>,
    pub(crate) floors: Vec<ClearingTimes>,
    pub(crate) rooms: Vec<ClearingTimes>,
    pub(crate) populations: Vec<PopulationTimes>,
    /// People and runs, by cause and surface.
    pub(crate) left: BTreeMap<(Cause, usize, Option<String>), (u64, u64)>,
    pub(crate) listed: Vec<LeftInside>,
    /// Where people were left in the first incomplete run.
    pub left_at: Vec<(usize, [f64; 2])>,
    /// When each share of the people was out.
    pub curves: Curves,
    pub(crate) exposed: Option<crate::record::Exposed>,
    pub(crate) lifts: Vec<LiftTotals>,
    pub(crate) experiment: crate::record::Experiment,
    /// The lifts' stops in the first run: the lift, the floor, and when it came and left.
    pub first_stops: Vec<(usize, usize, [f64; 2])>,
    maps: MapTotals,
    timeline: Timeline,
}

impl Tally {
    /// With a grid it also adds up the report's maps.
    pub fn new(grid: Option<&Grid>) -> Self {
        let cells = vec![CellTotals::default(); grid.map_or(0, Grid::count)];
        Self {
            maps: MapTotals(cells),
            ..Self::default()
        }
    }

    /// Adds the next run.
    pub fn add(&mut self, record: RunRecord) {
        if self.egress_times.is_empty() {
            let times = |it: &Stop| [it.arrived, it.left.unwrap_or(it.arrived)];
            self.first_stops =
                (record.stops.iter().map(|it| (it.lift, it.floor, times(it)))).collect();
        }
        self.egress_times.push(record.egress_time);
        self.safe_times.push(record.safe_time());
        if let Some(others) = record.others {
            *self.others.get_or_insert_default() += others;
        }
        self.incomplete_runs += u64::from(record.remaining > 0);
        self.staying.add(&record.staying);
        self.people = self.people.max(record.people);
        self.person_steps += record.person_steps;
        LiftTotals::add(&mut self.lifts, &record.stops);
        ClearingTimes::add(&mut self.floors, &record.clearing.floors);
        ClearingTimes::add(&mut self.rooms, &record.clearing.rooms);
        self.gates.resize_with(record.gates.len(), Default::default);
        for (totals, gate) in self.gates.iter_mut().zip(&record.gates) {
            totals.add(gate);
        }
        self.populations
            .resize_with(record.populations.len(), Default::default);
        for (totals, times) in self.populations.iter_mut().zip(&record.populations) {
            totals.add(times);
        }
        for Stranded(cause, surface, people, barrier) in record.left {
            let totals = self.left.entry((cause, surface, barrier)).or_default();
            *totals = (totals.0 + people, totals.1 + 1);
        }
        let room = LISTED - self.listed.len();
        self.listed.extend(record.listed.into_iter().take(room));
        if self.left_at.is_empty() {
            self.left_at = record.left_at;
        }
        self.curves.add(record.curve);
        self.experiment.add(record.experiment);
        if let Some(exposed) = record.exposed {
            self.exposed.get_or_insert_default().add(exposed);
        }
        if let Some(maps) = record.maps {
            self.maps.add(&maps);
            self.timeline.add(maps.timeline);
        }
    }

    /// The sums of the runs that were recorded with a grid.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The sums for each cell of the grid.
    pub fn cells(&self) -> &[CellTotals] {
        &self.maps.0
    }

    /// Both as text: a word for each cell that has any sums, after `@` and its index if it follows a
    /// gap, and then `|` and the timeline as JSON.
    pub fn maps_as_text(&self) -> String {
        let (mut text, mut next) = (String::new(), 0);
        for (index, cell) in self.maps.0.iter().enumerate() {
            let CellTotals {
                peak,
                queueing,
                congested_seconds,
                congested_runs,
                last,
            } = *cell;
            if peak + queueing + congested_seconds + u64::from(congested_runs) + last > 0 {
                text.extend((index != next).then(|| format!("@{index} ")));
                let sums = format!("{peak},{queueing},{congested_seconds},{congested_runs},{last}");
                text.extend([sums.trim_end_matches(",0"), " "]);
                next = index + 1;
            }
        }
        format!("{text}|{}", serde_json::json!(self.timeline))
    }

    /// Takes the sums from [`Self::maps_as_text`], of a tally with the same grid.
    pub fn restore_maps(&mut self, text: &str) -> Option<()> {
        let (cells, timeline) = text.split_once('|').unwrap_or((text, ""));
        if !timeline.is_empty() {
            self.timeline = serde_json::from_str(timeline).ok()?;
        }
        let mut index = 0;
        for word in cells.split_whitespace() {
            if let Some(start) = word.strip_prefix('@') {
                index = start.parse().ok()?;
                continue;
            }
            let mut sums = word.split(',').map(|sum| sum.parse::<u64>().ok());
            let mut next = || sums.next().unwrap_or(Some(0));
            *self.maps.0.get_mut(index)? = CellTotals {
                peak: next()?,
                queueing: next()?,
                congested_seconds: next()?,
                congested_runs: next()?.try_into().ok()?,
                last: next()?,
            };
            index += 1;
        }
        Some(())
    }

    pub(crate) fn runs(&self) -> usize {
        self.egress_times.len()
    }
}

/// Those of one floor or room.
#[derive(Default)]
pub(crate) struct ClearingTimes {
    pub people: Mean,
    /// Each run's; `u32::MAX` where it was never clear.
    milliseconds: Vec<u32>,
}

impl ClearingTimes {
    fn add(all: &mut Vec<Self>, run: &[Cleared]) {
        all.resize_with(run.len(), Self::default);
        for (times, &Cleared(people, time)) in all.iter_mut().zip(run) {
            times.people.add(Some(people.into()));
            times
                .milliseconds
                .push(time.map_or(u32::MAX, |time| (time * 1000.0).round() as u32));
        }
    }

    pub(crate) fn seconds(&self) -> Vec<Option<f64>> {
        let seconds = |&time: &u32| (time < u32::MAX).then(|| f64::from(time) / 1000.0);
        self.milliseconds.iter().map(seconds).collect()
    }
}

/// The mean of the values that are known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or(0.0);
        self.count += u32::from(value.is_some());
    }

    pub(crate) fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

#[derive(Default)]
pub(crate) struct GateTotals {
    pub people: Mean,
    pub first: Mean,
    pub last: Mean,
    pub flow: Mean,
}

impl GateTotals {
    fn add(&mut self, gate: &GateUse) {
        self.people.add(Some(gate.people as f64));
        self.first.add(gate.first);
        self.last.add(gate.last);
        self.flow.add(gate.flow);
    }
}

impl PopulationTimes {
    pub(crate) fn add(&mut self, other: &Self) {
        self.people += other.people;
        self.out += other.out;
        self.last += other.last;
        self.pre_movement += other.pre_movement;
        self.walking += other.walking;
        self.queueing += other.queueing;
        self.distance += other.distance;
        self.changed_way += other.changed_way;
        self.alarm += other.alarm;
    }
}

/// Sums over runs for one cell of the grid.
#[derive(Clone, Copy, Default)]
pub struct CellTotals {
    /// The most people at once around it.
    pub peak: u64,
    /// Person-seconds of queueing in it.
    pub queueing: u64,
    /// Seconds of significant congestion.
    pub congested_seconds: u64,
    /// The runs that had any.
    pub congested_runs: u32,
    last: u64,
}

impl CellTotals {
    /// With a fire, the latest seconds from the start at which anyone was in it in any run.
    pub fn last_occupied(&self) -> Option<f64> {
        Some(self.last.checked_sub(1)? as f64 / 10.0)
    }
}

#[derive(Default)]
struct MapTotals(Vec<CellTotals>);

impl MapTotals {
    fn add(&mut self, maps: &RunMaps) {
        let mut each = |cells: &mut dyn Iterator<Item = (usize, u32)>,
                        add: fn(&mut CellTotals, u64)| {
            for (cell, value) in cells {
                if let Some(totals) = self.0.get_mut(cell) {
                    add(totals, value.into());
                }
            }
        };
        each(&mut maps.peak.cells(), |totals, people| {
            totals.peak += people
        });
        each(&mut maps.queueing.cells(), |totals, seconds| {
            totals.queueing += seconds
        });
        each(&mut maps.last.cells(), |totals, time| {
            totals.last = totals.last.max(time)
        });
        each(&mut maps.congested.cells(), |totals, seconds| {
            totals.congested_seconds += seconds;
            totals.congested_runs += 1;
        });
    }
}
