//! The two promises, held against release ffc0c07: what it offered still works, and what it stored
//! still opens. The folder of that name is what the release wrote, and is never edited.

#[path = "../common/mod.rs"]
mod common;

mod offered;
mod plugins;
mod stored;

use common::Sandbox;
use serde_json::Value;
use std::{fs, path::Path};

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises/ffc0c07");

/// A sandbox with a copy of the release's files.
fn release() -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target);
            } else {
                fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(RELEASE.as_ref(), &sandbox.path(""));
    sandbox
}

/// Runs a command line that must succeed, and gives what it printed.
#[track_caller]
fn succeed(sandbox: &Sandbox, line: &str) -> String {
    sandbox.line(line).expect(0).stdout
}

#[track_caller]
fn printed_json(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(&succeed(sandbox, line)).unwrap()
}

/// Every key of `old` is in `new`, at any depth, with a value of the same type. With `same_values`
/// the numbers and names must agree too.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, same_values: bool, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let path = format!("{path}.{key}");
                let kept = new.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                // Sentences are for people, and may be reworded or added to.
                let is_prose = ["warnings", "verdict", "about"].contains(&key.as_str());
                assert_keeps(value, kept, same_values && !is_prose, &path);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert!(!same_values || old.len() == new.len(), "{path}");
            for (old, new) in old.iter().zip(new) {
                assert_keeps(old, new, same_values, path);
            }
        }
        (Value::Number(old), Value::Number(new)) => {
            let change = old.as_f64().unwrap() - new.as_f64().unwrap();
            assert!(!same_values || change.abs() < 1e-6, "{path}: {old}, {new}");
        }
        _ if same_values => assert_eq!(old, new, "{path}"),
        (Value::Null, _) | (_, Value::Null) => {}
        (Value::Bool(_), Value::Bool(_)) | (Value::String(_), Value::String(_)) => {}
        _ => panic!("{path} was {old} and is {new}"),
    }
}

/// The table starts with the columns that it had.
#[track_caller]
fn assert_keeps_columns(sandbox: &Sandbox, old: &str, new: &str) {
    let heading = |file| sandbox.read(file).lines().next().unwrap().to_owned() + ",";
    assert!(heading(new).starts_with(&heading(old)), "{new}");
}
