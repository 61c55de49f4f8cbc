//! When floors and rooms are clear.

use super::Batch;
use crate::html::{Page, Table};
use geo::InteriorPoint;
use outflow_results::{
    ClearingSummary,
    text::{head_count, interval, seconds},
};

const MOST_ROOMS: usize = 12;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let summary = batch.summary;
    if summary.floors.len() < 2 && summary.rooms.len() < 2 {
        return;
    }
    page.section("Clearing times").table(&table(
        "Floor",
        summary
            .floors
            .iter()
            .map(|floor| (floor.name.clone(), floor)),
        summary.runs,
    ));
    let last = |room: &ClearingSummary| room.clear.p95.unwrap_or(f64::INFINITY);
    let mut rooms: Vec<_> = (batch.building().rooms().iter().zip(&summary.rooms))
        .filter(|room| last(room.1) > 0.0)
        .collect();
    rooms.sort_by(|a, b| last(b.1).total_cmp(&last(a.1)));
    let others = match rooms.len() > MOST_ROOMS {
        true => format!(
            "These are the last {MOST_ROOMS} of {} rooms in use; clearing.csv has all. ",
            rooms.len()
        ),
        false => String::new(),
    };
    if !rooms.is_empty() {
        // A room that nobody named is known by where it is.
        let rows = rooms.into_iter().take(MOST_ROOMS).map(|(room, times)| {
            match room
                .outline
                .interior_point()
                .filter(|_| room.entry.is_none())
            {
                Some(at) => (
                    format!("{}, at ({:.0}, {:.0})", room.name, at.x(), at.y()),
                    times,
                ),
                None => (room.name.clone(), times),
            }
        });
        page.table(&table("Room", rows, summary.runs));
    }
    page.note(&format!(
        "{others}The time from the alarm until the last person has left it or entered a stairwell or a refuge, \
         those who pass through included, unless they keep to a stair. A dash means that someone never did."
    ));
}

fn table<'a>(
    kind: &str,
    rows: impl Iterator<Item = (String, &'a ClearingSummary)>,
    runs: u64,
) -> Table {
    let headings = match runs {
        1 => &["People at the alarm", "Clear"][..],
        _ => &[
            "People at the alarm",
            "Clear, mean",
            "95% interval",
            "95th percentile",
            "Longest",
        ],
    };
    let mut table = Table::new(&[kind], headings);
    for (name, ClearingSummary { people, clear, .. }) in rows {
        let cells = [
            name.clone(),
            head_count(*people),
            seconds(clear.mean),
            interval(clear.mean_ci),
            seconds(clear.p95),
            seconds(clear.max),
        ];
        table.row(cells.into_iter().take(1 + headings.len()));
    }
    table
}
