//! A scenario and its map as they are being edited.

mod delete;
mod entries;
mod entry;
mod floors;
mod history;
mod names;
mod proposals;
mod references;
mod rename;
mod shapes;

pub use entry::{EntryId, File, LISTS, TABLES};
pub use floors::Floor;
pub(crate) use floors::number;
pub(crate) use proposals::Imported;
pub use proposals::Proposal;
pub(crate) use shapes::Role;

use crate::{
    Error, Key, Result, Step,
    files::Disk,
    text::{Text, descend},
};
use history::{History, next_revision};
use outflow_scenario::{NAMED_KINDS, RIVALS};
use std::{path::PathBuf, sync::Arc};
use toml::Value;

/// A scenario with its included map, its history, and what it knows of their files.
///
/// Each method that changes it is one step to undo, unless it is within a
/// [transaction](Self::transaction), and changes nothing if it fails.
pub struct Document {
    pub(crate) state: State,
    pub(crate) history: History,
    pub(crate) disk: Disk,
    /// Tells it from the other documents of the process.
    pub(crate) identity: u64,
    revision: u64,
    shape_files: Arc<shapes::Files>,
}

/// All that undo brings back.
#[derive(Clone)]
pub(crate) struct State {
    pub scenario: Text,
    /// Nothing if the scenario names no map, or one that cannot be read.
    pub map: Option<(PathBuf, Text)>,
    pub imported: Arc<Imported>,
}

impl Document {
    pub(crate) fn of(state: State, disk: Disk) -> Self {
        Self {
            state,
            history: History::default(),
            disk,
            identity: next_revision(),
            revision: next_revision(),
            shape_files: Arc::default(),
        }
    }

    /// A copy without the history, for another thread. It shares the text.
    pub(crate) fn snapshot(&self) -> Self {
        Self {
            identity: self.identity,
            revision: self.revision,
            shape_files: self.shape_files.clone(),
            ..Self::of(self.state.clone(), self.disk.clone())
        }
    }

    /// Rises with every change, undo and redo included. No two documents share one.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Gives it a new revision, as when a file that it names has changed.
    pub fn touch(&mut self) {
        self.revision = next_revision();
    }

    /// The text of one of its files, with `\n` for line ends.
    pub fn source(&self, file: File) -> Option<String> {
        self.file(file).map(Text::whole)
    }

    pub(crate) fn file(&self, file: File) -> Option<&Text> {
        match file {
            File::Scenario => Some(&self.state.scenario),
            File::Map => self.state.map.as_ref().map(|(_, text)| text),
        }
    }

    /// Only for a transaction, which notes the change.
    pub(crate) fn file_mut(&mut self, file: File) -> Result<&mut Text> {
        match (file, &mut self.state.map) {
            (File::Scenario, _) => Ok(&mut self.state.scenario),
            (File::Map, Some((_, text))) => Ok(text),
            (File::Map, None) => Err(Error::refused("the scenario has no map")),
        }
    }

    /// The entries of a kind as they are written, those of the map first.
    pub fn entries(&self, kind: &str) -> Vec<EntryId> {
        let kind = LISTS.into_iter().find(|known| *known == kind);
        let of = |file, kind| {
            let count = self.file(file).map_or(0, |text| text.count(kind));
            (0..count).map(move |index| EntryId { file, kind, index })
        };
        let both = |kind| of(File::Map, kind).chain(of(File::Scenario, kind));
        kind.into_iter().flat_map(both).collect()
    }

    /// The entries of all the [`LISTS`].
    pub fn all(&self) -> Vec<EntryId> {
        LISTS.iter().flat_map(|kind| self.entries(kind)).collect()
    }

    /// Whether it has this entry. It has all the [`TABLES`], written or not.
    pub fn contains(&self, id: EntryId) -> bool {
        match id.is_listed() {
            true => self
                .file(id.file)
                .is_some_and(|it| id.index < it.count(id.kind)),
            false => id == EntryId::TOP || TABLES.map(EntryId::table).contains(&id),
        }
    }

    /// The value at a key of an entry, if it is written. The empty key gives the whole entry.
    pub fn get(&self, id: EntryId, key: impl Into<Key>) -> Option<&Value> {
        let (text, key) = (self.file(id.file)?, key.into());
        match (id.kind, &key.0[..]) {
            ("", [Step::Field(first), rest @ ..]) => descend(text.top(first)?, rest),
            (kind, path) if id.is_listed() => descend(text.entry(kind, id.index)?, path),
            (kind, path) => descend(text.top(kind)?, path),
        }
    }

    pub(crate) fn get_str(&self, id: EntryId, key: impl Into<Key>) -> Option<&str> {
        self.get(id, key)?.as_str()
    }

    /// Gives a key a value, and makes the tables on the way to it. The index after a list's last
    /// adds an item. A new `name` [renames](Self::rename), and a population's `count` replaces its
    /// `density` and the like.
    pub fn set(&mut self, id: EntryId, key: impl Into<Key>, value: impl Into<Value>) -> Result {
        let (key, value) = (key.into(), value.into());
        if let Some(name) = value.as_str()
            && key == Key::top("name")
            && NAMED_KINDS.contains(&id.kind)
        {
            return self.rename(id, name);
        }
        self.transaction(&format!("Change {}", key.label()), |document| {
            document.change(id, &key, Some(&value))?;
            let is_key = |rival: &&str| id.kind == "population" && key == Key::top(rival);
            let rivals = RIVALS.into_iter().filter(|all| all.iter().any(is_key));
            let mut others = rivals.flatten().filter(|rival| !is_key(rival));
            others.try_for_each(|rival| document.put(id, &Key::top(rival), None))
        })
    }

    /// Takes a key out of an entry, or an item out of a list. A table that is left empty goes too.
    pub fn remove(&mut self, id: EntryId, key: impl Into<Key>) -> Result {
        let mut key = key.into();
        if key.0.is_empty() {
            return Err(Error::refused("an entry is deleted, not removed"));
        } else if self.get(id, &key).is_none() {
            return Ok(());
        }
        while let [outer @ .., Step::Field(_)] = &key.0[..]
            && matches!(outer.last(), Some(Step::Field(_)))
            && let Some(Value::Table(keys)) = self.get(id, Key(outer.to_vec()))
            && keys.len() == 1
        {
            key.0.pop();
        }
        let label = format!("Remove {}", key.label());
        self.transaction(&label, |document| document.change(id, &key, None))
    }

    /// Puts a value, and sees to what depends on it.
    fn change(&mut self, id: EntryId, key: &Key, value: Option<&Value>) -> Result {
        let put = |document: &mut Self| document.put(id, key, value);
        if id == EntryId::TOP && *key == Key::top("map") {
            put(self)?;
            self.change_map()
        } else if id.kind == "floor" && key.is_within(&Key::top("repeat")) {
            self.changing_repeat(id, put)
        } else if *key == Key::top("name") && NAMED_KINDS.contains(&id.kind) {
            self.keeping_references(id, put)
        } else {
            put(self)
        }
    }

    /// Changes one value and nothing else, within a transaction.
    pub(crate) fn put(&mut self, id: EntryId, key: &Key, value: Option<&Value>) -> Result {
        if !self.contains(id) {
            return Err(Error::refused(format!("that {} is gone", id.kind)));
        } else if self.get(id, key) == value {
            return Ok(());
        }
        self.file_mut(id.file)?.put(&id.path(key), value)
    }
}
