//! The stairs, each stairwell or chain of flights as one, and the escalators.

use super::{Batch, openings, stair_section};
use crate::{
    html::{Cell, Page, Table},
    pages::called,
};
use outflow_building::{GateKind, OneWay, StairKind};
use outflow_results::{GateSummary, StairCore, text::thousands};

/// How many stairs are drawn in the section, and how many in all.
const MOST_HERE: usize = 4;
const MOST_DRAWN: usize = 24;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let (cores, plan) = (&batch.grid.zones().cores, batch.building().plan());
    if cores.is_empty() {
        return;
    }
    let used = Vec::from_iter(cores.iter().map(|core| busiest_flight(batch, core)));
    let mut table = Table::new(&["Key", "Stair", "Between"], &openings::FIGURES);
    for (core, used) in cores.iter().zip(&used) {
        let is_open = core.flights.iter().all(|&it| plan.stairs[it].open);
        let [foot, head] = [0, core.flights.len() - 1].map(|it| &plan.stairs[core.flights[it]]);
        let ends = [foot.bottom, head.top].map(|end| batch.surface_name(end.floor));
        let names = [
            keys(batch, core),
            openings::marked(&core.name, is_open),
            ends.join(" and "),
        ];
        table.row((names.map(Cell::from).into_iter()).chain(openings::figures(batch, used)));
    }
    page.section("Stairs");
    page.long_table(["All stairs", "busiest"], &table, |row| used[row].people);
    let mut note = batch.means();
    if !plan.stairwells.is_empty() {
        note += "A stairwell counts each person once, at the end of their last flight. ";
    }
    if (cores.iter()).any(|core| core.stairwell.is_none() && core.flights.len() > 1) {
        let drawn = &batch.summary.stairs[..batch.summary.stairs.len() - plan.stairwells.len()];
        let flights = (batch.gate_of_flight(0)..).zip(drawn);
        let table = openings::table(batch, ["Flight", "Down to"], flights);
        let number = page.appendix("All flights", |page| _ = page.table(&table));
        note += &format!(
            "A chain of flights has its busiest one's figures; appendix {number} has each."
        );
    }
    page.note(&note);
    if plan.stairs.iter().any(|stair| stair.drive.is_some()) {
        page.table(&escalators(batch));
    }

    let mut drawn = Vec::from_iter((0..cores.len()).filter(|&core| used[core].people > 0.0));
    drawn.retain(|_| batch.timeline().is_some());
    drawn.sort_by(|&a, &b| used[b].people.total_cmp(&used[a].people));
    drawn.truncate(MOST_DRAWN);
    let mut rest = drawn.split_off(drawn.len().min(MOST_HERE));
    let sections = |page: &mut Page, cores: &mut [usize]| {
        cores.sort_unstable();
        let figure = |&core: &usize| stair_section::figure(batch, core, core == cores[0]);
        page.figures(cores.iter().map(figure));
    };
    if !drawn.is_empty() {
        sections(page, &mut drawn);
    }
    if !rest.is_empty() {
        let number = page.appendix("More stairs in section", |page| sections(page, &mut rest));
        page.note(&format!(
            "These are the busiest. Appendix {number} has the next."
        ));
    }
}

/// The summary has a stairwell as one flight.
fn busiest_flight<'a>(batch: Batch<'a>, core: &StairCore) -> &'a GateSummary {
    let used = |&flight: &usize| &batch.summary.stairs[batch.stair_row(flight)];
    let busier = |a: &'a GateSummary, b: &'a GateSummary| if b.people > a.people { b } else { a };
    (core.flights.iter().map(used)).fold(used(&core.flights[0]), busier)
}

fn keys(batch: Batch, core: &StairCore) -> String {
    let key = |&flight: &usize| batch.key(batch.gate_of_flight(flight));
    let mut keys = Vec::from_iter(core.flights.iter().map(key));
    keys.dedup();
    match &keys[..] {
        [first, _, _, ..] => format!("{first} etc."),
        _ => keys.join(", "),
    }
}

/// Such as the stairwell “west” (S1).
pub(super) fn name(batch: Batch, core: &StairCore) -> String {
    let kind = match batch.building().plan().stairs[core.flights[0]].kind {
        _ if core.stairwell.is_some() => "stairwell",
        StairKind::Stair => "stair",
        StairKind::Ramp => "ramp",
        StairKind::Escalator => "escalator",
    };
    format!("{} ({})", called(kind, &core.name), keys(batch, core))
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
