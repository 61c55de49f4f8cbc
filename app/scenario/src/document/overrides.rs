//! `--set KEY=VALUE`.

use super::copies::{FLOOR, NUMBER, entries};
use crate::{
    Error,
    format::{NAMED_KINDS, RIVALS},
    key::Key,
    limits, names,
};
use outflow_building::fits;
use toml::{Table, Value};

pub(super) struct Override<'a> {
    pub(super) text: &'a str,
    pub(super) key: &'a str,
    value: Value,
}

impl<'a> Override<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        let refuse = |message: &str| Error::plain(&format!("--set {text}: {message}"));
        limits::scan(text).map_err(|(_, limit)| refuse(&limit.to_string()))?;
        let (key, value) = text
            .split_once('=')
            .ok_or_else(|| refuse("write KEY=VALUE, such as simulation.max_time=60"))?;
        let (key, value) = (key.trim(), value.trim());
        let is_name = key.starts_with("report.")
            || matches!(
                key.rsplit('.').next(),
                Some("name" | "floor" | "exit_floor" | "map" | "reference")
            );
        let value = match value.parse() {
            Ok(Value::Integer(_) | Value::Float(_)) if is_name => value.into(),
            Ok(value) => value,
            Err(_) if value.starts_with(FLOOR) || value.starts_with(NUMBER) => value.into(),
            Err(error) if value.starts_with(['[', '{']) => {
                return Err(refuse(&format!("not valid TOML: {}", error.message())));
            }
            // A shell takes the quotes off words.
            Err(_) => value
                .parse::<f64>()
                .ok()
                .filter(|_| value.contains('.'))
                .map_or(value.into(), Value::Float),
        };
        Ok(Self { text, key, value })
    }

    /// Sets the value where `is_wanted` takes the entry, and returns the keys that now hold it.
    pub(super) fn apply(
        &self,
        table: &mut Table,
        is_wanted: impl Fn(&Key) -> bool,
    ) -> Result<Vec<Key>, Error> {
        let keys = match self.key.split_once('.') {
            Some((kind, rest)) if is_list(kind, table) => {
                self.set_in_entries(table, kind, rest, is_wanted)
            }
            _ if !is_wanted(&Key::default()) => Ok(Vec::new()),
            _ => self
                .set(table, Key::default(), self.key)
                .map(|key| vec![key]),
        };
        keys.map_err(|message| Error::plain(&format!("--set {}: {message}", self.text)))
    }

    /// A warning, if its `*` reads as if it reached the parts of a stairwell.
    pub(super) fn left_out(&self, table: &Table) -> Option<String> {
        let (kind, rest) = self.key.split_once('.').filter(|it| it.1.contains('*'))?;
        let hint = stairwell_hint(table, kind, rest)?;
        Some(format!("`{}` leaves out what belongs to {hint}", self.key))
    }

    fn set_in_entries(
        &self,
        table: &mut Table,
        kind: &str,
        rest: &str,
        is_wanted: impl Fn(&Key) -> bool,
    ) -> Result<Vec<Key>, String> {
        let hint = stairwell_hint(table, kind, rest).map(|it| format!("that belongs to {it}"));
        let entries = table.get_mut(kind).and_then(Value::as_array_mut);
        let entries = entries.map_or(&mut [][..], Vec::as_mut_slice);
        let (mut chosen, fields) = choose(kind, entries, rest).map_err(|it| hint.unwrap_or(it))?;
        chosen.retain(|&index| is_wanted(&Key::top(kind).index(index)));
        let set = |index: usize| match &mut entries[index] {
            Value::Table(entry) => self.set(entry, Key::top(kind).index(index), fields),
            _ => Err(format!("`{kind}` is not a list of tables")),
        };
        chosen.into_iter().map(set).collect()
    }

    /// Returns the key of the outermost value that was not there before.
    fn set(&self, table: &mut Table, at: Key, fields: &str) -> Result<Key, String> {
        let Some((field, rest)) = fields.split_once('.') else {
            if let Some(rivals) = RIVALS.iter().find(|rivals| rivals.contains(&fields))
                && at.entry().is_some()
                && at.label_in_entry().is_empty()
            {
                table.retain(|key, _| key == fields || !rivals.contains(&key));
            }
            table.insert(fields.to_owned(), self.value.clone());
            return Ok(at.field(fields));
        };
        let is_new = !table.contains_key(field);
        let at = at.field(field);
        match table.entry(field).or_insert(Table::new().into()) {
            Value::Table(inner) => {
                let key = self.set(inner, at.clone(), rest)?;
                let is_outermost = is_new && !matches!(field, "simulation" | "model" | "report");
                Ok(if is_outermost { at } else { key })
            }
            Value::Array(_) if at.label_in_entry().contains("collections") => Err(format!(
                "`{field}` is a list: set one parameter with type.NAME.parameters.BEHAVIOUR.KEY=VALUE"
            )),
            _ => Err(format!(
                "`{field}` has no key `{rest}`: set `{field}` as a whole"
            )),
        }
    }
}

/// What to set instead, if a key names a stairwell or one of its parts as if it were an entry.
fn stairwell_hint(table: &Table, kind: &str, key: &str) -> Option<String> {
    let (part, keys) = match kind {
        "door" => (" *", "`closed`, a list of floors, or `door_width`"),
        "exit" => (" exit", "`exit_width`"),
        "stair" => ("", "`width` or `open`"),
        _ => return None,
    };
    let pattern = key.split('.').next()?;
    let is_meant = |name: &&str| {
        (key.strip_prefix(name)).is_some_and(|it| it.starts_with([' ', '.']))
            || fits(pattern, &format!("{name}{part}"))
    };
    let name = (entries(table, "stairwell").iter())
        .filter(|it| kind != "exit" || it.get("exit_width").is_some())
        .find_map(|it| it.get("name")?.as_str().filter(is_meant))?;
    Some(format!(
        "stairwell `{name}`: set stairwell.{name}.KEY, such as {keys}"
    ))
}

fn is_list(kind: &str, table: &Table) -> bool {
    NAMED_KINDS.contains(&kind)
        || ["event", "alarm"].contains(&kind)
        || table.get(kind).is_some_and(Value::is_array)
}

/// Splits `NAME.FIELDS` into the entries meant and the fields. Names may hold dots, so the
/// longest that fits wins. Entries without a name go by their number, and `*` stands for any letters.
fn choose<'k>(
    kind: &str,
    entries: &[Value],
    key: &'k str,
) -> Result<(Vec<usize>, &'k str), String> {
    let name = |(index, entry): (usize, &Value)| {
        let name = entry.get("name").and_then(Value::as_str);
        name.map_or((index + 1).to_string(), str::to_owned)
    };
    let names: Vec<_> = entries.iter().enumerate().map(name).collect();
    for (dot, _) in key.rmatch_indices('.') {
        let (name, fields) = (&key[..dot], &key[dot + 1..]);
        let meant = |known: &String| known == name || known == name.trim_matches(['"', '\'']);
        if let Some(index) = names.iter().position(meant) {
            return Ok((vec![index], fields));
        }
        let pattern = name.trim_matches(['"', '\'']);
        let fitting = Vec::from_iter((0..names.len()).filter(|&at| fits(pattern, &names[at])));
        if !fitting.is_empty() {
            return Ok((fitting, fields));
        }
    }
    let known: Vec<_> = names.iter().map(String::as_str).collect();
    Err(match key.split_once('.') {
        Some((name, _)) => names::unknown(kind, name, &known),
        None => format!("write {kind}.NAME.KEY=VALUE"),
    })
}
