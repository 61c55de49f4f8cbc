//! From drawings to floors, exits and stairs.

mod barriers;
mod carve;
mod doors;
mod exits;
mod facade;
mod layers;
mod outlines;
mod reach;
mod stairs;
mod storey;
mod subrooms;

pub(crate) use doors::{radii, swings};
pub(crate) use exits::add_given as add_given_exits;
pub(crate) use reach::report_cut_off;
pub(crate) use subrooms::interpret as subrooms;

use crate::{
    drawing::{Shape, Sheet, note_roles},
    error::{Error, Result},
    limits,
    map::{Floor, Map},
    notes::{NoteKind, Notes, decimal},
    options::Options,
    role::{Role, mentions},
};

/// Interprets the sheets, which go from the lowest storey up.
pub(crate) fn sheets(mut sheets: Vec<Sheet>, options: &Options, notes: &mut Notes) -> Result<Map> {
    for sheet in &mut sheets {
        layers::settle(sheet)?;
        limits::extent(sheet.read().flat_map(Shape::points))?;
        limits::crossings(sheet.read().flat_map(Shape::segments))?;
    }
    note_roles(&sheets, notes);
    let mut map = stack(&sheets, options, notes);
    let has_exits = !options.exits.is_empty() || sheets.iter().any(|sheet| sheet.has(Role::Exit));
    for (floor, sheet) in sheets.iter().enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let proposes = floor == map.ground && !has_exits;
        let storey = storey::Storey {
            sheet,
            floor,
            options,
            proposes,
        };
        storey
            .interpret(&mut map, notes)
            .map_err(|error| match map.floor_name(floor) {
                Some(name) => Error::new(format!("floor \"{name}\": {error}")),
                None => error,
            })?;
    }
    stairs::connect(&sheets, &mut map, notes);
    Ok(map)
}

/// A map with a name and a height for each floor.
fn stack(sheets: &[Sheet], options: &Options, notes: &mut Notes) -> Map {
    let mut map = Map::default();
    let at_grade = |sheet: &Sheet| {
        sheet
            .elevation
            .map_or(level_in(&sheet.name) == Some(0), |height| height == 0.0)
    };
    map.ground = sheets.iter().position(at_grade).unwrap_or(0);
    let heights: Option<Vec<_>> = sheets.iter().map(|sheet| sheet.elevation).collect();
    let heights = heights.filter(|heights| heights.is_sorted_by(|below, above| below < above));
    for (number, sheet) in sheets.iter().enumerate() {
        let stacked = (number as f64 - map.ground as f64) * options.storey_height;
        let elevation = decimal(
            heights.as_ref().map_or(stacked, |heights| heights[number]),
            3,
        );
        let name = map.name(&sheet.name);
        map.floors.push(Floor {
            name,
            elevation,
            ..Floor::default()
        });
    }
    if sheets.len() > 1 && heights.is_none() {
        let text = format!(
            "\"{}\" is the ground floor, and storeys are {} m high (--storey-height overrules)",
            map.floors[map.ground].name, options.storey_height
        );
        notes.add(NoteKind::Assumed, text);
    }
    map
}

/// The storey that a name speaks of, in tenths so that a mezzanine has a place: 0 for the ground.
pub(crate) fn level_in(name: &str) -> Option<i64> {
    if let Ok(number) = name.parse::<f64>() {
        return Some((number * 10.0) as i64);
    }
    if mentions(name, "g gf ground groundfloor eg erdgeschoss rdc") {
        return Some(0);
    }
    let below = mentions(name, "b basement cellar ug kg keller lg")
        || name.contains("_-")
        || name.contains(" -");
    let ordinals = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
    ];
    let spelt = ordinals
        .iter()
        .zip(1..)
        .find(|(word, _)| mentions(name, word))
        .map(|(_, number)| number);
    let digits = name
        .rsplit(|letter: char| !letter.is_ascii_digit())
        .find(|digits| !digits.is_empty());
    let number = spelt
        .or_else(|| digits?.parse::<i32>().ok())
        .or(below.then_some(1))?;
    Some(i64::from(number) * if below { -10 } else { 10 })
}
