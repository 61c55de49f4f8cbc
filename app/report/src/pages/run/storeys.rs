//! The inputs that a tall building has: stairwells, escalators and the phases of its alarm.

use super::Batch;
use crate::html::{Page, Table};
use outflow_building::{GateKind, OneWay, StairwellShape};
use outflow_results::text::thousands;

/// The most names that a cell lists in full.
const MOST_NAMED: usize = 4;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let setup = batch.subject.model.setup();
    if !setup.plan.stairwells.is_empty() {
        page.table(&stairwells(batch));
    }
    if setup.plan.stairs.iter().any(|stair| stair.drive.is_some()) {
        page.table(&escalators(batch));
    }
    if !setup.alarms.is_empty() {
        page.table(&phases(batch));
    }
}

/// Some floors in a few words.
pub(super) fn named(batch: Batch, floors: &[usize]) -> String {
    let surfaces = batch.building().surfaces();
    shortened(floors.iter().map(|&it| surfaces[it].name.clone()).collect())
}

/// A list, without its middle if it is long.
pub(super) fn shortened(names: Vec<String>) -> String {
    match &names[..] {
        [first, second, .., last] if names.len() > MOST_NAMED => {
            format!("{first}, {second} … {last} ({} in all)", names.len())
        }
        _ => names.join(", "),
    }
}

fn stairwells(batch: Batch) -> Table {
    let numbers = ["Flights", "Doors", "Exit", "Riser and going"];
    let mut table = Table::new(&["Stairwell", "Shape", "Floors"], &numbers);
    let metres = |metres: f64| format!("{metres:.2} m");
    for entry in batch
        .building()
        .plan()
        .stairwells
        .iter()
        .map(|it| &it.entry)
    {
        let shape = match entry.shape {
            StairwellShape::DogLeg => "dog-leg",
            StairwellShape::Straight => "straight",
            StairwellShape::Spiral => "spiral",
        };
        table.row([
            entry.name.clone()
                + if entry.open {
                    ""
                } else {
                    " (closed at the start)"
                },
            shape.to_owned(),
            named(batch, &entry.floors),
            metres(entry.width),
            metres(entry.line[0].distance(entry.line[1])),
            entry.exit.map_or("none".into(), |exit| metres(exit.1)),
            format!("{:.0} and {:.0} mm", 1e3 * entry.riser, 1e3 * entry.going),
        ]);
    }
    table
}

fn escalators(batch: Batch) -> Table {
    let numbers = ["Speed", "Share who walk", "Most an hour", "Stops at"];
    let mut table = Table::new(&["Moving escalator", "Runs"], &numbers);
    let (building, stops) = (
        batch.building(),
        &batch.subject.model.setup().escalator_stops,
    );
    for (index, gate) in building.gates_of(GateKind::Stair) {
        let stair = &building.plan().stairs[gate.index];
        let Some(drive) = stair.drive else { continue };
        let own = stops.iter().filter(|stop| stop.stair == gate.index);
        let stop = own.map(|stop| stop.time).reduce(f64::min);
        let (way, end) = match stair.one_way {
            Some(OneWay::Down) => ("down", stair.bottom),
            _ => ("up", stair.top),
        };
        table.row([
            batch.gate_name(index),
            format!("{way} to {}", building.surfaces()[end.floor].name),
            format!("{} m/s", drive.speed),
            format!("{:.0}%", 100.0 * drive.walk_share),
            thousands((3600.0 * drive.flow(gate.width)).round() as u64),
            stop.map_or("–".into(), |time| format!("{time} s")),
        ]);
    }
    table
}

fn phases(batch: Batch) -> Table {
    let mut table = Table::new(&["Floors or rooms"], &["Alarm, after the first"]);
    for phase in &batch.subject.model.setup().alarms {
        table.row([
            [&phase.floors[..], &phase.rooms].concat().join(", "),
            (phase.time).map_or("none: they stay put".into(), |time| format!("{time} s")),
        ]);
    }
    table
}
