//! The use and the flow of each exit and door.

use super::Batch;
use crate::html::{Cell, Colour, Page, Table};
use outflow_building::GateId;
use outflow_results::{
    GateSummary,
    text::{head_count, seconds},
};

/// The headings of [`figures`].
pub(super) const FIGURES: [&str; 7] = [
    "Width (m)",
    "People",
    "Share of all",
    "First",
    "Last",
    "Flow (/s)",
    "Flow (/m/s)",
];

pub(super) fn write(page: &mut Page, batch: Batch) {
    let (exits, doors) = (&batch.summary.exits, &batch.summary.doors);
    if exits.is_empty() && doors.is_empty() {
        return;
    }
    page.section("Exits and doors");
    let is_in_stairwell =
        |(gate, _): &(usize, _)| batch.building().stairwell_of(GateId::new(*gate)).is_some();
    let (of_stairwells, doors): (Vec<_>, Vec<_>) =
        (exits.len()..).zip(doors).partition(is_in_stairwell);
    let exits = Vec::from_iter(exits.iter().enumerate());
    for (kind, title, gates) in [("Exit", "All exits", exits), ("Door", "All doors", doors)] {
        if !gates.is_empty() {
            let table = table(batch, [kind, "Floor"], gates.iter().copied());
            page.long_table([title, "busiest"], &table, |row| gates[row].1.people);
        }
    }
    let mut more = String::new();
    if !of_stairwells.is_empty() {
        let table = table(batch, ["Door", "Floor"], of_stairwells.into_iter());
        let number = page.appendix("The stairwells' doors", |page| _ = page.table(&table));
        more = format!(" The stairwells' doors are in appendix {number}.");
    }
    page.note(&format!(
        "{}Flow is people a second between the 10% and the 90% mark of those who passed, where ten \
         or more did, and then for each metre of clear width. It is the opening's capacity only \
         if there was a queue all that time.{more}",
        batch.means()
    ));
}

/// Takes the headings of the names and of the floors, and each gate with its index.
pub(super) fn table<'a>(
    batch: Batch,
    [kind, floor]: [&str; 2],
    gates: impl Iterator<Item = (usize, &'a GateSummary)>,
) -> Table {
    let mut table = Table::new(&["Key", kind, floor], &FIGURES);
    for (index, used) in gates {
        let gate = &batch.building().gates()[index];
        let names = [
            batch.key(index),
            marked(&used.name, gate.open),
            batch.surface_name(gate.floor).to_owned(),
        ];
        table.row(
            names
                .map(Cell::from)
                .into_iter()
                .chain(figures(batch, used)),
        );
    }
    table
}

pub(super) fn marked(name: &str, is_open: bool) -> String {
    match is_open {
        true => name.to_owned(),
        false => format!("{name} (closed at the start)"),
    }
}

pub(super) fn figures(batch: Batch, used: &GateSummary) -> [Cell; 7] {
    let flow = |per: f64| (used.flow).map_or("–".into(), |flow| format!("{:.2}", flow / per));
    let share = used.people / batch.summary.people.max(1) as f64;
    [
        format!("{:.2}", used.width).into(),
        head_count(used.people).into(),
        Cell::bar(&[(Colour::BLUE, share)]),
        seconds(used.first).into(),
        seconds(used.last).into(),
        flow(1.0).into(),
        flow(used.width).into(),
    ]
}
