//! Documents as a window uses them: opened, edited, checked, saved and recovered.

mod checks;
mod edits;
mod imports;
mod keys;
mod names;
mod random;
mod recovery;
mod saving;
mod shapes;

use glam::DVec2;
use outflow_editor::{Document, EntryId, File, Geometry, Problem, Severity, check};
use outflow_study::Plugins;
use std::{
    fs,
    path::{Path, PathBuf},
};

const ROOM: &str = "\
# One room.
format = 1

[simulation]
movement = \"drill\"

[[floor]]
name = \"ground\"
walkable = [[0, 0], [20, 0], [20.00, 10], [0, 10]]

# The way to the street.
[[exit]]
name   = 'west'
line = [ [0, 4], [0, 5.20] ]   # as surveyed

[[population]]
name = \"staff\"
count = 1_0
pre_movement = 5
";

fn of(text: &str) -> Document {
    Document::untitled(Path::new("test"), text).unwrap()
}

fn open(path: impl AsRef<Path>) -> Document {
    Document::open(path.as_ref(), &Plugins::default()).unwrap()
}

fn text(document: &Document) -> String {
    document.source(File::Scenario).unwrap()
}

#[track_caller]
fn find(document: &Document, kind: &str, name: &str) -> EntryId {
    document.find(kind, name).unwrap()
}

fn keys(text: &str) -> toml::Table {
    text.parse().unwrap()
}

fn line(ends: [[f64; 2]; 2]) -> Geometry {
    Geometry::Line(ends.map(DVec2::from).into())
}

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn problems(document: &Document, severity: Severity) -> Vec<Problem> {
    let mut all = check(document, &Plugins::default()).problems;
    all.retain(|problem| problem.severity == severity);
    all
}

/// How many people it has, if it is ready to run.
#[track_caller]
fn people(document: &Document) -> usize {
    let checked = check(document, &Plugins::default());
    let Some(study) = checked.study else {
        panic!("{:#?}", checked.problems);
    };
    study.scenario.model.head_counts().into_iter().sum()
}

/// Nothing where the folder does not lie beside the checkout.
fn shared() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    folder.is_dir().then_some(folder)
}
