//! What goes into the map's file, and the comments that explain it.

use crate::{
    PROPOSED,
    geometry::length,
    map::{Extent, Lift, Map, Room},
    notes::{Note, decimal},
};
use outflow_building::Opening;
use outflow_scenario::write::{self, comment, entry, table};
use toml::Table;

/// A scenario, or else a map that has its populations in comments.
pub(crate) fn text(
    map: &Map,
    source: &str,
    notes: &[Note],
    populations: &[Table],
    is_scenario: bool,
) -> String {
    let mut remarks = vec![format!("Imported from {source}. Lengths are in metres.")];
    remarks.extend(notes.iter().map(Note::to_string));
    let floors = Vec::from_iter(map.floors.iter().map(|floor| &*floor.name));
    let mut blocks = Vec::new();
    // A map holds only the building, and the rest as comments.
    let of_scenario = |block: String| if is_scenario { block } else { comment(&block) };
    blocks.push(of_scenario("[simulation]\nmovement = \"drill\"".to_owned()));
    if let Some(path) = &map.fire {
        let path = toml::Value::from(&*path.to_string_lossy());
        blocks.push(of_scenario(format!("[fire]\nfds = {path}")));
    }
    let described = |kind, name: &str, keys: &Table| match map.sources.get(name) {
        Some(source) => format!(
            "{}\n{}",
            comment(&source.replace(char::is_control, " ")),
            entry(kind, keys)
        ),
        None => entry(kind, keys),
    };
    for own in &map.floors {
        let keys = write::floor(&own.name, own.elevation, own.area.polygons(), &own.walls);
        let size = comment(&format!("{:.2} m²", own.area.size()));
        blocks.push(format!("{size}\n{}", entry("floor", &keys)));
    }
    for stair in &map.stairs {
        let width = comment(&format!("{} m wide", decimal(length(stair.bottom.line), 2)));
        blocks.push(format!(
            "{width}\n{}",
            described("stair", &stair.name, &write::stair(stair, &floors))
        ));
    }
    blocks.extend(
        map.lifts
            .iter()
            .map(|own| described("lift", &own.name, &lift(own, &floors))),
    );
    for floor in &map.floors {
        let keys = floor
            .rooms
            .iter()
            .filter_map(|own| room(own, &floor.name).map(|keys| (own, keys)));
        blocks.extend(keys.map(|(own, keys)| described("room", &own.name, &keys)));
    }
    let opening = |kind, opening: &Opening| {
        let width = comment(&format!("{} m", decimal(length(opening.line), 2)));
        let mut keys = write::opening(opening, &floors);
        let line = keys.remove("line");
        keys.extend(
            opening
                .max_flow
                .map(|flow| ("max_flow".into(), flow.into())),
        );
        keys.extend(line.map(|line| ("line".into(), line)));
        format!("{}  {width}", described(kind, &opening.name, &keys))
    };
    blocks.extend(map.doors.iter().map(|door| opening("door", door)));
    blocks.extend(
        map.exits
            .iter()
            .map(|exit| match map.proposed.contains(&exit.name) {
                true => format!("{PROPOSED}\n{}", opening("exit", exit)),
                false => opening("exit", exit),
            }),
    );
    let spare = map.spare_exits.iter();
    blocks.extend(spare.map(|exit| comment(&opening("exit", exit))));
    if map.exits.is_empty() && map.spare_exits.is_empty() {
        let keys = [
            ("name", "main".into()),
            ("floor", floors[map.ground].into()),
        ];
        let blank = entry("exit", &table(keys)) + "\nline = [[x1, y1], [x2, y2]]";
        blocks.push(comment(&blank));
    }
    let populations = populations.iter().map(|keys| entry("population", keys));
    blocks.extend(populations.map(of_scenario));
    write::file(&remarks, &blocks)
}

fn lift(lift: &Lift, floors: &[&str]) -> Table {
    table([
        ("name", lift.name.as_str().into()),
        (
            "floors",
            Vec::from_iter(lift.floors.iter().map(|&floor| floors[floor])).into(),
        ),
        ("line", write::points(&lift.line)),
        ("open", false.into()),
    ])
}

fn room(room: &Room, floor: &str) -> Option<Table> {
    let extent = match room.extent.as_ref()? {
        Extent::At(at) => ("at", write::point(*at)),
        Extent::Area(area) => ("area", write::area(area.polygons())),
    };
    Some(table([
        ("name", room.name.as_str().into()),
        ("floor", floor.into()),
        extent,
    ]))
}
