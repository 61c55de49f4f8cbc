//! Keeps the names of files working when the file that has them moves.

use super::{beside, folder};
use crate::{
    Error, Key, Result,
    document::{Role, State},
    text::{Part, Text},
};
use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
    sync::Arc,
};
use toml::{Table, Value};

/// The names of files in a part of a scenario, each with its key.
pub(super) fn named_files(table: &Table) -> Vec<(Key, &str)> {
    fn collect<'a>(value: &'a Value, at: Key, found: &mut Vec<(Key, &'a str)>) {
        match value {
            Value::String(name) => {
                let in_shape =
                    at.0.split_last()
                        .is_some_and(|(_, outer)| Role::of(outer).is_some());
                let is_file = (in_shape || at.is_within(&Key::top("underlay")))
                    && at.label().ends_with("file");
                if is_file || at == Key::top("map") || at == Key::from("fire.fds") {
                    found.push((at, name));
                }
            }
            Value::Array(items) => {
                let tables = items.iter().enumerate().filter(|(_, item)| item.is_table());
                tables.for_each(|(index, item)| collect(item, at.index(index), found));
            }
            Value::Table(keys) => {
                (keys.iter()).for_each(|(key, it)| collect(it, at.field(key), found))
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    (table.iter()).for_each(|(key, value)| collect(value, Key::top(key), &mut found));
    found
}

/// Where the files were, and where they go.
pub(super) struct Move {
    pub scenario: [PathBuf; 2],
    /// Nothing if the map stays.
    pub map: Option<[PathBuf; 2]>,
    /// What became of each part, which most states share. It holds the old one to keep its address.
    done: HashMap<*const Part, [Arc<Part>; 2]>,
}

impl Move {
    pub fn new(scenario: [PathBuf; 2], map: Option<[PathBuf; 2]>) -> Self {
        let done = HashMap::new();
        Self {
            scenario,
            map,
            done,
        }
    }

    pub fn applied(&mut self, state: &State) -> Result<State> {
        let mut state = state.clone();
        self.rewrite(&mut state.scenario, &self.scenario.clone())?;
        if let (Some((path, text)), Some(files)) = (&mut state.map, self.map.clone())
            && *path == files[0]
        {
            self.rewrite(text, &files)?;
            path.clone_from(&files[1]);
        }
        Ok(state)
    }

    fn rewrite(&mut self, text: &mut Text, files: &[PathBuf; 2]) -> Result {
        for (at, old) in text.parts().to_vec().into_iter().enumerate() {
            let address = Arc::as_ptr(&old);
            if !self.done.contains_key(&address) {
                let mut new = old.clone();
                for (key, name) in named_files(&old.table) {
                    if let Some(name) = self.renamed(name, files)? {
                        new = new.with(&key.0, Some(&name.into()))?;
                    }
                }
                self.done.insert(address, [old, new]);
            }
            let [old, new] = &self.done[&address];
            if !Arc::ptr_eq(old, new) {
                text.replace(at, new.clone());
            }
        }
        Ok(())
    }

    /// Nothing if the name still means the same.
    fn renamed(&self, name: &str, [old, new]: &[PathBuf; 2]) -> Result<Option<String>> {
        let (from, own) = (real_folder(old), PathBuf::from(name.replace('\\', "/")));
        let stays = own.is_absolute() || name.starts_with(outflow_maps::BUILT_IN);
        match &self.map {
            Some([was, is]) if beside(old, name) == *was => name_from(new, is).map(Some),
            _ if stays || from == real_folder(new) => Ok(None),
            _ => relative(&joined(from, &own), &real_folder(new)).map(Some),
        }
    }
}

fn real_folder(file: &Path) -> PathBuf {
    folder(file)
        .canonicalize()
        .unwrap_or_else(|_| folder(file).into())
}

/// What one file calls another.
pub(super) fn name_from(file: &Path, other: &Path) -> Result<String> {
    let other = real_folder(other).join(other.file_name().unwrap_or_default());
    relative(&other, &real_folder(file))
}

/// `folder` has no links in it, so the first steps up from it can be taken as they read.
fn joined(mut folder: PathBuf, name: &Path) -> PathBuf {
    let mut steps = name
        .components()
        .filter(|it| *it != Component::CurDir)
        .peekable();
    while steps.next_if_eq(&Component::ParentDir).is_some() {
        folder.pop();
    }
    folder.extend(steps);
    folder
}

/// The way from a folder to a file, or the whole path if that is on another drive.
fn relative(file: &Path, folder: &Path) -> Result<String> {
    let pairs = file.components().zip(folder.components());
    let name = match pairs.take_while(|(a, b)| a == b).count() {
        0 => file.to_str().map(str::to_owned),
        shared => {
            let up = folder.components().skip(shared).map(|_| Some(".."));
            let steps = up.chain(file.iter().skip(shared).map(|step| step.to_str()));
            steps
                .collect::<Option<Vec<_>>>()
                .map(|steps| steps.join("/"))
        }
    };
    name.ok_or_else(|| Error::in_file(file, "a scenario cannot name a file that is not in Unicode"))
}
