//! The phases of the alarm, and how the people of each fared.

use super::{Batch, time_spent};
use crate::html::Page;
use outflow_engine::AlarmPhase;
use outflow_results::text::{head_count, seconds};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let mut phases = batch.subject.model.setup().alarms.clone();
    if phases.is_empty() {
        return;
    }
    let time = |phase: &AlarmPhase| phase.time.unwrap_or(f64::INFINITY);
    phases.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let rows = phases.chunk_by(|a, b| a.time == b.time);
    let rows = Vec::from_iter(rows.map(|together| row(batch, together)));
    let headings = ["Floors or rooms", "Alarm", "People", "Last safe"];
    page.section("Phases of the alarm")
        .table(&time_spent::table(&headings, &rows))
        .note(&format!(
            "{}Times count from the first alarm. The parts are the average person's, until they are \
             out or in a refuge. Pre-movement starts with one's own alarm.",
            batch.means()
        ));
}

fn row(batch: Batch, together: &[AlarmPhase]) -> time_spent::Row {
    let named = |names: &[String], kind: &str| {
        Vec::from_iter(names.iter().map(|name| match name.as_str() {
            "*" if batch.subject.model.setup().alarms.len() > 1 => format!("all other {kind}"),
            "*" => format!("all {kind}"),
            _ => name.clone(),
        }))
    };
    let names = (together.iter())
        .flat_map(|phase| [named(&phase.floors, "floors"), named(&phase.rooms, "rooms")].concat());
    let phase = together[0].time.zip(batch.timeline());
    let spent = phase.and_then(|(time, it)| it.cohorts.phases.get((1000.0 * time).round() as u64));
    let people = match together[0].time {
        Some(_) => spent.map_or(0.0, |it| it.people as f64 / batch.summary.runs as f64),
        None => (batch.summary.head_count.as_ref()).map_or(0.0, |count| count.stayed),
    };
    time_spent::Row {
        name: Vec::from_iter(names).join(", "),
        figures: vec![
            (together[0].time).map_or("none: they stay put".into(), |time| format!("{time} s")),
            head_count(people),
            seconds(spent.and_then(|it| it.last())),
        ],
        parts: spent.and_then(|it| it.parts()),
    }
}
