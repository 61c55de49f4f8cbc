//! Results by population, and what their time went on.

use super::Batch;
use crate::html::{Cell, Colour, Page, Table};
use outflow_results::{
    PopulationSummary,
    text::{head_count, seconds},
};

const PARTS: [(&str, Colour); 4] = [
    ("Waiting for the alarm", Colour::hex(0xc3c9d0)),
    ("Pre-movement", Colour::GREY),
    ("Walking", Colour::BLUE),
    ("Queueing", Colour::ORANGE),
];

pub(super) fn write(page: &mut Page, batch: Batch) {
    let mut rows = batch.summary.populations.clone();
    if rows.len() > 1 {
        rows.push(PopulationSummary::of_everyone(batch.summary, batch.tally));
    }
    page.section("Results by population")
        .table(&outcomes(&rows));
    let gaps = match batch.summary.incomplete_runs {
        0 => "",
        _ => "Times are left out for a population of which someone stayed inside.",
    };
    page.note(&(batch.means() + gaps));
    if rows.iter().any(|row| row.egress_time.is_some()) {
        page.subsection("Where the time went").table(&split(&rows)).note(
            "The average person's time from the alarm to the exit. Pre-movement lasts from their own alarm until they \
             set off; queueing is the time after that at under half their free speed.",
        );
    }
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

fn split(rows: &[PopulationSummary]) -> Table {
    let longest = rows
        .iter()
        .filter_map(|row| row.egress_time)
        .fold(1e-9, f64::max);
    let first = usize::from(
        rows.iter()
            .all(|row| row.alarm.is_none_or(|wait| wait == 0.0)),
    );
    let parts = &PARTS[first..];
    let mut headings = vec![Cell::from("Population")];
    headings.extend(
        parts
            .iter()
            .map(|&(name, colour)| Cell::keyed(colour, name)),
    );
    headings.push("".into());
    let mut table = Table::with_headings(1, headings);
    for row in rows.iter().filter(|row| row.egress_time.is_some()) {
        let times = [row.alarm, row.pre_movement, row.walking, row.queueing]
            .map(|time| time.unwrap_or(0.0));
        let times = &times[first..];
        let whole = times.iter().sum::<f64>().max(1e-9);
        let mut cells = vec![Cell::from(&row.name)];
        cells.extend(
            times
                .iter()
                .map(|&time| format!("{} ({:.0}%)", seconds(time), 100.0 * time / whole).into()),
        );
        let shares = (parts.iter().zip(times)).map(|(part, time)| (part.1, time / longest));
        cells.push(Cell::bar(&Vec::from_iter(shares)));
        table.row(cells);
    }
    table
}
