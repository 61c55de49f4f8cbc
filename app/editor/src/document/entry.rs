//! Which entry, and in which file.

use crate::{Key, Step};

/// The tables of which a scenario has one, in the order in which new ones are written.
pub const TABLES: [&str; 6] = [
    "report",
    "simulation",
    "model",
    "fire",
    "tenability",
    "behaviour",
];

/// The kinds of entry of which it may have many, in that order too.
pub const LISTS: [&str; 16] = [
    "floor",
    "room",
    "exit",
    "door",
    "stair",
    "stairwell",
    "lift",
    "place",
    "sign",
    "gauge",
    "hazard",
    "type",
    "population",
    "alarm",
    "event",
    "underlay",
];

/// One of the two files of a document, in the order in which their entries count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum File {
    /// The one that the scenario includes with `map`.
    Map,
    /// The one that was opened, even if that is a bare map.
    Scenario,
}

/// An entry such as an exit, or one of the [`TABLES`]. It stays valid until an earlier entry of its
/// kind and file is deleted, or comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId {
    /// Where it is written.
    pub file: File,
    /// One of [`LISTS`] or [`TABLES`]; empty for [`Self::TOP`].
    pub kind: &'static str,
    /// Its place among those of its kind in its file, from 0.
    pub index: usize,
}

impl EntryId {
    /// The keys before any table: `name` and `map`.
    pub const TOP: Self = Self::table("");

    /// One of the [`TABLES`], whether the file has it yet or not.
    pub const fn table(kind: &'static str) -> Self {
        Self {
            file: File::Scenario,
            kind,
            index: 0,
        }
    }

    /// Whether its kind is one of the [`LISTS`].
    pub fn is_listed(self) -> bool {
        LISTS.contains(&self.kind)
    }

    /// The path from the top of its file to one of its keys.
    pub(crate) fn path(self, key: &Key) -> Vec<Step> {
        let kind = (!self.kind.is_empty()).then(|| Step::Field(self.kind.into()));
        let index = self.is_listed().then_some(Step::Index(self.index));
        (kind.into_iter().chain(index).chain(key.0.clone())).collect()
    }

    /// The entry that a path from the top of a file leads into, and the rest of the path.
    pub(crate) fn of_path(file: File, path: &[Step]) -> (Self, Key) {
        let known = |kinds: &[&'static str]| {
            let is_first = |kind: &&str| matches!(path, [Step::Field(own), ..] if own == kind);
            kinds.iter().copied().find(is_first)
        };
        let (kind, index, rest) = match (known(&LISTS), known(&TABLES), path) {
            (Some(kind), _, [_, Step::Index(index), rest @ ..]) => (kind, *index, rest),
            (_, Some(kind), [_, rest @ ..]) => (kind, 0, rest),
            _ => ("", 0, path),
        };
        (Self { file, kind, index }, Key(rest.to_vec()))
    }
}
