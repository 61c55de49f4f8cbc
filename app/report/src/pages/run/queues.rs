//! What people queued longest for.

use super::{Batch, stairs, storeys::shortened};
use crate::{
    html::{Cell, Colour, Page, Table},
    pages::called,
};
use outflow_building::GateKind;
use outflow_results::{
    text::{head_count, seconds},
    timeline::{Bottleneck, LEAST_WAIT, Queue},
};
use std::cmp::Reverse;

/// By the time that all their people lost, the worst first.
fn ranked(batch: Batch) -> Vec<(Bottleneck, Queue)> {
    let all = batch.timeline().into_iter().flat_map(|it| it.queues.iter());
    let mut queues = Vec::from_iter(all.copied());
    queues.sort_by_key(|it| Reverse(it.1.total));
    queues
}

pub(super) fn name(batch: Batch, bottleneck: Bottleneck) -> String {
    let (building, setup) = (batch.building(), batch.subject.model.setup());
    match bottleneck {
        Bottleneck::Gate(index) => {
            let gate = &building.gates()[index];
            let kind = if gate.kind == GateKind::Exit {
                "exit"
            } else {
                "door"
            };
            format!("{} ({})", called(kind, &gate.name), batch.key(index))
        }
        Bottleneck::Room(room) => format!("the way through “{}”", building.rooms()[room].name),
        Bottleneck::Doorway(index) => {
            let doorway = &building.doorways()[index];
            let at = doorway.line[0].midpoint(doorway.line[1]);
            let floor = batch.surface_name(doorway.floor);
            format!("the doorway at ({:.1}, {:.1}) on “{floor}”", at.x, at.y)
        }
        Bottleneck::Stair(core) => stairs::name(batch, &batch.grid.zones().cores[core]),
        Bottleneck::Lifts(bank) => {
            let cars = (setup.plan.lifts.iter().zip(&setup.lifts)).filter(|it| it.1.bank == bank);
            let names = Vec::from_iter(cars.map(|it| it.0.name.clone()));
            match &names[..] {
                [only] => called("lift", only),
                _ => format!("the lifts ({})", shortened(names)),
            }
        }
    }
}

/// How many waited in a run, their mean wait, and the longest of all runs.
fn figures(batch: Batch, queue: Queue) -> [String; 3] {
    [
        head_count((queue.waits as f64 / batch.summary.runs as f64).max(0.1)),
        seconds(queue.total as f64 / 1000.0 / queue.waits as f64),
        seconds(queue.longest as f64 / 1000.0),
    ]
}

pub(super) fn worst_in_words(batch: Batch) -> Option<String> {
    let &(bottleneck, queue) = ranked(batch).first()?;
    let [people, mean, longest] = figures(batch, queue);
    Some(format!(
        "Over all people, most time is lost in the queue for {}, where {people} {} for a mean of {mean} and up to {longest}.",
        name(batch, bottleneck),
        if people == "1" { "waits" } else { "wait" }
    ))
}

pub(super) fn write(page: &mut Page, batch: Batch) {
    if batch.timeline().is_none() {
        return;
    }
    let queues = ranked(batch);
    page.section("The worst queues");
    if queues.is_empty() {
        page.paragraph(&format!(
            "Nobody queued for {LEAST_WAIT} s or more on the way to a door, a stair, a lift or an exit that they passed."
        ));
        return;
    }
    let whole: u64 = queues.iter().map(|it| it.1.total).sum();
    let numbers = [
        "People",
        "Mean wait",
        "Longest wait",
        "Share of all waits",
        "",
    ];
    let mut table = Table::new(&["Queue for"], &numbers);
    for &(bottleneck, queue) in &queues {
        let name = name(batch, bottleneck);
        let share = queue.total as f64 / whole as f64;
        let texts = [name].into_iter().chain(figures(batch, queue));
        let cells = texts
            .chain([format!("{:.0}%", 100.0 * share)])
            .map(Cell::from);
        table.row(cells.chain([Cell::bar(&[(Colour::ORANGE, share)])]));
    }
    page.long_table(["All queues", "worst"], &table, |row| -(row as f64));
    page.note(&format!(
        "{}Queueing is time at under half one's free speed, or in a lift's lobby. It is put down to \
         whatever the person passed next, if it came to {LEAST_WAIT} s, or to the room if they got clear \
         well before that, as from an aisle. The cause may lie further on, as with a door into a full \
         stair. The longest wait is that of all runs.",
        batch.means()
    ));
}
