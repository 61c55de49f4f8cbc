//! The names in a result folder, and small helpers whose errors name the file.

use crate::{At, Error, Result};
use outflow_results::tables;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs,
    io::{self, Write},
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
pub(crate) const CLEARING: &str = "clearing.csv";
pub(crate) const LIFTS: &str = "lifts.csv";
pub(crate) const GAUGES: &str = "gauges.csv";
/// What behaviours recorded.
pub(crate) const RECORDED: &str = "records.csv";
pub(crate) const DECISIONS: &str = "decisions.csv";
pub(crate) const SCENARIO: &str = "scenario.toml";
/// The page of a batch, a sweep or a comparison.
pub const REPORT: &str = "report.html";
/// The runs' records, one a line.
pub(crate) const RECORDS: &str = "records.jsonl";
pub(crate) const TRAJECTORIES: &str = "trajectories";
/// Written last: the results of `outflow verify`.
pub const VERIFY: &str = "verify.json";
/// The checksums of a folder that has no manifest.
pub(crate) const CHECKSUMS: &str = "checksums.json";

/// The tables of a batch, with their first lines.
pub(crate) const TABLES: [(&str, &str); 8] = [
    (RUNS, tables::RUNS_HEADER),
    (PEOPLE, tables::PEOPLE_HEADER),
    (CROSSINGS, tables::CROSSINGS_HEADER),
    (CLEARING, tables::CLEARING_HEADER),
    (DECISIONS, tables::DECISIONS_HEADER),
    (LIFTS, tables::LIFTS_HEADER),
    (GAUGES, tables::GAUGES_HEADER),
    (RECORDED, tables::RECORDS_HEADER),
];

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

pub(crate) fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(Error::runtime)? + "\n")
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result {
    write(path, json(value)?)
}

/// Writes by way of the file `part`, so that `path` is always whole: the old one or the new.
pub(crate) fn write_whole(path: &Path, part: &Path, content: &[u8]) -> Result {
    let write = || {
        let mut file = fs::File::create(part)?;
        file.write_all(content).and_then(|()| file.sync_data())?;
        if let Ok(old) = path.metadata() {
            // Some file systems keep no permissions.
            let _ = file.set_permissions(old.permissions());
        }
        drop(file);
        fs::rename(part, path)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(part)))
        .at(path)
}

/// Removes a file, or a folder of outflow's own, if it is there.
pub(crate) fn remove(path: &Path) -> Result {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).at(path),
        _ => fs::remove_file(path).at(path),
    }
}

/// The names in a folder; none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// The path of every file under a folder of outflow's own, with `/` between its parts.
pub(crate) fn under(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).at(folder)? {
        let entry = entry.at(folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().at(folder)?.is_dir() {
            found.extend(
                under(&entry.path())?
                    .iter()
                    .map(|rest| format!("{name}/{rest}")),
            );
        } else {
            found.push(name);
        }
    }
    Ok(found)
}

/// The number in a name such as `run-12.part`.
pub(crate) fn number_in(name: &str, before: &str, after: &str) -> Option<u64> {
    name.strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}

/// A file that is missing or damaged is bad input.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(bytes).map_err(|error| Error::in_file(path, error))
}

/// Empties a folder of outflow's own, or makes it.
pub(crate) fn fresh_folder(path: &Path) -> Result {
    remove(path)?;
    fs::create_dir_all(path).at(path)
}

/// Whether a name that was read from a file stays inside its folder.
pub(crate) fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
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
