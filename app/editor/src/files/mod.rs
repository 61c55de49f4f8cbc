//! Opening, saving and recovering documents.

mod open;
mod recovery;
mod relocate;
mod save;

pub use recovery::{Abandoned, Recovery};

use crate::{Document, EntryId, File, Key, Result, text::Text};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What a document knows of its files.
#[derive(Clone)]
pub(crate) struct Disk {
    /// The scenario's file, or the one to suggest for it. It is absolute, and the files that the
    /// scenario names are looked for beside it.
    pub path: PathBuf,
    /// Whether `path` is really its file.
    is_titled: bool,
    /// Each file as it was last read or written.
    saved: Arc<HashMap<PathBuf, Saved>>,
}

#[derive(Clone)]
struct Saved {
    text: Text,
    /// They show its encoding and line ends.
    bytes: Arc<[u8]>,
}

impl Disk {
    fn remember(&mut self, path: &Path, text: &Text, bytes: &[u8]) {
        let (text, bytes) = (text.clone(), bytes.into());
        Arc::make_mut(&mut self.saved).insert(path.to_owned(), Saved { text, bytes });
    }

    fn is_saved(&self, path: &Path, text: &Text) -> bool {
        self.saved.get(path).is_some_and(|it| it.text == *text)
    }
}

impl Document {
    /// The scenario's file, if it has one yet.
    pub fn path(&self) -> Option<&Path> {
        self.disk.is_titled.then_some(&self.disk.path)
    }

    /// The file of the map that it includes.
    pub fn map_path(&self) -> Option<&Path> {
        self.state.map.as_ref().map(|(path, _)| &**path)
    }

    /// Its file, or else one to offer: beside an imported plan, or in the current folder.
    pub fn suggested_path(&self) -> PathBuf {
        self.disk.path.clone()
    }

    /// The name of that file, for a window's title.
    pub fn title(&self) -> String {
        let name = self.disk.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Whether it differs from what was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.texts()
            .any(|(path, text)| !self.disk.is_saved(path, text))
    }

    /// The map and then the scenario, each with its file.
    fn texts(&self) -> impl Iterator<Item = (&Path, &Text)> {
        let map = self.state.map.iter().map(|(path, text)| (&**path, text));
        map.chain([(&*self.disk.path, &self.state.scenario)])
    }

    /// The file that the name at a key means, as that of an underlay's `file`.
    pub fn resolve(&self, id: EntryId, key: impl Into<Key>) -> Option<PathBuf> {
        Some(self.path_of(id.file, self.get_str(id, key)?))
    }

    /// What the scenario calls a file: the way to it from its own folder.
    pub fn name_of_file(&self, path: &Path) -> Result<String> {
        relocate::name_from(&self.disk.path, &absolute(path))
    }

    /// The file that a name in one of its files means.
    pub(crate) fn path_of(&self, file: File, name: &str) -> PathBuf {
        let map = self.map_path().filter(|_| file == File::Map);
        beside(map.unwrap_or(&self.disk.path), name)
    }
}

fn beside(file: &Path, name: &str) -> PathBuf {
    // A scenario written on Windows should open anywhere.
    folder(file).join(name.replace('\\', "/"))
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// `stem` and `ending` in a folder, with a number between them if that file exists.
fn unused(folder: &Path, stem: &std::ffi::OsStr, ending: &str) -> PathBuf {
    let path = |number: u32| {
        let mut name = stem.to_owned();
        name.push(
            if number > 1 {
                format!("-{number}")
            } else {
                String::new()
            } + ending,
        );
        folder.join(name)
    };
    let mut paths = (1..).map(path);
    (paths.find(|path| path.symlink_metadata().is_err())).unwrap_or_default()
}
