//! For each storey, the maps of peak density and of queueing.

use super::{
    Batch,
    plan::{Map, Plan},
};
use crate::html::{Colour, Page};
use outflow_draw::canvas::round_up;
use std::cmp::Reverse;

/// The lower bound in people a square metre, the label and the colour of Fruin's walkway levels,
/// and of congestion.
const LEVELS: [(f64, &str, u32); 7] = [
    (0.0, "A", 0xe6f1f9),
    (0.31, "B 0.31", 0xb9d9ec),
    (0.43, "C 0.43", 0xfdf0b0),
    (0.72, "D 0.72", 0xfdc171),
    (1.08, "E 1.08", 0xee7a3b),
    (2.17, "F 2.17", 0xc0262d),
    (4.0, "over 4", 0x560b35),
];
const QUEUE_COLOURS: [u32; 5] = [0xe4e0f1, 0xbdb5de, 0x9184c6, 0x664fa8, 0x35166e];
/// How many storeys are mapped before the appendix.
const MOST_HERE: usize = 4;

/// `congested` has the worst cell of each place in the table of congestion.
pub(super) fn write(page: &mut Page, batch: Batch, congested: &[usize]) {
    let place = if batch.grid.is_fine() {
        "within about 1.3 m of each point, on its side of the walls".into()
    } else {
        format!(
            "in squares of {} m, because the site is large; local peaks are higher than shown",
            batch.grid.size()
        )
    };
    let repeats = match batch.alike.iter().any(|storeys| storeys.len() > 1) {
        true => " Of floors that have the same plan, the most crowded is shown.",
        false => "",
    };
    page.section("Where it was crowded").paragraph(&format!(
        "Peak density is the most people a square metre at any moment, counted {place}. Its \
         colours are Fruin's levels of service for walkways, from A (free walking) to F \
         (shuffling), each with the density at which it begins. Queueing is the time that people \
         spent there at under half their free speed. {}Stairs are drawn with the floor that they \
         lead down from.{repeats}",
        batch.means()
    ));
    let (density, queueing) = (density(batch), queueing(batch));
    let maps = |page: &mut Page, storeys: &mut [usize]| {
        storeys.sort_unstable();
        for &storey in &*storeys {
            let plan = Plan::new(batch, storey);
            page.figures([
                plan.with_keys(&density, congested),
                plan.with_people(&queueing),
            ]);
        }
    };
    let [mut here, mut rest] = worst_storeys(batch, congested.first().copied());
    maps(page, &mut here);
    if !rest.is_empty() {
        let number = page.appendix("The other floors' maps", |page| maps(page, &mut rest));
        page.note(&format!("Appendix {number} has more floors."));
    }
}

/// The storeys to map in the section, and those for the appendix: the worst of each plan, and all
/// on which someone is marked as left inside.
fn worst_storeys(batch: Batch, most_congested: Option<usize>) -> [Vec<usize>; 2] {
    let badness = Vec::from_iter(batch.drawing.storeys.iter().map(|storey| {
        let left = (batch.tally.left_at.iter()).filter(|it| storey.surfaces.contains(&it.0));
        let cells = (storey.surfaces.iter()).flat_map(|&it| batch.grid.sheet(it).cells());
        let queueing: u64 = cells.map(|cell| batch.tally.cells()[cell].queueing).sum();
        let worst = most_congested.map(|cell| batch.grid.surface_of(cell));
        let has_worst = worst.is_some_and(|it| storey.surfaces.contains(&it));
        Reverse((left.count(), has_worst, queueing))
    }));
    let worst = |alike: &Vec<usize>| alike.iter().copied().min_by_key(|&it| badness[it]);
    let mut here = Vec::from_iter(batch.alike.iter().filter_map(worst));
    here.sort_by_key(|&storey| badness[storey]);
    let mut rest = here.split_off(here.len().min(MOST_HERE));
    let marked = (0..badness.len()).filter(|it| badness[*it].0.0 > 0 && !here.contains(it));
    rest.extend(Vec::from_iter(marked.filter(|it| !rest.contains(it))));
    [here, rest]
}

fn density(batch: Batch) -> Map {
    Map {
        id: "density".into(),
        title: "peak density (people/m²)".into(),
        values: (0..batch.grid.count())
            .map(|cell| batch.peak_density(cell))
            .collect(),
        scale: LEVELS
            .map(|(bound, label, colour)| (bound, label.into(), Colour::hex(colour)))
            .into(),
    }
}

fn queueing(batch: Batch) -> Map {
    let grid = batch.grid;
    let mut seconds = vec![0; grid.count()];
    for (cell, totals) in batch
        .tally
        .cells()
        .iter()
        .enumerate()
        .filter(|(_, totals)| totals.queueing > 0)
    {
        grid.around(grid.sheet_of(cell), cell)
            .for_each(|near| seconds[near] += totals.queueing);
    }
    let value =
        |(cell, seconds)| Some(seconds as f64 / batch.summary.runs as f64 / grid.area(cell)?);
    let values: Vec<_> = seconds.into_iter().enumerate().map(value).collect();
    let bounds = queue_bounds(
        values
            .iter()
            .flatten()
            .fold(0.0, |most, &value| value.max(most)),
    );
    let level = |(bound, colour)| (bound, format!("over {bound}"), Colour::hex(colour));
    Map {
        id: "queueing".into(),
        title: "queueing (person-seconds/m²)".into(),
        values,
        scale: bounds.into_iter().zip(QUEUE_COLOURS).map(level).collect(),
    }
}

/// Five steps of the series 1, 2, 5, 10 …, of which the last is under the highest value.
fn queue_bounds(highest: f64) -> Vec<f64> {
    let mut bounds = vec![1.0];
    loop {
        let next = round_up(1.5 * bounds[bounds.len() - 1]).round();
        if bounds.len() >= QUEUE_COLOURS.len() && next >= highest {
            return bounds.split_off(bounds.len() - QUEUE_COLOURS.len());
        }
        bounds.push(next);
    }
}
