//! The SFPE hand calculation beside the simulated figure.

use super::Batch;
use crate::html::{Page, Table};
use outflow_engine::sfpe::{BOUNDARY_LAYER, DESIGN_SPEED, LEVEL_FLOW, STAIR_FLOW};
use outflow_results::{
    hydraulic,
    text::{head_count, seconds},
};

const MOST_LISTED: usize = 5;

pub(super) fn write(page: &mut Page, batch: Batch) {
    page.section("SFPE hand calculation");
    let Some(simulated) = batch.summary.egress_time.mean else {
        page.paragraph(
            "Left out: it takes the routes from the runs, and not everyone finished theirs.",
        );
        return;
    };
    let bottlenecks = hydraulic::bottlenecks(&batch.subject.model, batch.tally);
    let walk = hydraulic::longest_walk(batch.tally);
    let (by_hand, cause) = match bottlenecks.first() {
        Some(worst) if worst.time() > walk => (
            worst.time(),
            format!("set by the flow through {}", batch.gate_name(worst.gate)),
        ),
        _ => (
            walk,
            "set by the last person's pre-movement and walk".into(),
        ),
    };
    let ratio = if by_hand > 0.0 {
        format!(
            "{:.0}% of the hand calculation",
            100.0 * simulated / by_hand
        )
    } else {
        String::new()
    };
    page.key_figures(&[
        ["By hand", &seconds(by_hand), &cause],
        ["Simulated, mean", &seconds(simulated), &ratio],
    ]);

    let numbers = [
        "People",
        "Effective width",
        "Design flow",
        "Time to pass",
        "First one out",
        "Total",
    ];
    let mut table = Table::new(&["Limit"], &numbers);
    for limit in bottlenecks.iter().take(MOST_LISTED) {
        table.row([
            batch.gate_name(limit.gate),
            head_count(limit.people),
            format!("{:.2} m", limit.effective_width),
            format!("{:.2} /s", limit.capacity),
            seconds(limit.passage()),
            seconds(limit.lead),
            seconds(limit.time()),
        ]);
    }
    table.row([
        "Longest pre-movement and walk",
        "",
        "",
        "",
        "",
        "",
        &seconds(walk),
    ]);
    page.table(&table).note(&format!(
        "A first-order check by the hydraulic method; the longest total governs. Each exit, door \
         and stair passes {LEVEL_FLOW} people a second ({STAIR_FLOW} on steps) for each metre of \
         its width less {BOUNDARY_LAYER} m a side, without a break from the moment that its first \
         user could be out. Everyone walks at {DESIGN_SPEED} m/s. Who takes which way, and how \
         far, comes from the runs. Design flows are lower than those measured in experiments, so \
         the hand figure is often the longer where queues govern; slow walkers and long stairs \
         can make the simulated one longer."
    ));
}
