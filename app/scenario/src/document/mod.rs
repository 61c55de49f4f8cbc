//! A scenario, its map and its overrides as one TOML table.

mod copies;
mod origins;
mod overrides;
pub(crate) mod parse;

pub use copies::{FLOOR, NUMBER, ON_FLOORS, mentions};
pub(crate) use origins::Origins;

use crate::{
    Error,
    error::{Place, Source},
    format::{File, MAP_KINDS, NAMED_KINDS, VERSION},
    key::{Fault, Key, Step},
    names,
};
use copies::Copies;
use outflow_formats::text;
use overrides::Override;
use std::path::PathBuf;
use toml::{Table, Value};

/// Another tool's file as the table of a scenario.
pub struct Translation {
    /// The scenario's keys.
    pub table: Table,
    /// What was lost on the way.
    pub warnings: Vec<String>,
    /// The byte at which each population, and with it the type of the same index, was written.
    pub offsets: Vec<usize>,
}

pub(crate) struct Document {
    /// With an entry for each floor that repeats, and for each copy on one.
    pub(crate) table: Table,
    /// The table before that, while it says the same.
    written: Option<Table>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) origins: Origins,
    /// What was lost in turning another tool's file into a scenario.
    pub(crate) warnings: Vec<String>,
}

impl Document {
    /// `map` is the text of the source's map, if its file is not to be read.
    pub(crate) fn assemble(
        source: Source,
        map: Option<Source>,
        translation: Option<Translation>,
        overrides: &[String],
    ) -> Result<(Self, File), Error> {
        let (mut table, warnings, offsets) = match translation {
            Some(given) => (given.table, given.warnings, Some(given.offsets)),
            None => (parse::table(&source)?, Vec::new(), None),
        };
        let stem = source
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        table.entry("format").or_insert(VERSION.into());
        table.entry("name").or_insert(stem.as_ref().into());
        let mut document = Self {
            table,
            written: None,
            files: Vec::from_iter(source.path.is_file().then(|| source.path.clone())),
            origins: Origins::new(source, offsets),
            warnings,
        };

        let overrides = overrides.iter().map(|text| Override::parse(text));
        let overrides = overrides.collect::<Result<Vec<_>, _>>()?;
        // The other overrides may address the entries of the map that this one names.
        let (maps, others): (Vec<_>, Vec<_>) = overrides.iter().partition(|set| set.key == "map");
        maps.into_iter().try_for_each(|set| document.set(set))?;
        let joined = document.join_map(map);
        joined.map_err(|fault| document.explain(fault))?;
        document.name_entries();
        let mut unmatched = Vec::new();
        for set in others {
            let failure = document.set(set).err();
            document.warnings.extend(set.left_out(&document.table));
            unmatched.push((set, failure));
        }
        let file = document.write_out_copies(unmatched)?;
        Ok((document, file))
    }

    /// `overrides` have been applied to the entries as they are written, or have failed to be.
    /// Those that name copies are applied to these now.
    fn write_out_copies(
        &mut self,
        overrides: Vec<(&Override, Option<Error>)>,
    ) -> Result<File, Error> {
        let file = self.typed()?;
        // It changes no result, so it is no part of what a result folder keeps.
        self.table.remove("underlay");
        let copies = Copies::new(&self.table, &file.floor).map_err(|fault| self.explain(fault))?;
        let Some(copies) = copies else {
            return overrides
                .into_iter()
                .find_map(|it| it.1)
                .map_or(Ok(file), Err);
        };
        let written = std::mem::replace(&mut self.table, copies.table);
        self.origins.copied(copies.origins);
        let mut is_as_written = true;
        for (set, failure) in overrides {
            let is_new =
                |key: &Key| self.origins.is_copy(key) && !self.origins.is_set_by(key, set.text);
            let keys = match set.apply(&mut self.table, is_new) {
                Ok(keys) => keys,
                Err(error) if failure.is_some() => return Err(error),
                Err(_) => continue,
            };
            if let Some(error) = failure.filter(|_| keys.is_empty()) {
                return Err(error);
            }
            is_as_written &= keys.is_empty();
            self.origins.overridden(keys, set.text);
        }
        self.written = is_as_written.then_some(written);
        let file = self.typed()?;
        match file.floor.iter().position(|floor| floor.repeat.is_some()) {
            Some(index) => {
                let at = Key::top("floor").index(index).field("repeat");
                Err(self.explain(at.must("be set on the floor as it is written, with `{n}`")))
            }
            None => Ok(file),
        }
    }

    /// What a result folder keeps.
    pub(crate) fn stored(&self) -> &Table {
        self.written.as_ref().unwrap_or(&self.table)
    }

    fn set(&mut self, set: &Override) -> Result<(), Error> {
        let keys = set.apply(&mut self.table, |_| true)?;
        self.origins.overridden(keys, set.text);
        Ok(())
    }

    /// Puts the map's entries before the scenario's own.
    fn join_map(&mut self, given: Option<Source>) -> Result<(), Fault> {
        let at = Key::top("map");
        let source = match (self.table.remove("map"), given) {
            (None, _) => return Ok(()),
            (Some(Value::String(_)), Some(given)) => {
                self.files.push(given.path.clone());
                given
            }
            (Some(Value::String(file)), None) => self.open(&at, &file)?,
            (Some(_), _) => return Err(at.must("be the name of a file")),
        };
        let mut counts = Vec::new();
        for (kind, value) in parse::table(&source).map_err(Fault::Located)? {
            let message = match value {
                _ if ["format", "name"].contains(&kind.as_str()) => continue,
                Value::Array(mut entries) if MAP_KINDS.contains(&kind.as_str()) => {
                    counts.push((kind.clone(), entries.len()));
                    match self.table.remove(&kind) {
                        Some(Value::Array(own)) => entries.extend(own),
                        Some(_) => return Err(Key::top(&kind).fault(parse::repeatable(&kind))),
                        None => {}
                    }
                    self.table.insert(kind, entries.into());
                    continue;
                }
                _ if MAP_KINDS.contains(&kind.as_str()) => parse::repeatable(&kind),
                _ => names::unknown("key in a map", &kind, &MAP_KINDS),
            };
            let (is_in_map, key) = (true, Key::top(&kind));
            let error = origins::show(&source, &key, &message);
            return Err(Fault::Located(error.placed(Place { is_in_map, key })));
        }
        self.origins.joined(source, counts);
        Ok(())
    }

    fn name_entries(&mut self) {
        for kind in NAMED_KINDS {
            let entries = self.table.get_mut(kind).and_then(Value::as_array_mut);
            for (index, entry) in entries.into_iter().flatten().enumerate() {
                if let Value::Table(entry) = entry {
                    let name = format!("{kind} {}", index + 1);
                    entry.entry("name").or_insert(name.into());
                }
            }
        }
    }

    fn typed(&self) -> Result<File, Error> {
        parse::typed(self.table.clone()).map_err(|fault| self.explain(fault))
    }

    /// Reads the file that the value at `at` names.
    pub(crate) fn open(&mut self, at: &Key, file: &str) -> Result<Source, Fault> {
        let folder = self.origins.folder(at);
        // A scenario written on Windows should open anywhere.
        let path = folder.join(file.replace('\\', "/"));
        let cannot = |error| at.fault(format!("cannot read {}: {error}", path.display()));
        let source = Source::new(&path, text::read(&path).map_err(cannot)?);
        self.files.push(path);
        Ok(source)
    }

    /// An error inside the file that the value at `at` names.
    pub(crate) fn in_file(&self, at: &Key, error: Error) -> Fault {
        Fault::Located(error.placed(self.origins.place(at)))
    }

    /// Puts a file's content where its name stood.
    pub(crate) fn inline(&mut self, at: &Key, content: Value) {
        let written = (self.written.as_mut()).and_then(|it| slot(it, &self.origins.written(at)));
        match written {
            // Each floor has a file of its own.
            Some(name) if copies::mentions(name, copies::FLOOR) => self.written = None,
            Some(name) => *name = content.clone(),
            None => {}
        }
        if let Some(name) = slot(&mut self.table, at) {
            *name = content;
        }
    }

    /// Names the entry at fault and shows its line.
    pub(crate) fn explain(&self, fault: Fault) -> Error {
        let (key, message) = match fault {
            Fault::At(key, message) => (key, message),
            Fault::Located(error) => return error,
        };
        let subject = key.entry().map_or(String::new(), |(kind, index)| {
            let entry = self.table.get(kind).and_then(|entries| entries.get(index));
            match entry.and_then(|entry| entry.get("name")?.as_str()) {
                Some(name) => format!("{kind} `{name}`: "),
                None => format!("{kind} {}: ", index + 1),
            }
        });
        self.origins.error(&key, &(subject + &message))
    }
}

fn slot<'t>(table: &'t mut Table, at: &Key) -> Option<&'t mut Value> {
    let [Step::Field(kind), steps @ ..] = at.0.as_slice() else {
        return None;
    };
    let enter = |value: &'t mut Value, step: &Step| match step {
        Step::Field(field) => value.get_mut(field),
        Step::Index(index) => value.get_mut(index),
    };
    steps.iter().try_fold(table.get_mut(kind)?, enter)
}
