//! What entries are called, as they are written and in the building that they make.

use super::{Document, EntryId, Floor};
use crate::{Key, Result};
use outflow_building::fits;
use outflow_scenario::{FLOOR, NAMED_KINDS, ON_FLOORS, mentions};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The kinds whose names must all differ. Floors and stairs share theirs too.
const GATES: [&str; 5] = ["exit", "door", "stair", "stairwell", "lift"];

/// Something that has a name, told by what stays the same when it is renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Named {
    /// The door of a stairwell is a door, and the bank of a lift is a `bank`.
    pub kind: &'static str,
    pub entry: EntryId,
    /// For one of several copies: its floor's entry, and which of that entry's floors it is.
    floor: Option<(EntryId, usize)>,
}

/// The name of every floor, copy, and door or exit of a stairwell.
pub(crate) type Names = BTreeMap<Named, String>;

/// Those of some kinds, found without looking at the rest.
pub(super) fn of_kinds<'a>(
    names: &'a Names,
    kinds: &'static [&'static str],
) -> impl Iterator<Item = (&'a Named, &'a String)> {
    kinds.iter().flat_map(|&kind| {
        let entry = EntryId {
            file: super::File::Map,
            ..EntryId::TOP
        };
        let first = Named {
            kind,
            entry,
            floor: None,
        };
        names
            .range(first..)
            .take_while(move |(named, _)| named.kind == kind)
    })
}

impl Document {
    /// An entry's name as it is written, or else its kind and number, as in `exit 2`.
    pub fn name(&self, id: EntryId) -> String {
        let written = self.get_str(id, "name").filter(|_| id.is_listed());
        written.map_or_else(|| self.numbered(id), str::to_owned)
    }

    fn numbered(&self, id: EntryId) -> String {
        let map = self
            .file(super::File::Map)
            .filter(|_| id.file == super::File::Scenario);
        let number = map.map_or(0, |map| map.count(id.kind)) + id.index + 1;
        match id.kind {
            "" => "scenario".to_owned(),
            kind if id.is_listed() => format!("{kind} {number}"),
            kind => kind.to_owned(),
        }
    }

    /// The entry of a kind that has a name, or that makes the floor or the copy that has it.
    pub fn find(&self, kind: &str, name: &str) -> Option<EntryId> {
        let written = (self.entries(kind).into_iter()).find(|&id| self.name(id) == name);
        let is_meant = |(named, own): &(Named, String)| named.entry.kind == kind && own == name;
        written.or_else(|| Some(self.names().into_iter().find(is_meant)?.0.entry))
    }

    /// `stem` and the lowest number that makes a name which a new entry of a kind may have.
    pub fn free_name(&self, kind: &str, stem: &str) -> String {
        let taken = self.taken_names(kind);
        let first = if taken.contains(stem) { 2 } else { 1 };
        let mut names = (first..).map(|number| format!("{stem} {number}"));
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// The names that an entry of a kind cannot be given.
    pub(super) fn taken_names(&self, kind: &str) -> HashSet<String> {
        self.names_beside(kind, None)
    }

    /// The same, leaving out those of one entry.
    pub(super) fn names_beside(&self, kind: &str, own: Option<EntryId>) -> HashSet<String> {
        let share = |kinds: &[&str], other| kinds.contains(&kind) && kinds.contains(&other);
        let clashes =
            |other| other == kind || share(&GATES, other) || share(&["floor", "stair"], other);
        let made = self.names().into_iter();
        let made = made.filter(|(named, _)| clashes(named.kind) && Some(named.entry) != own);
        let written = self.entries(kind).into_iter().filter(|&id| Some(id) != own);
        (made
            .map(|(_, name)| name)
            .chain(written.map(|id| self.name(id))))
        .collect()
    }

    pub(crate) fn names(&self) -> Names {
        self.names_without(&BTreeSet::new())
    }

    /// The names that would be left if some entries were gone.
    pub(super) fn names_without(&self, gone: &BTreeSet<EntryId>) -> Names {
        let left = |kind| {
            self.entries(kind)
                .into_iter()
                .filter(|id| !gone.contains(id))
        };
        let floors = left("floor").flat_map(|id| self.floors_of_entry(id).into_iter().enumerate());
        let floors: Vec<(usize, Floor)> = floors.collect();
        let mut names = Names::new();
        for entry in NAMED_KINDS.into_iter().flat_map(left) {
            let (kind, name) = (entry.kind, self.name(entry));
            let mut add = |kind, floor: Option<&(usize, Floor)>, name| {
                let floor = floor.map(|(ordinal, floor)| (floor.id, *ordinal));
                names.insert(Named { kind, entry, floor }, name);
            };
            let own = floors.iter().filter(|(_, floor)| match kind {
                "floor" => floor.id == entry,
                _ => self.is_on(entry, &floor.name),
            });
            match (kind, self.name_of_copies(entry, &floors)) {
                ("floor", _) => own.for_each(|floor| add(kind, Some(floor), floor.1.name.clone())),
                (_, Some(name)) => {
                    own.for_each(|floor| {
                        add(kind, Some(floor), name.replace(FLOOR, &floor.1.name))
                    });
                }
                ("stairwell", None) => {
                    own.for_each(|floor| {
                        add("door", Some(floor), format!("{name} {}", floor.1.name))
                    });
                    if self.get(entry, "exit_width").is_some() {
                        add("exit", None, format!("{name} exit"));
                    }
                    add(kind, None, name);
                }
                (_, None) => {
                    if let Some(bank) = self.get_str(entry, "bank") {
                        add("bank", None, bank.to_owned());
                    }
                    add(kind, None, name);
                }
            }
        }
        names
    }

    /// With `{floor}` in it, if the entry stands for one on each of some floors.
    fn name_of_copies(&self, id: EntryId, floors: &[(usize, Floor)]) -> Option<String> {
        let pattern = self
            .get_str(id, "floor")
            .filter(|_| ON_FLOORS.contains(&id.kind))?;
        let name = self.name(id);
        if name.contains(FLOOR) {
            return Some(name);
        }
        let is_several = pattern.contains('*') && floors.iter().all(|it| it.1.name != pattern);
        let is_copied =
            is_several && (id.kind != "population" || mentions(self.get(id, "")?, FLOOR));
        is_copied.then(|| format!("{name} {FLOOR}"))
    }

    /// Entries without a name go by their number. This writes it down for those from `first` on,
    /// before their numbers change.
    pub(super) fn pin_names_from(&mut self, first: EntryId) -> Result {
        let entries = self.entries(first.kind).into_iter();
        for id in entries.filter(|id| *id >= first && NAMED_KINDS.contains(&id.kind)) {
            if self.get(id, "name").is_none() {
                self.put(id, &Key::top("name"), Some(&self.name(id).into()))?;
            }
        }
        Ok(())
    }
}

/// Whether a name is one that a reference may mean, on any floor.
pub(super) fn means(reference: &str, name: &str) -> bool {
    match reference.contains(FLOOR) {
        true => fits(&reference.replace(FLOOR, "*"), name),
        false => fits(reference, name),
    }
}
