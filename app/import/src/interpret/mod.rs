//! From drawings to floors, exits and stairs.

mod barriers;
mod carve;
mod doors;
mod exits;
mod facade;
mod fds;
mod layers;
mod model;
mod named;
mod outlines;
mod reach;
mod rooms;
mod stairs;
mod storey;
mod subrooms;
mod treads;

pub(crate) use doors::{radii, swings};
pub(crate) use exits::add_given as add_given_exits;
pub(crate) use fds::interpret as fds;
pub(crate) use model::interpret as model;
pub(crate) use reach::report_cut_off;
pub(crate) use rooms::settle as settle_rooms;
pub(crate) use subrooms::interpret as subrooms;

use crate::{
    drawing::{Drawing, Feature, note_roles},
    limits,
    map::Map,
    notes::Notes,
    options::Options,
    role::{Role, mentions},
};
use outflow_formats::{Error, Result};

/// Interprets the drawings, which go from the lowest storey up.
pub(crate) fn drawings(
    mut drawings: Vec<Drawing>,
    options: &Options,
    notes: &mut Notes,
) -> Result<Map> {
    let mut stair_exits = options.stair_exits;
    for drawing in &mut drawings {
        stair_exits |= layers::recast_stair_exits(drawing);
        if options.furniture {
            layers::take_in_furniture(drawing);
        }
        layers::settle(drawing)?;
        limits::extent(drawing.read().flat_map(Feature::points))?;
        limits::crossings(drawing.read().flat_map(Feature::segments))?;
    }
    note_roles(&drawings, notes);
    let mut map = stack(&drawings, options, notes);
    let has_exits = stair_exits
        || !options.exits.is_empty()
        || drawings.iter().any(|drawing| drawing.has(Role::Exit));
    for (floor, drawing) in drawings.iter().enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let proposes = floor == map.ground && !has_exits;
        let storey = storey::Storey {
            drawing,
            floor,
            options,
            proposes,
        };
        let outcome = storey.interpret(&mut map, notes);
        outcome.map_err(|error| match map.floor_name(floor) {
            Some(name) => Error::new(format!("floor \"{name}\": {error}")),
            None => error,
        })?;
    }
    stairs::connect(&drawings, stair_exits, &mut map, notes);
    for (floor, drawing) in drawings.iter().enumerate() {
        named::add_doors(drawing, floor, &mut map);
        map.floors[floor].rooms = named::rooms(drawing);
    }
    Ok(map)
}

/// A map with a name and a height for each floor.
fn stack(drawings: &[Drawing], options: &Options, notes: &mut Notes) -> Map {
    let mut map = Map::default();
    let find = |is_ground: fn(&Drawing) -> bool| drawings.iter().position(is_ground);
    let by_name = || find(|own| level_in(&own.name).is_some_and(|level| level >= 0));
    map.ground = find(|own| own.elevation == Some(0.0))
        .or_else(|| find(|own| level_in(&own.name) == Some(0)))
        .or_else(by_name)
        .unwrap_or(0);
    let heights: Option<Vec<_>> = drawings.iter().map(|drawing| drawing.elevation).collect();
    let heights = heights.filter(|heights| heights.is_sorted_by(|below, above| below < above));
    for (number, drawing) in drawings.iter().enumerate() {
        let stacked = (number as f64 - map.ground as f64) * options.storey_height;
        map.add_floor(
            &drawing.name,
            heights.as_ref().map_or(stacked, |all| all[number]),
        );
    }
    if drawings.len() > 1 && heights.is_none() {
        let text = format!(
            "\"{}\" is the ground floor, and storeys are {} m high (--storey-height overrules)",
            map.floors[map.ground].name, options.storey_height
        );
        notes.assume(text);
    }
    map
}

/// The storey that a name speaks of, in tenths so that a mezzanine has a place: 0 for the ground.
pub(crate) fn level_in(name: &str) -> Option<i64> {
    if let Ok(number) = name.parse::<f64>() {
        return Some((number * 10.0) as i64);
    }
    // The digits of a UUID are no number.
    if name.len() >= 32
        && name
            .chars()
            .all(|own| own.is_ascii_hexdigit() || own == '-')
    {
        return None;
    }
    if mentions(name, "g gf ground groundfloor eg erdgeschoss rdc") {
        return Some(0);
    }
    let below = mentions(name, "b basement cellar ug kg keller lg")
        || name.contains("_-")
        || name.contains(" -");
    let ordinals = "first second third fourth fifth sixth seventh eighth ninth";
    let mut ordinals = ordinals.split(' ').zip(1..);
    let spelt = ordinals.find_map(|(word, number)| mentions(name, word).then_some(number));
    let mut runs = name.rsplit(|letter: char| !letter.is_ascii_digit());
    let digits = || runs.find(|run| !run.is_empty())?.parse::<i32>().ok();
    let Some(number) = spelt.or_else(digits).or(below.then_some(1)) else {
        let others = [
            ("m mezz* zg entresol", 5),
            ("attic loft penthouse dg dachgeschoss", 9_000),
            ("roof rooftop dach", 10_000),
        ];
        return others
            .iter()
            .find(|(words, _)| mentions(name, words))
            .map(|own| own.1);
    };
    Some(i64::from(number) * if below { -10 } else { 10 })
}
