//! A document as JSON: its texts, what its files held, and what its import gave.

use crate::{
    Document, Problem, Severity, Underlay,
    document::{Imported, State},
    files::{Disk, open::parse},
};
use glam::DVec2;
use serde_json::{Value, from_value, json};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A path need not be Unicode.
fn path_to_json(path: &Path) -> Value {
    path.to_str()
        .map_or_else(|| json!(path.as_os_str()), Value::from)
}

fn path_from_json(path: &Value) -> Option<PathBuf> {
    let other = || from_value::<OsString>(path.clone()).ok().map(PathBuf::from);
    path.as_str().map(PathBuf::from).or_else(other)
}

pub(super) fn stored(document: &Document) -> Value {
    let files = document.texts().map(|(path, text)| {
        let saved = document.disk.saved.get(path).map(|it| it.text.whole());
        json!({ "path": path_to_json(path), "text": text.whole(), "saved": saved })
    });
    let imported = &document.state.imported;
    let points = |line: &Vec<DVec2>| Vec::from_iter(line.iter().map(DVec2::to_array));
    let underlay = imported.underlay.iter();
    let underlay = underlay.map(|it| (&it.floor, Vec::from_iter(it.lines.iter().map(points))));
    let warnings = imported.warnings.iter();
    let warnings = warnings.map(|it| (&it.message, &it.floor, it.point.map(<[f64; 2]>::from)));
    json!({
        "is_titled": document.disk.is_titled,
        "files": Vec::from_iter(files),
        "sources": Vec::from_iter(imported.sources.iter().map(|it| path_to_json(it))),
        "underlay": Vec::from_iter(underlay),
        "warnings": Vec::from_iter(warnings),
    })
}

pub(super) fn restored(copy: &Value) -> Option<Document> {
    let mut disk = Disk {
        path: PathBuf::new(),
        is_titled: copy["is_titled"].as_bool()?,
        saved: Arc::default(),
    };
    let mut files = Vec::new();
    for file in copy["files"].as_array()? {
        let path = path_from_json(&file["path"])?;
        let text = |key: &str| parse(&path, file[key].as_str()?.as_bytes()).ok();
        if let Some(saved) = text("saved") {
            // Only the encoding is taken from them.
            disk.remember(&path, &saved, &std::fs::read(&path).unwrap_or_default());
        }
        files.push((path.clone(), text("text")?));
    }
    let scenario;
    (disk.path, scenario) = files.pop()?;
    let state = State {
        scenario,
        map: files.pop(),
        imported: Arc::new(imported(copy).unwrap_or_default()),
    };
    Some(Document::of(state, disk))
}

fn imported(copy: &Value) -> Option<Imported> {
    let line = |points: Vec<[f64; 2]>| points.into_iter().map(DVec2::from).collect();
    let floor = |(floor, lines): (String, Vec<_>)| Underlay {
        floor,
        lines: lines.into_iter().map(line).collect(),
    };
    let warning = |(message, floor, point): (String, _, Option<[f64; 2]>)| Problem {
        floor,
        point: point.map(DVec2::from),
        ..Problem::new(Severity::Warning, message)
    };
    let underlay: Vec<_> = from_value(copy["underlay"].clone()).ok()?;
    let warnings: Vec<_> = from_value(copy["warnings"].clone()).ok()?;
    Some(Imported {
        sources: copy["sources"]
            .as_array()?
            .iter()
            .filter_map(path_from_json)
            .collect(),
        underlay: underlay.into_iter().map(floor).collect(),
        warnings: warnings.into_iter().map(warning).collect(),
    })
}
