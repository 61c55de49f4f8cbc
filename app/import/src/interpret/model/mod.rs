//! From a building model to floors, doors, exits, stairs, lifts and rooms.
//!
//! Only the elements' bodies are trusted. What a model states of them, such as which doors are
//! external, is too often missing or wrong.

mod assemble;
mod doorways;
mod flights;
mod ground;
mod joints;
mod levels;
mod lifts;
mod names;
mod parts;
mod rakes;
mod section;
mod treads;
mod ways;

use crate::{
    Progress,
    geometry::Area,
    limits,
    map::Map,
    model::{Element, Kind, Model},
    notes::{FEW, NoteKind, Notes},
    options::Options,
};
use glam::{DVec2, DVec3};
use levels::Source;
use outflow_formats::{Error, Result};
use outflow_scenario::limits::FLOORS;
use std::collections::BTreeMap;

/// Metres of height that people step over, and that they need to stand.
const STEP: f64 = 0.25;
const HEADROOM: f64 = 1.8;

/// Notes by their sort, held until the floors that they are on are known.
#[derive(Default)]
struct Findings {
    placed: BTreeMap<(NoteKind, &'static str), Vec<(DVec3, String)>>,
    /// Warnings of doors that have no place, and of the whole model.
    unplaced: Vec<String>,
    general: Vec<String>,
}

impl Findings {
    fn add(&mut self, kind: NoteKind, sort: &'static str, at: DVec3, text: String) {
        self.placed
            .entry((kind, sort))
            .or_default()
            .push((at, text));
    }

    fn warn(&mut self, sort: &'static str, at: DVec3, text: String) {
        self.add(NoteKind::Trouble, sort, at, text);
    }

    fn tell(self, map: &Map, notes: &mut Notes) {
        for ((kind, sort), found) in self.placed {
            for (at, text) in found.iter().take(FEW) {
                let floor = map.floor_near(at.z);
                notes.turn_to(floor, map.floor_name(floor));
                notes.mark(kind, at.truncate(), text);
            }
            if found.len() > FEW {
                notes.add(kind, format!("{} more {sort}", found.len() - FEW));
            }
        }
        self.general.iter().for_each(|text| notes.warn(text));
        notes.warn_few("doors have no body", self.unplaced);
    }
}

pub(crate) fn interpret(
    model: &Model,
    options: &Options,
    progress: Progress,
    notes: &mut Notes,
) -> Result<Map> {
    check_extent(model)?;
    let mut findings = Findings::default();
    let (flights, landings) = flights::find(model, &mut findings);
    let mut levels = levels::find(model, landings, &flights, &mut findings);
    let mut doorways = doorways::by_level(model, &levels, &mut findings);
    let mut shafts = lifts::shafts(model);
    let mut shut = Vec::new();
    for (number, (level, doorways)) in levels.iter_mut().zip(&mut doorways).enumerate() {
        shut.push(lifts::shut(&mut shafts, number, level, doorways));
        level.extend(&Area::union(doorways.iter().map(|own| own.area(0.1))));
    }
    let joints = joints::join(flights, &mut levels);

    let context = section::Context {
        model,
        joints: &joints,
        widest_opening: options.widest_opening,
    };
    let (mut sections, mut parts) = (Vec::new(), parts::Parts::default());
    for (number, (level, doorways)) in levels.iter().zip(doorways).enumerate() {
        progress("Finding floors", number, levels.len());
        let is_reached =
            !doorways.is_empty() || joints.iter().any(|own| own.levels.contains(&Some(number)));
        let matters = is_reached
            || !level.spaces.is_empty()
            || level.source > Source::Landing && level.surface.size() > 10.0;
        let section =
            matters.then(|| context.section(number, level, doorways, &shut[number], &mut findings));
        if let Some(section) = &section {
            parts.add(number, section, options.widest_opening);
        }
        sections.push(section);
    }
    if parts.all.is_empty() {
        return Err(no_floor(model));
    }
    let layout = ways::Layout {
        model,
        levels: &levels,
        sections: &sections,
        joints: &joints,
        parts: &parts,
    };
    let has_given_exits = !options.exits.is_empty() || model.elements.iter().any(|own| own.is_exit);
    let ways = layout.ways(has_given_exits, &mut findings);
    let map = assemble::assemble(&layout, &ways, &shafts, &mut findings);
    if map.floors.is_empty() {
        return Err(no_floor(model));
    }
    FLOORS.check(map.floors.len())?;
    if !map.exits.is_empty() {
        notes.assume("the exits are the ways through the outer wall that lead to the ground: remove any that is no escape route");
        notes.assume("doors are as wide as their openings and stairs as their treads, which is more than their clear width");
    }
    findings.tell(&map, notes);
    Ok(map)
}

/// A model that is too large is as likely to have one element astray as a wrong unit.
fn check_extent(model: &Model) -> Result {
    let bodies =
        (model.elements.iter()).filter(|own| !own.body.is_empty() && own.kind != Kind::Terrain);
    limits::extent(bodies.clone().flat_map(|own| own.body.bounds())).map_err(|error| {
        let mean =
            bodies.clone().map(Element::centre).sum::<DVec2>() / bodies.clone().count() as f64;
        let away = |own: &&Element| own.centre().distance(mean) as u64;
        let farthest = bodies
            .max_by_key(away)
            .map_or(String::new(), |own| own.label.to_string());
        Error::new(format!(
            "{error}. Farthest off is {farthest}, which --ignore leaves out"
        ))
    })
}

fn no_floor(model: &Model) -> Error {
    Error::new(format!(
        "the model has no slab or space to stand on:\n\n{}\n\nCheck --unit, or name the floors with --walkable",
        model.class_table()
    ))
}
