//! Entries that stand for several: floors that repeat, and whatever is on each of some floors.

use crate::{
    format::{Floor, Repeat},
    key::{Fault, Key},
    limits::{FLOORS, VERTICES},
    names,
};
use outflow_building::fits;
use toml::{Table, Value};

/// What the number of a floor replaces in its name.
pub const NUMBER: &str = "{n}";
/// What the name of a floor replaces in an entry on it.
pub const FLOOR: &str = "{floor}";
/// The entries whose `floor` may have a `*`.
pub const ON_FLOORS: [&str; 8] = [
    "exit",
    "door",
    "room",
    "place",
    "hazard",
    "gauge",
    "sign",
    "population",
];

/// Where an entry came from.
#[derive(Clone, Copy)]
pub(super) struct Written {
    /// The index of the entry that was written.
    pub index: usize,
    pub is_copy: bool,
}

/// A table with its copies written out.
pub(super) struct Copies {
    pub table: Table,
    /// For each kind that has copies, where each of its entries came from.
    pub origins: Vec<(&'static str, Vec<Written>)>,
    /// The points and values that copying has added.
    added: usize,
}

impl Copies {
    /// Nothing if no entry stands for several. `floors` are those of the table.
    pub fn new(table: &Table, floors: &[Floor]) -> Result<Option<Self>, Fault> {
        let names_several = |entry: &Value| {
            text(entry, "floor").is_some_and(|floor| floor.contains('*')) || mentions(entry, FLOOR)
        };
        let mut on_floors = ON_FLOORS.iter().flat_map(|kind| entries(table, kind));
        if floors.iter().all(|floor| floor.repeat.is_none()) && !on_floors.any(names_several) {
            return Ok(None);
        }
        let mut copies = Self {
            table: table.clone(),
            origins: Vec::new(),
            added: 0,
        };
        let mut count = 0;
        copies.write_out("floor", |copies, entry, at, index| {
            let repeat = floors[index].repeat.as_ref();
            let numbers = repeat.map(|it| numbers(it, entry, at)).transpose()?;
            count += numbers.as_ref().map_or(1, Vec::len);
            FLOORS.check(count).map_err(|limit| at.fault(limit))?;
            let Some((numbers, repeat)) = numbers.zip(repeat) else {
                return Ok(None);
            };
            copies.count(entry, numbers.len(), at)?;
            let copy = |(number, above): (i64, u32)| {
                let name = floors[index].name.replace(NUMBER, &number.to_string());
                let metres =
                    floors[index].elevation.unwrap_or(0.0) + repeat.height * f64::from(above);
                let mut copy = with(
                    entry,
                    [("name", name.into()), ("elevation", to_micrometre(metres))],
                );
                copy.as_table_mut().map(|keys| keys.remove("repeat"));
                copy
            };
            Ok(Some(numbers.into_iter().zip(0..).map(copy).collect()))
        })?;
        let floors = entries(&copies.table, "floor").iter();
        let floors = Vec::from_iter(floors.filter_map(|it| Some(text(it, "name")?.to_owned())));
        for kind in ON_FLOORS {
            copies.write_out(kind, |copies, entry, at, _| {
                copies.on_floors(entry, at, &floors)
            })?;
        }
        Ok(Some(copies))
    }

    /// Replaces each entry of a kind by its copies, if it has any.
    fn write_out(
        &mut self,
        kind: &'static str,
        mut copy: impl FnMut(&mut Self, &Value, &Key, usize) -> Result<Option<Vec<Value>>, Fault>,
    ) -> Result<(), Fault> {
        let Some(Value::Array(written)) = self.table.get_mut(kind) else {
            return Ok(());
        };
        let (mut all, mut origins) = (Vec::new(), Vec::new());
        for (index, entry) in std::mem::take(written).into_iter().enumerate() {
            let copies = copy(self, &entry, &Key::top(kind).index(index), index)?;
            let is_copy = copies.is_some();
            all.extend(copies.unwrap_or_else(|| vec![entry]));
            origins.resize(all.len(), Written { index, is_copy });
        }
        self.table.insert(kind.to_owned(), all.into());
        self.origins.push((kind, origins));
        Ok(())
    }

    /// A population stays one, with so many on each floor, unless it says `{floor}`.
    fn on_floors(
        &mut self,
        entry: &Value,
        at: &Key,
        floors: &[String],
    ) -> Result<Option<Vec<Value>>, Fault> {
        let Some(pattern) = text(entry, "floor") else {
            return Ok(None);
        };
        let is_one = floors.iter().any(|floor| floor == pattern);
        let is_population = at.entry().is_some_and(|entry| entry.0 == "population");
        // A plain name may be that of a stair or a landing, which are not known yet.
        if (is_one || is_population || !pattern.contains('*')) && !mentions(entry, FLOOR) {
            return Ok(None);
        }
        let is_meant = |floor: &&String| *floor == pattern || !is_one && fits(pattern, floor);
        let meant = Vec::from_iter(floors.iter().filter(is_meant));
        if meant.is_empty() {
            let known = Vec::from_iter(floors.iter().map(String::as_str));
            return Err(at
                .field("floor")
                .fault(names::unknown("floor", pattern, &known)));
        }
        self.count(entry, meant.len(), at)?;
        let name = match text(entry, "name").unwrap_or_default() {
            name if is_one || name.contains(FLOOR) => name.to_owned(),
            name => format!("{name} {FLOOR}"),
        };
        let copy = |floor: &String| {
            let mut copy = with(
                entry,
                [("name", name.as_str().into()), ("floor", FLOOR.into())],
            );
            fill_in(&mut copy, floor);
            copy
        };
        Ok(Some(meant.into_iter().map(copy).collect()))
    }

    /// Refuses copies that would pass the limit of vertices, before they take the memory.
    fn count(&mut self, entry: &Value, copies: usize, at: &Key) -> Result<(), Fault> {
        self.added += size(entry) * (copies - 1);
        VERTICES.check(self.added).map_err(|limit| at.fault(limit))
    }
}

/// The numbers of a floor that repeats, or one more than may be.
fn numbers(repeat: &Repeat, entry: &Value, floor: &Key) -> Result<Vec<i64>, Fault> {
    let at = floor.field("repeat");
    if !text(entry, "name").is_some_and(|name| name.contains(NUMBER)) {
        let predicate = "have `{n}` in it for the floor's number, as in \"L{n}\", since it repeats";
        return Err(floor.field("name").must(predicate));
    } else if repeat.last < repeat.first {
        let predicate = format!("not be less than `first`, {}", repeat.first);
        return Err(at.field("last").must(predicate));
    } else if !(1.0..=100.0).contains(&repeat.height.abs()) {
        let predicate = "be from 1 to 100 m, or as much below 0 for floors that go down";
        return Err(at.field("height").must(predicate));
    }
    Ok((repeat.first..=repeat.last).take(FLOORS.most + 1).collect())
}

fn to_micrometre(metres: f64) -> Value {
    ((metres * 1e6).round() / 1e6).into()
}

pub(super) fn entries<'t>(table: &'t Table, kind: &str) -> &'t [Value] {
    let list = table.get(kind).and_then(Value::as_array);
    list.map_or(&[], Vec::as_slice)
}

fn text<'v>(entry: &'v Value, key: &str) -> Option<&'v str> {
    entry.get(key)?.as_str()
}

fn with(entry: &Value, keys: [(&str, Value); 2]) -> Value {
    let mut copy = entry.as_table().cloned().unwrap_or_default();
    copy.extend(keys.map(|(key, value)| (key.to_owned(), value)));
    copy.into()
}

/// Whether any text in a value holds a word.
pub fn mentions(value: &Value, word: &str) -> bool {
    match value {
        Value::String(text) => text.contains(word),
        Value::Array(items) => items.iter().any(|item| mentions(item, word)),
        Value::Table(keys) => keys.values().any(|item| mentions(item, word)),
        _ => false,
    }
}

fn fill_in(value: &mut Value, floor: &str) {
    match value {
        Value::String(text) => *text = text.replace(FLOOR, floor),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_in(item, floor)),
        Value::Table(keys) => keys.iter_mut().for_each(|(_, item)| fill_in(item, floor)),
        _ => {}
    }
}

/// About how many points a value holds.
fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() / 40,
        Value::Array(items) => 1 + items.iter().map(size).sum::<usize>(),
        Value::Table(keys) => keys.values().map(size).sum(),
        _ => 0,
    }
}
