//! The lifts, and those who are helped out.

use super::Batch;
use crate::html::{Page, Table};
use outflow_results::text::{head_count, seconds};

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
         queueing, and the ride as walking. lifts.csv has every stop.",
        batch.means()
    ));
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
