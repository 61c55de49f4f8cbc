//! Which file or override each value came from.

use super::copies::Written;
use crate::{
    Error,
    error::{Place, Source},
    key::{Key, Step},
};
use outflow_building::Problem;
use std::path::Path;
use toml::de::{DeTable, DeValue};

#[derive(Default)]
pub(crate) struct Origins {
    main: Source,
    /// If that was translated, the byte at which each population and its type were written.
    translated: Option<Vec<usize>>,
    /// The map, and how many entries of each kind it gave.
    map: Option<(Source, Vec<(String, usize)>)>,
    /// For each kind whose entries have been copied, where each came from.
    copies: Vec<(&'static str, Vec<Written>)>,
    overrides: Vec<(Key, String)>,
    /// Lists that came from a table, with the byte at which each row starts.
    tables: Vec<(Key, Source, Vec<usize>)>,
    /// Lists whose items may each hold several shapes, with the running total after each item.
    flattened: Vec<(Key, Vec<usize>)>,
    /// How many of the setup's types come before the scenario's own.
    pub(crate) built_in_types: usize,
}

impl Origins {
    pub(super) fn new(main: Source, translated: Option<Vec<usize>>) -> Self {
        Self {
            main,
            translated,
            ..Self::default()
        }
    }

    pub(crate) fn main(&self) -> &Source {
        &self.main
    }

    pub(super) fn joined(&mut self, map: Source, counts: Vec<(String, usize)>) {
        self.map = Some((map, counts));
    }

    pub(super) fn overridden(&mut self, keys: Vec<Key>, text: &str) {
        self.overrides
            .extend(keys.into_iter().map(|key| (key, text.to_owned())));
    }

    /// From now on, keys count the entries with their copies written out.
    pub(super) fn copied(&mut self, copies: Vec<(&'static str, Vec<Written>)>) {
        self.copies = copies;
        for (key, text) in std::mem::take(&mut self.overrides) {
            let Some((all, written)) = self.entries(&key) else {
                self.overrides.push((key, text));
                continue;
            };
            let own = (0..all.len()).filter(|&index| all[index].index == written);
            self.overridden(own.map(|index| key.in_entry(index)).collect(), &text);
        }
    }

    /// Where the entries of a key's kind came from, and the index of its own.
    fn entries(&self, key: &Key) -> Option<(&[Written], usize)> {
        let (kind, index) = key.entry()?;
        Some((&self.copies.iter().find(|it| it.0 == kind)?.1, index))
    }

    /// The key in the entry that was written.
    pub(super) fn written(&self, key: &Key) -> Key {
        let written = self.entries(key).and_then(|(all, index)| all.get(index));
        written.map_or_else(|| key.clone(), |written| key.in_entry(written.index))
    }

    pub(super) fn is_copy(&self, entry: &Key) -> bool {
        (self.entries(entry)).is_some_and(|(all, index)| all[index].is_copy)
    }

    /// Whether this override has given an entry a value.
    pub(super) fn is_set_by(&self, entry: &Key, text: &str) -> bool {
        (self.overrides.iter()).any(|set| set.1 == text && set.0.is_within(entry))
    }

    pub(crate) fn tabulated(&mut self, key: Key, source: Source, rows: Vec<usize>) {
        self.tables.push((key, source, rows));
    }

    pub(crate) fn flattened(&mut self, key: Key, totals: Vec<usize>) {
        self.flattened.push((key, totals));
    }

    /// Whether an override gave the value at this key, or a part of it.
    pub(crate) fn is_set(&self, key: &Key) -> bool {
        let mut overrides = self.overrides.iter();
        overrides.any(|(set, _)| key.is_within(set) || set.is_within(key))
    }

    /// The folder that a path at this key is relative to.
    pub(super) fn folder(&self, key: &Key) -> &Path {
        let folder = self.file(key).0.path.parent();
        folder
            .filter(|_| !self.is_set(key))
            .unwrap_or(Path::new(""))
    }

    /// The file that holds a key, and the key within that file.
    fn file(&self, key: &Key) -> (&Source, Key) {
        let key = &self.written(key);
        let (Some((map, counts)), Some((kind, index))) = (&self.map, key.entry()) else {
            return (&self.main, key.clone());
        };
        let from_map = counts.iter().find(|(known, _)| known == kind);
        let Some(own) = index.checked_sub(from_map.map_or(0, |(_, count)| *count)) else {
            return (map, key.clone());
        };
        (&self.main, key.in_entry(own))
    }

    pub(crate) fn locate(&self, problem: &Problem) -> Error {
        let mut key = Key::of_problem(problem, self.built_in_types);
        if let Some((_, totals)) = self.flattened.iter().find(|(list, _)| key.is_within(list))
            && let Some(Step::Index(shape)) = key.0.last_mut()
        {
            *shape = totals.partition_point(|total| *total <= *shape);
        }
        self.error(&key, &problem.message)
    }

    pub(crate) fn place(&self, key: &Key) -> Place {
        let (source, key) = self.file(key);
        let is_in_map = !std::ptr::eq(source, &self.main);
        Place { is_in_map, key }
    }

    pub(super) fn error(&self, key: &Key, message: &str) -> Error {
        if let Some((_, source, rows)) = self.tables.iter().find(|(list, ..)| key.is_within(list))
            && let Some(Step::Index(row)) = key.0.last()
            && let Some(&offset) = rows.get(*row)
        {
            return source.at_row(Some(offset), message).placed(self.place(key));
        }
        if let Some((_, text)) = self.overrides.iter().rfind(|(set, _)| key.is_within(set)) {
            return Error::plain(&format!("--set {text}: {message}"));
        }
        if let Some(offsets) = &self.translated {
            let is_listed = |(kind, _): &_| ["population", "type"].contains(kind);
            let entry = key.entry().filter(is_listed);
            let offset = entry.and_then(|(_, index)| offsets.get(index).copied());
            return self.main.at(offset, message);
        }
        let (source, local) = self.file(key);
        let related =
            |set: &&(Key, String)| set.0.0.first() == key.0.first() && set.0.entry() == key.entry();
        let related = self.overrides.iter().filter(related);
        let error = show(source, &local, message).saying(message);
        related.fold(error.placed(self.place(key)), |error, (_, text)| {
            error.with_note(&format!("with --set {text}"))
        })
    }
}

/// Shows the line of a key, or of as much of it as the file has. Spans are not kept from the
/// first reading, so that a sound scenario does not pay for them.
pub(super) fn show(source: &Source, key: &Key, message: &str) -> Error {
    let Ok(root) = DeTable::parse(&source.text) else {
        return source.whole(message);
    };
    let root = DeValue::Table(root.into_inner());
    let (mut value, mut span) = (&root, None);
    for step in &key.0 {
        let next = match (step, value) {
            (Step::Field(field), DeValue::Table(table)) => {
                let found = table.iter().find(|(name, _)| name.get_ref() == field);
                found.map(|(name, value)| (name.span().start.min(value.span().start), value))
            }
            (Step::Index(index), DeValue::Array(items)) => {
                items.get(*index).map(|item| (item.span().start, item))
            }
            _ => None,
        };
        let Some((start, next)) = next else { break };
        (value, span) = (next.get_ref(), Some(start..next.span().end));
    }
    match span {
        Some(span) => source.error(span, message),
        None => source.whole(message),
    }
}
