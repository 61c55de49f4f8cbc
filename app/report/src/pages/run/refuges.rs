//! The refuges, and how they filled.

use super::Batch;
use crate::html::{Chart, Colour, Page, Table};
use geo::Area;
use outflow_engine::Place;
use outflow_results::{
    text::{head_count, seconds},
    timeline::Zone,
};
use outflow_sdk::PlaceKind;

/// As many as there are colours.
const MOST_DRAWN: usize = 7;

/// Each with its index among the places.
pub(super) fn among(places: &[Place]) -> impl Iterator<Item = (usize, &Place)> {
    (places.iter().enumerate()).filter(|(_, place)| place.kind == PlaceKind::Refuge)
}

pub(super) fn write(page: &mut Page, batch: Batch) {
    let refuges = Vec::from_iter(among(&batch.subject.model.setup().places));
    if refuges.is_empty() {
        return;
    }
    let used = |place: &Place| (batch.summary.refuges.iter()).find(|it| it.name == place.name);
    let people = |place: &Place| used(place).map_or(0.0, |it| it.people);
    let numbers = ["Area", "Capacity", "People", "Last arrival"];
    let mut table = Table::new(&["Refuge", "Floor"], &numbers);
    for &(_, place) in &refuges {
        table.row([
            place.name.clone(),
            batch.surface_name(place.floor).to_owned(),
            format!("{:.1} m²", place.area.unsigned_area()),
            (place.capacity).map_or("what fits".into(), |people| people.to_string()),
            head_count(people(place)),
            seconds(used(place).map(|it| it.last)),
        ]);
    }
    page.section("Refuges");
    page.long_table(["All refuges", "fullest"], &table, |row| {
        people(refuges[row].1)
    });
    page.note(&format!(
        "{}The last arrival is that of all runs. People in a refuge are still inside: they are in \
         no egress time, and their rescue is not simulated.",
        batch.means()
    ));

    let counted = |&(index, place): &(usize, &Place)| {
        Some((place.name.clone(), batch.head_count(Zone::Refuge(index))?))
    };
    let mut counts = Vec::from_iter(refuges.iter().filter_map(counted));
    counts.sort_by(|a, b| b.1.peak(1).total_cmp(&a.1.peak(1)));
    let Some(end) = counts.iter().map(|it| it.1.end()).max() else {
        return;
    };
    let mut chart = Chart::new("Time from the alarm (s)", "People").wide();
    for (index, (name, count)) in counts.iter().take(MOST_DRAWN).enumerate() {
        let mut points = count.means(batch.summary.runs);
        points.extend(points.last().map(|last| [end as f64, last[1]]));
        chart = chart.line(name, Colour::nth(index), &points);
    }
    let caption = match counts.len() > MOST_DRAWN {
        true => format!("The fullest {MOST_DRAWN} of {}.", counts.len()),
        false => String::new(),
    };
    page.figures([(chart.including([0.0, 0.0])).figure("People in refuges", &caption)]);
}
