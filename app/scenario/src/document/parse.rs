//! Text to a table and the table to types, with the parsers' complaints put in users' words.

use super::origins;
use crate::{
    Error,
    error::Source,
    format::{File, VERSION},
    key::{Fault, Key, Step},
    limits, names,
};
use serde_path_to_error::Segment;
use toml::{Table, Value};

/// The extensions of files that are to be imported.
const PLANS: [&str; 5] = ["dxf", "wkt", "xml", "json", "geojson"];

pub(crate) fn table(source: &Source) -> Result<Table, Error> {
    limits::scan(&source.text).map_err(|(at, limit)| source.at(Some(at), &limit.to_string()))?;
    let table: Table = source.text.parse().map_err(|e| syntax(source, &e))?;
    match table.get("format") {
        None | Some(Value::Integer(VERSION)) => Ok(table),
        Some(other) => {
            let message = format!("this outflow reads `format = {VERSION}`, not {other}");
            Err(origins::show(source, &Key::top("format"), &message))
        }
    }
}

fn syntax(source: &Source, error: &toml::de::Error) -> Error {
    let span = error.span().unwrap_or_default();
    let (before, after) = source.text.split_at_checked(span.start).unwrap_or_default();
    let line = after.lines().next().unwrap_or_default();
    let extension = source.path.extension().unwrap_or_default();
    let is_plan = |plan| extension.eq_ignore_ascii_case(plan);
    let error = source.error(span, &format!("not valid TOML: {}", error.message()));
    let digit = |c: char| c.is_ascii_digit();
    if PLANS.into_iter().any(is_plan) {
        error.with_note("`outflow import` turns a floor plan into a map")
    } else if before.ends_with(digit)
        && line.strip_prefix(',').is_some_and(|r| r.starts_with(digit))
    {
        error.with_note("write numbers with a decimal point, not a decimal comma")
    } else if line.contains(['“', '”', '‘', '’']) {
        error.with_note("use straight quotes, not a word processor's curly ones")
    } else {
        error
    }
}

pub(super) fn repeatable(kind: &str) -> String {
    format!("write `[[{kind}]]`, with double brackets: there may be several")
}

pub(super) fn typed(table: Table) -> Result<File, Fault> {
    serde_path_to_error::deserialize(table).map_err(|error| {
        let steps = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(Step::Index(*index)),
            Segment::Map { key } => Some(Step::Field(key.clone())),
            Segment::Enum { .. } | Segment::Unknown => None,
        });
        let key = Key(steps.collect());
        key.fault(reword(&key, error.inner().message()))
    })
}

/// The first key whose value is not of the form that the format asks for, and why.
pub fn misfit(table: Table) -> Option<(Key, String)> {
    match typed(table) {
        Err(Fault::At(key, message)) => Some((key, message)),
        _ => None,
    }
}

fn reword(key: &Key, message: &str) -> String {
    let label = key.label_in_entry();
    for (prefix, what) in [("unknown field `", "key"), ("unknown variant `", &*label)] {
        let rest = message.strip_prefix(prefix);
        if let Some((word, known)) = rest.and_then(|rest| rest.rsplit_once("`, expected ")) {
            let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
            return names::unknown(what, word, &known);
        }
    }
    if let Some(field) = message.strip_prefix("missing field ") {
        return format!("the key {field} is missing");
    }
    let mismatch = message.strip_prefix("invalid type: ");
    let mismatch = mismatch.or(message.strip_prefix("invalid value: "));
    let Some((found, expected)) = mismatch.and_then(|rest| rest.rsplit_once(", expected ")) else {
        return format!("`{label}`: {message}");
    };
    let expected = match expected {
        "a sequence" if key.0.len() == 1 => return repeatable(&label),
        "a sequence" => "a list in square brackets",
        "f64" => "a number",
        "u32" | "u64" | "i64" => "a whole number, 0 or more",
        "a boolean" => "`true` or `false`",
        "a string" | "string only" => "text in quotes",
        _ if expected.starts_with("struct") || expected == "a map" => "a table of keys and values",
        _ => expected,
    };
    let found: String = match found {
        "sequence" => "a list".to_owned(),
        "map" => "a table".to_owned(),
        "unit variant" => "this".to_owned(),
        _ => {
            let value = found.find(['`', '"']).map_or(found, |at| &found[at..]);
            value.chars().take(60).collect()
        }
    };
    let subject = match &*label {
        "" => "it".to_owned(),
        _ => format!("`{label}`"),
    };
    format!("{subject} must be {expected}, not {found}")
}
