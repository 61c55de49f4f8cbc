//! The lifts, and those who are helped out.

use super::Batch;
use crate::html::{Chart, Colour, Figure, Page, Table};
use outflow_results::text::{head_count, seconds};

/// As many as there are colours.
const MOST_DRAWN: usize = 7;

pub(super) fn write(page: &mut Page, batch: Batch) {
    lifts(page, batch);
    assistance(page, batch);
}

fn lifts(page: &mut Page, batch: Batch) {
    let setup = batch.subject.model.setup();
    if batch.summary.lifts.is_empty() {
        return;
    }
    let mut used = Table::new(
        &["Lift", "Unloads at", "In service"],
        &["Trips", "People", "Fullest", "Last load down"],
    );
    let mut cars = Table::new(
        &["Lift"],
        &[
            "Stops",
            "Places",
            "Speed",
            "Acceleration",
            "Doors",
            "Each place",
        ],
    );
    for ((summary, lift), service) in
        (batch.summary.lifts.iter().zip(&setup.plan.lifts)).zip(&setup.lifts)
    {
        let mut when = match service.open {
            true => format!("from {}", seconds(service.start)),
            false => "no".to_owned(),
        };
        for &(time, open) in &service.changes {
            let verb = if open { "opens" } else { "closes" };
            when += &format!("; {verb} at {}", seconds(time - setup.settings.alarm));
        }
        used.row([
            lift.name.clone(),
            setup.plan.floors[lift.discharge].name.clone(),
            when,
            head_count(summary.trips),
            head_count(summary.people),
            summary.most_people.to_string(),
            seconds(summary.last),
        ]);
        cars.row([
            lift.name.clone(),
            lift.floors.len().to_string(),
            service.capacity.to_string(),
            format!("{} m/s", service.speed),
            format!("{} m/s²", service.acceleration),
            seconds(service.door_time),
            seconds(service.transfer_time),
        ]);
    }
    page.section("Lifts").table(&used).table(&cars).note(&format!(
        "{}Times count from the alarm. Each trip serves one floor. The wait in a lobby counts as \
         queueing, and the ride as walking. lifts.csv has every stop. Unless the scenario gives them, \
         the cars' figures are usual values that have not been verified.",
        batch.means()
    ));
    page.figures(journeys(batch));
}

fn journeys(batch: Batch) -> Option<Figure> {
    let (setup, stops) = (batch.subject.model.setup(), &batch.tally.first_stops);
    let mut chart = Chart::new("Time from the alarm (s)", "Height (m)").wide();
    let lifts = setup.plan.lifts.iter().enumerate();
    let used = Vec::from_iter(lifts.filter(|it| stops.iter().any(|stop| stop.0 == it.0)));
    for (order, &(index, lift)) in used.iter().take(MOST_DRAWN).enumerate() {
        let height = |floor: usize| setup.plan.floors[floor].elevation;
        let mut points = vec![[0.0, height(lift.discharge)]];
        for &(_, floor, times) in stops.iter().filter(|stop| stop.0 == index) {
            let [arrived, left] = times.map(|time| time - setup.settings.alarm);
            let [since, from] = points[points.len() - 1];
            let travel = setup.lifts[index].travel_time((height(floor) - from).abs());
            // It stands idle until it is called.
            points.push([since.max(arrived - travel), from]);
            points.extend([[arrived, height(floor)], [left, height(floor)]]);
        }
        chart = chart.line(&lift.name, Colour::nth(order), &points);
    }
    let mut caption = String::from("A level stretch is a stop, or a wait for a call.");
    if used.len() > MOST_DRAWN {
        caption += &format!(" These are the first {MOST_DRAWN} of {} cars.", used.len());
    }
    (!used.is_empty()).then(|| chart.figure("The cars in run 1", &caption))
}

fn assistance(page: &mut Page, batch: Batch) {
    let (model, counts) = (&batch.subject.model, batch.subject.model.head_counts());
    let populations = &model.setup().populations;
    if populations.iter().all(|it| it.assistance.is_none()) {
        return;
    }
    let numbers = [
        "People",
        "Staff for each",
        "Preparation",
        "Level",
        "Down stairs",
        "Last out",
    ];
    let mut table = Table::new(&["Population", "Device", "Fetched by"], &numbers);
    for (index, population) in populations.iter().enumerate() {
        let Some(assistance) = &population.assistance else {
            continue;
        };
        let staff = (populations.iter().zip(&counts)).filter(|(it, _)| it.assists.contains(&index));
        let staff = Vec::from_iter(staff.map(|(it, count)| format!("{} ({count})", it.name)));
        let speed = |it: &outflow_engine::Quantity| format!("{:.2} m/s", it.quantile(0.5, 0.5));
        let takes_steps = model.setup().types[population.pedestrian_type]
            .chassis
            .is_none();
        table.row([
            population.name.clone(),
            assistance.device.name().to_owned(),
            if staff.is_empty() {
                "nobody".to_owned()
            } else {
                staff.join(", ")
            },
            counts[index].to_string(),
            assistance.staff.to_string(),
            seconds(assistance.preparation.quantile(0.5, 0.5)),
            speed(&population.speed),
            (population.speed_down.as_ref().filter(|_| takes_steps)).map_or("–".to_owned(), speed),
            seconds(
                batch
                    .summary
                    .populations
                    .get(index)
                    .and_then(|it| it.last_out),
            ),
        ]);
    }
    page.section("Assisted escape").table(&table).note(
        "Times and speeds that vary are given by their medians. The devices' default figures have \
         not been verified against their source, and staff do not tire. A patient's wait for their \
         staff and their preparation count as pre-movement.",
    );
}
