//! Writing a document, and never over what someone else has written.

use super::{
    absolute, folder,
    relocate::{Move, named_files},
    unused,
};
use crate::{Document, Error, File, Result, text::Text};
use outflow_formats::text::{self, ReadError};
use outflow_study::folder::{make_room, write_file};
use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

impl Document {
    /// Its files that something else has changed since they were read or written. It reads them.
    pub fn changed_on_disk(&self) -> Vec<PathBuf> {
        let has_changed = |(path, own): &(&Path, &Text)| match text::read(path) {
            Ok(now) => {
                now != own.whole()
                    && self
                        .disk
                        .saved
                        .get(*path)
                        .is_none_or(|it| it.text.whole() != now)
            }
            // Saving a file that is gone replaces nothing.
            Err(ReadError::Io(error)) => error.kind() != ErrorKind::NotFound,
            Err(_) => true,
        };
        let on_disk = self
            .texts()
            .filter(|(path, _)| self.disk.is_titled || *path != self.disk.path);
        on_disk
            .filter(has_changed)
            .map(|(path, _)| path.to_owned())
            .collect()
    }

    /// Writes the scenario and its map, each whole or not at all, and only if it differs.
    pub fn save(&mut self) -> Result {
        match self.changed_on_disk() {
            changed if changed.is_empty() || !self.disk.is_titled => self.overwrite(),
            changed => Err(Error::Changed(changed)),
        }
    }

    /// Saves, whatever has happened to the files.
    pub fn overwrite(&mut self) -> Result {
        self.path().ok_or(Error::Untitled)?;
        let texts = self
            .texts()
            .map(|(path, text)| (path.to_owned(), text.clone()));
        for (path, text) in Vec::from_iter(texts) {
            let earlier = text::read_bytes(&path)
                .ok()
                .filter(|it| text::decode(it).is_ok());
            let bytes = text::encode_like(
                &text.whole(),
                earlier.as_deref().unwrap_or(self.saved_bytes(&path)),
            );
            if earlier.as_ref() != Some(&bytes) {
                write_file(&path, &bytes, &[]).map_err(Error::refused)?;
            }
            self.disk.remember(&path, &text, &bytes);
        }
        Ok(())
    }

    /// Saves to another file, which is the document's from now on, and rewrites the relative names
    /// in it to mean the same files. The earlier files stay as they are: a map that differs from its
    /// file is written beside the new one, as `NAME.map.toml`. An existing file needs `replace`.
    pub fn save_as(&mut self, path: &Path, replace: bool) -> Result {
        let path = absolute(path);
        if self.path().is_some_and(|own| is_same_file(own, &path)) {
            return if replace {
                self.overwrite()
            } else {
                self.save()
            };
        } else if self.inputs().iter().any(|input| is_same_file(input, &path)) {
            return Err(Error::in_file(
                &path,
                "the scenario is made from this file: choose another name",
            ));
        } else if path.is_dir() {
            return Err(Error::in_file(
                &path,
                "this is a folder: give the name of a file",
            ));
        } else if path.symlink_metadata().is_ok() && !replace {
            return Err(Error::Exists(path));
        }
        make_room(&path, &[]).map_err(Error::refused)?;
        let differs =
            |(file, own): &&(PathBuf, Text)| !text::read(file).is_ok_and(|it| it == own.whole());
        let copy = unused(
            folder(&path),
            path.file_stem().unwrap_or_default(),
            ".map.toml",
        );
        let map = self
            .state
            .map
            .as_ref()
            .filter(differs)
            .map(|(old, _)| [old.clone(), copy]);
        let mut moving = Move::new([self.disk.path.clone(), path.clone()], map);
        let state = moving.applied(&self.state)?;

        let mut disk = self.disk.clone();
        let map = moving
            .map
            .iter()
            .zip(state.map.as_ref().map(|(_, text)| text));
        for ([old, new], text) in map.chain([(&moving.scenario, &state.scenario)]) {
            let bytes = text::encode_like(&text.whole(), self.saved_bytes(old));
            write_file(new, &bytes, &[]).map_err(Error::refused)?;
            disk.remember(new, text, &bytes);
        }
        if let Some([old, new]) = &moving.map {
            let [old, new] = [old, new].map(|it| it.display());
            self.notify(format!("The map is now {new}, and {old} is unchanged"));
        }
        for earlier in self.history.states_mut() {
            *earlier = moving.applied(earlier)?;
        }
        (disk.path, disk.is_titled) = (path, true);
        (self.state, self.disk) = (state, disk);
        self.touch();
        Ok(())
    }

    fn saved_bytes(&self, path: &Path) -> &[u8] {
        self.disk.saved.get(path).map_or(&[], |it| &it.bytes)
    }

    /// The files that it names, or that it was imported from.
    fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.state.imported.sources.clone();
        for file in [File::Map, File::Scenario] {
            let parts = self.file(file).into_iter().flat_map(Text::parts);
            let names = parts.flat_map(|part| named_files(&part.table));
            inputs.extend(names.map(|(_, name)| self.path_of(file, name)));
        }
        inputs
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || (one.canonicalize()).is_ok_and(|one| other.canonicalize().is_ok_and(|it| it == one))
}
