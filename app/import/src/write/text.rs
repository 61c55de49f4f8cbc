//! The map in the scenario format, laid out for people to read and edit.

use super::wrap;
use crate::{
    geometry::{Area, length, snap},
    map::{Floor, Map},
    notes::{Note, decimal},
};
use glam::DVec2;
use outflow_building::{Opening, Stair, StairKind};

/// With `people` it is a scenario. Names are plain, so none needs escaping.
pub(crate) fn text(map: &Map, source: &str, notes: &[Note], people: Option<usize>) -> String {
    let mut head = vec![format!("# Imported from {source}. Lengths are in metres.")];
    for note in notes {
        head.push(format!(
            "# {}",
            wrap(&note.to_string(), 94).join("\n#     ")
        ));
    }
    let mut blocks = vec![head.join("\n"), "format = 1".to_owned()];
    blocks.extend(map.floors.iter().map(floor));
    blocks.extend(map.stairs.iter().map(|flight| stair(map, flight)));
    blocks.extend(map.doors.iter().map(|door| opening(map, "door", door)));
    blocks.extend(map.exits.iter().map(|exit| opening(map, "exit", exit)));
    blocks.extend(
        map.spare_exits
            .iter()
            .map(|exit| commented(&opening(map, "exit", exit))),
    );
    if map.exits.is_empty() && map.spare_exits.is_empty() {
        let floor = &map.floors[map.ground].name;
        blocks.push(commented(&format!(
            "[[exit]]\nname = \"main\"\nfloor = \"{floor}\"\nline = [[x1, y1], [x2, y2]]"
        )));
    }
    let populations = populations(map, people.unwrap_or(100));
    blocks.extend(populations.iter().map(|block| {
        if people.is_some() {
            block.clone()
        } else {
            commented(block)
        }
    }));
    blocks.join("\n\n") + "\n"
}

fn commented(block: &str) -> String {
    format!("# {}", block.replace('\n', "\n# "))
}

fn pairs(points: &[DVec2]) -> String {
    let pairs = points
        .iter()
        .copied()
        .map(snap)
        .map(|point| format!("[{}, {}]", point.x, point.y));
    format!("[{}]", rows(pairs, "\n    "))
}

/// Items with commas between them, broken into lines.
fn rows(items: impl Iterator<Item = String>, line_break: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for item in items {
        if !text.is_empty() {
            let breaks = column + item.len() > 84;
            column = if breaks { 0 } else { column };
            text += ",";
            text += if breaks { line_break } else { " " };
        }
        column += item.len() + 2;
        text += &item;
    }
    text
}

fn list(key: &str, paths: &[Vec<DVec2>]) -> String {
    let lines: String = paths
        .iter()
        .map(|path| format!("  {},\n", pairs(path)))
        .collect();
    if paths.is_empty() {
        lines
    } else {
        format!("\n{key} = [\n{lines}]")
    }
}

fn wkt(area: &Area) -> String {
    let ring = |ring: &Vec<DVec2>| {
        let points = ring
            .iter()
            .chain(ring.first())
            .map(|point| format!("{} {}", point.x + 0.0, point.y + 0.0));
        format!("({})", rows(points, "\n     "))
    };
    let polygon = |rings: &Vec<_>| {
        format!(
            "  ({})",
            Vec::from_iter(rings.iter().map(ring)).join(",\n   ")
        )
    };
    format!(
        "'''MULTIPOLYGON (\n{}\n)'''",
        Vec::from_iter(area.polygons().iter().map(polygon)).join(",\n")
    )
}

fn floor(floor: &Floor) -> String {
    let shape = match floor.area.polygons() {
        [rings] => pairs(&rings[0]) + &list("obstacles", &rings[1..]),
        _ => wkt(&floor.area),
    };
    format!(
        "# {:.2} m²\n[[floor]]\nname = \"{}\"\nelevation = {}\nwalkable = {shape}{}",
        floor.area.size(),
        floor.name,
        floor.elevation,
        list("walls", &floor.walls)
    )
}

fn opening(map: &Map, kind: &str, opening: &Opening) -> String {
    let Opening {
        name, floor, line, ..
    } = opening;
    let (floor, width) = (&map.floors[*floor].name, decimal(length(*line), 2));
    format!(
        "[[{kind}]]\nname = \"{name}\"\nfloor = \"{floor}\"\nline = {}  # {width} m",
        pairs(line)
    )
}

fn stair(map: &Map, stair: &Stair) -> String {
    let mut text = format!(
        "# {} m wide\n[[stair]]\nname = \"{}\"",
        decimal(length(stair.bottom.line), 2),
        stair.name
    );
    text += match stair.kind {
        StairKind::Stair => "",
        StairKind::Ramp => "\nkind = \"ramp\"",
        StairKind::Escalator => "\nkind = \"escalator\"",
    };
    for (key, end) in [("bottom", stair.bottom), ("top", stair.top)] {
        text += &format!(
            "\n{key} = {{ floor = \"{}\", line = {} }}",
            map.floors[end.floor].name,
            pairs(&end.line)
        );
    }
    text + &stair
        .length
        .map(|length| format!("\nlength = {length}"))
        .unwrap_or_default()
}

/// Everyone anywhere, or shared by area among the plan's starting areas.
fn populations(map: &Map, people: usize) -> Vec<String> {
    let starts = map
        .floors
        .iter()
        .flat_map(|floor| floor.starts.iter().map(move |start| (floor, start)));
    let usable =
        |(floor, start): (&Floor, &Area)| start.within(&floor.area).minus(&floor.cut_off).size();
    let sizes: Vec<_> = starts.clone().map(usable).collect();
    let total: f64 = sizes.iter().sum();
    if total < 0.1 {
        return vec![format!(
            "[[population]]\nname = \"occupants\"\ncount = {people}"
        )];
    }
    let (mut blocks, mut covered, mut placed) = (Vec::new(), 0.0, 0);
    for ((floor, start), size) in starts.zip(sizes) {
        covered += size;
        let count = (people as f64 * covered / total).round() as usize - placed;
        placed += count;
        let area = match start.polygons() {
            [rings] if rings.len() == 1 => pairs(&rings[0]),
            _ => wkt(start),
        };
        if count > 0 {
            let number = blocks.len() + 1;
            blocks.push(format!("[[population]]\nname = \"start-{number}\"\nfloor = \"{}\"\ncount = {count}\narea = {area}", floor.name));
        }
    }
    blocks
}
