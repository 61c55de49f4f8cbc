//! Which files make up a building, and what their floors are called.

use super::read_text;
use crate::{
    error::{Error, Result},
    limits,
    role::mentions,
};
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

/// The files from the lowest storey up.
pub(super) fn files(paths: &[PathBuf]) -> Result<Vec<Storey>> {
    let storeys = match paths {
        [] => return Err(Error::new("no plan was given")),
        [folder] if folder.is_dir() => in_folder(folder).map_err(|error| error.in_file(folder))?,
        [path] => listed(path)?.unwrap_or_else(|| {
            vec![Storey {
                path: path.clone(),
                floor: "ground".to_owned(),
                named: false,
            }]
        }),
        _ => by_name(paths.to_vec()),
    };
    limits::floors(storeys.len()).map_err(|error| error.in_file(&paths[0]))?;
    Ok(storeys)
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn by_name(paths: Vec<PathBuf>) -> Vec<Storey> {
    let storey = |path: PathBuf| Storey {
        floor: stem(&path),
        path,
        named: false,
    };
    paths.into_iter().map(storey).collect()
}

fn in_folder(folder: &Path) -> Result<Vec<Storey>> {
    if let Some(storeys) = listed(&folder.join("main.json"))? {
        return Ok(storeys);
    }
    let is_plan = |path: &PathBuf| {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        matches!(&*extension, "geojson" | "json" | "dxf" | "wkt")
            && !stem(path).starts_with('.')
            && !mentions(&stem(path), "paths")
    };
    let entries = fs::read_dir(folder).map_err(Error::new)?.flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_plan).collect();
    limits::floors(paths.len())?;
    if paths.is_empty() {
        return Err(Error::new("the folder holds no GeoJSON, DXF or WKT file"));
    }
    let level = |path: &PathBuf| crate::interpret::level_in(&stem(path));
    paths.sort_by_key(level);
    if paths
        .windows(2)
        .any(|pair| level(&pair[0]).is_none() || level(&pair[0]) == level(&pair[1]))
    {
        let cause = "the files' names do not tell the order of the floors: \
                     name the files on the command line, from the lowest floor up";
        return Err(Error::new(cause));
    }
    Ok(by_name(paths))
}

/// The storeys of an index in WRLD's indoor map format, if the file is one.
fn listed(path: &Path) -> Result<Option<Vec<Storey>>> {
    let small = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() < 1 << 20);
    let text = small.then(|| read_text(path).ok()).flatten();
    let index: Option<Value> = text.and_then(|text| serde_json::from_str(&text).ok());
    let index = index.filter(|index| index.get("features").is_none());
    let Some(mut levels) = index.and_then(|index| index["levels"].as_array().cloned()) else {
        return Ok(None);
    };
    levels.sort_by_key(|level| level["z_order"].as_i64());
    let storey = |level: &Value| {
        let missing = || Error::new("a level has no `filename`").in_file(path);
        let path = path.with_file_name(level["filename"].as_str().ok_or_else(missing)?);
        let floor = level["name"]
            .as_str()
            .map_or_else(|| stem(&path), str::to_owned);
        Ok(Storey {
            path,
            floor,
            named: true,
        })
    };
    levels.iter().map(storey).collect::<Result<_>>().map(Some)
}
