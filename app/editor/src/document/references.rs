//! The keys by which one entry names another.

use super::{
    Document, EntryId,
    names::{Named, Names, means, of_kinds},
};
use crate::{Key, Step};
use toml::Value;

/// What becomes of an entry when all that one of its keys names is deleted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orphan {
    /// It has no meaning any more.
    Deleted,
    /// It means the same without the key.
    LosesKey,
    /// Without the key it would mean something else, so the check leads the user to it.
    Kept,
}

type Kinds = &'static [&'static str];

const FLOOR: Kinds = &["floor"];
const SURFACE: Kinds = &["floor", "stair"];
const EXIT: Kinds = &["exit"];
const GATE: Kinds = &["exit", "door", "stair", "stairwell", "lift", "bank"];

/// The kind of entry, its key, the kinds that the key may name, and what deleting those does.
/// A key leads through lists.
#[rustfmt::skip]
const RULES: [(&str, &str, Kinds, Orphan); 37] = [
    ("exit",       "floor",          FLOOR,           Orphan::Deleted),
    ("door",       "floor",          FLOOR,           Orphan::Deleted),
    ("room",       "floor",          FLOOR,           Orphan::Deleted),
    ("place",      "floor",          FLOOR,           Orphan::Deleted),
    ("hazard",     "floor",          SURFACE,         Orphan::Deleted),
    ("gauge",      "floor",          SURFACE,         Orphan::Deleted),
    ("sign",       "floor",          FLOOR,           Orphan::Deleted),
    ("sign",       "exit",           EXIT,            Orphan::Deleted),
    ("underlay",   "floor",          FLOOR,           Orphan::Deleted),
    ("stair",      "bottom.floor",   FLOOR,           Orphan::Deleted),
    ("stair",      "top.floor",      FLOOR,           Orphan::Deleted),
    ("stairwell",  "floors",         FLOOR,           Orphan::Deleted),
    ("stairwell",  "closed",         FLOOR,           Orphan::LosesKey),
    ("stairwell",  "exit_floor",     FLOOR,           Orphan::Kept),
    ("lift",       "floors",         FLOOR,           Orphan::Deleted),
    ("lift",       "priority",       FLOOR,           Orphan::LosesKey),
    ("lift",       "discharge",      FLOOR,           Orphan::Kept),
    ("alarm",      "floors",         FLOOR,           Orphan::LosesKey),
    ("alarm",      "rooms",          &["room"],       Orphan::LosesKey),
    ("event",      "close",          GATE,            Orphan::Deleted),
    ("event",      "open",           GATE,            Orphan::Deleted),
    ("event",      "stop",           &["stair"],      Orphan::Deleted),
    ("type",       "extends",        &["type"],       Orphan::Kept),
    ("population", "floor",          FLOOR,           Orphan::Deleted),
    ("population", "goal_floor",     FLOOR,           Orphan::Kept),
    ("population", "rooms",          &["room"],       Orphan::Kept),
    ("population", "exits",          EXIT,            Orphan::Kept),
    ("population", "familiar_exits", EXIT,            Orphan::Kept),
    ("population", "via",            GATE,            Orphan::Kept),
    ("population", "avoid",          GATE,            Orphan::LosesKey),
    ("population", "assists",        &["population"], Orphan::Kept),
    ("population", "type",           &["type"],       Orphan::Kept),
    ("population", "journey",        &["place", "door", "exit"], Orphan::Kept),
    ("population", "journey.floor",  FLOOR,           Orphan::Kept),
    ("population", "journey.place",  &["place"],      Orphan::Kept),
    ("population", "journey.door",   &["door"],       Orphan::Kept),
    ("population", "journey.exit",   EXIT,            Orphan::Kept),
];

/// A name or a pattern in an entry.
pub(super) struct Reference {
    pub entry: EntryId,
    pub key: Key,
    pub text: String,
    pub kinds: Kinds,
    pub orphan: Orphan,
}

impl Reference {
    /// What a text in its place would mean.
    pub fn meant<'a>(
        &'a self,
        text: &'a str,
        names: &'a Names,
    ) -> impl Iterator<Item = Named> + 'a {
        let meant = of_kinds(names, self.kinds).filter(move |(_, name)| means(text, name));
        meant.map(|(named, _)| *named)
    }

    pub fn means_any(&self, names: &Names) -> bool {
        self.meant(&self.text, names).next().is_some()
    }

    /// The key of the set of names that it is one of, and its index. A journey is no set.
    pub fn list(&self) -> Option<(Key, usize)> {
        match &self.key.0[..] {
            [Step::Field(list), Step::Index(index)] if list != "journey" => {
                Some((Key::top(list), *index))
            }
            _ => None,
        }
    }

    /// The floor or stairwell among `owners` whose name it starts with. Rooms, doorways, flights
    /// and landings that no entry names are called so, as in `ground room 3`.
    pub fn owner<'a>(&self, owners: &'a Names, all: &Names) -> Option<(&'a Named, &'a String)> {
        let owns = |(named, name): &(&Named, &String)| {
            let rest = self.text.strip_prefix(*name).unwrap_or_default();
            let parts: &[_] = match named.kind {
                "floor" => &[" room ", " doorway "],
                _ => &[" "],
            };
            parts.iter().any(|part| rest.starts_with(part))
        };
        of_kinds(owners, &["floor", "stairwell"])
            .find(owns)
            .filter(|_| !self.means_any(all))
    }
}

impl Document {
    /// Those of one list follow each other, in its order.
    pub(super) fn references(&self) -> Vec<Reference> {
        let mut references = Vec::new();
        for (kind, key, kinds, orphan) in RULES {
            let path = Vec::from_iter(key.split('.'));
            for entry in self.entries(kind) {
                let mut found = |key, text: &str| {
                    let text = text.to_owned();
                    references.push(Reference {
                        entry,
                        key,
                        text,
                        kinds,
                        orphan,
                    });
                };
                texts(self.get(entry, ""), Key::default(), &path, &mut found);
            }
        }
        references
    }

    /// The names that a key may say, if it names other entries.
    pub(crate) fn nameable(&self, id: EntryId, key: &Key) -> Vec<String> {
        let label = key.label();
        let Some(rule) = RULES.iter().find(|it| it.0 == id.kind && it.1 == label) else {
            return Vec::new();
        };
        let names = self.names().into_iter();
        let names = names.filter(|(named, _)| rule.2.contains(&named.kind) && named.entry != id);
        let mut names = Vec::from_iter(names.map(|(_, name)| name));
        names.dedup();
        names
    }
}

fn texts(value: Option<&Value>, at: Key, path: &[&str], found: &mut impl FnMut(Key, &str)) {
    match (value, path) {
        (Some(Value::String(text)), []) => found(at, text),
        (Some(Value::Array(items)), _) => {
            for (index, item) in items.iter().enumerate() {
                texts(Some(item), at.index(index), path, found);
            }
        }
        (Some(Value::Table(keys)), [field, rest @ ..]) if keys.contains_key(*field) => {
            texts(keys.get(*field), at.field(field), rest, found);
        }
        _ => {}
    }
}
