//! From nothing, a scenario, a built-in name or another tool's plan to a document.

use super::{Disk, absolute, folder, unused};
use crate::{
    Document, EntryId, Error, File, Problem, Result, Severity,
    document::{Imported, State},
    text::Text,
};
use outflow_formats::text;
use outflow_import::{Note, NoteKind, Options, Progress};
use outflow_study::Plugins;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

impl Default for Document {
    fn default() -> Self {
        Self::new()
    }
}

impl Document {
    /// What a scenario starts as. It names its movement, since leaving that out earns a warning.
    pub const BLANK: &str = "format = 1\n\n[simulation]\nmovement = \"drill\"\n";

    /// A scenario with nothing in it, and no file.
    pub fn new() -> Self {
        Self::untitled(Path::new("untitled"), Self::BLANK).expect("the blank scenario is TOML")
    }

    /// A scenario that has no file yet. Its suggested one is named after `like`, and lies beside it.
    pub fn untitled(like: &Path, text: &str) -> Result<Self> {
        let like = absolute(like);
        let path = unused(folder(&like), like.file_stem().unwrap_or_default(), ".toml");
        Self::of_bytes(path, false, text.as_bytes())
    }

    /// Opens a scenario or a map, even one with errors, as long as it is TOML. The name of a built-in
    /// scenario, and any file or folder that `outflow import` reads, give a document without a file.
    pub fn open(path: &Path, plugins: &Plugins) -> Result<Self> {
        let built_in = path.to_str().and_then(outflow_maps::find);
        let is_toml = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if let Some(example) = built_in.filter(|_| !path.is_file()) {
            Self::untitled(path, example.text)
        } else if outflow_import::is_world(path) {
            Self::of_world(path, plugins)
        } else if is_toml || !path.exists() || starts_as_toml(path) {
            Self::of_bytes(absolute(path), true, &read_bytes(path)?)
        } else {
            Self::import(&[path.to_owned()], &Options::default(), &|_, _, _| {})
        }
    }

    /// Imports plans as `outflow import` does. Its doubts are among the problems that a check lists.
    pub fn import(paths: &[PathBuf], options: &Options, progress: Progress) -> Result<Self> {
        let first = paths
            .first()
            .ok_or_else(|| Error::refused("there is no plan to import"))?;
        let import = outflow_import::import(paths, options, progress).map_err(Error::refused)?;
        let mut document = Self::untitled(first, &import.text)?;
        document.switch_on_tables();
        let floors = document.floors();
        let warning = |note: &Note| Problem {
            floor: (note.place()).and_then(|(floor, _)| Some(floors.get(floor)?.name.clone())),
            point: note.place().map(|(_, point)| point),
            ..import_warning(note.text())
        };
        let warnings = import
            .notes
            .iter()
            .filter(|it| it.kind() == NoteKind::Trouble);
        // The check says these for as long as they are true.
        let passing = ["the plan has no exit", "no exit is marked"];
        let warnings = warnings.filter(|it| !passing.iter().any(|own| it.text().contains(own)));
        let imported = Imported {
            sources: paths
                .iter()
                .chain(&import.files)
                .map(|it| absolute(it))
                .collect(),
            warnings: warnings.map(warning).collect(),
            underlay: import.underlay,
        };
        document.notify(format!("Imported {}", import.summary));
        Ok(document.with_import(imported))
    }

    /// An IR-SIM world is a whole scenario already.
    fn of_world(path: &Path, plugins: &Plugins) -> Result<Self> {
        let draft = outflow_import::open(path, &[], plugins.catalogue())?;
        Ok(Self::untitled(path, &draft.text)?.with_import(Imported {
            sources: vec![absolute(path)],
            warnings: draft.warnings.iter().map(|it| import_warning(it)).collect(),
            underlay: Vec::new(),
        }))
    }

    fn with_import(mut self, imported: Imported) -> Self {
        self.state.imported = Arc::new(imported);
        let path = self.disk.path.clone();
        self.disk.remember(&path, &self.state.scenario, &[]);
        self
    }

    fn of_bytes(path: PathBuf, is_titled: bool, bytes: &[u8]) -> Result<Self> {
        let state = State {
            scenario: parse(&path, bytes)?,
            map: None,
            imported: Arc::default(),
        };
        let saved = Arc::default();
        let mut disk = Disk {
            path: path.clone(),
            is_titled,
            saved,
        };
        disk.remember(&path, &state.scenario, bytes);
        let mut document = Self::of(state, disk);
        // The check tells of a map that cannot be read.
        let _ = document.read_map();
        Ok(document)
    }

    /// Reads its files again. That is a step like any other, so undo brings back what it replaced.
    pub fn reload(&mut self) -> Result {
        let path = self.path().ok_or(Error::Untitled)?.to_owned();
        let fresh = Self::of_bytes(path.clone(), true, &read_bytes(&path)?)?;
        let saved = fresh
            .disk
            .saved
            .iter()
            .map(|(path, saved)| (path.clone(), saved.clone()));
        Arc::make_mut(&mut self.disk.saved).extend(saved);
        self.transaction("Reload", |document| {
            document.state.scenario = fresh.state.scenario;
            document.state.map = fresh.state.map;
            Ok(())
        })?;
        // The other files that it names may have changed too.
        self.touch();
        Ok(())
    }

    /// Follows a change of the key `map`.
    pub(crate) fn change_map(&mut self) -> Result {
        match &self.state.map {
            Some((path, _)) if Some(path) == self.named_map().as_ref() => Ok(()),
            Some((path, text)) if !self.disk.is_saved(path, text) => Err(Error::in_file(
                path,
                "this map has unsaved changes: save them first",
            )),
            _ => self.read_map(),
        }
    }

    fn named_map(&self) -> Option<PathBuf> {
        Some(self.path_of(File::Scenario, self.get_str(EntryId::TOP, "map")?))
    }

    fn read_map(&mut self) -> Result {
        self.state.map = None;
        let Some(path) = self.named_map() else {
            return Ok(());
        };
        if path
            .canonicalize()
            .is_ok_and(|it| self.disk.path.canonicalize().is_ok_and(|own| own == it))
        {
            return Err(Error::refused("a scenario cannot be its own map"));
        }
        let bytes = read_bytes(&path)?;
        let text = parse(&path, &bytes)?;
        self.disk.remember(&path, &text, &bytes);
        self.state.map = Some((path, text));
        Ok(())
    }
}

fn import_warning(text: &str) -> Problem {
    Problem::new(Severity::Warning, format!("on import: {text}"))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    text::read_bytes(path).map_err(|error| Error::in_file(path, error))
}

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Text> {
    Text::parse(
        path,
        text::decode(bytes).map_err(|error| Error::in_file(path, error))?,
    )
}

/// Commands take a scenario by any name. No plan starts with a key and its value, or with a header.
fn starts_as_toml(path: &Path) -> bool {
    use std::io::Read;
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|it| it.take(1 << 16).read_to_end(&mut start));
    let text = read
        .ok()
        .and_then(|_| text::decode(&start).ok())
        .unwrap_or_default();
    let mut lines = text.lines().map(|line| line.parse::<toml::Table>());
    (lines.find(|line| !line.as_ref().is_ok_and(toml::Table::is_empty)))
        .is_some_and(|it| it.is_ok())
}
