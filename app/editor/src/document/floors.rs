//! The floors, and what is on which.

use super::{Document, EntryId};
use crate::{Key, Result};
use outflow_building::fits;
use outflow_scenario::{NUMBER, ON_FLOORS, limits::FLOORS};
use toml::Value;

/// A floor of the building. Those that repeat share their entry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// The entry that it is written as.
    pub id: EntryId,
    /// Its own name, with its number in place of `{n}`.
    pub name: String,
    /// Metres.
    pub elevation: f64,
}

pub(crate) fn number(value: &Value) -> Option<f64> {
    (value.as_float()).or(value.as_integer().map(|whole| whole as f64))
}

/// Whether an entry other than a floor is on one, or stops at it.
pub(super) fn is_on(kind: &str, entry: &Value, floor: &str) -> bool {
    let means = |pattern: &Value| pattern.as_str().is_some_and(|it| fits(it, floor));
    let end = |end| entry.get(end).and_then(|it| it.get("floor"));
    match kind {
        "stair" => ["bottom", "top"].into_iter().filter_map(end).any(means),
        _ if ON_FLOORS.contains(&kind) || kind == "underlay" => {
            entry.get("floor").is_none_or(means)
        }
        _ => (entry.get("floors").and_then(Value::as_array)).is_some_and(|it| it.iter().any(means)),
    }
}

impl Document {
    /// Every floor in the order of the files, with one for each number of those that repeat.
    pub fn floors(&self) -> Vec<Floor> {
        let entries = self.entries("floor").into_iter();
        entries.flat_map(|id| self.floors_of_entry(id)).collect()
    }

    pub(super) fn floors_of_entry(&self, id: EntryId) -> Vec<Floor> {
        let (name, lowest) = (self.name(id), self.get(id, "elevation").and_then(number));
        let floor = |name, rise: f64| Floor {
            id,
            name,
            elevation: ((lowest.unwrap_or(0.0) + rise) * 1e6).round() / 1e6,
        };
        let Some((numbers, height)) = self.repeat(id) else {
            return vec![floor(name, 0.0)];
        };
        let copy = |(number, above): (i64, u32)| {
            floor(
                name.replace(NUMBER, &number.to_string()),
                height * f64::from(above),
            )
        };
        numbers.zip(0..).take(FLOORS.most).map(copy).collect()
    }

    fn repeat(&self, id: EntryId) -> Option<(std::ops::RangeInclusive<i64>, f64)> {
        let repeat = self.get(id, "repeat")?;
        let numbers = repeat.get("first")?.as_integer()?..=repeat.get("last")?.as_integer()?;
        let is_sound = !numbers.is_empty() && self.name(id).contains(NUMBER);
        is_sound.then_some((numbers, number(repeat.get("height")?)?))
    }

    /// Whether an entry is the floor of this name, is on it, or has an end or a door on it.
    pub fn is_on(&self, id: EntryId, floor: &str) -> bool {
        match id.kind {
            "floor" => self.floors_of_entry(id).iter().any(|own| own.name == floor),
            kind => self.get(id, "").is_some_and(|it| is_on(kind, it, floor)),
        }
    }

    /// What `floor` must say to mean all of a floor's entry: its name, or as in `L*` if it repeats.
    /// Other floors' names may fit that too.
    pub fn floor_pattern(&self, floor: EntryId) -> String {
        match self.repeat(floor) {
            Some(_) => self.name(floor).replace(NUMBER, "*"),
            None => self.name(floor),
        }
    }

    /// Writes `floor` where it went without saying, before there are more floors.
    pub(super) fn pin_to_only_floor(&mut self) -> Result {
        match &self.floors()[..] {
            [only] => self.pin_to(&only.name),
            _ => Ok(()),
        }
    }

    fn pin_to(&mut self, floor: &str) -> Result {
        for id in self.without_floor() {
            self.put(id, &Key::top("floor"), Some(&floor.into()))?;
        }
        Ok(())
    }

    /// The entries that could name their floor, and do not.
    pub(super) fn without_floor(&self) -> Vec<EntryId> {
        let entries = ON_FLOORS.iter().flat_map(|kind| self.entries(kind));
        entries
            .filter(|&id| self.get(id, "floor").is_none())
            .collect()
    }

    /// When a floor starts or stops repeating, what was on it stays on its first.
    pub(super) fn changing_repeat(
        &mut self,
        id: EntryId,
        change: impl Fn(&mut Self) -> Result,
    ) -> Result {
        let mut after = self.snapshot();
        change(&mut after)?;
        if after.floors().len() > 1 {
            self.pin_to_only_floor()?;
        }
        match self.repeat(id).is_some() == after.repeat(id).is_some() {
            true => change(self),
            false => self.keeping_references(id, change),
        }
    }
}
