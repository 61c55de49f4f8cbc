//! The use and the flow of each exit, door and stair.

use super::Batch;
use crate::html::{Cell, Colour, Page, Table};
use outflow_results::text::{head_count, seconds};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let summary = batch.summary;
    page.section("Exits, doors and stairs");
    // A stairwell's lowest flight stands for it.
    let (building, plan) = (batch.building(), batch.building().plan());
    let first_stair = building.gates().len() - plan.stairs.len();
    let lowest = (plan.stairwells.iter()).map(|it| first_stair + it.flights.start);
    let drawn = lowest.clone().next().unwrap_or(building.gates().len());
    let mut listed = (0..drawn).chain(lowest);
    for (kind, gates) in [
        ("Exit", &summary.exits),
        ("Door", &summary.doors),
        ("Stair", &summary.stairs),
    ] {
        let numbers = [
            "Width (m)",
            "People",
            "Share of all",
            "First",
            "Last",
            "Flow (/s)",
            "Flow (/m/s)",
        ];
        let mut table = Table::new(
            &[
                "Key",
                kind,
                if kind == "Stair" { "Down to" } else { "Floor" },
            ],
            &numbers,
        );
        for (used, gate) in gates.iter().zip(&mut listed) {
            let given = &batch.building().gates()[gate];
            let closed = if given.open {
                ""
            } else {
                " (closed at the start)"
            };
            let flow = |per: f64| {
                used.flow
                    .map_or("–".into(), |flow| format!("{:.2}", flow / per))
            };
            table.row([
                Cell::from(batch.key(gate)),
                format!("{}{closed}", used.name).into(),
                (&batch.building().surfaces()[given.floor].name).into(),
                format!("{:.2}", used.width).into(),
                head_count(used.people).into(),
                Cell::bar(&[(Colour::BLUE, used.people / summary.people.max(1) as f64)]),
                seconds(used.first).into(),
                seconds(used.last).into(),
                flow(1.0).into(),
                flow(used.width).into(),
            ]);
        }
        if !gates.is_empty() {
            page.table(&table);
        }
    }
    page.note(&format!(
        "{}Flow is people a second between the 10% and the 90% mark of those who passed, where ten \
         or more did, and then for each metre of clear width. It is the opening's capacity only \
         if there was a queue all that time.{}",
        batch.means(),
        match plan.stairwells.is_empty() {
            true => "",
            false => " A stairwell counts each person once, at the end of their last flight.",
        }
    ));
}
