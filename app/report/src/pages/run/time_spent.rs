//! A table of what people's time went on.

use crate::html::{Cell, Colour, Table};
use outflow_results::text::seconds;

pub(super) const BEFORE_ALARM: Colour = Colour::hex(0xc3c9d0);
const PARTS: [(&str, Colour); 4] = [
    ("Waiting for the alarm", BEFORE_ALARM),
    ("Pre-movement", Colour::GREY),
    ("Walking", Colour::BLUE),
    ("Queueing", Colour::ORANGE),
];

pub(super) struct Row {
    pub name: String,
    pub figures: Vec<String>,
    /// Seconds of each of [`PARTS`].
    pub parts: Option<[f64; 4]>,
}

/// `headings` are those of the rows' names and figures.
pub(super) fn table(headings: &[&str], rows: &[Row]) -> Table {
    let known = || rows.iter().filter_map(|row| row.parts);
    let longest = known().fold(1e-9, |most, parts| parts.iter().sum::<f64>().max(most));
    let first = usize::from(known().all(|parts| parts[0] == 0.0));
    let keys = PARTS[first..].iter().map(|it| Cell::keyed(it.1, it.0));
    let headings = headings.iter().map(Cell::from).chain(keys);
    let mut table = Table::with_headings(1, headings.chain(["".into()]));
    for row in rows {
        let times = (first..PARTS.len()).map(|part| seconds(row.parts.map(|it| it[part])).into());
        let shares = (PARTS.iter().zip(row.parts.unwrap_or_default()))
            .map(|(part, time)| (part.1, time / longest));
        let names = [&row.name].into_iter().chain(&row.figures).map(Cell::from);
        table.row(
            names
                .chain(times)
                .chain([Cell::bar(&Vec::from_iter(shares))]),
        );
    }
    table
}
