//! From a file, a built-in name or a text to a loaded scenario.

use crate::{Plugins, Result, Study};
use outflow_scenario::Draft;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// Where a scenario comes from, and what is changed in it.
#[derive(Clone, Default)]
pub struct Input {
    /// A file, or else a built-in scenario's name. Without one it is the default scenario.
    pub path: Option<PathBuf>,
    /// The scenario itself, which `path` then only names and places.
    pub text: Option<String>,
    /// Each is `KEY=VALUE`; the later wins.
    pub overrides: Vec<String>,
    /// In place of the scenario's own.
    pub seed: Option<u64>,
    /// The behaviours and types that it may name.
    pub plugins: Plugins,
}

impl Input {
    /// A scenario in a text. `path` names it in errors, and the files that it names are looked for
    /// beside that path.
    pub fn of_text(path: impl Into<PathBuf>, text: String, plugins: &Plugins) -> Self {
        Self {
            path: Some(path.into()),
            text: Some(text),
            overrides: Vec::new(),
            seed: None,
            plugins: plugins.clone(),
        }
    }

    /// Reads the scenario, checks it and finds its routes.
    pub fn load(&self) -> Result<Study> {
        self.build(self.draft(&[])?)
    }

    /// Reads a scenario or a bare map with `more` overrides, without checking its geometry.
    pub fn draft(&self, more: &[String]) -> Result<Draft> {
        let mut overrides = self.overrides.clone();
        overrides.extend(self.seed.map(|seed| format!("simulation.seed={seed}")));
        overrides.extend_from_slice(more);
        let (path, catalogue) = (self.path(), self.plugins.catalogue());
        let built_in = (path.to_str().and_then(outflow_maps::find))
            .filter(|_| self.path.is_none() || !path.is_file());
        Ok(match self.text.as_deref().or(built_in.map(|it| it.text)) {
            Some(text) => Draft::from_text(text, path, &overrides, catalogue),
            None => outflow_import::open(path, &overrides, catalogue),
        }?)
    }

    /// Checks the geometry of a draft of this input, and finds its routes.
    pub fn build(&self, draft: Draft) -> Result<Study> {
        Ok(Study {
            scenario: draft.build(self.plugins.catalogue())?,
            plugins: self.plugins.clone(),
        })
    }

    /// The file, or the built-in name.
    pub fn path(&self) -> &Path {
        (self.path.as_deref()).unwrap_or(Path::new(outflow_maps::DEFAULT.name))
    }

    /// The scenario's file and those that it names, also while it does not load.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.path.clone());
        // The scenario may name a map, and either may name plans and tables.
        for _ in 0..2 {
            let named: Vec<_> = files.iter().flat_map(|file| named_by(file)).collect();
            files.extend(named);
            files.sort();
            files.dedup();
        }
        files
    }
}

/// The files that a TOML file names by `map` or `file`.
fn named_by(path: &Path) -> Vec<PathBuf> {
    let text = outflow_formats::text::read(path).ok();
    let table = text.and_then(|text| text.parse::<Table>().ok());
    let (mut pending, mut files) = (Vec::from_iter(table.map(Value::Table)), Vec::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Table(table) => {
                let names = ["map", "file"].map(|key| table.get(key).and_then(Value::as_str));
                let folder = path.parent().unwrap_or(Path::new(""));
                files.extend(names.into_iter().flatten().map(|name| folder.join(name)));
                pending.extend(table.into_iter().map(|(_, value)| value));
            }
            _ => {}
        }
    }
    files
}
