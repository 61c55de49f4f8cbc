//! Results by population, and what their time went on.

use super::{Batch, time_spent};
use crate::html::{Page, Table};
use outflow_results::{
    PopulationSummary,
    text::{head_count, seconds},
};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let mut rows = batch.summary.populations.clone();
    if rows.len() > 1 {
        rows.push(PopulationSummary::of_everyone(batch.summary, batch.tally));
    }
    let lateness = |row: &PopulationSummary| row.last_out.unwrap_or(f64::INFINITY);
    page.section("Results by population").long_table(
        ["All populations' results", "last"],
        &outcomes(&rows),
        |row| lateness(&rows[row]),
    );
    let gaps = match rows.iter().all(|row| row.egress_time.is_some()) {
        true => "",
        false => "Times are left out for a population of which someone stayed inside.",
    };
    page.note(&(batch.means() + gaps));
    rows.retain(|row| row.egress_time.is_some());
    if rows.is_empty() {
        return;
    }
    let split = |row: &PopulationSummary| time_spent::Row {
        name: row.name.clone(),
        figures: Vec::new(),
        parts: Some(
            [row.alarm, row.pre_movement, row.walking, row.queueing].map(Option::unwrap_or_default),
        ),
    };
    page.subsection("Where the time went").long_table(
        ["All populations' times", "last"],
        &time_spent::table(&["Population"], &Vec::from_iter(rows.iter().map(split))),
        |row| lateness(&rows[row]),
    );
    page.note(
        "The average person's time from the first alarm to the exit. Pre-movement lasts from their \
         own alarm until they set off; queueing is the time after that at under half their free speed.",
    );
}

fn outcomes(rows: &[PopulationSummary]) -> Table {
    let mut table = Table::new(
        &["Population"],
        &[
            "People",
            "Got out",
            "Distance walked",
            "Average person out",
            "Last person out",
        ],
    );
    for row in rows {
        // Rounding must not hide the one who stayed.
        let out = if row.evacuated < row.people && row.evacuated.fract() > 0.0 {
            format!("{:.2}", (row.evacuated * 100.0).floor() / 100.0)
        } else {
            head_count(row.evacuated)
        };
        let distance = row
            .distance
            .map_or("–".into(), |metres| format!("{metres:.1} m"));
        table.row([
            row.name.clone(),
            head_count(row.people),
            out,
            distance,
            seconds(row.egress_time),
            seconds(row.last_out),
        ]);
    }
    table
}
