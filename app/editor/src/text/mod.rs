//! The text of one TOML file, in parts that are TOML by themselves: the head, each entry, each table
//! and each loose comment. An edit parses only its own part, and versions share all the others.

mod edit;
mod lines;
mod split;

use crate::{Error, LISTS, Result, Step, TABLES};
use outflow_scenario::Source;
use std::{collections::HashMap, path::Path, sync::Arc};
use toml::{Table, Value};

/// Whole lines, with the blank ones and the comments above them.
pub(crate) struct Part {
    pub text: String,
    pub table: Table,
}

impl Part {
    pub fn new(text: String) -> Result<Arc<Self>> {
        let table = Source::new(Path::new("the new value"), text.clone()).table()?;
        Ok(Arc::new(Self { text, table }))
    }

    /// With the value at a path from its own top replaced, added or removed.
    pub fn with(&self, path: &[Step], value: Option<&Value>) -> Result<Arc<Self>> {
        Self::new(edit::edited(self, path, value)?)
    }

    /// Its top-level keys, each with its number of entries.
    fn outline(&self) -> impl Iterator<Item = (&String, usize)> {
        let entries = |value: &Value| value.as_array().map_or(0, Vec::len);
        (self.table.iter()).map(move |(key, value)| (key, entries(value)))
    }
}

/// The parts that hold one top-level key.
#[derive(Default)]
struct Holders {
    last: usize,
    /// For each entry, its part and its index in that.
    entries: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(crate) struct Text {
    /// The first is the head, with the keys that come before any header.
    parts: Vec<Arc<Part>>,
    holders: Arc<HashMap<String, Holders>>,
    lacks_last_newline: bool,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        let length = |text: &Self| text.parts.iter().map(|it| it.text.len()).sum::<usize>();
        self.is_shared_with(other) || length(self) == length(other) && self.whole() == other.whole()
    }
}

impl Text {
    /// `path` names it in errors.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let source = Source::new(path, text);
        source.table()?;
        let mut text = source.text;
        let lacks_last_newline = !text.is_empty() && !text.ends_with('\n');
        text.extend(lacks_last_newline.then_some('\n'));
        let parts = split::parts(&text)?.into_iter();
        let parts = parts.map(|part| Part::new(part.to_owned()));
        let mut text = Self {
            parts: parts.collect::<Result<_>>()?,
            holders: Arc::default(),
            lacks_last_newline,
        };
        text.find_holders();
        Ok(text)
    }

    pub fn whole(&self) -> String {
        let mut whole = String::from_iter(self.parts.iter().map(|part| &*part.text));
        if self.lacks_last_newline {
            whole.pop();
        }
        whole
    }

    /// Whether they have the very same parts.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        let mut pairs = self.parts.iter().zip(&other.parts);
        self.parts.len() == other.parts.len()
            && self.lacks_last_newline == other.lacks_last_newline
            && pairs.all(|(own, other)| Arc::ptr_eq(own, other))
    }

    pub fn parts(&self) -> &[Arc<Part>] {
        &self.parts
    }

    fn find_holders(&mut self) {
        let mut all = HashMap::<_, Holders>::new();
        for (at, part) in self.parts.iter().enumerate() {
            for (key, entries) in part.outline() {
                let holders = all.entry(key.clone()).or_default();
                holders.last = at;
                (holders.entries).extend((0..entries).map(|index| (at, index)));
            }
        }
        self.holders = Arc::new(all);
    }

    /// How many entries of a kind it has.
    pub fn count(&self, kind: &str) -> usize {
        self.holders.get(kind).map_or(0, |it| it.entries.len())
    }

    /// The part that holds an entry, and the entry's index in that.
    pub fn holder(&self, kind: &str, index: usize) -> Option<(usize, usize)> {
        self.holders.get(kind)?.entries.get(index).copied()
    }

    pub fn entry(&self, kind: &str, index: usize) -> Option<&Value> {
        let (part, index) = self.holder(kind, index)?;
        self.parts[part].table.get(kind)?.get(index)
    }

    /// A top-level value that is no list of entries.
    pub fn top(&self, key: &str) -> Option<&Value> {
        self.parts[self.holders.get(key)?.last].table.get(key)
    }

    /// The part of an entry that shares it with nothing else.
    pub fn own_part(&self, kind: &str, index: usize) -> Option<usize> {
        let (part, _) = self.holder(kind, index)?;
        let sizes = self.parts[part].outline().map(|(_, entries)| entries);
        (part > 0 && sizes.eq([1])).then_some(part)
    }

    /// Replaces, adds or removes the value at a path from the top.
    pub fn put(&mut self, path: &[Step], value: Option<&Value>) -> Result {
        let (mut path, gone) = (path.to_vec(), || Error::refused("there is no such entry"));
        let part = match &mut path[..] {
            [Step::Field(kind), Step::Index(index), ..] => {
                let (part, own) = self.holder(kind, *index).ok_or_else(gone)?;
                *index = own;
                part
            }
            [Step::Field(key), ..] if self.holders.contains_key(key) => self.holders[key].last,
            _ if value.is_none() => return Ok(()),
            [Step::Field(key), _, ..] => self.insert(key, format!("[{}]\n", edit::key(key)))?,
            [Step::Field(_)] => 0,
            _ => return Err(gone()),
        };
        self.replace(part, self.parts[part].with(&path, value)?);
        Ok(())
    }

    pub fn replace(&mut self, at: usize, part: Arc<Part>) {
        let is_alike = part.outline().eq(self.parts[at].outline());
        if part.text != self.parts[at].text {
            self.parts[at] = part;
        }
        if !is_alike {
            self.find_holders();
        }
    }

    /// Puts lines after the last entry of a kind, or else where the reference has that kind.
    /// Gives their part.
    pub fn insert(&mut self, kind: &str, lines: String) -> Result<usize> {
        let last = |kind: &str| Some(self.holders.get(kind)?.last);
        let earlier = TABLES.iter().chain(&LISTS).take_while(|own| **own != kind);
        let after = last(kind).or_else(|| earlier.filter_map(|own| last(own)).max());
        let at = after.unwrap_or(0) + 1;
        let gap = if at == 1 && self.parts[0].text.is_empty() {
            ""
        } else {
            "\n"
        };
        self.parts.insert(at, Part::new(format!("{gap}{lines}"))?);
        self.find_holders();
        Ok(at)
    }

    /// Adds an entry as the last of its kind. `lines` are the way to write it, if it matters.
    pub fn append(&mut self, kind: &str, keys: &Table, lines: Option<String>) -> Result {
        match self.top(kind) {
            // As in `exit = [{ … }]`.
            Some(Value::Array(listed)) if self.holders[kind].last == 0 => {
                let path = [Step::Field(kind.into()), Step::Index(listed.len())];
                let part = self.parts[0].with(&path, Some(&keys.clone().into()))?;
                self.replace(0, part);
                Ok(())
            }
            Some(Value::Array(_)) | None => {
                let lines = lines.unwrap_or_else(|| edit::entry(kind, keys));
                self.insert(kind, lines).map(drop)
            }
            Some(_) => Err(Error::refused(format!(
                "the file has `[{kind}]` where it needs `[[{kind}]]`: mend that in a text editor"
            ))),
        }
    }

    /// Deletes entries with the comments directly above them. `indices` rise.
    pub fn delete(&mut self, kind: &str, indices: &[usize]) -> Result {
        let mut parts = self.parts.clone();
        for &index in indices.iter().rev() {
            match (self.own_part(kind, index), self.holder(kind, index)) {
                (Some(part), _) => drop(parts.remove(part)),
                (None, Some((part, own))) => {
                    let path = [Step::Field(kind.into()), Step::Index(own)];
                    parts[part] = parts[part].with(&path, None)?;
                }
                (None, None) => {}
            }
        }
        self.parts = parts;
        self.find_holders();
        Ok(())
    }

    /// Takes out a part other than the head.
    pub fn remove_part(&mut self, at: usize) {
        self.parts.remove(at);
        self.find_holders();
    }
}

/// The value at a path within another.
pub(crate) fn descend<'v>(value: &'v Value, path: &[Step]) -> Option<&'v Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Field(field) => value.get(field),
        Step::Index(index) => value.get(index),
    })
}
