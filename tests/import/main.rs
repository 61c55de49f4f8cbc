//! `outflow import`, on small drawings of our own and on the shared real plans.

#[path = "../common/mod.rs"]
mod common;

mod architect;
mod command;
mod damaged;
mod draw;
mod dxf;
mod fds;
mod geojson;
mod ifc;
mod jupedsim;
mod limits;
mod misread;
mod real;
mod saved;
mod storeys;

use common::{Output, Sandbox, assert_near};
use serde_json::Value;

/// A plan that was imported to `map.toml`.
struct Imported {
    sandbox: Sandbox,
    said: String,
}

fn attempt(name: &str, plan: impl AsRef<[u8]>, options: &[&str]) -> (Sandbox, Output) {
    let sandbox = Sandbox::new();
    sandbox.write(name, plan);
    let output = sandbox.outflow(&[&["import", name, "--out", "map.toml"], options].concat());
    (sandbox, output)
}

#[track_caller]
fn import(name: &str, plan: impl AsRef<[u8]>, options: &[&str]) -> Imported {
    let (sandbox, output) = attempt(name, plan, options);
    Imported {
        sandbox,
        said: output.expect(0).stdout,
    }
}

/// Expects a refusal that names the file and says all the words, and that leaves no map.
#[track_caller]
fn refused(name: &str, plan: impl AsRef<[u8]>, options: &[&str], words: &[&str]) {
    let (sandbox, output) = attempt(name, plan, options);
    let said = output.expect(2).stderr;
    for word in words.iter().chain([&name]) {
        assert!(said.contains(word), "no `{word}` in: {said}");
    }
    assert!(!sandbox.path("map.toml").exists());
}

impl Imported {
    /// Imports files that are there already.
    #[track_caller]
    fn with(sandbox: Sandbox, args: &[&str]) -> Self {
        let said = sandbox
            .outflow(&[&["import", "--out", "map.toml"], args].concat())
            .expect(0)
            .stdout;
        Self { sandbox, said }
    }

    /// One figure of each floor, exit or stair, as `check` finds it.
    #[track_caller]
    fn figures(&self, list: &str, key: &str) -> Vec<f64> {
        let output = self
            .sandbox
            .outflow(&["check", "map.toml", "--json"])
            .expect(0);
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        report[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item[key].as_f64().unwrap())
            .collect()
    }

    #[track_caller]
    fn area(&self) -> f64 {
        self.figures("floors", "area").iter().sum()
    }

    /// In centimetres.
    #[track_caller]
    fn widths(&self, list: &str) -> Vec<i32> {
        self.figures(list, "width")
            .iter()
            .map(|width| (width * 100.0).round() as i32)
            .collect()
    }

    /// The map's entries of one kind.
    fn entries(&self, kind: &str) -> Vec<toml::Table> {
        let map: toml::Table = self.map().parse().unwrap();
        map.get(kind)
            .map_or(Vec::new(), |all| all.clone().try_into().unwrap())
    }

    fn names(&self, kind: &str) -> Vec<String> {
        let name = |entry: &toml::Table| entry["name"].as_str().unwrap().to_owned();
        self.entries(kind).iter().map(name).collect()
    }

    /// The map without its comments.
    fn map(&self) -> String {
        let text = self.sandbox.read("map.toml");
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#'))).join("\n")
    }

    #[track_caller]
    fn says(&self, words: &[&str]) -> &Self {
        for word in words {
            assert!(self.said.contains(word), "no `{word}` in:\n{}", self.said);
        }
        self
    }

    #[track_caller]
    fn never_says(&self, word: &str) -> &Self {
        assert!(!self.said.contains(word), "`{word}` in:\n{}", self.said);
        self
    }

    /// Runs the scenario, and expects so many people to get out.
    #[track_caller]
    fn empties(&self, people: usize) {
        self.sandbox
            .outflow(&[
                "run",
                "map.toml",
                "--out",
                "results",
                "--no-report",
                "--quiet",
            ])
            .expect(0);
        assert_eq!(
            self.sandbox.table("results/runs.csv")[0]["evacuated"],
            people.to_string()
        );
    }
}
