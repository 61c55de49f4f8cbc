//! For each floor, the maps of peak density and of queueing.

use super::{Batch, plan::Plan, storeys::storeys};
use crate::html::{Colour, Figure, Page, Swatch, round_step};

/// The lower bound in people a square metre, the label and the colour of Fruin's walkway levels,
/// and of congestion.
const LEVELS: [(f64, &str, &str); 7] = [
    (0.0, "A", "#e6f1f9"),
    (0.31, "B 0.31", "#b9d9ec"),
    (0.43, "C 0.43", "#fdf0b0"),
    (0.72, "D 0.72", "#fdc171"),
    (1.08, "E 1.08", "#ee7a3b"),
    (2.17, "F 2.17", "#c0262d"),
    (4.0, "over 4", "#560b35"),
];
const QUEUE_COLOURS: [&str; 5] = ["#e4e0f1", "#bdb5de", "#9184c6", "#664fa8", "#35166e"];

pub(super) fn write(page: &mut Page, batch: Batch) {
    let place = if batch.grid.is_fine() {
        "within about 1.3 m of each point, on its side of the walls".into()
    } else {
        format!(
            "in squares of {} m, because the site is large; local peaks are higher than shown",
            batch.grid.size()
        )
    };
    page.section("Where it was crowded").paragraph(&format!(
        "Peak density is the most people a square metre at any moment, counted {place}. Its \
         colours are Fruin's levels of service for walkways, from A (free walking) to F \
         (shuffling). Queueing is the time that people spent there at under half their free \
         speed. {}Stairs are drawn with the floor that they lead down from.",
        batch.means()
    ));
    let queueing: Vec<_> = (0..batch.grid.len())
        .map(|cell| queueing(batch, cell))
        .collect();
    let bounds = queue_bounds(
        queueing
            .iter()
            .flatten()
            .fold(0.0, |most, &value| value.max(most)),
    );
    let density_scale =
        LEVELS.map(|(bound, label, colour)| (bound, label.to_owned(), Colour(colour)));
    let queue_scale: Vec<_> = (bounds.iter().zip(QUEUE_COLOURS))
        .map(|(&bound, colour)| (bound, format!("over {bound}"), Colour(colour)))
        .collect();
    for surfaces in storeys(batch.building()) {
        let plan = Plan::new(batch, &surfaces);
        let name = &plan.floor().name;
        page.figures([
            map(
                &plan,
                &format!("{name}: peak density (people/m²)"),
                &density_scale,
                &|cell| batch.peak_density(cell),
                &plan.caption(),
            ),
            map(
                &plan,
                &format!("{name}: queueing (person-seconds/m²)"),
                &queue_scale,
                &|cell| queueing[cell],
                "",
            ),
        ]);
    }
}

fn map(
    plan: &Plan,
    title: &str,
    scale: &[(f64, String, Colour)],
    value: &dyn Fn(usize) -> Option<f64>,
    caption: &str,
) -> Figure {
    let colour = |value: f64| {
        scale
            .iter()
            .rev()
            .find(|level| value > level.0)
            .map(|level| level.2)
    };
    let legend: Vec<_> = scale
        .iter()
        .map(|(_, label, colour)| (label.clone(), Swatch("box", *colour)))
        .collect();
    Figure::new(
        plan.is_wide(),
        title,
        &plan.draw(title, value, &colour),
        &legend,
        caption,
    )
}

/// Person-seconds a square metre in a run.
fn queueing(batch: Batch, cell: usize) -> Option<f64> {
    let area = batch.grid.area(cell)?;
    let around = batch.grid.around(batch.grid.sheet_of(cell), cell);
    let seconds: u64 = around.map(|near| batch.tally.maps.0[near].queueing).sum();
    Some(seconds as f64 / batch.summary.runs as f64 / area)
}

/// Five steps of the series 1, 2, 5, 10 …, of which the last is under the highest value.
fn queue_bounds(highest: f64) -> Vec<f64> {
    let mut bounds = vec![1.0];
    loop {
        let next = round_step(1.5 * bounds[bounds.len() - 1]).round();
        if bounds.len() >= QUEUE_COLOURS.len() && next >= highest {
            return bounds.split_off(bounds.len() - QUEUE_COLOURS.len());
        }
        bounds.push(next);
    }
}
