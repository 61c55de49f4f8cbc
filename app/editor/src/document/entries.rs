//! Adding and copying entries.

use super::{Document, EntryId, File, LISTS};
use crate::{Error, Key, Result};
use outflow_scenario::{FLOOR, MAP_KINDS, NAMED_KINDS, NUMBER};
use toml::{Table, Value};

impl Document {
    /// Adds an entry of one of the [`LISTS`], and names it if `keys` do not. A part of the building
    /// goes into the map, if there is one that has its floors.
    pub fn add(&mut self, kind: &str, keys: Table) -> Result<EntryId> {
        let known = LISTS.into_iter().find(|known| *known == kind);
        let kind = known.ok_or_else(|| Error::refused(format!("there is no `[[{kind}]]`")))?;
        let lacks_name = NAMED_KINDS.contains(&kind) && !keys.contains_key("name");
        let name = lacks_name.then(|| ("name".to_owned(), self.free_name(kind, kind).into()));
        let keys = Table::from_iter(name.into_iter().chain(keys));
        self.transaction(&format!("Add {kind}"), |document| {
            document.append(document.file_for(kind, &keys), kind, &keys, None)
        })
    }

    /// Adds a copy of an entry, in its file and under a name of its own.
    pub fn duplicate(&mut self, id: EntryId) -> Result<EntryId> {
        let keys = self.get(id, "").and_then(Value::as_table).cloned();
        let keys = keys.filter(|_| id.is_listed());
        let keys = keys.ok_or_else(|| Error::refused("only an entry can be copied"))?;
        let (name, lines) = (self.name_for_copy(id), self.lines_of(id));
        self.transaction(&format!("Copy {}", id.kind), |document| {
            let copy = document.append(id.file, id.kind, &keys, lines)?;
            if NAMED_KINDS.contains(&id.kind) {
                document.put(copy, &Key::top("name"), Some(&name.into()))?;
            }
            Ok(copy)
        })
    }

    fn name_for_copy(&self, id: EntryId) -> String {
        let name = self.name(id);
        match name.contains(NUMBER) || name.contains(FLOOR) {
            // In front, so that the patterns that mean the one do not mean the other.
            true => {
                let taken = self.taken_names(id.kind);
                let mut names = (1..).map(|number| format!("copy {number} of {name}"));
                names.find(|it| !taken.contains(it)).unwrap_or_default()
            }
            false => {
                let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
                self.free_name(id.kind, stem.strip_suffix([' ', '-']).unwrap_or(&name))
            }
        }
    }

    /// An entry as it is written, from its header on.
    pub(super) fn lines_of(&self, id: EntryId) -> Option<String> {
        let text = self.file(id.file)?;
        let lines = text.parts()[text.own_part(id.kind, id.index)?]
            .text
            .split_inclusive('\n');
        Some(lines.skip_while(|it| !it.trim().starts_with('[')).collect())
    }

    pub(super) fn append(
        &mut self,
        file: File,
        kind: &'static str,
        keys: &Table,
        lines: Option<String>,
    ) -> Result<EntryId> {
        let index = self.file_mut(file)?.count(kind);
        let id = EntryId { file, kind, index };
        self.pin_names_from(id)?;
        if kind == "floor" {
            self.pin_to_only_floor()?;
        }
        self.file_mut(file)?.append(kind, keys, lines)?;
        Ok(id)
    }

    /// A map must stand by itself, so it cannot name a floor that only the scenario has.
    fn file_for(&self, kind: &str, keys: &Table) -> File {
        let entry = Value::from(keys.clone());
        let mut own = self
            .floors()
            .into_iter()
            .filter(|it| it.id.file == File::Scenario);
        let is_on_own = own.any(|floor| super::floors::is_on(kind, &entry, &floor.name));
        match self.state.map.is_some() && MAP_KINDS.contains(&kind) && !is_on_own {
            true => File::Map,
            false => File::Scenario,
        }
    }
}
