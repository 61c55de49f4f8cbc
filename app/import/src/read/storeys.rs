//! Which files make up a building, and what their floors are called.

use super::read_text;
use crate::role::mentions;
use outflow_formats::{Error, Result};
use outflow_scenario::limits::FLOORS;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

pub(super) struct Storey {
    pub(super) path: PathBuf,
    pub(super) floor: String,
    /// Whether an index gave the name, which then goes before the file's own.
    pub(super) named: bool,
}

impl Storey {
    fn new(path: PathBuf, floor: String, named: bool) -> Self {
        Self { path, floor, named }
    }
}

/// The files from the lowest storey up. An index that lists them is added to `read`.
pub(super) fn files(paths: &[PathBuf], read: &mut Vec<PathBuf>) -> Result<Vec<Storey>> {
    let [first, ..] = paths else {
        return Err(Error::new("no plan was given"));
    };
    let storeys = match paths {
        [folder] if folder.is_dir() => {
            in_folder(folder, read).map_err(|error| error.in_file(folder))?
        }
        [path] => {
            listed(path, read)?.unwrap_or(vec![Storey::new(path.clone(), "ground".into(), false)])
        }
        _ => by_name(paths),
    };
    let within = FLOORS.check(storeys.len());
    within.map_err(|limit| Error::new(limit).in_file(first))?;
    Ok(storeys)
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn by_name(paths: &[PathBuf]) -> Vec<Storey> {
    let storey = |path: &PathBuf| Storey::new(path.clone(), stem(path), false);
    paths.iter().map(storey).collect()
}

fn in_folder(folder: &Path, read: &mut Vec<PathBuf>) -> Result<Vec<Storey>> {
    if let Some(storeys) = listed(&folder.join("main.json"), read)? {
        return Ok(storeys);
    }
    let is_plan = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        matches!(extension.to_str(), Some("geojson" | "json" | "dxf" | "wkt"))
            && !stem(path).starts_with('.')
            && !mentions(&stem(path), "paths")
    };
    let entries = fs::read_dir(folder).map_err(Error::new)?.flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_plan).collect();
    FLOORS.check(paths.len())?;
    if paths.is_empty() {
        return Err(Error::new("the folder holds no GeoJSON, DXF or WKT file"));
    }
    let level = |path: &PathBuf| crate::interpret::level_in(&stem(path));
    paths.sort_by_key(level);
    let is_unsure = |pair: &[_]| level(&pair[0]).is_none() || level(&pair[0]) == level(&pair[1]);
    if paths.windows(2).any(is_unsure) {
        let cause = "the files' names do not tell the order of the floors: \
                     name the files on the command line, from the lowest floor up";
        return Err(Error::new(cause));
    }
    Ok(by_name(&paths))
}

/// The storeys of an index in WRLD's indoor map format, if the file is one.
fn listed(path: &Path, read: &mut Vec<PathBuf>) -> Result<Option<Vec<Storey>>> {
    let file = path.metadata();
    let small = file.is_ok_and(|file| file.is_file() && file.len() < 1 << 20);
    let text = small.then(|| read_text(path).ok()).flatten();
    let index: Option<Value> = text.and_then(|text| serde_json::from_str(&text).ok());
    let index = index.filter(|index| index.get("features").is_none());
    let Some(mut levels) = index.and_then(|index| index["levels"].as_array().cloned()) else {
        return Ok(None);
    };
    read.push(path.to_owned());
    levels.sort_by_key(|level| level["z_order"].as_i64());
    let storey = |level: &Value| {
        let missing = || Error::new("a level has no `filename`").in_file(path);
        let path = path.with_file_name(level["filename"].as_str().ok_or_else(missing)?);
        let floor = level["name"].as_str().map_or(stem(&path), str::to_owned);
        Ok(Storey::new(path, floor, true))
    };
    levels.iter().map(storey).collect::<Result<_>>().map(Some)
}
