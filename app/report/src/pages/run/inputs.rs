//! Every input, what is assumed beside them, and how to repeat the results.

use super::{Batch, occupants, openings::marked, plan::Plan, storeys};
use crate::html::{Page, Table, Tone};
use outflow_building::{GateId, StairwellShape};
use outflow_engine::{GateChange, Movement};
use outflow_results::text::thousands;

/// Bytes; a longer scenario is nearly all geometry, and would make the page slow to open.
const LONGEST_LISTING: usize = 1_000_000;
/// How many different plans are shown before the appendix.
const MOST_PLANS: usize = 4;

pub(super) fn write(page: &mut Page, batch: Batch) {
    let setup = batch.subject.model.setup();
    page.section("Inputs and assumptions");
    (batch.subject.notes.iter()).for_each(|note| _ = page.paragraph(note));
    page.table(&settings(batch))
        .list(Tone::Plain, &assumptions(batch));
    page.note(&format!(
        "scenario.toml, in the folder of this page, is the whole scenario as it was run. To repeat \
         these results there: outflow run scenario.toml --seed {} --runs {}",
        batch.summary.seed, batch.summary.runs
    ));
    occupants::write(page, batch);
    page.subsection("The building");
    let rest = &batch.alike[batch.alike.len().min(MOST_PLANS)..];
    let plans = |page: &mut Page, groups: &[Vec<usize>]| {
        let plan = |alike: &Vec<usize>| Plan::new(batch, alike[0]).with_names(alike);
        page.figures(groups.iter().map(plan));
    };
    plans(page, &batch.alike[..batch.alike.len() - rest.len()]);
    if !rest.is_empty() {
        let number = page.appendix("The other plans", |page| plans(page, rest));
        page.note(&format!("Appendix {number} has the other plans."));
    }
    page.long_table(["All floors", "lowest"], &floors(batch), |row| {
        -(row as f64)
    });
    if !setup.plan.stairwells.is_empty() {
        page.table(&stairwells(batch));
    }
    if !setup.events.is_empty() {
        page.long_table(["All events", "first"], &events(batch), |row| -(row as f64));
    }
}

/// Ends the report, and is not printed.
pub(super) fn write_scenario(page: &mut Page, batch: Batch) {
    if batch.subject.source.len() <= LONGEST_LISTING {
        page.listing("The whole scenario, as it was run", &batch.subject.source);
    }
}

fn assumptions(batch: Batch) -> Vec<String> {
    let model = &batch.subject.model;
    let movement = match model.setup().settings.movement {
        Movement::Design => {
            "Openings and stairs pass no more than the design flows of the SFPE Handbook, on their \
             width less a boundary layer."
        }
        _ => {
            "Flows follow from a model of walking that is fitted to recorded crowds, and are not \
             held to a code's design flows."
        }
    };
    let air = match model.has_fire() {
        true => "The fire is given beforehand: people and doors do not change it.",
        false => "No fire or smoke is simulated: every open route stays usable.",
    };
    let ends = "Opening a door takes no time, and nothing beyond an exit holds people up.";
    [movement, air, ends].map(String::from).into()
}

fn floors(batch: Batch) -> Table {
    let mut table = Table::new(&["Floor"], &["Elevation", "Walkable area of each"]);
    for alike in batch.alike {
        let storeys = [0, alike.len() - 1].map(|end| &batch.drawing.storeys[alike[end]]);
        let [low, high] = storeys.map(|storey| storey.elevation);
        let surfaces = batch.building().surfaces();
        let area: f64 = storeys[0].floors.iter().map(|&it| surfaces[it].area).sum();
        table.row([
            storeys::named_storeys(batch, alike),
            match alike.len() {
                1 => format!("{low:.2} m"),
                _ => format!("{low:.2} to {high:.2} m"),
            },
            format!("{} m²", thousands(area.round() as u64)),
        ]);
    }
    table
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

fn stairwells(batch: Batch) -> Table {
    let numbers = ["Flights", "Doors", "Exit", "Riser and going"];
    let mut table = Table::new(&["Stairwell", "Shape", "Floors"], &numbers);
    let metres = |metres: f64| format!("{metres:.2} m");
    for entry in batch
        .building()
        .plan()
        .stairwells
        .iter()
        .map(|it| &it.entry)
    {
        let shape = match entry.shape {
            StairwellShape::DogLeg => "dog-leg",
            StairwellShape::Straight => "straight",
            StairwellShape::Spiral => "spiral",
        };
        table.row([
            marked(&entry.name, entry.open),
            shape.to_owned(),
            storeys::named(batch, &entry.floors),
            metres(entry.width),
            metres(entry.line[0].distance(entry.line[1])),
            entry.exit.map_or("none".into(), |exit| metres(exit.1)),
            format!("{:.0} and {:.0} mm", 1e3 * entry.riser, 1e3 * entry.going),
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
            format!("{} {verb}", storeys::shortened(names.collect())),
            format!("{} s", changes[0].time),
        ]);
    }
    table
}
