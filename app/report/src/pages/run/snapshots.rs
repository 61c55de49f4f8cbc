//! Where everyone was at a few moments of the first run.

use super::{Batch, plan::Plan};
use crate::html::{Colour, Csv, Figure, Page, Swatch};
use outflow_building::{DVec2, Vec2};
use outflow_draw::{canvas::Canvas, theme};
use outflow_results::timeline::{Activity, Dot, Snapshot};

const ACTIVITIES: [(Activity, &str, Colour); 4] = [
    (Activity::Waiting, "Not set off, or waiting", theme::IDLE),
    (Activity::Walking, "Walking", Colour::BLUE),
    (Activity::Queueing, "Queueing", Colour::ORANGE),
    (Activity::Fallen, "Fallen", Colour::RED),
];
/// Pixels of radius under which a person could not be made out.
const LEAST_RADIUS: f32 = 1.7;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let snapshots = batch.timeline().map_or(&[][..], |it| &it.snapshots);
    let mut storeys = Vec::from_iter(snapshots.chunk_by(|a, b| a.storey == b.storey));
    storeys.dedup_by_key(|own| (batch.alike.iter()).position(|it| it.contains(&own[0].storey)));
    if storeys.is_empty() {
        return;
    }
    let which = match (storeys.len(), batch.drawing.storeys.len()) {
        (shown, all) if shown == all => "",
        (1, _) => ", on its busiest storey",
        _ => ", on its busiest storeys",
    };
    page.section("Snapshots").paragraph(&format!(
        "Where everyone was in run 1{which}. Times are from the alarm."
    ));
    for own in storeys {
        let plan = Plan::new(batch, own[0].storey);
        page.figures(own.iter().map(|snapshot| figure(&plan, snapshot)));
    }
}

fn figure(plan: &Plan, snapshot: &Snapshot) -> Figure {
    let (mut svg, mut legend) = (plan.draw(None).0, Vec::new());
    let mut csv = Csv::new(&["activity", "x (m)", "y (m)"]);
    for (activity, label, colour) in ACTIVITIES {
        let mut own = Vec::from_iter(snapshot.dots.iter().filter(|dot| dot.4 == activity));
        own.sort_by_key(|dot| dot.2);
        for alike in own.chunk_by(|a, b| a.2 == b.2) {
            let body = |&&Dot(surface, at, _, reach, _): &&Dot| {
                let at = DVec2::from(at.map(|it| it as f64)) / 100.0;
                csv.row(&[label], &at.to_array());
                let reach = Vec2::from(reach.map(f32::from)).as_dvec2() / 100.0;
                let end = |at| plan.pixel(surface as usize, at);
                Some([end(at - reach)?, end(at + reach)?])
            };
            let radius = (f32::from(alike[0].2) / 100.0 * plan.scale()).max(LEAST_RADIUS);
            let bodies = Vec::from_iter(alike.iter().filter_map(body));
            svg.lines(&bodies, 2.0 * radius, colour);
        }
        if !own.is_empty() {
            let people = own.len() * snapshot.every;
            legend.push((format!("{label}: {people}"), Swatch("dot", colour)));
        }
    }
    let caption = match snapshot.every {
        1 => String::new(),
        every => format!("One person in {every} is drawn."),
    };
    let title = format!("people at {} s", snapshot.second);
    plan.figure([&title, &caption], svg, &legend, Some(&csv))
}
