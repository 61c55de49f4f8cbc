//! As many people as a code puts in each room.

use super::{Start, note_empty_rooms, rooms, unnamed};
use crate::{
    geometry::{Area, Edges, in_pieces, sides},
    map::{Floor, Map, Room},
    notes::{Notes, listed},
    occupancy::{Code, Use},
};
use outflow_scenario::load_preset;
use std::collections::BTreeMap;
use toml::Table;

/// Square metres above which a kitchen, a study or a dining room is not a dwelling's.
const DOMESTIC: f64 = 50.0;

/// Square metres of the furniture that stands in an area. A piece that other parts of the floor
/// border too is shared by the lengths of those borders.
fn furniture_in(area: &Area, floor: &Floor) -> f64 {
    if floor.furniture.is_empty() {
        return 0.0;
    }
    let [own, all] = [area, &floor.area].map(|area| Edges::new(area.edges()));
    let share = |piece: Area| {
        let borders = piece.edges().flat_map(|edge| in_pieces(edge, 0.2));
        let before = Vec::from_iter(borders.map(|edge| sides(edge, 0.1)[1]));
        let [own, all] =
            [&own, &all].map(|edges| before.iter().filter(|&&at| edges.contain(at)).count());
        piece.size() * own as f64 / all.max(own).max(1) as f64
    };
    floor.furniture.parts().map(share).sum()
}

/// What a building is mostly used as. A dwelling's rooms have many names, so it needs less.
fn main_use(map: &Map) -> &'static str {
    let mut sizes = BTreeMap::<_, f64>::new();
    for room in map.floors.iter().flat_map(rooms) {
        if let Use::Listed(listed) = room.used_as {
            *sizes.entry(listed).or_default() +=
                room.area.size() * if listed == "dwelling" { 2.0 } else { 1.0 };
        }
    }
    let largest = sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    largest.map_or("office", |own| own.0)
}

/// The use whose load a room gets, in a building that is mostly used as `main`.
fn loaded_as(room: &Room, main: &'static str, code: Code) -> Option<&'static str> {
    let is_domestic = main == "dwelling" && room.area.size() < DOMESTIC;
    match room.used_as {
        Use::Listed("kitchen" | "dining" | "office" | "library" | "museum") if is_domestic => {
            Some(main)
        }
        Use::Listed(listed) => Some(listed),
        Use::Unknown if main == "dwelling" => Some(main),
        Use::Unknown => Some("office"),
        Use::Ancillary => code.is_gross(main).then_some(main),
        _ => None,
    }
}

pub(super) fn by_load(map: &Map, code: Code, notes: &mut Notes) -> Vec<Table> {
    let (main, mut all, mut sizes) = (main_use(map), Vec::new(), BTreeMap::<_, f64>::new());
    let general = if main == "dwelling" { main } else { "office" };
    let (mut unknown, mut bare) = (Vec::new(), Vec::new());
    for floor in &map.floors {
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for room in rooms(floor) {
            uses.entry(loaded_as(room, main, code))
                .or_default()
                .push(room);
            unknown.extend((room.used_as == Use::Unknown).then(|| format!("\"{}\"", room.name)));
        }
        let (rest, mut starts) = (unnamed(floor), Vec::new());
        if !rest.is_empty() {
            bare.push(format!("{:.0} m² of \"{}\"", rest.size(), floor.name));
            starts.push(match uses.is_empty() {
                true => (floor.name.clone(), general, Start::Anywhere),
                false => (format!("{} other", floor.name), general, Start::Area(rest)),
            });
        }
        starts.extend(uses.into_iter().filter_map(|(listed, rooms)| {
            Some((
                format!("{} {}", floor.name, listed?),
                listed?,
                Start::Rooms(rooms),
            ))
        }));
        for (name, listed, start) in starts {
            let (preset, area) = (code.preset(listed), start.area(floor));
            let size = area.size() + furniture_in(&area, floor);
            let how_many = match load_preset(&preset) {
                // What stands against a wall is lost to the floor's outline, where a load cannot see it.
                Some(each) if size > 1.02 * area.size() => {
                    notes.assume("furniture and steps take nothing off an occupant load, so rooms that have them get a count in its place");
                    ("count", (size / each).ceil().into())
                }
                _ => ("load", preset.as_str().into()),
            };
            *sizes.entry(preset).or_default() += size;
            all.push(start.population(name, floor, how_many));
        }
    }
    let sizes = sizes
        .iter()
        .map(|(preset, size)| format!("{size:.0} m² as {preset}"));
    if !all.is_empty() {
        notes.assume(format!(
            "rooms are filled by the use that their names suggest: {}",
            listed(sizes, 20)
        ));
    }
    note_empty_rooms(map, notes);
    for (what, names) in [
        ("rooms whose names suggest no use", unknown),
        ("parts in no named room", bare),
    ] {
        if !names.is_empty() {
            notes.warn(format!(
                "{what} are filled as {}, which may be too few people: {}",
                code.preset(general),
                listed(names, 6)
            ));
        }
    }
    all
}
