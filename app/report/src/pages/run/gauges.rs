//! What the gauges measured.

use super::Batch;
use crate::html::{Page, Table};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let gauges = &batch.summary.gauges;
    if gauges.is_empty() {
        return;
    }
    let numbers = [
        "From (s)",
        "Until (s)",
        "Flow (/s)",
        "Flow (/m/s)",
        "Density (/m²)",
        "Speed (m/s)",
    ];
    let mut table = Table::new(&["Gauge", "Kind"], &numbers);
    for it in gauges {
        let figures = [
            it.from,
            it.until,
            it.flow,
            it.specific_flow,
            it.density,
            it.speed,
        ];
        let figures =
            figures.map(|value| value.map_or("–".to_owned(), |value| format!("{value:.2}")));
        table.row(
            [it.name.clone(), it.kind.clone()]
                .into_iter()
                .chain(figures),
        );
    }
    page.section("Gauges");
    page.long_table(["All gauges", "first"], &table, |row| -(row as f64));
    page.note(&format!(
        "{}The steady state: the time from the start in which the middle 80% crossed a line, or in \
         which an area had the middle 80% of its person-seconds. gauges.csv has every second.",
        batch.means()
    ));
}
