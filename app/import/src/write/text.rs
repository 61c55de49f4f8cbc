//! What goes into the map's file, and the comments that explain it.

use crate::{
    geometry::{Area, length},
    map::{Floor, Map},
    notes::{Note, decimal},
};
use outflow_building::Opening;
use outflow_scenario::write::{self, comment, entry, table};

/// With `people` it is a scenario.
pub(crate) fn text(map: &Map, source: &str, notes: &[Note], people: Option<usize>) -> String {
    let mut remarks = vec![format!("Imported from {source}. Lengths are in metres.")];
    remarks.extend(notes.iter().map(Note::to_string));
    let floors = Vec::from_iter(map.floors.iter().map(|floor| &*floor.name));
    let mut blocks = Vec::new();
    if let Some(path) = &map.fire {
        let block = format!(
            "[fire]\nfds = {}",
            toml::Value::from(&*path.to_string_lossy())
        );
        blocks.push(if people.is_some() {
            block
        } else {
            comment(&block)
        });
    }
    for own in &map.floors {
        let keys = write::floor(&own.name, own.elevation, own.area.polygons(), &own.walls);
        let size = comment(&format!("{:.2} m²", own.area.size()));
        blocks.push(format!("{size}\n{}", entry("floor", &keys)));
    }
    for stair in &map.stairs {
        let keys = write::stair(stair, &floors);
        let width = comment(&format!("{} m wide", decimal(length(stair.bottom.line), 2)));
        blocks.push(format!("{width}\n{}", entry("stair", &keys)));
    }
    let opening = |kind, opening: &Opening| {
        let width = comment(&format!("{} m", decimal(length(opening.line), 2)));
        let keys = write::opening(opening, &floors);
        format!("{}  {width}", entry(kind, &keys))
    };
    blocks.extend(map.doors.iter().map(|door| opening("door", door)));
    blocks.extend(map.exits.iter().map(|exit| opening("exit", exit)));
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
    for keys in populations(map, people.unwrap_or(100)) {
        let block = entry("population", &keys);
        blocks.push(people.map_or(comment(&block), |_| block));
    }
    write::file(&remarks, &blocks)
}

/// Everyone anywhere, or shared by area among the plan's starting areas.
fn populations(map: &Map, people: usize) -> Vec<toml::Table> {
    let floors = map.floors.iter();
    let starts = floors.flat_map(|floor| floor.starts.iter().map(move |start| (floor, start)));
    let usable =
        |(floor, start): (&Floor, &Area)| start.within(&floor.area).minus(&floor.cut_off).size();
    let sizes: Vec<_> = starts.clone().map(usable).collect();
    let (people, total) = (people as f64, sizes.iter().sum::<f64>());
    if total < 0.1 {
        let keys = [("name", "occupants".into()), ("count", people.into())];
        return vec![table(keys)];
    }
    let (mut all, mut covered, mut placed) = (Vec::new(), 0.0, 0.0);
    for ((floor, start), size) in starts.zip(sizes) {
        covered += size;
        let count = (people * covered / total).round() - placed;
        placed += count;
        if count > 0.0 {
            all.push(table([
                ("name", format!("start-{}", all.len() + 1).into()),
                ("floor", floor.name.as_str().into()),
                ("count", count.into()),
                ("area", write::area(start.polygons())),
            ]));
        }
    }
    all
}
