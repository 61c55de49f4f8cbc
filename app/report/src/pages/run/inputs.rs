//! Every input, the seed and the version.

use super::Batch;
use crate::html::{Page, Table};
use outflow_building::{GateId, Item};
use outflow_engine::GateChange;
use outflow_engine::Quantity;
use outflow_results::text::{head_count, thousands};

/// Bytes; a longer scenario is nearly all geometry, and would make the page slow to open.
const LONGEST_LISTING: usize = 1_000_000;

pub(super) fn write(page: &mut Page, batch: Batch) {
    page.section("Inputs")
        .table(&settings(batch))
        .table(&populations(batch))
        .table(&floors(batch));
    super::storeys::write(page, batch);
    if !batch.subject.model.setup().events.is_empty() {
        page.table(&events(batch));
    }
    if batch.subject.source.len() <= LONGEST_LISTING {
        page.listing("The whole scenario, as it was run", &batch.subject.source);
    }
    page.note(&format!(
        "To repeat these results, in the folder of this page: outflow run scenario.toml --seed {} --runs {}",
        batch.summary.seed, batch.summary.runs
    ));
}

fn settings(batch: Batch) -> Table {
    let settings = &batch.subject.model.setup().settings;
    let mut table = Table::new(
        &["Version", "Movement"],
        &[
            "Seed",
            "Runs",
            "Time step",
            "Alarm at",
            "Time limit",
            "Available time",
        ],
    );
    table.row([
        format!("outflow {}", batch.summary.version),
        outflow_results::describe_movement(batch.subject.model.setup()),
        batch.summary.seed.to_string(),
        thousands(batch.summary.runs),
        format!("{} s", settings.time_step),
        format!("{} s", settings.alarm),
        format!("{} s", settings.max_time),
        batch
            .subject
            .available_time
            .map_or("not given".into(), |limit| format!("{limit} s")),
    ]);
    table
}

fn populations(batch: Batch) -> Table {
    let (setup, building) = (batch.subject.model.setup(), batch.building());
    let names = [
        "Population",
        "Type",
        "Floor or rooms",
        "Speed (m/s)",
        "Pre-movement (s)",
        "Radius (m)",
        "Exits",
    ];
    let mut table = Table::new(&names, &["People"]);
    for (population, summary) in setup.populations.iter().zip(&batch.summary.populations) {
        let exits: Vec<_> = population
            .exits
            .iter()
            .map(|&exit| building.gates()[exit].name.as_str())
            .collect();
        let floor = match &population.each_floor[..] {
            [] => (population.floor).map(|floor| building.surfaces()[floor].name.clone()),
            floors => Some(format!("each of {}", super::storeys::named(batch, floors))),
        };
        table.row([
            population.name.clone(),
            setup.types[population.pedestrian_type].name.clone(),
            match (floor, population.rooms.join(", ")) {
                (None, rooms) if rooms.is_empty() => "all".into(),
                (None, rooms) => rooms,
                (Some(floor), rooms) if rooms.is_empty() => floor,
                (Some(floor), rooms) => format!("{floor}: {rooms}"),
            },
            describe(&population.speed),
            describe(&population.pre_movement),
            describe(&population.radius),
            if exits.is_empty() {
                "any".into()
            } else {
                exits.join(", ")
            },
            head_count(summary.people),
        ]);
    }
    table
}

fn floors(batch: Batch) -> Table {
    let mut table = Table::new(&["Floor"], &["Elevation", "Walkable area"]);
    let (building, plan) = (batch.building(), batch.building().plan());
    let drawn = (0..plan.floors.len()).filter(|&it| plan.stairwell_of(Item::Floor(it)).is_none());
    for floor in drawn.map(|floor| &building.surfaces()[floor]) {
        table.row([
            floor.name.clone(),
            format!("{:.2} m", floor.elevation[0]),
            format!("{} m²", thousands(floor.area.round() as u64)),
        ]);
    }
    table
}

fn events(batch: Batch) -> Table {
    let mut events = batch.subject.model.setup().events.clone();
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    let mut table = Table::new(&["Event"], &["Time from the start"]);
    let stairwell = |it: &GateChange| batch.building().stairwell_of(GateId::new(it.gate));
    let is_one = |a: &GateChange, b: &GateChange| {
        (a.time, a.open) == (b.time, b.open)
            && stairwell(a).is_some()
            && stairwell(a) == stairwell(b)
    };
    for changes in events.chunk_by(is_one) {
        let names = changes.iter().map(|it| batch.gate_name(it.gate));
        let verb = match (changes[0].open, changes.len()) {
            (true, 1) => "opens",
            (false, 1) => "closes",
            (true, _) => "open",
            (false, _) => "close",
        };
        table.row([
            format!("{} {verb}", super::storeys::shortened(names.collect())),
            format!("{} s", changes[0].time),
        ]);
    }
    table
}

/// Some values have been through single precision, and others through a change of unit.
fn plain(value: f64) -> f32 {
    value as f32
}

fn describe(quantity: &Quantity) -> String {
    let cut = |min: f64, max: f64| match (min > 0.0, max.is_finite()) {
        (_, true) => format!(", from {} to {}", plain(min.max(0.0)), plain(max)),
        (true, false) => format!(", at least {}", plain(min)),
        (false, false) => String::new(),
    };
    let spread = |mean, sd| format!("{} ± {}", plain(mean), plain(sd));
    match *quantity {
        Quantity::Fixed(value) => plain(value).to_string(),
        Quantity::Uniform { min, max } => format!("uniform from {} to {}", plain(min), plain(max)),
        Quantity::Normal { mean, sd, min, max } => {
            format!("normal {}{}", spread(mean, sd), cut(min, max))
        }
        Quantity::LogNormal { mean, sd, min, max } => {
            format!("log-normal {}{}", spread(mean, sd), cut(min, max))
        }
        Quantity::Weibull {
            scale,
            shape,
            min,
            max,
        } => format!(
            "Weibull, scale {}, shape {}{}",
            plain(scale),
            plain(shape),
            cut(min, max)
        ),
        Quantity::Triangular { min, mode, max } => {
            let [min, mode, max] = [min, mode, max].map(plain);
            format!("triangular from {min} to {max}, most likely {mode}")
        }
        Quantity::Offset(offset, ref rest) => format!("{} + {}", plain(offset), describe(rest)),
        Quantity::Mixture(ref parts) => {
            let whole: f64 = parts.iter().map(|(weight, _)| weight).sum();
            let part = |(weight, part): &(f64, Quantity)| {
                format!("{:.0}% {}", 100.0 * weight / whole, describe(part))
            };
            parts.iter().map(part).collect::<Vec<_>>().join("; ")
        }
    }
}
