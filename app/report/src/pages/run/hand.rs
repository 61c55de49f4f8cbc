//! The SFPE hand calculation beside the simulated figure, with its working.

use super::Batch;
use crate::html::{Page, Table, Tone};
use outflow_engine::sfpe::{
    BOUNDARY_LAYER, DESIGN_SPEED, LEVEL_FLOW, STAIR_FLOW, STAIR_SPEED, stair_speed,
};
use outflow_results::{
    hydraulic::HandCalculation,
    text::{counted, head_count, seconds, thousands},
};

const MOST_LEFT_OUT: usize = 6;

/// A sentence or two, if the simulation is far from the hand figure.
pub(super) fn flag(batch: Batch) -> Option<String> {
    batch.summary.hand_flag()
}

pub(super) fn write(page: &mut Page, batch: Batch) {
    let Some(hand) = &batch.summary.hand_calculation else {
        return;
    };
    page.section("Hand calculation");
    match hand.seconds {
        Some(by_hand) => figures(page, hand, by_hand, flag(batch)),
        None => _ = page.paragraph(&format!("It gives no time: {}.", hand.governed_by)),
    }
    if !hand.bottlenecks.is_empty() {
        page.table(&bottlenecks(hand));
    }
    page.note(&format!(
        "The SFPE hydraulic method, which takes nothing from the runs. People are spread evenly \
         and each takes the way that gets them out first, so all routes are used in balance. A \
         door passes {LEVEL_FLOW} people a second, and a stair {STAIR_FLOW}, for each metre of its \
         width less {BOUNDARY_LAYER} m at each post or wall. People walk at {DESIGN_SPEED} m/s, \
         and on stairs at {STAIR_SPEED} m/s alone and {:.2} m/s in a full flow. The table lists the \
         places that take longest to pass.",
        stair_speed(1.0)
    ))
    .note(&left_out(hand));
}

fn figures(page: &mut Page, hand: &HandCalculation, by_hand: f64, flag: Option<String>) {
    let ratio = (hand.simulated.filter(|_| by_hand > 0.0)).map_or(String::new(), |simulated| {
        format!("{:.0}% of the hand figure", 100.0 * simulated / by_hand)
    });
    let label = match hand.left_out.is_empty() {
        true => "Simulated, mean",
        false => "Simulated, the same people",
    };
    page.key_figures(&[
        [
            "By hand",
            &seconds(by_hand),
            &format!("set by {}", hand.governed_by),
        ],
        [label, &seconds(hand.simulated), &ratio],
    ]);
    if let Some(flag) = flag {
        page.callout(Tone::Warning, &flag);
    }
    let mut sum = Table::new(&["The last person's time"], &["Seconds"]);
    for term in &hand.working {
        sum.row([&term.what, &format!("{:.1}", term.seconds)]);
    }
    page.table(sum.row(["Total", &format!("{by_hand:.1}")]));
}

fn bottlenecks(hand: &HandCalculation) -> Table {
    let numbers = [
        "Width",
        "Effective",
        "Flow",
        "People",
        "In the runs",
        "Time to pass",
        "First",
        "Last",
    ];
    let mut table = Table::new(&["Narrow place"], &numbers);
    for place in &hand.bottlenecks {
        table.row([
            place.name.clone(),
            format!("{:.2} m", place.width),
            format!("{:.2} m", place.effective_width),
            format!("{:.2} /s", place.flow),
            thousands(place.people),
            place.simulated_people.map_or("–".into(), head_count),
            seconds(place.people as f64 / place.flow),
            seconds(place.first),
            seconds(place.last),
        ]);
    }
    table
}

fn left_out(hand: &HandCalculation) -> String {
    let mut text = format!(
        "It counts {}. It leaves out lifts (whoever can take the stairs does), refuges, staff and \
         those whom they move, smoke, groups, people's own speeds and sizes, and all that they do \
         before the alarm.",
        counted(hand.people, "person", "people")
    );
    let groups = hand.left_out.iter().take(MOST_LEFT_OUT);
    let mut groups = Vec::from_iter(groups.map(|it| {
        format!(
            "{} of “{}”, who {}",
            thousands(it.people),
            it.population,
            it.why
        )
    }));
    let others = hand.left_out.iter().skip(MOST_LEFT_OUT);
    let others: u64 = others.map(|it| it.people).sum();
    groups.extend((others > 0).then(|| format!("{} more", thousands(others))));
    if !groups.is_empty() {
        text += &format!(" Not counted: {}.", groups.join("; "));
    }
    text
}
