//! Who did not get out.

use super::Batch;
use crate::html::{Page, Table};
use outflow_results::{MARKED, text::thousands};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let summary = batch.summary;
    if summary.incomplete_runs == 0 {
        return;
    }
    let mut groups = Table::new(&["Where", "Why"], &["People, all runs together", "Runs"]);
    for group in &summary.left_inside {
        groups.row([
            &group.floor,
            group.reason(),
            &thousands(group.people),
            &thousands(group.runs),
        ]);
    }
    let mut people = Table::new(
        &["Run", "Person", "Population", "Where", "Why"],
        &["x (m)", "y (m)"],
    );
    for person in &summary.first_left_inside {
        let [run, id] = [person.run, person.id.into()].map(|number| number.to_string());
        let [x, y] = [person.x, person.y].map(|metres| format!("{metres:.1}"));
        people.row([
            &run,
            &id,
            &person.population,
            &person.floor,
            person.reason(),
            &x,
            &y,
        ]);
    }
    let run = summary
        .first_left_inside
        .first()
        .map_or(1, |person| person.run);
    page.section("Who did not get out");
    page.long_table(
        ["All who did not get out", "largest groups"],
        &groups,
        |row| -(row as f64),
    );
    page.table(&people).note(&format!(
        "people.csv lists everyone, and the queueing maps mark up to {} of run {run} with \
         red dots. All other figures describe only what happened until the runs ended.",
        thousands(MARKED as u64)
    ));
}
