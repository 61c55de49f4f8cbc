//! The fire: what it was, what it did to people, and who was worst exposed.

use super::{Batch, fire_maps, storeys::shortened};
use crate::html::{Cell, Page, Table, Tone};
use outflow_engine::{Hazard, Quantity};
use outflow_fire::{Air, Limit};
use outflow_results::{
    FireSummary, Tenability,
    text::{counted, head_count, seconds, thousands},
};

pub(super) fn write(page: &mut Page, batch: Batch) {
    let Some(air) = &batch.summary.tenability else {
        return;
    };
    page.section("The fire and its effect on people");
    key_figures(page, batch, air);
    page.table(&limits(batch, air)).note(&format!(
        "{}People are held to the limits at head height, where and when they were. Whoever is still \
         inside at the end is held to them until {} after the alarm.",
        batch.means(),
        seconds(batch.subject.model.fire_horizon() - batch.subject.model.setup().settings.alarm)
    ));
    page.paragraph(&pre_movement(batch, air));
    if !air.worst_exposed.is_empty() {
        page.subsection("Who was worst exposed").table(&worst(air)).note(
            "Of all runs, by whether they fell or passed a limit and then by dose. The place and the \
             time are those of their worst air, and the maps of the margin mark the first three. people.csv has \
             everyone.",
        );
    }
    fire_maps::write(page, batch, air);
    page.subsection("The fire as it was given");
    if let Some(fire) = &batch.summary.fire {
        computed(page, fire);
    }
    let hazards = &batch.subject.model.setup().hazards;
    if !hazards.is_empty() {
        page.table(&hazard_table(batch, hazards));
    }
    page.paragraph(&format!("{} {}", air.dose_model, incapacitation(batch)));
    if !air.missing.is_empty() {
        page.paragraph(&format!(
            "Missing from the fire, and taken as in fresh air: {}.",
            air.missing.join(", ")
        ));
    }
}

fn key_figures(page: &mut Page, batch: Batch, air: &Tenability) {
    let runs = format!(
        "{} of {}",
        thousands(air.runs_over),
        thousands(batch.summary.runs)
    );
    let each = if batch.summary.runs > 1 {
        "a run, as a mean"
    } else {
        ""
    };
    page.key_figures(&[
        ["People over a limit", &head_count(air.people_over), each],
        ["People who fell", &head_count(air.incapacitated), each],
        ["Runs with anyone over", &runs, "up to 5% is a pass"],
        [
            "Least margin",
            &air.least_margin.map_or("none".into(), seconds),
            match air.least_margin {
                Some(_) => "from anyone's passing a place until it is untenable",
                None => "no place where anyone was becomes untenable",
            },
        ],
    ]);
}

fn limits(batch: Batch, air: &Tenability) -> Table {
    let setup = batch.subject.model.setup();
    let lacks = |names: &[&str]| {
        names
            .iter()
            .all(|&name| air.missing.iter().any(|it| it == name))
    };
    let mut table = Table::new(&["Limit"], &["People over it", ""]);
    for limit in Limit::ALL {
        let people = air
            .people_over_each
            .get(limit.name())
            .copied()
            .unwrap_or_default();
        let is_unknown = match limit {
            Limit::Visibility => lacks(&["soot"]),
            Limit::Temperature => lacks(&["temperature"]),
            Limit::Radiation => lacks(&["radiation"]),
            Limit::Fed => lacks(&["carbon monoxide", "oxygen", "hydrogen cyanide"]),
            Limit::FedHeat => lacks(&["temperature", "radiation"]),
        };
        let mut words = crate::pages::sentence(&air.limit_in_words(limit));
        words.pop();
        if limit == Limit::Visibility && !setup.fire.room_visibility.is_empty() {
            let own = setup.fire.room_visibility.iter();
            let own =
                own.map(|&(room, metres)| format!("{metres} m in {}", setup.plan.rooms[room].name));
            words += &format!(" ({})", shortened(own.collect()));
        }
        let (count, tag) = match people {
            0.0 if is_unknown => ("–".into(), Cell::tag(Tone::Warning, "no data")),
            0.0 => ("0".into(), Cell::tag(Tone::Good, "kept")),
            _ => (
                head_count(people.max(0.1)),
                Cell::tag(Tone::Bad, "exceeded"),
            ),
        };
        table.row([words.into(), Cell::from(count), tag]);
    }
    table
}

fn pre_movement(batch: Batch, air: &Tenability) -> String {
    let Some(cut) = &air.pre_movement_cut else {
        return "The fire cut nobody's pre-movement short.".into();
    };
    format!(
        "{}Seeing smoke, or being alerted, cut short the pre-movement of {} of the {}: from a mean of \
         {} to {}. Without that they would have set off later, into worse air.",
        batch.means(),
        head_count(cut.people.max(0.1)),
        counted(batch.summary.people, "person", "people"),
        seconds(cut.drawn),
        seconds(cut.spent)
    )
}

fn worst(air: &Tenability) -> Table {
    let mut table = Table::new(
        &["Key", "Run, person", "Population", "Where"],
        &[
            "When",
            "Visibility",
            "Hottest",
            "Dose of gases",
            "Dose of heat",
            "Fell at",
        ],
    );
    let unless = |name: &str, text: String| match air.missing.iter().any(|it| it == name) {
        true => "–".into(),
        false => text,
    };
    for (person, number) in air.worst_exposed.iter().zip(1..) {
        let dose = |dose: f64, name| match dose {
            0.0 => unless(name, "0.000".into()),
            _ => format!("{dose:.3}"),
        };
        table.row([
            format!("W{number}"),
            format!("{}, {}", person.run, person.id),
            person.population.clone(),
            format!("{} at {:.1}, {:.1}", person.floor, person.x, person.y),
            seconds(person.time),
            unless("soot", format!("{:.1} m", person.least_visibility)),
            unless(
                "temperature",
                format!("{:.0} °C", person.highest_temperature),
            ),
            dose(person.fed, "carbon monoxide"),
            dose(person.fed_heat, "temperature"),
            seconds(person.fell),
        ]);
    }
    table
}

fn computed(page: &mut Page, fire: &FireSummary) {
    let program = if fire.program.is_empty() {
        "FDS"
    } else {
        &fire.program
    };
    page.paragraph(&format!(
        "From {} and {} beside it, computed by {program}. The data end {} after the alarm. The \
         fingerprint of what was read is {}; summary.json lists the files.",
        fire.files.first().map_or("", String::as_str),
        counted(
            fire.files.len().saturating_sub(1) as u64,
            "slice file",
            "slice files"
        ),
        seconds(fire.end),
        fire.fingerprint
    ));
    let mut table = Table::new(&["Floor or stair", "Slice", "Quantities"], &[]);
    for row in fire.slices_in_words() {
        table.row(row);
    }
    page.table(&table);
}

fn hazard_table(batch: Batch, hazards: &[Hazard]) -> Table {
    let numbers = [
        "Starts",
        "Spreads",
        "Visibility",
        "Air",
        "Radiation",
        "Dose a minute",
    ];
    let (mut table, alarm) = (
        Table::new(&["Hazard", "Floor or stair"], &numbers),
        batch.subject.model.setup().settings.alarm,
    );
    for Hazard {
        name,
        surface,
        start,
        air,
        spread,
        ..
    } in hazards
    {
        table.row([
            name.clone(),
            batch.building().surfaces()[*surface].name.clone(),
            seconds(start - alarm),
            format!("{spread} m/s"),
            format!(
                "{:.1} m ({} /m)",
                Air::visibility(air.extinction),
                air.extinction
            ),
            format!("{} °C", air.temperature),
            format!("{} kW/m²", air.radiation),
            format!("{:.3}", 60.0 * air.gas_rate),
        ]);
    }
    table
}

fn incapacitation(batch: Batch) -> String {
    match &batch.subject.model.setup().fire.incapacitation {
        None => "Nobody falls, whatever their dose.".into(),
        Some(Quantity::Fixed(dose)) => format!("People fall when either dose reaches {dose}."),
        Some(doses) => {
            let [low, median] = [0.1, 0.5].map(|share| doses.quantile(0.5, share));
            format!(
                "People fall when either dose reaches a limit of their own: half of them by \
                 {median:.2}, and one in ten by {low:.2}."
            )
        }
    }
}
