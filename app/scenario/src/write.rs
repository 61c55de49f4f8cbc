//! Scenarios as TOML in the layout that people write: sections, with their values inline.

use crate::format::VERSION;
use outflow_building::{DVec2, Opening, Stair, StairEnd, StairKind};
use outflow_formats::{text::comma_separated, wkt};
use toml::{Table, Value};

/// Polygons, each an outline and then its holes.
type Polygons = [Vec<Vec<DVec2>>];

/// The text that a result folder keeps. Its fingerprint is of these bytes.
pub(crate) fn stored(table: &Table) -> String {
    let layout = |value: &Value| match value {
        Value::Array(items) if items.len() > 4 => one_a_line(items, Value::to_string),
        _ => value.to_string(),
    };
    let (mut top, mut sections) = (String::new(), String::new());
    for (key, value) in table {
        match value {
            Value::Table(keys) => sections += &format!("\n[{key}]{}\n", fields(keys, layout)),
            Value::Array(entries) => {
                for keys in entries.iter().filter_map(Value::as_table) {
                    sections += &format!("\n[[{key}]]{}\n", fields(keys, layout));
                }
            }
            _ => top += &format!("{key} = {value}\n"),
        }
    }
    top + &sections
}

/// A file for people to edit: some remarks, and then entries and comments in turn.
pub fn file(remarks: &[String], blocks: &[String]) -> String {
    let wrapping = textwrap::Options::new(94).break_words(false);
    let wrapping = wrapping.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrapped = |remark: &String| textwrap::wrap(remark, &wrapping).join("\n    ");
    let head = comment(&Vec::from_iter(remarks.iter().map(wrapped)).join("\n"));
    format!("{head}\n\nformat = {VERSION}\n\n{}\n", blocks.join("\n\n"))
}

/// A text as a comment; an entry as one that the user may switch on.
pub fn comment(text: &str) -> String {
    format!("# {}", text.replace('\n', "\n# "))
}

/// One `[[kind]]` with its keys.
pub fn entry(kind: &str, keys: &Table) -> String {
    format!("[[{kind}]]{}", fields(keys, readable))
}

/// Keys in the order in which they are to be written.
pub fn table<const N: usize>(keys: [(&str, Value); N]) -> Table {
    Table::from_iter(keys.map(|(key, value)| (key.to_owned(), value)))
}

/// `[x, y]`.
pub fn point(point: DVec2) -> Value {
    vec![point.x, point.y].into()
}

/// A line or an outline.
pub fn points(points: &[DVec2]) -> Value {
    Value::Array(points.iter().copied().map(point).collect())
}

/// An area: a list of points where that can say it, and else WKT.
pub fn area(polygons: &Polygons) -> Value {
    match polygons {
        [rings] if rings.len() == 1 => points(&rings[0]),
        _ => wkt::write(polygons).into(),
    }
}

/// The keys of a floor. The holes of one in a single piece are its obstacles.
pub fn floor(name: &str, elevation: f64, polygons: &Polygons, walls: &[Vec<DVec2>]) -> Table {
    let (walkable, holes) = match polygons {
        [rings] => (points(&rings[0]), &rings[1..]),
        _ => (area(polygons), &[][..]),
    };
    let mut keys = table([("name", name.into()), ("elevation", elevation.into())]);
    keys.insert("walkable".into(), walkable);
    for (key, lines) in [("obstacles", holes), ("walls", walls)] {
        let lines = Vec::from_iter(lines.iter().map(|line| points(line)));
        keys.extend((!lines.is_empty()).then(|| (key.into(), lines.into())));
    }
    keys
}

/// The keys that place an exit or a door. `floors` are the names of all floors.
pub fn opening(opening: &Opening, floors: &[&str]) -> Table {
    let mut keys = table([("name", opening.name.as_str().into())]);
    keys.extend(line_on(floors[opening.floor], opening.line));
    keys
}

/// The keys that place and shape a stair. `floors` are the names of all floors.
pub fn stair(stair: &Stair, floors: &[&str]) -> Table {
    let mut keys = table([("name", stair.name.as_str().into())]);
    keys.extend(match stair.kind {
        StairKind::Stair => Table::new(),
        StairKind::Ramp => table([("kind", "ramp".into())]),
        StairKind::Escalator => table([("kind", "escalator".into())]),
    });
    let end = |end: StairEnd| line_on(floors[end.floor], end.line).into();
    keys.extend(table([
        ("bottom", end(stair.bottom)),
        ("top", end(stair.top)),
    ]));
    let through = Vec::from_iter(stair.through.iter().map(|line| points(line)));
    keys.extend((!through.is_empty()).then(|| ("through".into(), through.into())));
    keys.extend(stair.length.map(|length| ("length".into(), length.into())));
    keys
}

fn line_on(floor: &str, line: [DVec2; 2]) -> Table {
    table([("floor", floor.into()), ("line", points(&line))])
}

/// Each on a new line. Of the format's keys, only the name of a behaviour may need quotes.
fn fields(keys: &Table, layout: impl Fn(&Value) -> String) -> String {
    let field = |(key, value): (&String, _)| match key.contains('.') || !key.is_ascii() {
        true => format!("\n{} = {}", Value::from(key.as_str()), layout(value)),
        false => format!("\n{key} = {}", layout(value)),
    };
    keys.iter().map(field).collect()
}

fn one_a_line(items: &[Value], layout: impl Fn(&Value) -> String) -> String {
    let lines = String::from_iter(items.iter().map(|item| format!("  {},\n", layout(item))));
    format!("[\n{lines}]")
}

/// A value with whole numbers written so, points in rows, and each outline on a line of its own.
pub fn readable(value: &Value) -> String {
    let depth = std::iter::successors(value.get(0), |inner| inner.get(0)).count();
    match value {
        Value::Float(number) => (number + 0.0).to_string(),
        Value::String(text) if text.contains('\n') && !text.contains('\'') => {
            format!("'''{text}'''")
        }
        Value::Array(items) if depth > 2 => one_a_line(items, readable),
        Value::Array(items) => format!("[{}]", comma_separated(items.iter().map(readable), "    ")),
        Value::Table(keys) => {
            let field = |(key, value)| format!("{key} = {}", readable(value));
            format!(
                "{{ {} }}",
                Vec::from_iter(keys.iter().map(field)).join(", ")
            )
        }
        _ => value.to_string(),
    }
}
