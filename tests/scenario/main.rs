//! Scenario files: what they mean, and what is said when they are wrong.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod damaged;
mod drawn;
mod geometry;
mod idle;
mod limits;
mod meaning;
mod mistakes;
mod saved;
mod storeys;

use common::Sandbox;
use outflow_scenario::{Draft, Error};
use std::path::Path;

/// The scenario that most tests change in one place.
const ROOM: &str = r#"format = 1
name = "Room"

[[floor]]
name = "ground"
walkable = [[0, 0], [10, 0], [10, 6], [0, 6]]

[[exit]]
name = "west"
line = [[0, 2], [0, 3.2]]

[[population]]
name = "staff"
count = 10
pre_movement = 0
"#;

#[track_caller]
fn changed(from: &str, to: &str) -> String {
    assert!(ROOM.contains(from), "{from}");
    ROOM.replacen(from, to, 1)
}

fn owned(overrides: &[&str]) -> Vec<String> {
    overrides.iter().map(|&set| set.to_owned()).collect()
}

fn draft(text: &str, overrides: &[&str]) -> Result<Draft, Error> {
    let catalogue = outflow_behaviours::catalogue();
    Draft::from_text(text, Path::new("s.toml"), &owned(overrides), &catalogue)
}

fn draft_file(sandbox: &Sandbox, name: &str, overrides: &[&str]) -> Result<Draft, Error> {
    let catalogue = outflow_behaviours::catalogue();
    Draft::from_path(&sandbox.path(name), &owned(overrides), &catalogue)
}

/// Everything in a setup, to the last bit.
#[track_caller]
fn setup_of(draft: Result<Draft, Error>) -> String {
    format!(
        "{:?}",
        draft.unwrap_or_else(|error| panic!("{error}")).setup
    )
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no `{part}` in:\n{message}");
    }
}

/// `check` exits with 2, shows the line of `text` that holds `culprit`, and says all of `parts`.
#[track_caller]
fn assert_refused(text: &str, culprit: &str, parts: &[&str]) {
    let sandbox = Sandbox::new();
    let output = sandbox.write("s.toml", text).outflow(&["check", "s.toml"]);
    let message = output.expect(2).stderr;
    let line = 1 + text[..text.rfind(culprit).unwrap()].matches('\n').count();
    assert_says(&message, &[&format!("s.toml:{line}:"), culprit]);
    assert_says(message.lines().next().unwrap(), parts);
}
