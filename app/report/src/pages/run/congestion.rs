//! The places that were congested for a significant share of a run.

use super::Batch;
use crate::html::{Page, Table};
use outflow_building::DVec2;
use outflow_results::{
    maps::{CONGESTED_DENSITY, SIGNIFICANT_SHARE},
    text::{counted, seconds, thousands},
};

const MOST_LISTED: usize = 20;
/// A gate within this many metres names a place.
const NEAR: f64 = 6.0;

/// Cells that hang together, described by the one that was congested longest.
pub(super) struct Place {
    worst: usize,
    cells: usize,
}

/// The worst first.
pub(super) fn find(batch: Batch) -> Vec<Place> {
    let totals = batch.tally.cells();
    let mut open: Vec<bool> = totals.iter().map(|cell| cell.congested_runs > 0).collect();
    let mut places = Vec::new();
    for start in 0..open.len() {
        if !std::mem::take(&mut open[start]) {
            continue;
        }
        let sheet = batch.grid.sheet_of(start);
        let (mut place, mut front) = (
            Place {
                worst: start,
                cells: 0,
            },
            vec![start],
        );
        while let Some(cell) = front.pop() {
            place.cells += 1;
            if totals[cell].congested_seconds > totals[place.worst].congested_seconds {
                place.worst = cell;
            }
            let beside = [
                cell - 1,
                cell + 1,
                cell - sheet.columns,
                cell + sheet.columns,
            ];
            let near = batch.grid.around(sheet, cell).chain(beside);
            front.extend(near.filter(|&near| std::mem::take(&mut open[near])));
        }
        places.push(place);
    }
    places.sort_by_key(|place| std::cmp::Reverse(totals[place.worst].congested_seconds));
    places
}

/// The worst cell of each place in the table.
pub(super) fn listed_cells(places: &[Place]) -> Vec<usize> {
    places
        .iter()
        .take(MOST_LISTED)
        .map(|place| place.worst)
        .collect()
}

/// Leaves out places that were congested in under one run in twenty, as the 95th percentile does.
pub(super) fn warning(batch: Batch, places: &[Place]) -> Option<String> {
    let runs = |place: &Place| u64::from(batch.tally.cells()[place.worst].congested_runs);
    let usual: Vec<_> = places
        .iter()
        .filter(|place| 20 * runs(place) >= batch.summary.runs)
        .collect();
    let worst = usual.first()?;
    let near = worst
        .near(batch)
        .map_or(String::new(), |gate| format!(" near {gate}"));
    let often = match batch.summary.runs {
        1 => String::new(),
        all => format!(", in {} of {} runs", thousands(runs(worst)), thousands(all)),
    };
    let places = match usual.len() {
        1 => String::new(),
        n => format!(" in {n} places; the worst is"),
    };
    Some(format!(
        "Significant congestion{places} on “{}”{near}{often}.",
        worst.surface(batch)
    ))
}

pub(super) fn write(page: &mut Page, batch: Batch, places: &[Place]) {
    let rule = format!(
        "over {CONGESTED_DENSITY} people a square metre for over {}% of a run",
        (100.0 * SIGNIFICANT_SHARE).round()
    );
    page.subsection("Significant congestion");
    if places.is_empty() {
        let highest = (0..batch.grid.count())
            .filter_map(|cell| batch.peak_density(cell))
            .fold(0.0, f64::max);
        page.paragraph(&format!("None: no place had {rule}. The highest density on the maps is {highest:.1} a square metre."));
        return;
    }
    let mut table = Table::new(
        &["Key", "Floor or stair", "Near"],
        &["x, y (m)", "Area (m²)", "Runs", "Lasting"],
    );
    for (place, number) in places.iter().take(MOST_LISTED).zip(1..) {
        let (totals, at) = (batch.tally.cells()[place.worst], place.position(batch));
        table.row([
            format!("C{number}"),
            place.surface(batch).into(),
            place.near(batch).unwrap_or("–".into()),
            format!("{:.1}, {:.1}", at.x, at.y),
            format!(
                "{:.1}",
                place.cells as f64 * batch.grid.size() * batch.grid.size()
            ),
            format!(
                "{} of {}",
                thousands(totals.congested_runs.into()),
                thousands(batch.summary.runs)
            ),
            seconds(totals.congested_seconds as f64 / f64::from(totals.congested_runs)),
        ]);
    }
    let rest = places.len().saturating_sub(MOST_LISTED) as u64;
    let more = if rest > 0 {
        format!(
            " {} left out.",
            counted(rest, "lesser place is", "lesser places are")
        )
    } else {
        String::new()
    };
    page.paragraph(&format!("These places had {rule}."));
    page.long_table(["More places of congestion", "worst"], &table, |row| {
        -(row as f64)
    });
    page.note(&format!(
        "The area is all that was congested in any run. The other figures are for its worst point: \
         in how many runs it was congested, and for how long in those.{more}"
    ));
}

impl Place {
    fn position(&self, batch: Batch) -> DVec2 {
        batch
            .grid
            .sheet_of(self.worst)
            .middle(self.worst, batch.grid.size())
    }

    fn surface<'a>(&self, batch: Batch<'a>) -> &'a str {
        &batch.building().surfaces()[batch.grid.surface_of(self.worst)].name
    }

    fn near(&self, batch: Batch) -> Option<String> {
        let (building, surface) = (batch.building(), batch.grid.surface_of(self.worst));
        let stairs = &building.plan().stairs;
        let feet = building
            .gates()
            .iter()
            .enumerate()
            .map(|(index, gate)| (index, gate.floor, gate.line));
        let heads = (building.gates().len() - stairs.len()..)
            .zip(stairs)
            .map(|(index, s)| (index, s.top.floor, s.top.line));
        feet.chain(heads)
            .filter(|&(_, floor, _)| floor == surface)
            .map(|(index, _, [a, b])| (a.midpoint(b).distance(self.position(batch)), index))
            .filter(|&(distance, _)| distance < NEAR)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, gate)| batch.gate_name(gate))
    }
}
