//! `outflow check`

use crate::{
    arguments::ScenarioArgs,
    terminal::{print, print_lines},
};
use outflow_building::{Building, Gate, GateKind, Item};
use outflow_results::FireSummary;
use outflow_study::{Error, Input, Result};
use serde::Serialize;

/// How many entries of one kind the text shows; `--json` has them all.
const MOST_LISTED: usize = 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: ScenarioArgs,
    /// Print the description as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result {
    let description = describe(&args.input.input()?)?;
    if args.json {
        print(serde_json::to_string_pretty(&description).map_err(Error::runtime)?)
    } else {
        print_lines(description.text().lines())
    }
}

fn describe(input: &Input) -> Result<Description> {
    let draft = input.draft(&[])?;
    if draft.setup.populations.is_empty() {
        let building = draft.building()?;
        let mut warnings = [building.warnings(), &draft.warnings].concat();
        if draft.setup.plan.exits.is_empty() {
            warnings.push("there is no exit: add an `[[exit]]` with a `line` along a wall".into());
        }
        return Ok(Description::new(
            draft.name,
            &building,
            draft.setup.lifts.iter().map(|lift| lift.open),
            Vec::new(),
            warnings,
        ));
    }
    let study = input.build(draft)?;
    // Only placing the people shows whether they fit.
    study.start(1)?;
    let scenario = study.scenario;
    let model = &scenario.model;
    let populations = model.setup().populations.iter().zip(model.head_counts());
    let populations = populations.map(|(population, people)| Population {
        name: population.name.clone(),
        people,
    });
    let description = Description::new(
        scenario.name,
        model.building(),
        model.setup().lifts.iter().map(|lift| lift.open),
        populations.collect(),
        scenario.warnings,
    );
    let fire = FireSummary::of(model);
    Ok(Description {
        fire,
        ..description
    })
}

#[derive(Serialize)]
struct Description {
    name: String,
    floors: Vec<Floor>,
    exits: Vec<Passage>,
    doors: Vec<Passage>,
    stairs: Vec<Passage>,
    people: usize,
    populations: Vec<Population>,
    warnings: Vec<String>,
    rooms: Vec<Room>,
    doorways: Vec<Doorway>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fire: Option<FireSummary>,
    lifts: Vec<Passage>,
}

#[derive(Serialize)]
struct Room {
    name: String,
    floor: String,
    area: f64,
}

#[derive(Serialize)]
struct Doorway {
    name: String,
    floor: String,
    width: f64,
    line: [[f64; 2]; 2],
    /// Whether it is a `[[door]]`.
    marked: bool,
}

#[derive(Serialize)]
struct Floor {
    name: String,
    area: f64,
    elevation: f64,
}

#[derive(Serialize)]
struct Passage {
    name: String,
    width: f64,
    /// For a stair, the lower floor; for a lift, the one at which it unloads.
    floor: String,
    open: bool,
}

#[derive(Serialize)]
struct Population {
    name: String,
    people: usize,
}

impl Description {
    fn new(
        name: String,
        building: &Building,
        lifts_open: impl Iterator<Item = bool>,
        populations: Vec<Population>,
        warnings: Vec<String>,
    ) -> Self {
        let surfaces = &building.surfaces()[..building.plan().floors.len()];
        let rounded = |number: f64| (number * 1e4).round() / 1e4;
        let plan = building.plan();
        let is_drawn = |item| plan.stairwell_of(item).is_none();
        let floors = (0..surfaces.len()).filter(|&floor| is_drawn(Item::Floor(floor)));
        let floors = floors.map(|floor| &surfaces[floor]).map(|floor| Floor {
            name: floor.name.clone(),
            area: rounded(floor.area),
            elevation: floor.elevation[0],
        });
        let passage = |gate: &Gate| Passage {
            name: gate.name.clone(),
            width: rounded(gate.width),
            floor: surfaces[gate.floor].name.clone(),
            open: gate.open,
        };
        let passages = |kind| {
            let gates = building.gates().iter().filter(|gate| gate.kind == kind);
            gates.map(passage).collect()
        };
        let stairs = building.gates_of(GateKind::Stair).map(|(_, gate)| gate);
        let stairs = stairs.filter(|gate| is_drawn(Item::Stair(gate.index)));
        let stairwells = plan.stairwells.iter().map(|stairwell| Passage {
            name: stairwell.entry.name.clone(),
            width: rounded(building.width_of(stairwell)),
            floor: surfaces[stairwell.entry.floors[0]].name.clone(),
            open: stairwell.entry.open,
        });
        let lifts = plan.lifts.iter().zip(lifts_open);
        let lifts = lifts.map(|(lift, open)| Passage {
            name: lift.name.clone(),
            width: rounded(lift.line[0].distance(lift.line[1])),
            floor: surfaces[lift.discharge].name.clone(),
            open,
        });
        let rooms = building.rooms().iter().map(|room| Room {
            name: room.name.clone(),
            floor: surfaces[room.floor].name.clone(),
            area: room.area,
        });
        let doorways = building.doorways().iter().map(|doorway| Doorway {
            name: doorway.name.clone(),
            floor: surfaces[doorway.floor].name.clone(),
            width: rounded(doorway.width),
            line: doorway.line.map(Into::into),
            marked: doorway.gate.is_some(),
        });
        Self {
            name,
            rooms: rooms.collect(),
            doorways: doorways.collect(),
            lifts: lifts.collect(),
            floors: floors.collect(),
            exits: passages(GateKind::Exit),
            doors: passages(GateKind::Door),
            stairs: stairs.map(passage).chain(stairwells).collect(),
            people: populations.iter().map(|population| population.people).sum(),
            populations,
            warnings,
            fire: None,
        }
    }

    fn text(&self) -> String {
        let passage = |passage: &Passage| {
            let closed = if passage.open { "" } else { ", closed" };
            let facts = format!("{:8.2} m wide  on {}{closed}", passage.width, passage.floor);
            (passage.name.clone(), facts)
        };
        let floor = |floor: &Floor| {
            let facts = format!("{:8.1} m²  at {} m", floor.area, floor.elevation);
            (floor.name.clone(), facts)
        };
        let population = |p: &Population| (p.name.clone(), format!("{:8}", p.people));
        let mut text = match self.populations.len() {
            0 => format!("{}: a map; to run it, add a `[[population]]`\n", self.name),
            _ if self.people == 1 => format!("{}: 1 person\n", self.name),
            _ => format!("{}: {} people\n", self.name, self.people),
        };
        text += &section("Floors", &self.floors, floor);
        text += &section("Exits", &self.exits, passage);
        text += &section("Doors", &self.doors, passage);
        text += &section("Stairs", &self.stairs, passage);
        text += &section("Lifts", &self.lifts, passage);
        text += &section("Rooms", &self.rooms, |room| {
            (
                room.name.clone(),
                format!("{:8.1} m²  on {}", room.area, room.floor),
            )
        });
        let unmarked = Vec::from_iter(self.doorways.iter().filter(|it| !it.marked));
        text += &section("Doorways without a door", &unmarked, |doorway| {
            let [x, y] = [0, 1].map(|axis| doorway.line[0][axis].midpoint(doorway.line[1][axis]));
            let facts = format!(
                "{:8.2} m wide  on {} at ({x:.1}, {y:.1})",
                doorway.width, doorway.floor
            );
            (doorway.name.clone(), facts)
        });
        text += &section("People", &self.populations, population);
        if let Some(fire) = &self.fire {
            let title = format!(
                "Slices of the fire, until {:.1} s after the alarm",
                fire.end
            );
            text += &section(
                &title,
                &fire.slices_in_words(),
                |[floor, slice, quantities]| (floor.clone(), format!("  {slice}: {quantities}")),
            );
            text.extend(fire.missing_in_words().map(|words| format!("  {words}\n")));
        }
        for warning in &self.warnings {
            text += &format!("\nwarning: {warning}");
        }
        text.trim_end().to_owned()
    }
}

fn section<T>(title: &str, entries: &[T], row: impl Fn(&T) -> (String, String)) -> String {
    let rows: Vec<_> = entries.iter().take(MOST_LISTED).map(row).collect();
    let Some(width) = rows
        .iter()
        .map(|(name, _)| name.chars().count().min(40))
        .max()
    else {
        return String::new();
    };
    let mut text = format!("\n{title}\n");
    for (name, facts) in rows {
        text += &format!("  {name:width$}{facts}\n");
    }
    if entries.len() > MOST_LISTED {
        text += &format!("  and {} more (see --json)\n", entries.len() - MOST_LISTED);
    }
    text
}
