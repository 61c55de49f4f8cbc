//! The names in a result folder, and small helpers whose errors name the file.

use crate::{At, Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Written last: a batch is finished when it is there.
pub(crate) const SUMMARY: &str = "summary.json";
/// Written last: a sweep is finished when it is there.
pub(crate) const SWEEP_TABLE: &str = "sweep.csv";
pub(crate) const SWEEP_MANIFEST: &str = "sweep.json";
pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const PEOPLE: &str = "people.csv";
pub(crate) const CROSSINGS: &str = "crossings.csv";
pub(crate) const DECISIONS: &str = "decisions.csv";
pub(crate) const SCENARIO: &str = "scenario.toml";
/// The page of a batch, a sweep or a comparison.
pub const REPORT: &str = "report.html";
/// A shard's run records, one a line.
pub(crate) const RECORDS: &str = "records.jsonl";
pub(crate) const TRAJECTORIES: &str = "trajectories";

/// Tells a kept scenario from one of the user's own with the same file name.
pub(crate) const SCENARIO_HEADING: &str = "# The scenario as outflow ran it.\n";

pub(crate) fn trajectories_of(folder: &Path, run: u64) -> PathBuf {
    folder.join(TRAJECTORIES).join(format!("run-{run}"))
}

/// Where a run's rows of `decisions.csv` wait until the batch is put together.
pub(crate) fn decisions_of(work: &Path, run: u64) -> PathBuf {
    work.join(format!("decisions-{run}"))
}

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    fs::write(path, content).at(path)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result {
    write(
        path,
        serde_json::to_string_pretty(value).map_err(Error::runtime)? + "\n",
    )
}

/// A file that is missing or damaged is bad input.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(bytes).map_err(|error| Error::in_file(path, error))
}

/// Empties a folder of outflow's own, or makes it.
pub(crate) fn fresh_folder(path: &Path) -> Result {
    if path.exists() {
        fs::remove_dir_all(path).at(path)?;
    }
    fs::create_dir_all(path).at(path)
}

/// Whether a name that was read from a file stays inside its folder.
pub(crate) fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}

pub(crate) fn holds_anything(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some())
}

/// A name of at most `longest` bytes that is easy to type in a shell.
pub(crate) fn slug(text: &str, longest: usize) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && !".=_".contains(c));
    let words = words
        .flat_map(|word| word.split(".."))
        .map(|word| word.trim_matches(['.', '=']));
    let mut slug = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    while slug.len() > longest || slug.ends_with(['.', '-']) {
        slug.pop();
    }
    if slug.is_empty() { "run".into() } else { slug }
}
