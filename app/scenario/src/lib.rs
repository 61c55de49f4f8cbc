//! The scenario file format of the outflow evacuation simulator: text in, and a checked scenario
//! or a located error out.
//!
//! Loading has three stages. `document` joins the file, its map and the overrides into one TOML
//! table, `format` gives that table types, and `resolve` checks its numbers and names and makes
//! the engine's [`Setup`]. A fault carries the key at fault, which `document` traces to its line.
//! [`write`](mod@write) goes the other way.

mod document;
mod error;
mod format;
mod key;
pub mod limits;
mod names;
mod presets;
mod report;
mod resolve;
#[cfg(test)]
mod tests;
pub mod write;

pub use document::{FLOOR, NUMBER, ON_FLOORS, Translation, mentions, parse::misfit};
pub use error::{Error, Place, Source};
pub use format::{MAP_KINDS, NAMED_KINDS, RIVALS, VERSION, schema};
pub use key::{Key, Step};
pub use names::{nearest, unknown};
pub use presets::{load_preset, presets_for};
pub use report::Report;

use document::{Document, Origins};
use outflow_building::{Building, Problem};
use outflow_engine::{Appearance, Model, Setup};
use outflow_sdk::Catalogue;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Loads the scenario in a file. Each override is `KEY=VALUE`, such as `exit.north.open=false`.
pub fn load(path: &Path, overrides: &[String], catalogue: &Catalogue) -> Result<Scenario, Error> {
    Draft::from_path(path, overrides, catalogue)?.build(catalogue)
}

/// Loads a scenario from text. `path` names it in errors, and the files that it names are
/// looked for beside that path.
pub fn load_text(
    text: &str,
    path: &Path,
    overrides: &[String],
    catalogue: &Catalogue,
) -> Result<Scenario, Error> {
    Draft::from_text(text, path, overrides, catalogue)?.build(catalogue)
}

/// The keys of a [`Scenario::text`], with an entry for each floor that repeats and each copy on one.
pub fn written_out(text: &str) -> Option<toml::Table> {
    let source = Source::new(Path::new(""), text.to_owned());
    Some(Document::assemble(source, None, None, &[]).ok()?.0.table)
}

/// A scenario or a bare map whose numbers and names have been checked, but not yet its geometry.
#[derive(Clone)]
#[non_exhaustive]
pub struct Draft {
    /// The scenario's name; by default that of its file.
    pub name: String,
    /// The seed of the batch.
    pub seed: u64,
    /// Seconds from the alarm for which the building stays tenable, if the scenario says.
    pub available_time: Option<f64>,
    /// What the file describes.
    pub setup: Setup,
    /// How each population is drawn.
    pub appearances: Vec<Appearance>,
    /// What it tells its report.
    pub report: Report,
    /// What is doubtful in the file itself.
    pub warnings: Vec<String>,
    /// The scenario as one TOML text that names no other file and loads to the same setup.
    pub text: String,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    origins: Arc<Origins>,
}

impl Draft {
    /// Reads a file; see [`load`].
    pub fn from_path(
        path: &Path,
        overrides: &[String],
        catalogue: &Catalogue,
    ) -> Result<Self, Error> {
        Self::new(Source::read(path)?, None, overrides, catalogue)
    }

    /// Reads a text; see [`load_text`].
    pub fn from_text(
        text: &str,
        path: &Path,
        overrides: &[String],
        catalogue: &Catalogue,
    ) -> Result<Self, Error> {
        Self::new(
            Source::new(path, text.to_owned()),
            None,
            overrides,
            catalogue,
        )
    }

    /// Reads a source that is TOML, or that another tool wrote and that has been translated.
    pub fn new(
        source: Source,
        translation: Option<Translation>,
        overrides: &[String],
        catalogue: &Catalogue,
    ) -> Result<Self, Error> {
        let assembled = Document::assemble(source, None, translation, overrides)?;
        Self::resolve(assembled, catalogue)
    }

    /// Reads a scenario with the text of its `map`, which need not have been saved.
    pub fn with_map(
        source: Source,
        map: Option<Source>,
        catalogue: &Catalogue,
    ) -> Result<Self, Error> {
        Self::resolve(Document::assemble(source, map, None, &[])?, catalogue)
    }

    fn resolve(
        (mut document, file): (Document, format::File),
        catalogue: &Catalogue,
    ) -> Result<Self, Error> {
        let (setup, appearances, mut warnings) = resolve::setup(&file, &mut document, catalogue)
            .map_err(|fault| document.explain(fault))?;
        warnings.append(&mut document.warnings);

        Ok(Self {
            report: Report::new(&file, &setup),
            name: file.name,
            seed: file.simulation.seed.map_or(1, |seed| seed.0),
            available_time: file.simulation.available_time,
            setup,
            appearances,
            warnings,
            text: write::stored(document.stored()),
            files: document.files,
            origins: Arc::new(document.origins),
        })
    }

    /// Checks the building alone, which is all that a bare map has.
    pub fn building(&self) -> Result<Building, Error> {
        Building::new(self.setup.plan.clone()).map_err(|problem| self.origins.locate(&problem))
    }

    /// Checks the geometry and finds the routes. A bare map is refused.
    pub fn build(self, catalogue: &Catalogue) -> Result<Scenario, Error> {
        if self.setup.populations.is_empty() {
            self.building()?;
            let message = "there is nobody to evacuate: add a `[[population]]` with a `count`";
            return Err(self.origins.main().whole(message));
        }
        let model =
            Model::new(self.setup, catalogue).map_err(|problem| self.origins.locate(&problem))?;
        Ok(Scenario {
            name: self.name,
            seed: self.seed,
            available_time: self.available_time,
            warnings: [model.warnings(), &self.warnings].concat(),
            model: Arc::new(model),
            appearances: self.appearances,
            report: self.report,
            text: self.text,
            files: self.files,
            origins: self.origins,
        })
    }
}

/// A scenario that is ready to run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scenario {
    /// The scenario's name; by default that of its file.
    pub name: String,
    /// The seed of the batch.
    pub seed: u64,
    /// Seconds from the alarm for which the building stays tenable, if the scenario says.
    pub available_time: Option<f64>,
    /// What every run starts from.
    pub model: Arc<Model>,
    /// How each population is drawn.
    pub appearances: Vec<Appearance>,
    /// What it tells its report.
    pub report: Report,
    /// All that is doubtful, the model's warnings included.
    pub warnings: Vec<String>,
    /// The scenario as one TOML text that names no other file and loads to the same setup.
    pub text: String,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    origins: Arc<Origins>,
}

impl Scenario {
    /// Changes the seed as an override would, without finding the routes again.
    pub fn reseed(&mut self, seed: u64) {
        let mut table: toml::Table = self.text.parse().unwrap_or_default();
        let value = i64::try_from(seed).map_or_else(|_| seed.to_string().into(), toml::Value::from);
        let simulation = table
            .entry("simulation")
            .or_insert(toml::Table::new().into());
        if let Some(simulation) = simulation.as_table_mut() {
            simulation.insert("seed".into(), value);
        }
        (self.seed, self.text) = (seed, write::stored(&table));
    }

    /// Shows the line behind a problem that was found later, such as people who do not fit.
    pub fn locate(&self, problem: &Problem) -> Error {
        self.origins.locate(problem)
    }
}
